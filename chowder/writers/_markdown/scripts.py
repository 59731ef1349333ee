"""Superscripts and subscripts, for which Markdown has no syntax."""

_RAISED = str.maketrans("0123456789+-−=()n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ⁿ")
_LOWERED = str.maketrans("0123456789+-−=()", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎")
# These mean the same on the line: the endings of ordinals, and marks that are raised already.
_ORDINALS = frozenset("st nd rd th er re e ème".split())
_SIGNS = {"TM": "™", "SM": "℠"}
_MARKS = "®™℠©°*†‡§ªº,"


def in_unicode(text: str, is_raised: bool) -> str:
    """`text` in Unicode's own raised or lowered characters, or "" if it lacks some."""
    if is_raised and text in _SIGNS:
        return _SIGNS[text]
    table = _RAISED if is_raised else _LOWERED
    return text.translate(table) if all(ord(each) in table for each in text) else ""


def needs_no_raising(text: str, follows_digit: bool) -> bool:
    is_footnote = text.startswith("[") and "]" in text and "\ufffc" not in text
    return is_footnote or not text.strip(_MARKS) or (follows_digit and text in _ORDINALS)
