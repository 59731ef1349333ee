"""TagSoup's way of making XML names out of whatever a page wrote, and their namespaces."""

import re
from functools import lru_cache

from chowder._core.tags import NAMESPACE_URIS

_SHORT_NAMESPACES = {uri: name for name, uri in NAMESPACE_URIS.items()}
# TagSoup keeps the letters and digits of the basic plane. Three of those are not for XML names.
_NOT_IN_NAMES = re.compile(r"[^\w.:-]|[ªµº\U00010000-\U0010ffff]")


def repaired_name(name: str, translate_colons: bool = False) -> str:
    repair = _repair_remembered if len(name) <= 64 else _repair
    return repair(name, translate_colons)


def _repair(name: str, translate_colons: bool) -> str:
    kept = _NOT_IN_NAMES.sub("", name)
    if not kept.isascii():  # `\w` also takes in fractions and the like.
        kept = "".join([c for c in kept if c.isascii() or c.isalpha() or c.isdecimal()])
    prefix, colon, local = kept.partition(":")
    if not colon:
        return _with_start(prefix)
    local = local.replace(":", "")
    if translate_colons:
        return f"{_with_start(prefix)}_{local and _with_start(local)}"
    return f"{_with_start(prefix)}:{_with_start(local)}"


_repair_remembered = lru_cache(maxsize=1024)(_repair)


def _with_start(part: str) -> str:
    return part if part[:1].isalpha() or part[:1] == "_" else "_" + part


def event_namespace(uri: str) -> str:
    """How events spell a namespace."""
    return _SHORT_NAMESPACES.get(uri, uri)


def invented_namespace(prefix: str) -> str:
    """The URI of a prefix that nothing declares."""
    return "http://www.w3.org/XML/1998/namespace" if prefix == "xml" else f"urn:x-prefix:{prefix}"
