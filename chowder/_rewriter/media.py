"""Whether a media query holds at rest on a desktop screen. None means that it cannot be told."""

import operator
import re
from functools import lru_cache

_SIZES = {"width": 1280, "height": 720, "device-width": 1280, "device-height": 720}
_UNITS = {"px": 1, "em": 16, "rem": 16, "": 1}
_TYPES = {"all": True, "screen": True}
_FEATURES = {
    "orientation": "landscape",
    "prefers-color-scheme": "light",
    "prefers-reduced-motion": "no-preference",
    "forced-colors": "none",
    "hover": "hover",
    "any-hover": "hover",
    "pointer": "fine",
    "any-pointer": "fine",
}
_COMPARISONS = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=": operator.eq,
}


@lru_cache(4096)
def applies(queries: str) -> bool | None:
    answers = [_holds(query.strip()) for query in queries.lower().split(",")]
    return True if True in answers else None if None in answers else False


def _holds(query: str) -> bool | None:
    is_negated = query.startswith("not")
    terms = re.split(r"\s*\band\b\s*", query.removeprefix("not").removeprefix("only").strip())
    answers = [_term(term) for term in terms if term]
    if False in answers:
        return is_negated
    return None if None in answers else not is_negated


def _term(term: str) -> bool | None:
    if not term.startswith("("):
        return _TYPES.get(term, False)
    name, colon, value = (part.strip() for part in term.strip("()").partition(":"))
    if name in _FEATURES:
        return not colon or value == _FEATURES[name]
    if colon:
        sign = {"min-": ">=", "max-": "<="}.get(name[:4], "=")
        name = f"{name if sign == '=' else name[4:]}{sign}{value}"
    parts = re.split(r"\s*([<>]=?|=)\s*", name)
    sizes = [size for size in map(_size, parts[::2]) if size is not None]
    if len(parts) < 3 or len(sizes) != len(parts[::2]):
        return None
    return all(_COMPARISONS[sign](*sizes[at : at + 2]) for at, sign in enumerate(parts[1::2]))


def _size(text: str) -> float | None:
    length = re.fullmatch(r"(\d+\.?\d*|\.\d+)(px|r?em|)", text)
    return _SIZES.get(text) if length is None else float(length[1]) * _UNITS[length[2]]
