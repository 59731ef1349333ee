# cython: boundscheck=False, nonecheck=False
"""A table's shape: whether it holds data or only lays out the page, and each cell's column."""

from __future__ import annotations

from collections.abc import Iterator

from chowder._core.aliases import Index
from chowder._core.numbering import integer
from chowder._core.tags import UNRENDERED
from chowder._events import End, Event, Raw, Start, Text, tag_named, tag_table
from chowder.writers._markdown.options import Bounds
from chowder.writers._markdown.roles import CENTER, LEFT, MIXED, RIGHT, UNALIGNED

# Each takes the place of a table's start, once that is known.
DATA_TABLE = Start("table")
LAYOUT_TABLE = Start("table")
IMAGE = tag_named("img")

OTHER, TABLE, ROW, CELL, HEADER, FRAME, CODE, TITLE, STRUCTURE, BREAK = range(10)
PARTS = bytes(
    tag_table(
        {
            "table": TABLE,
            "tr": ROW,
            "td": CELL,
            "th": HEADER,
            "caption tfoot thead": FRAME,
            "pre": CODE,
            "h1 h2 h3 h4 h5 h6": TITLE,
            "blockquote dl hr ol ul": STRUCTURE,
            "br div p": BREAK,
        },
        OTHER,
    )
)
# In bytes of text.
SHORT_CELL = 400
LONG_CELL = 1500
MOST_COLUMNS_NOTED = 30
FEW_ROWS = 3

# The HTML standard's own limits.
MOST_COLUMNS_SPANNED = 1000
MOST_ROWS_SPANNED = 65534
ALIGNMENTS = {"left": LEFT, "center": CENTER, "middle": CENTER, "right": RIGHT}
UNSEEN = -1
TH = tag_named("th")
PLAIN_CELL = Start("td")


class Shape:
    """What one table holds, less what the tables inside it do."""

    def __init__(self, index: Index, role: str) -> None:
        self.index = index
        self.is_presentation = role.strip().lower() in ("presentation", "none")
        self.parts = 0  # A bit for each kind.
        self.rows = 0
        self.cells = 0
        self.column = 0
        self.filled_columns = 0  # A bit for each.
        self.in_header = False
        self.cell_start = index
        self.cell_size = 0
        self.largest_cell = 0
        self.inner_rows = 0  # Of the tables inside it.

    def note(self, part: Index, index: Index) -> int:
        if not (self.in_header and part == TITLE):
            self.parts |= 1 << part
        if part == ROW:
            self.rows += 1
            self.column = 0
        elif part == CELL or part == HEADER:
            self.cells += 1
            self.column = min(self.column + 1, MOST_COLUMNS_NOTED)
            self.in_header = part == HEADER
            self.cell_start = index
            self.cell_size = 0
        return 0

    def fill(self, size: Index) -> int:
        if self.column:
            self.filled_columns |= 1 << self.column
            self.cell_size += size
            self.largest_cell = max(self.largest_cell, self.cell_size)
        return 0

    def has(self, part: Index) -> bool:
        return self.parts & (1 << part) != 0

    def is_layout(self) -> bool:
        if self.is_presentation or self.cells == 1:
            return True
        has_one_column = self.filled_columns & (self.filled_columns - 1) == 0
        if has_one_column and self.inner_rows > FEW_ROWS:
            return True
        if self.has(HEADER) or self.has(FRAME):
            return self.has(TITLE) and self.largest_cell > LONG_CELL
        if self.cells == 0:
            return False
        if has_one_column or self.has(TABLE) or self.has(CODE):
            return True
        if self.has(TITLE) or self.has(STRUCTURE):
            return self.rows == 1 or self.largest_cell > SHORT_CELL
        return self.has(BREAK) and self.largest_cell > (SHORT_CELL if self.rows == 1 else LONG_CELL)


def surveyed(table: Start, events: Iterator[Event], bounds: Bounds) -> list[Event]:
    """The events of the table just started, as far as the window, with each table's kind told."""
    held: list[Event] = [table]
    shape: Shape = Shape(0, table.get("role", ""))
    outer: list[Shape] = []
    size = 0
    unrendered: Index = 0
    for event in events:
        held.append(event)
        if unrendered or (type(event) is Start and event._tag.flags & UNRENDERED):
            unrendered += (type(event) is Start) - (type(event) is End)
            size += event._weight()
        elif type(event) is Text:
            text: Text = event
            size += text._weight()
            if not text._is_blank():
                shape.fill(text._weight())
        elif type(event) is Start:
            start: Start = event
            size += start._weight()
            part = PARTS[start._tag.id]
            shape.note(part, len(held))
            if part == TABLE:
                outer.append(shape)
                shape = Shape(len(held) - 1, start.get("role", ""))
            elif start._tag is IMAGE:
                shape.fill(1)
        elif type(event) is End:
            end: End = event
            if PARTS[end._tag.id] == TABLE:
                held[shape.index] = LAYOUT_TABLE if shape.is_layout() else DATA_TABLE
                if not outer:
                    return held
                shape = _leave(shape, outer)
        else:
            other: Event = event
            size += other._weight()
            shape.fill(type(event) is Raw)
        if len(held) >= 2 * bounds.window or size >= bounds.window_bytes:
            break
    while True:
        fills_window = len(held) - shape.cell_start > bounds.window or 2 * shape.cell_size > size
        is_layout = shape.is_layout() or (shape.cells > 0 and fills_window)
        held[shape.index] = LAYOUT_TABLE if is_layout else DATA_TABLE
        if not outer:
            return held
        shape = _leave(shape, outer)


def _leave(shape: Shape, outer: list[Shape]) -> Shape:
    parent: Shape = outer.pop()
    parent.parts |= shape.parts & (1 << TITLE)
    parent.inner_rows += shape.rows + shape.inner_rows
    parent.fill(shape.largest_cell)
    return parent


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
    """Places cells in columns, around those that span several."""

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
            across = _span(start, "colspan", 1, MOST_COLUMNS_SPANNED)
            down = _span(start, "rowspan", MOST_ROWS_SPANNED, MOST_ROWS_SPANNED)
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


def _span(cell: Start, name: str, if_zero: Index, most: Index) -> Index:
    value: str | None = cell.get(name)
    if value is None:
        return 1
    number = int(value) if len(value) == 1 and "0" <= value <= "9" else integer(cell, name)
    return 1 if number is None or number < 0 else if_zero if number == 0 else min(number, most)


def _is_bold(text: str) -> bool:
    return (
        len(text) > 4 and text.startswith(("**", "__")) and text.find(text[:2], 2) == len(text) - 2
    )
