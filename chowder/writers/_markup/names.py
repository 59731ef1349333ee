"""XML names and namespace declarations, for elements whose names may be anything."""

from __future__ import annotations

import re
from functools import lru_cache

from chowder._core.tags import ELEMENTS, NAMESPACE_URIS
from chowder._events import Start

XML = "http://www.w3.org/XML/1998/namespace"
XMLNS = "http://www.w3.org/2000/xmlns/"
XLINK = "http://www.w3.org/1999/xlink"
_MOST_IDS = 65_536

# The part of RFC 3986 that namespaces use. libxml2 refuses a document over a malformed one.
_PATH = r"(?:[\w.~!$&'()*+,;=:@/?-]|%[0-9a-fA-F]{2})*+"
_AUTHORITY = r"//[\w.~-]*(?::\d{1,5})?(?![^/?#])"
_URI = rf"(?a)(?:[a-zA-Z][a-zA-Z0-9+.-]*:|(?![^/?#]*:))(?:{_AUTHORITY}|(?!//)){_PATH}(?:#{_PATH})?"


@lru_cache(maxsize=4096)
def _is_name(candidate: str, encoding: str) -> bool:
    """Ask expat, whose edition of XML allows fewer characters than any later one."""
    from xml.parsers import expat

    try:
        candidate.encode(encoding)
        expat.ParserCreate().Parse(f"<{candidate}/>", True)
    except (expat.ExpatError, UnicodeError):
        return False
    return True


def local_name(name: str, encoding: str = "utf-8") -> str:
    """`name` with no colon, and `U` and six hex digits for what XML forbids (HTML, 13.2.9)."""
    if name.isascii() and name[:1] != "-" and name.replace("-", "_").isidentifier():
        return name

    def spell(match: re.Match[str]) -> str:
        character = match[0]
        if not character.isascii() and _is_name("a" * bool(match.start()) + character, encoding):
            return character
        return f"U{ord(character):06X}"

    return re.sub(r"^[^A-Za-z_]|[^A-Za-z0-9_.-]", spell, name) or "_"


def split_name(name: str, encoding: str) -> tuple[str, str]:
    """A prefix, which may be empty, and a local name."""
    prefix, _, local = name.partition(":")
    if prefix and local and prefix != "xmlns":
        return local_name(prefix, encoding), local_name(local, encoding)
    return "", local_name(name, encoding)


def _well_formed_uri(uri: str) -> str:
    if uri not in (XML, XMLNS) and re.fullmatch(_URI, uri):
        return uri
    from urllib.parse import quote

    return quote(uri, safe="", errors="replace")


class Namespaces:
    """The prefixes in scope. An event's namespace outranks what its attributes declare."""

    def __init__(self, encoding: str, *, declare_default: bool, knows_xlink: bool) -> None:
        self.encoding = encoding
        self.declare_default = declare_default
        self.conventional = {"xlink": XLINK} if knows_xlink else {}
        self.bound = {"": "", "xml": XML}
        self.ids: set[int] = set()
        # For each open element that came through `enter`: the bindings that it replaced.
        self.replaced: list[dict[str, str | None]] = []

    def enter(self, start: Start) -> tuple[str, dict[str, str]]:
        """The name and the attributes to write, with the declarations that they need."""
        declared = self._declarations(start)
        prefix, local = split_name(start.name, self.encoding)
        uri = self._element_uri(start.namespace, prefix, local, declared)
        if uri != self._lookup(prefix, declared):
            declared[prefix] = uri
        attributes = self._attributes(start, declared)
        for each, value in declared.items():
            attributes[f"xmlns:{each}" if each else "xmlns"] = value
        self.replaced.append({each: self.bound.get(each) for each in declared})
        self.bound.update(declared)
        return f"{prefix}:{local}" if prefix else local, attributes

    def leave(self) -> None:
        for prefix, uri in self.replaced.pop().items():
            if uri is None:
                del self.bound[prefix]
            else:
                self.bound[prefix] = uri

    def default(self) -> str:
        """The default namespace, as events name it."""
        uri = self.bound[""]
        if not self.declare_default and not uri:
            return "html"
        for name, known in NAMESPACE_URIS.items():
            if uri == known:
                return name
        return uri if uri not in NAMESPACE_URIS else XMLNS  # Which no event is in.

    def _lookup(self, prefix: str, declared: dict[str, str]) -> str | None:
        return declared.get(prefix, self.bound.get(prefix))

    def _declared_prefix(self, name: str) -> str | None:
        if name == "xmlns":
            return ""
        return local_name(name[6:], self.encoding) if name.startswith("xmlns:") else None

    def _declarations(self, start: Start) -> dict[str, str]:
        """Those of the element's own that XML allows."""
        declared: dict[str, str] = {}
        for name, uri in start.attrs.items():
            prefix = self._declared_prefix(name)
            if prefix is not None and prefix not in ("xml", "xmlns") and (uri or not prefix):
                declared.setdefault(prefix, _well_formed_uri(uri))
        return declared

    def _element_uri(
        self, namespace: str, prefix: str, local: str, declared: dict[str, str]
    ) -> str:
        if prefix == "xml":
            return XML
        if namespace and namespace not in NAMESPACE_URIS:
            return _well_formed_uri(namespace)
        if not prefix:
            return NAMESPACE_URIS.get(namespace, "") if self.declare_default else ""
        # An HTML parser leaves `o:p` in HTML's namespace, whatever the page declared.
        if uri := self._lookup(prefix, declared):
            return uri
        if namespace in ("svg", "math") and local in ELEMENTS[namespace]:
            return NAMESPACE_URIS[namespace]
        return self._invented_uri(prefix)

    def _invented_uri(self, prefix: str) -> str:
        if not prefix.isascii():
            prefix = _well_formed_uri(prefix)
        return self.conventional.get(prefix, f"urn:x-prefix:{prefix}")

    def _claim_id(self, value: str) -> bool:
        """libxml2 refuses a document in which an `xml:id` is repeated, or is not a name."""
        if hash(value) in self.ids or local_name(value) != value:
            return False
        if len(self.ids) < _MOST_IDS:
            self.ids.add(hash(value))
        return True

    def _attributes(self, start: Start, declared: dict[str, str]) -> dict[str, str]:
        """Spell the attributes, and add the prefixes that they lack to `declared`."""
        attributes: dict[str, str] = {}
        taken: set[tuple[str, str]] = set()
        for name, value in start.attrs.items():
            prefix = self._declared_prefix(name)
            if prefix is not None:
                if prefix in declared:
                    attributes[f"xmlns:{prefix}" if prefix else "xmlns"] = ""  # Keeps its place.
                continue
            prefix, local = split_name(name, self.encoding)
            uri = self._lookup(prefix, declared) if prefix else ""
            if uri is None:
                uri = declared[prefix] = self._invented_uri(prefix)
            if uri == XML and local == "id" and not self._claim_id(value):
                prefix, uri, local = "", "", local_name(name)
            while (uri, local) in taken:
                local += "_"
            taken.add((uri, local))
            attributes[f"{prefix}:{local}" if prefix else local] = value
        return attributes
