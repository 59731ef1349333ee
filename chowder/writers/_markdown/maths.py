"""TeX, spelled so that a parser that knows no maths finds no markup in it either."""

import re

# To TeX a space changes nothing, and to Markdown it keeps a tag or a link from forming.
_HAZARD = r"(?s)(\\[^`<\]])|%[^\n]*|\$|\\?`|<(?=[^\s=])|\](?=[(\[:])|\\\Z"
_SPELLINGS = {"$": r"\$", "<": "< ", "]": "] ", "`": "‘", "\\`": r"\grave ", "\\": ""}


def spell_maths(tex: str, is_block: bool, is_djot: bool) -> str:
    """On one line, or "" if there is nothing to show."""
    tex = re.sub(r"[\0- ]+", " ", re.sub(_HAZARD, _defused, tex)).strip()
    if not tex:
        return ""
    if tex.endswith("\\"):  # It would escape the closing delimiter.
        tex += " {}"
    dollars = "$$" if is_block else "$"
    return f"{dollars}`{tex}`" if is_djot else f"{dollars}{tex}{dollars}"


def _defused(match: re.Match[str]) -> str:
    return match[1] or _SPELLINGS.get(match[0], "")
