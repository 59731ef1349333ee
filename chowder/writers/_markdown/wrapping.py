"""Breaking escaped text into lines, never where the new line would be read as a new block."""

import re

from chowder.writers._markdown._line import display_width

BREAKABLE_SPACE = "\x1f"
_BEGINS_BLOCK = r"[-+*_=#:|]+[\\ ]*$|[>|]|\d+[.)][\\ ]*$|```|~~~|<(?![a-z]+://)|\s"
# Such a line might be a rule, an underline, a table's second row or the start of an HTML block.
_CANNOT_END = r"[-*_=:| ]*$|<.*>$"


def wrap(text: str, width: int) -> str:
    """`text` has its breakable spaces as `BREAKABLE_SPACE`."""
    begins_block = re.compile(_BEGINS_BLOCK).match
    cannot_end = re.compile(_CANNOT_END).match
    lines = []
    for source in text.split("\n"):
        first, *others = source.split(BREAKABLE_SPACE)
        units = [[first]]
        may_break = not cannot_end(first)
        for word in others:
            if may_break and word and not begins_block(word) and units[-1][-1][-1:] != "\\":
                units.append([word])
            else:
                units[-1].append(word)
                may_break = may_break or not cannot_end(word)
        lines += _filled([" ".join(unit) for unit in units], width)
    return "\n".join(lines)


def _filled(units: list[str], width: int) -> list[str]:
    lines: list[list[str]] = []
    column = 0
    for unit in units:
        size = display_width(unit)
        if lines and column + 1 + size <= width:
            lines[-1].append(unit)
            column += 1 + size
        else:
            lines.append([unit])
            column = size
    return [" ".join(line) for line in lines]
