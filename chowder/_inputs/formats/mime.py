"""A mail, or a page that was saved as MHTML, as one document."""

from __future__ import annotations

import re
from binascii import a2b_qp
from collections.abc import Iterator
from contextlib import suppress
from email import errors, message_from_bytes, policy
from email.header import decode_header
from email.headerregistry import HeaderRegistry, UnstructuredHeader
from email.utils import parsedate_to_datetime
from typing import Any
from urllib.parse import quote, unquote

from chowder._core.urls import map_urls, resolve
from chowder._inputs.formats import UTF8_BOM, UTF16_BOMS, is_web
from chowder._inputs.joining import content_of, head_of, parse, take_sheets, written
from chowder._inputs.pages import DamageError, Entry, InputError, Page, Position, ReadOptions
from chowder._inputs.plain_text import as_html
from chowder._inputs.reading import InputFile
from chowder._parser.encoding import lookup
from chowder._parser.encoding.decoder import Decoder
from chowder._parser.encoding.signatures import refuse_binary
from chowder.limits import DEFAULT_LIMITS, Limits, limit_error
from chowder.tree import Document, Element

Part = Any  # An `EmailMessage`, whose stubs fit no message as it is parsed.

_HTML_TYPES = ("text/html", "application/xhtml+xml")
_ENCRYPTED = ("multipart/encrypted", "application/pkcs7-mime", "application/x-pkcs7-mime")
_CUT = (errors.CloseBoundaryNotFoundDefect, errors.StartBoundaryNotFoundDefect)
# The parsers of addresses and ids refuse, or rewrite, much that real mail has.
_HEADERS = HeaderRegistry()
for _name in ("from", "to", "cc", "date", "message-id"):
    _HEADERS.map_to_type(_name, UnstructuredHeader)  # type: ignore[arg-type]


def entries(file: InputFile, start: Position) -> Iterator[Entry]:
    refuse_binary(file.head)
    yield Entry(Page._of_file(file.name, html=file.read()), finish=_load)


def _load(page: Page, options: ReadOptions) -> Page:
    stored = page.html
    assert isinstance(stored, bytes)
    if stored.startswith(UTF16_BOMS):
        stored = stored.decode("utf-16", "replace").encode()
    if size := re.match(rb"(\d{1,12}) *\r?\n", stored):  # Apple Mail puts its notes after it.
        stored = stored[size.end() :][: int(size[1])]
    if b"\n" not in stored:
        stored = stored.replace(b"\r", b"\n")
    try:
        rules = policy.default.clone(header_factory=_HEADERS)
        message = message_from_bytes(stored.removeprefix(UTF8_BOM).lstrip(), policy=rules)
        if any(isinstance(defect, _CUT) for defect in message.defects):
            raise DamageError("the message is cut short: its last part has no end")
        if not message.keys():
            raise DamageError("the message has no headers")
        _Message(message, options.limits).fill(page)
    except RecursionError:
        return page._failed("damaged: the message's parts are nested too deeply")
    return page


def _header(part: Part, name: str) -> str:
    raw = next((str(value) for key, value in part.raw_items() if key.lower() == name.lower()), "")
    if "=?" in raw and raw.isascii():  # `email` would take the labels for Python's own.
        with suppress(errors.HeaderParseError):
            words = decode_header(" ".join(raw.split()))
            return " ".join("".join(_decoded(*each) for each in words).split())
    return " ".join(str(part.get(name, "")).split())


def _decoded(words: bytes | str, label: str | None) -> str:
    return Decoder(_known(label), DEFAULT_LIMITS, False).decode(words, True).decode()


def _known(label: str | None) -> str | None:
    """Programs that know no better say ASCII."""
    return label if label and "ascii" not in label and lookup(label) else None


def _location(part: Part) -> str:
    return _header(part, "content-location").replace(" ", "")  # A long one is folded.


def _is_html(part: Part) -> bool:
    return part.get_content_type() in _HTML_TYPES


def _id(value: str) -> str:
    return "cid:" + value.strip("<> ")


def _payload(part: Part) -> bytes:
    """`email` does not know that blanks at the end of a line mean nothing here."""
    coding = _header(part, "content-transfer-encoding").lower()
    del part["content-transfer-encoding"]
    if coding == "quoted-printable":
        return a2b_qp(re.sub(rb"(?m)(?<![ \t])[ \t]++(?=\r?$)", b"", part.get_payload(decode=True)))
    part["content-transfer-encoding"] = coding
    return part.get_payload(decode=True) or b""


def _shown(message: Part) -> Iterator[Part]:
    """The parts that a mail program would show, in order, and each forwarded message."""
    waiting = [message]
    while waiting:
        part = waiting.pop()
        kind = part.get_content_type()
        parts = part.get_payload() if part.is_multipart() else []
        if kind in _ENCRYPTED:
            raise InputError("the message is encrypted, so its text cannot be read")
        if part is not message and part.get_content_disposition() == "attachment":
            continue
        if kind == "multipart/alternative":  # The last is the richest.
            parts = sorted(parts, key=_richness)[-1:]
        elif kind == "multipart/related":
            root = part.get_param("start")
            parts = (
                [each for each in parts if root and root in _header(each, "content-id")] or parts
            )[:1]
        elif kind.startswith(("text/plain", "image/", "message/rfc822", *_HTML_TYPES)):
            yield part
        waiting += reversed(parts)


def _richness(part: Part) -> tuple[bool, bool]:
    kinds = {each.get_content_type() for each in part.walk() if str(each.get_payload()).strip()}
    return not kinds.isdisjoint(_HTML_TYPES), "text/plain" in kinds


class _Message:
    def __init__(self, message: Part, limits: Limits) -> None:
        self._message, self._limits = message, limits
        leaves = (part for part in message.walk() if not part.is_multipart())
        self._parts: dict[str, Part] = {}  # By each URL that may stand for one.
        self._urls: dict[int, str] = {}  # The one that the document uses.
        self._resources: dict[str, bytes] = {}
        self._used: set[int] = set()
        for number, part in enumerate(leaves, 1):
            location = _location(part)
            for url in (location, _id(_header(part, "content-id"))):
                self._parts.setdefault(unquote(url), part)
            name = part.get_filename() or unquote(re.split("[/:]", location)[-1])
            name = re.split(r"[/\\]", name)[-1] or f"part{number}.{part.get_content_subtype()}"
            url = location if is_web(location) else quote(name, errors="replace")
            url = self._urls[id(part)] = f"{number}-{url}" if url in self._resources else url
            self._resources[url] = _payload(part)

    def fill(self, page: Page) -> None:
        message, shown = self._message, list(_shown(self._message))
        first = next(filter(_is_html, shown), None)
        documents = {id(part): self._document(part) for part in filter(_is_html, shown)}
        self._used.update(id(part) for part in shown if part.get_content_maintype() != "image")
        sender, title = _header(message, "from").replace('"', ""), _header(message, "subject")
        date = _header(message, "date")
        with suppress(ValueError, OverflowError):
            date = parsedate_to_datetime(date).isoformat()
        if sender.lstrip("<").startswith("Saved by") or (
            first is not None and _location(first) and not sender
        ):
            fields = [("saved", date)]  # That is not when it was published.
        else:
            fields = [("author", sender), ("date", date)]
            fields += [(name, _header(message, name)) for name in ("to", "cc", "message-id")]
        if first is not None and len(shown) == 1:
            document = documents[id(first)]
        else:
            body = Element("body", [self._section(part, documents) for part in shown])
            document = Document(Element("html", Element("head"), body))
        head = document.head or document.root or document
        if title and fields[0][0] != "saved":  # A template's own title is seldom the subject.
            for own in document.query(
                "title:not(svg *), meta[property$=':title'], meta[name$=':title']"
            ):
                own.remove()
        has_title = head.query_one("title") is not None
        head.prepend(head_of("" if has_title else title, fields).children)
        page.html, page._resources = written(document), self._resources
        if first is not None and is_web(location := _location(first)):
            page.url = location
        left = [
            part.get_filename() or part.get_content_type()
            for part in message.walk()
            if id(part) not in self._used and (part.get_filename() or part.is_attachment())
        ]
        if left:
            page.warnings.append(f"attachments: these are not converted: {', '.join(left)[:400]}")

    def _section(self, part: Part, documents: dict[int, Document]) -> list[Element]:
        kind = part.get_content_type()
        if id(part) in documents:
            return [*take_sheets(documents[id(part)]), content_of(documents[id(part)], "div")]
        if kind == "message/rfc822":
            inner = part.get_payload(0)
            lines = [
                f"{name}: {_header(inner, name)}"
                for name in ("From", "Date", "Subject")
                if name in inner
            ]
            content = [Element("hr"), as_html("\n".join(lines))]
        elif kind == "text/plain":
            text = Decoder(_known(part.get_content_charset()), self._limits, False).decode(
                self._content(part), True
            )
            is_flowed = str(part.get_param("format")).lower() == "flowed"
            content = [
                as_html(text.decode(), is_flowed, str(part.get_param("delsp")).lower() == "yes")
            ]
        elif id(part) in self._used:
            return []
        else:
            self._used.add(id(part))
            content = [Element("p", Element("img", {"src": self._urls[id(part)], "alt": ""}))]
        return [*take_sheets(Document()), *content]

    def _content(self, part: Part) -> bytes:
        return self._resources[self._urls[id(part)]]

    def _document(self, part: Part) -> Document:
        """The page, with the content of each frame in the frame's place."""
        document = self._parsed(part)
        if not (frames := document.query("iframe, frame")):
            return document
        sheets = take_sheets(document)
        (document.head or document).append([each.clone() for each in sheets[1:]])
        waiting = [(frame, sheets) for frame in frames]
        room = self._limits.size
        while waiting:
            frame, outer = waiting.pop()
            inner = self._parts.get(unquote(frame.get("src") or "?"))
            if inner is None or id(inner) in self._used or not _is_html(inner):
                continue
            framed = self._parsed(inner)
            own = take_sheets(framed)
            waiting += [(each, own) for each in framed.query("iframe, frame")]
            if (room := room - sum(100 + len(each.text) for each in outer)) < 0:
                raise limit_error("the page with its frames", "size", self._limits)
            shape = {
                k: v for k, v in frame.attrs.items() if k in ("id", "class", "style", "hidden")
            }
            content = [*own, content_of(framed, "div"), *(each.clone() for each in outer)]
            frame.replace_with(Element("div", shape, content))
        for frameset in document.query("frameset"):
            frameset.name = "div"
        return document

    def _parsed(self, part: Part) -> Document:
        self._used.add(id(part))
        location, content = _location(part), self._content(part)
        schema = None if part.get_content_type() == "text/html" else "xhtml"
        base = location if is_web(location) else None
        document = parse(
            content, self._limits, base, encoding=_known(part.get_content_charset()), schema=schema
        )

        def relinked(url: str) -> str:
            found = self._parts.get(unquote(resolve(location, url))) if url else None
            if found is None or _is_html(found):
                return url
            self._used.add(id(found))
            return self._urls[id(found)]

        for element in document.query("[src], [srcset], [poster], link[href], a[href^='cid:']"):
            for name in element.attrs.keys() & {"src", "srcset", "poster", "href"}:
                element.attrs[name] = map_urls(name, element.attrs[name], relinked) or ""
        for shadow in document.query("template[shadowmode]"):  # Chromium's word for it.
            shadow.attrs["shadowrootmode"] = "open"
        return document
