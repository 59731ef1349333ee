"""TeX, spelled so that a parser that knows no maths finds no markup in it either."""

import re

# An escaped character, which is kept; a comment; and what would end the formula or begin code.
_HAZARD = r"(?s)(\\[^`])|%[^\n]*|\$|\\?`|\\\Z"
_SPELLINGS = {"$": r"\$", "`": "‘", "\\`": r"\grave "}
# A tag, a comment or an autolink needs one of these before the `$` that would spoil it.
_COULD_FINISH_TAG = r"[>=:!?@]"


def spell_maths(tex: str, is_block: bool, is_djot: bool) -> str:
    """On one line, or "" if there is nothing to show."""
    tex = re.sub(r"[\0- ]+", " ", re.sub(_HAZARD, _defused, tex)).strip()
    if not tex:
        return ""
    if tex.endswith("\\"):  # It would escape the closing delimiter.
        tex += " {}"
    dollars = "$$" if is_block else "$"
    if is_djot:
        return f"{dollars}`{tex}`"
    # To TeX a space changes nothing, and to Markdown it keeps a link or a tag from forming.
    tex = re.sub(r"\](?=[(\[:])", "] ", tex)
    if re.search(_COULD_FINISH_TAG, tex.partition("<")[2]):
        tex = re.sub(r"<(?=[A-Za-z/!?])", "< ", tex)
    return f"{dollars}{tex}{dollars}"


def _defused(match: re.Match[str]) -> str:
    return match[1] or _SPELLINGS.get(match[0], "")
