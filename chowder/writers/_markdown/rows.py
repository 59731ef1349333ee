"""Spelling the rows of a pipe table."""

from __future__ import annotations

from chowder._core.aliases import Index
from chowder._core.buffer import Buffer
from chowder.writers._markdown._line import display_width

# How a column is aligned. It is `MIXED` if its cells disagree.
UNALIGNED, LEFT, CENTER, RIGHT, MIXED = range(5)
# A longer cell runs past its column, rather than widening every row.
WIDEST_PADDED = 100
# If more than one row in this many is pushed out of line so, padding would not help.
ROWS_PER_RAGGED = 5
NARROWEST = 3


def column_widths(rows: list[list[str]], columns: Index) -> list[Index]:
    """Empty if padding would not line the rows up."""
    cells: list[str]
    ragged = 0
    widths = [NARROWEST] * columns
    for cells in rows:
        is_ragged = False
        for index in range(len(cells)):
            width = display_width(cells[index])
            if width > WIDEST_PADDED:
                is_ragged = is_ragged or index < columns - 1
            elif width > widths[index]:
                widths[index] = width
        ragged += is_ragged
    return widths if ragged * ROWS_PER_RAGGED <= len(rows) else []


def write_padded_row(
    out: Buffer, cells: list[str], widths: list[Index], aligns: list[Index]
) -> int:
    out.write("|")
    for index in range(len(widths)):
        cell: str = cells[index] if index < len(cells) else ""
        room = max(0, widths[index] - display_width(cell))
        left = room if aligns[index] == RIGHT else room // 2 if aligns[index] == CENTER else 0
        out.write(" " * (left + 1))
        out.write(cell)
        out.write(" " * (room - left + 1))
        out.write("|")
    return 0


def write_rule(out: Buffer, widths: list[Index], aligns: list[Index], is_spaced: bool) -> int:
    """The row under the header. Djot allows no spaces in it."""
    out.write("|")
    for index in range(len(widths)):
        align = aligns[index]
        first = ":" if align == LEFT or align == CENTER else "-"
        last = ":" if align == RIGHT or align == CENTER else "-"
        if is_spaced:
            out.write(f" {first}{'-' * (widths[index] - 2)}{last} |")
        else:
            out.write(f"{first}{'-' * widths[index]}{last}|")
    return 0
