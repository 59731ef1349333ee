"""XML names and namespace URIs, for elements whose names may be anything."""

from __future__ import annotations

import re
from functools import lru_cache

XML = "http://www.w3.org/XML/1998/namespace"
XMLNS = "http://www.w3.org/2000/xmlns/"
XLINK = "http://www.w3.org/1999/xlink"

# The part of RFC 3986 that namespaces use. libxml2 refuses a document over a malformed one.
# With `{2}`, Python before 3.11.5 would take a lone percent sign.
_PATH = r"(?:[\w.~!$&'()*+,;=:@/?-]|%[0-9a-fA-F][0-9a-fA-F])*+"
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


def well_formed_uri(uri: str) -> str:
    if uri not in (XML, XMLNS) and re.fullmatch(_URI, uri):
        return uri
    from urllib.parse import quote

    return quote(uri, safe="", errors="replace")
