"""Which WARC records are pages, and their payloads as crawls really store them."""

from __future__ import annotations

import base64
import hashlib
import re
from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from chowder._inputs.formats import HTML
from chowder._inputs.pages import EMPTY, NOT_HTML, Page, ReadOptions
from chowder._inputs.payloads import decompress, unchunk
from chowder._parser.encoding import lookup
from chowder._parser.encoding.signatures import binary_kind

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
    rb"\n(?i:(content-(?:type|length|encoding|range)|transfer-encoding|location))"
    rb"[ \t]*:(.*(?:\n[ \t].*)?)"
)
_RANGE = re.compile(r"(?i)bytes[ =]*(\d{1,18})-(\d{1,18})/(\d{1,18})")
# What a crawler may make of a page that starts oddly.
_TEXT_TYPE = re.compile(r"(?i)text/|.*(?:xml|html|php)|application/octet-stream")
_DIGEST = re.compile(r"(?i)(md5|sha-?(?:1|256|512)):([\w+/-]{22,})=*")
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
    digest: str = ""
    digested_head: bytes | None = None  # What comes before the payload, for a block's digest.


def unwanted_kind(kind: str) -> str | None:
    """The reason to skip a record whose type holds no page."""
    return None if kind in ("response", "resource") else f"{kind} record"


def examine(header: Header, head: memoryview, page: Page, options: ReadOptions) -> Payload | str:
    """Describe the payload of a block that starts with `head`, or give the reason to skip it."""
    if reason := header.fields.get("warc-truncated"):
        page.warnings.append(f"truncated: the crawler stored only part of the page ({reason})")
    elif "warc-segment-number" in header.fields:
        page.warnings.append("truncated: this is the page's first segment; the rest is not read")
    block_type = header.fields.get("content-type", "")
    is_http = block_type.lower().startswith("application/http")
    if (is_http or header.kind == "response") and _STATUS.match(head):
        payload = _response(head, page, options)
    else:
        payload = _typed([] if is_http else [block_type], page, options)
    if isinstance(payload, str):
        return payload
    identified = header.fields.get("warc-identified-payload-type")
    if identified and not _TEXT_TYPE.match(identified):
        payload = payload._replace(labelled=False)
    if digest := header.fields.get("warc-block-digest"):
        return payload._replace(digest=digest, digested_head=bytes(head[: payload.start]))
    if page.warnings:  # A payload's digest is that of the whole page.
        return payload
    return payload._replace(digest=header.fields.get("warc-payload-digest", ""))


def _response(head: memoryview, page: Page, options: ReadOptions) -> Payload | str:
    end = 0
    # Interim responses, such as 100 Continue, come before the real one.
    while line := _STATUS.match(head, end):
        status, start = int(line[1]), line.end()
        blank = BLANK_LINE.search(head, start)
        end = blank.end() if blank else len(head)
        if status >= 200:
            break
    if options.statuses is not None and status not in options.statuses:
        targets = options.keeps_files and _payload_headers(head, start, end)["location"]
        if not targets or status // 100 != 3:
            return f"status {status}"
        page._skipped, page.fields["location"] = f"status {status}", targets[0]
        return Payload(end)
    page.fields["status"] = status
    headers = _payload_headers(head, start, end)
    payload = _typed(headers["content-type"], page, options)
    if isinstance(payload, str):
        return payload
    if (status == 206 or headers["content-range"]) and not _is_whole(headers["content-range"]):
        page.warnings.append("truncated: the server sent only a range of the page's bytes")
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


def _is_whole(ranges: list[str]) -> bool:
    match = _RANGE.match(ranges[0]) if ranges else None
    return match is not None and int(match[1]) == 0 and int(match[2]) + 1 >= int(match[3])


def _payload_headers(head: memoryview, start: int, end: int) -> dict[str, list[str]]:
    # FastWARC's parser refuses bare line feeds and more than 32 KiB, which servers do send.
    headers = defaultdict(list)
    for name, value in _PAYLOAD_HEADER.findall(head, start, end)[:16]:
        headers[name.lower().decode()].append(value[:1024].strip().decode("latin-1"))
    return headers


def _typed(content_types: list[str], page: Page, options: ReadOptions) -> Payload | str:
    """Apply Content-Type headers to `page`. The last that names a type counts, as in browsers."""
    media_type = None
    for value in content_types:
        named, charset = (_usual_type if len(value) <= _LONGEST_USUAL_TYPE else content_type)(value)
        media_type, page.encoding = named or media_type, charset or page.encoding
    if media_type is None:
        return Payload(labelled=False)
    if options.keeps_files and media_type.startswith(("image/", "application/octet-stream")):
        page._skipped = NOT_HTML
        return Payload()
    if media_type not in _SCHEMAS:
        return NOT_HTML
    page.schema = _SCHEMAS[media_type]
    return Payload()


def content_type(value: str) -> tuple[str | None, str | None]:
    """The media type and the charset that a Content-Type names, if they mean anything."""
    match, charset = _MEDIA_TYPE.match(value), _CHARSET.search(value)
    return (
        match[1].lower() if match and match[1].lower() not in _UNKNOWN_TYPES else None,
        charset[1] if charset and lookup(charset[1]) else None,
    )


_usual_type = lru_cache(maxsize=256)(content_type)


def decode(payload: Payload, checks_digest: bool, page: Page, options: ReadOptions) -> Page | str:
    """Undo the transfer and content codings of `page.html`."""
    assert isinstance(page.html, bytes)
    unchunked, whole = unchunk(page.html, labelled=payload.chunked)
    if not payload.chunked and not payload.codings and len(page.html) < payload.length:
        whole = False
    body, state = decompress(unchunked, payload.codings, options.limits.size)
    if state == "large":
        return page._failed(options.over_limit("the decompressed page"))
    if state == "corrupt" or (state == "cut" and not body):
        coding = ", ".join(payload.codings) or "compressed"
        return page._failed(f"payload: the {coding[:40]} content cannot be decompressed")
    if page._skipped:
        page.html = body if whole and state == "whole" else b""
        return page
    if not body:
        return EMPTY
    if binary_kind(body, page.encoding and lookup(page.encoding)) or not (
        payload.labelled or HTML.sniff(body[:4096])
    ):
        return NOT_HTML
    if checks_digest and _fails_digest(payload, page.html, unchunked, body):
        page.warnings.append("digest: the record's bytes do not match its digest")
    if (not whole or state == "cut") and not any("truncated" in text for text in page.warnings):
        page.warnings.append("truncated: the stored payload ends early")
    page.html = body
    return page


def _fails_digest(payload: Payload, stored: bytes, *decoded: bytes) -> bool:
    if not (match := _DIGEST.fullmatch(payload.digest)):
        return False
    # Writers disagree on which codings to undo for a payload's digest, and on how to spell any.
    for body in (stored, *decoded) if payload.digested_head is None else (stored,):
        hasher = hashlib.new(match[1].lower().replace("-", ""), usedforsecurity=False)
        hasher.update(payload.digested_head or b"")
        hasher.update(body)
        for spell in (
            base64.b32encode,
            base64.b16encode,
            base64.b64encode,
            base64.urlsafe_b64encode,
        ):
            if spell(hasher.digest()).decode().rstrip("=").lower() == match[2].lower():
                return False
    return True
