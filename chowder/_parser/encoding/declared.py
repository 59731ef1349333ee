"""The encoding that a page declares, in a meta element or an XML declaration."""

from __future__ import annotations

from chowder._core.aliases import Index
from chowder._events import Start, tag_named, tag_table
from chowder._parser.encoding.labels import lookup
from chowder._scan import DATA, RAWTEXT, SCRIPT, Scanner
from chowder.limits import DEFAULT_LIMITS, Limits

BODY, META = map(tag_named, ("body", "meta"))
TEXT_KINDS = bytes(tag_table({"script": SCRIPT, "style": RAWTEXT}, DATA))
_SPACE = "\t\n\f\r "
# A page that can say so in ASCII is not in these.
_OVERRIDES = {"utf-16le": "utf-8", "utf-16be": "utf-8", "x-user-defined": "windows-1252"}


class MetaFinder:
    """Finds a meta element with a scanner of its own, which runs ahead of the parser's."""

    def __init__(self, limits: Limits, skips_scripts: bool) -> None:
        self.scanner = Scanner(limits)
        self.skips_scripts = skips_scripts
        self.fed = 0

    def feed(self, data: bytes, stop: Index) -> str | None:
        """The first encoding declared by a tag that ends within `stop` bytes of the input."""
        scanner = self.scanner
        scanner.feed(data)
        before, self.fed = self.fed, self.fed + len(data)
        may_end_early = stop <= self.fed  # No more will be fed.
        while True:
            token = scanner.next_token()
            if token is None or scanner.offset > stop:
                return None
            if type(token) is Start:
                start: Start = token
                if start._tag is META and (name := _from_meta(start)):
                    return name
                if start._tag is BODY and may_end_early and scanner.offset >= before:
                    may_end_early = False
                    if b"<meta" not in data[scanner.offset - before : stop - before].lower():
                        return None
                kind = TEXT_KINDS[start._tag.id]
                if kind != DATA and self.skips_scripts:
                    scanner.read_text(kind, start._tag)


def _from_meta(meta: Start) -> str | None:
    if meta._has("charset"):
        return _as_declared(meta.get("charset"))
    if meta._has("http-equiv") and meta.get("http-equiv", "").lower() == "content-type":
        return _as_declared(_value_of("charset", meta.get("content", "").lower()))
    return None


def from_prescan(head: bytes) -> str | None:
    """The standard's prescan also sees a meta tag in a script, which a real one overrides."""
    return MetaFinder(DEFAULT_LIMITS, False).feed(head, len(head))


def from_xml_declaration(head: bytes) -> str | None:
    if not head.startswith(b"<?xml") or b">" not in head:
        return None
    return _as_declared(_value_of("encoding", head.partition(b">")[0].decode("latin-1")))


def _value_of(key: str, text: str) -> str | None:
    """The standard's algorithm for extracting a character encoding from a meta element."""
    for after in text.split(key)[1:]:
        if after.lstrip(_SPACE).startswith("="):
            value = after.lstrip(_SPACE)[1:].lstrip(_SPACE)
            if value.startswith(("'", '"')):
                quoted, closed, _ = value[1:].partition(value[0])
                return quoted if closed else None
            return (value.partition(";")[0].split() or [""])[0]
    return None


def _as_declared(label: str | None) -> str | None:
    if label == "utf-8" or label == "UTF-8":
        return "utf-8"
    name = lookup(label) if label else None
    return name and _OVERRIDES.get(name, name)
