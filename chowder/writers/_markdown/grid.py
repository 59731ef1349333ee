# cython: boundscheck=False, nonecheck=False
"""Placing a table's cells in columns, around those that span several."""

from __future__ import annotations

from chowder._core.aliases import Index
from chowder._events import Start, tag_named
from chowder.writers._markdown.bounds import Bounds
from chowder.writers._markdown.rows import CENTER, LEFT, MIXED, RIGHT, UNALIGNED

# The HTML standard's own limits.
MOST_COLUMNS_SPANNED = 1000
MOST_ROWS_SPANNED = 65534
ALIGNMENTS = {"left": LEFT, "center": CENTER, "middle": CENTER, "right": RIGHT}
UNSEEN = -1
TH = tag_named("th")
PLAIN_CELL = Start("td")


class Row:
    def __init__(self) -> None:
        self.cells: list[str] = []
        self.raw = ""  # The whole row, if the caller spelled it.
        self.size = 0
        self.own_cells = 0  # Less those that spans fill.
        self.has_header_cell = False
        self.has_data_cell = False
        self.is_all_bold = True
        self.is_in_head = False


class Column:
    def __init__(self) -> None:
        self.has_own_cell = False
        self.header_align = UNALIGNED
        self.body_align = UNSEEN
        # The cell above that reaches down into it.
        self.rows_covered = 0
        self.cover = ""

    def align(self) -> Index:
        if self.body_align == LEFT or self.body_align == CENTER or self.body_align == RIGHT:
            return self.body_align
        return self.header_align


class Grid:
    def __init__(self, repeats: bool, bounds: Bounds) -> None:
        self.repeats = repeats
        self.bounds = bounds
        self.columns: list[Column] = []
        self.covered = 0  # No column from this one on is covered.
        self.row = Row()
        self.row_align = UNALIGNED
        self.cell = PLAIN_CELL  # The one that is open.

    def add_cell(self, text: str) -> int:
        start, row = self.cell, self.row
        if self.covered:
            self.skip_covered()
        column = self.next_column()
        column.has_own_cell = True
        row.cells.append(text)
        row.size += len(text)
        row.own_cells += 1
        is_header = start._tag is TH
        row.has_header_cell |= is_header
        if text and not is_header:
            row.has_data_cell = True
            row.is_all_bold = row.is_all_bold and _is_bold(text)
        align = self.row_align
        across = 1
        if start._has_attributes():
            align = alignment_of(start) or align
            across = _number(start.get("colspan"), 1, MOST_COLUMNS_SPANNED)
            down = _number(start.get("rowspan"), MOST_ROWS_SPANNED, MOST_ROWS_SPANNED)
            self.span(column, text if self.repeats else "", across, down)
        if across == 1 and (is_header or row.is_in_head):
            column.header_align = column.header_align or align
        elif across == 1 and text and column.body_align != align:
            column.body_align = align if column.body_align == UNSEEN else MIXED
        return 0

    def span(self, column: Column, filler: str, across: Index, down: Index) -> int:
        if across > 1 and not self.affords((across - 1) * (len(filler) + 3)):
            across = 1
        for index in range(across):
            if index:
                column = self.next_column()
                self.row.cells.append(filler)
            if down > 1:
                column.rows_covered = down - 1
                column.cover = filler
                self.covered = max(self.covered, len(self.row.cells))
        return 0

    def affords(self, size: Index) -> bool:
        if self.bounds.spend(size):
            self.row.size += size
            return True
        self.bounds.warn("spans")
        return False

    def next_column(self) -> Column:
        index = len(self.row.cells)
        if index == len(self.columns):
            self.columns.append(Column())
        return self.columns[index]

    def skip_covered(self) -> int:
        while len(self.row.cells) < self.covered and self.next_column().rows_covered:
            self.add_filler()
        return 0

    def add_filler(self) -> int:
        column = self.next_column()
        filler = column.cover if column.rows_covered else ""
        if not self.affords(len(filler) + 3):
            return self.end_spans()
        self.row.cells.append(filler)
        column.rows_covered = max(0, column.rows_covered - 1)
        return 0

    def take_row(self) -> Row:
        while len(self.row.cells) < self.covered:
            self.add_filler()
        while self.covered and not self.last_covered().rows_covered:
            self.covered -= 1
        row, self.row = self.row, Row()
        return row

    def last_covered(self) -> Column:
        return self.columns[self.covered - 1]

    def end_spans(self) -> int:
        """No cell reaches out of its section."""
        while self.covered:
            self.last_covered().rows_covered = 0
            self.covered -= 1
        return 0


def alignment_of(start: Start) -> Index:
    value: str = start.get("align", "")
    style: str = start.get("style", "")
    if "text-align" in style:
        value = style.rpartition("text-align")[2].lstrip(" :").partition(";")[0].partition("!")[0]
    return ALIGNMENTS.get(value.strip().lower(), UNALIGNED) if value else UNALIGNED


def leading_number(value: str | None) -> Index:
    """As HTML reads a number, so that `2px` is 2; or -1 if there is none, or it is negative."""
    if value is None:
        return -1
    value = value.lstrip().removeprefix("+")
    digits = value[: len(value) - len(value.lstrip("0123456789"))]
    return int(digits.lstrip("0")[:10] or "0") if digits else -1


def _number(value: str | None, if_zero: Index, most: Index) -> Index:
    number = leading_number(value)
    return 1 if number < 0 else if_zero if number == 0 else min(number, most)


def _is_bold(text: str) -> bool:
    return (
        len(text) > 4 and text.startswith(("**", "__")) and text.find(text[:2], 2) == len(text) - 2
    )
