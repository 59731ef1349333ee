"""Telling a table of data from one that only lays out the page, by reading ahead."""

from __future__ import annotations

from collections.abc import Iterator

from chowder._core.aliases import Index
from chowder._events import End, Event, Raw, Start, Text, tag_named, tag_table
from chowder.writers._markdown.bounds import Bounds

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
    for event in events:
        held.append(event)
        if type(event) is Text:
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
