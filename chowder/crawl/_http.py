"""Which WARC records are pages, and their payloads as crawls really store them."""

from __future__ import annotations

import re
from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from chowder._input_formats import looks_like_page
from chowder._parser.encoding import lookup
from chowder._parser.encoding.signatures import refuse_binary
from chowder.crawl._pages import EMPTY, NOT_HTML, Page, Reading
from chowder.crawl._payloads import decompress, unchunk
from chowder.errors import BinaryInputError

BLANK_LINE = re.compile(rb"\n\r?\n")
# Browsers refuse a response whose headers are longer.
HEAD_LIMIT = 256 << 10

_SCHEMAS = {"text/html": None, "application/xhtml+xml": "xhtml"}
# The MIME Sniffing standard treats these as no type at all.
_UNKNOWN_TYPES = ("unknown/unknown", "application/unknown", "*/*")
_MEDIA_TYPE = re.compile(r"""[\s"']*([\w.+*-]+/[\w.+*-]+)""")
_CHARSET = re.compile(r"""(?i)charset\s*=[\s"']*([^\s"';,]+)""")
_STATUS = re.compile(rb"\s*HTTP/[\d.]+ +(\d{3})")
_PAYLOAD_HEADER = re.compile(
    rb"\n(?i:(content-(?:type|length|encoding)|transfer-encoding))[ \t]*:(.*(?:\n[ \t].*)?)"
)
_LONGEST_USUAL_TYPE = 100
_NO_CODING = ("", "identity", "none", "chunked")


class Header(NamedTuple):
    """A WARC record's."""

    kind: str
    fields: dict[str, str]  # By name in lower case. Of a repeated one, the first.


class Payload(NamedTuple):
    """What a record's headers say about the page in its block."""

    start: int = 0
    labelled: bool = True  # As HTML; if not, its content has to show it.
    chunked: bool = False
    codings: tuple[str, ...] = ()
    length: int = 0


def unwanted_kind(kind: str) -> str | None:
    """The reason to skip a record whose type holds no page."""
    return None if kind in ("response", "resource") else f"{kind} record"


def examine(header: Header, head: memoryview, page: Page, reading: Reading) -> Payload | str:
    """Describe the payload of a block that starts with `head`, or give the reason to skip it."""
    if reason := header.fields.get("warc-truncated"):
        page.warnings.append(f"truncated: the crawler stored only part of the page ({reason})")
    elif "warc-segment-number" in header.fields:
        page.warnings.append("truncated: this is the page's first segment; the rest is not read")
    block_type = header.fields.get("content-type", "")
    is_http = block_type.lower().startswith("application/http")
    if (is_http or header.kind == "response") and _STATUS.match(head):
        return _response(head, page, reading)
    return _typed([] if is_http else [block_type], page)


def _response(head: memoryview, page: Page, reading: Reading) -> Payload | str:
    end = 0
    # Interim responses, such as 100 Continue, come before the real one.
    while line := _STATUS.match(head, end):
        status, start = int(line[1]), line.end()
        blank = BLANK_LINE.search(head, start)
        end = blank.end() if blank else len(head)
        if status >= 200:
            break
    if reading.statuses is not None and status not in reading.statuses:
        return f"status {status}"
    page.fields["status"] = status
    headers = _payload_headers(head, start, end)
    payload = _typed(headers["content-type"], page)
    if isinstance(payload, str):
        return payload
    labels = headers["content-encoding"] + headers["transfer-encoding"]
    codings = [label.strip() for label in ",".join(labels).lower().split(",")]
    length = (headers["content-length"] or [""])[0]
    return Payload(
        end,
        payload.labelled,
        "chunked" in codings,
        tuple(coding for coding in codings if coding not in _NO_CODING),
        int(length) if length.isdecimal() else 0,
    )


def _payload_headers(head: memoryview, start: int, end: int) -> dict[str, list[str]]:
    # FastWARC's parser refuses bare line feeds and more than 32 KiB, which servers do send.
    headers = defaultdict(list)
    for name, value in _PAYLOAD_HEADER.findall(head, start, end)[:16]:
        headers[name.lower().decode()].append(value[:1024].strip().decode("latin-1"))
    return headers


def _typed(content_types: list[str], page: Page) -> Payload | str:
    """Apply Content-Type headers to `page`. The last that names a type counts, as in browsers."""
    media_type = None
    for value in content_types:
        named, charset = (_usual_type if len(value) <= _LONGEST_USUAL_TYPE else _type)(value)
        media_type, page.encoding = named or media_type, charset or page.encoding
    if media_type is None:
        return Payload(labelled=False)
    if media_type not in _SCHEMAS:
        return NOT_HTML
    page.schema = _SCHEMAS[media_type]
    return Payload()


def _type(value: str) -> tuple[str | None, str | None]:
    """The media type and the charset that a Content-Type names, if they mean anything."""
    match, charset = _MEDIA_TYPE.match(value), _CHARSET.search(value)
    return (
        match[1].lower() if match and match[1].lower() not in _UNKNOWN_TYPES else None,
        charset[1] if charset and lookup(charset[1]) else None,
    )


_usual_type = lru_cache(maxsize=256)(_type)


def decode(payload: Payload, page: Page, reading: Reading) -> Page | str:
    """Undo the transfer and content codings of `page.html`."""
    assert isinstance(page.html, bytes)
    body, whole = unchunk(page.html, labelled=payload.chunked)
    if not payload.chunked and not payload.codings and len(page.html) < payload.length:
        whole = False
    body, state = decompress(body, payload.codings, reading.limits.size)
    if state == "large":
        return page._failed(reading.over_limit("the decompressed page"))
    if state == "corrupt" or (state == "cut" and not body):
        coding = ", ".join(payload.codings) or "compressed"
        return page._failed(f"payload: the {coding[:40]} content cannot be decompressed")
    if not body:
        return EMPTY
    if _is_binary(body) or not (payload.labelled or looks_like_page(body)):
        return NOT_HTML
    if (not whole or state == "cut") and not any("truncated" in text for text in page.warnings):
        page.warnings.append("truncated: the stored payload ends early")
    page.html = body
    return page


def _is_binary(body: bytes) -> bool:
    try:
        refuse_binary(body)
    except BinaryInputError:
        return True
    return False
