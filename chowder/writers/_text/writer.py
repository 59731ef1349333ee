# cython: boundscheck=False, nonecheck=False
"""Plain text, laid out much as a browser's `innerText` is.

It reads no attribute that the default policy removes, so sanitizing first changes nothing.
"""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator

from chowder._core.aliases import Index
from chowder._core.numbering import BULLET, Markers, integer
from chowder._core.stage import read_whole
from chowder._core.tags import BLOCKS, HEADINGS, TABLE_CELLS, TABLE_SECTIONS, UNRENDERED
from chowder._events import End, Event, Raw, Start, Text, tag_named, tag_table
from chowder.limits import DEFAULT_LIMITS
from chowder.writers._buffers import Lines
from chowder.writers._grid.grid import Grid, Row, Shape, Survey
from chowder.writers._grid.layout import BLANKS, LABEL, RECORD

Separator = str | None  # Compiled, the annotation itself would refuse a subclass of `str`.

PIECE_SIZE = 32_768
# These two keep the output within ten times the input, whatever the nesting and the spans.
DEEPEST_INDENT = 16
SPANNED_COLUMNS = 32
CREDIT_PER_BYTE = 4
INSET = "  "
SHORT_CELL = 500  # In bytes. A longer one keeps its lines.

# An element's kind. Those from SECTION on take a table's cell out of its row.
INLINE, BLOCK, PARAGRAPH, BREAK, SPACED, INPUT, QUOTATION, RUBY_TEXT, SUP, SUB = range(10)
MATH, DISPLAY_MATH, CELL, ROW, ROW_GROUP = range(10, 15)
SECTION, PRE, TABLE, LIST, ITEM, QUOTE, DEFINITION = range(15, 22)

_kinds = tag_table(
    {
        BLOCKS: BLOCK,
        "p hr figure": PARAGRAPH,
        "br": BREAK,
        "input": INPUT,
        "q": QUOTATION,
        "rt": RUBY_TEXT,
        "sup": SUP,
        "sub": SUB,
        TABLE_CELLS: CELL,
        "tr": ROW,
        TABLE_SECTIONS: ROW_GROUP,
        HEADINGS | {"dl"}: SECTION,
        "pre listing plaintext xmp": PRE,
        "table": TABLE,
        "ul ol menu dir": LIST,
        "li": ITEM,
        "blockquote": QUOTE,
        "dd": DEFINITION,
    },
    INLINE,
)
_kinds[tag_named("math", "math").id] = MATH
_kinds[tag_named("text", "svg").id] = _kinds[tag_named("foreignObject", "svg").id] = SPACED
KINDS = bytes(_kinds)
OL = tag_named("ol")
MARKS = {
    QUOTATION: (Text("“"), Text("”")),
    RUBY_TEXT: (Text("("), Text(")")),
    MATH: (Text("$"), Text("$")),
    DISPLAY_MATH: (Text("$$"), Text("$$")),
}
BOXES = (Text("[ ] "), Text("[x] "))


def text(events: Iterable[Event], *, separator: Separator = None) -> Iterator[str]:
    """Write the text that a reader sees, with no control characters but tabs and line breaks.

    separator: put this between blocks, lines and cells, in place of all layout and list markers.

    Paragraphs, headings, lists, tables and quotes have a blank line around them. Items get `- ` or
    their number, and quotes and definitions are indented. A table has a line for each row, with
    tabs between cells. A cell's lines are joined by spaces, unless it is over 500 bytes or holds a
    heading, a list, a table, a quote or code. Links give their text, maths its TeX, and images
    nothing. A superscript that would continue a number gets `^`, as in `10^6`.

    So that output stays within ten times the input, indentation stops at 16 columns, a span at 32,
    and a run of line breaks or empty cells at 1,000.
    """
    if separator is not None and not isinstance(separator, str):
        raise TypeError(f"separator must be a str or None, not {type(separator).__name__}")
    return _pieces(TextWriter(read_whole(events), None if separator is None else str(separator)))


def _pieces(writer: TextWriter) -> Iterator[str]:
    while writer.fill():
        yield writer.out.take()
    if writer.out.has_begun:
        writer.out.write("\n")
        yield writer.out.take()


class TextWriter:
    def __init__(self, events: Iterator[Event], separator: str | None) -> None:
        self.events = events
        self.out = self.page = Lines(separator)
        self.unseen_depth = 0
        self.pre_depth = 0
        self.open = bytearray(64)  # The kinds of the open elements, from 1 to `depth`.
        self.depth = 0
        # For each open list, item or quote: its kind, and the `indent` and `lead` outside it.
        self.insets: list[tuple[int, int, str | None]] = []
        self.lists: list[Markers | None] = []
        self.tabs: list[Tabs] = [Tabs()]  # The first is for rows that were selected alone.
        self.survey = Survey(DEFAULT_LIMITS.window, DEFAULT_LIMITS.window_bytes)
        self.table: Table | None = None

    def fill(self) -> bool:
        """Write a piece. Returns False if the events ended first."""
        for event in self.events:
            self.handle(event)
            if self.out.size >= PIECE_SIZE and not self.out.holds_cell():
                return True
        return False

    def handle(self, event: object) -> int:
        if self.unseen_depth:
            self.unseen_depth += (type(event) is Start) - (type(event) is End)
        elif type(event) is Text:
            self.text(event)
        elif type(event) is Start:
            self.start(event)
        elif type(event) is End:
            self.end()
        else:
            self.other(event)
        return 0

    def text(self, text: Text) -> int:
        return self.out.write_lines(text, False) if self.pre_depth else self.out.write_words(text)

    def other(self, event: object) -> int:
        if isinstance(event, Raw):
            return 0 if event is RECORD or event is LABEL else self.raw(Text(event.text))
        if not isinstance(event, Event):
            raise TypeError(f"the text writer takes events, not {type(event).__name__}")
        return 0

    def raw(self, text: Text) -> int:
        is_item_or_row = self.is_in(LIST) or self.is_in(TABLE) or self.is_in(ROW_GROUP)
        if is_item_or_row:
            self.out.leave_row()
        self.out.write_lines(text, True)
        if is_item_or_row:
            self.out.leave_row()
        return 0

    def start(self, start: Start) -> int:
        if start._tag.flags & UNRENDERED:
            self.unseen_depth = 1
            return 0
        kind: Index = KINDS[start._tag.id]
        if kind == MATH:
            kind = _kind_of_math(start)
        elif kind == CELL and (not self.is_in(ROW) or self.out is not self.page):
            kind = BLOCK
        elif kind == TABLE and not self.start_table(start):
            return 0
        if kind >= SECTION:
            self.start_section(start, kind)
        elif kind >= CELL:
            self.start_table_part(start, kind)
        elif kind != INLINE:
            self.start_simple(start, kind)
        self.depth += 1
        if self.depth == len(self.open):
            self.open.append(INLINE)
        self.open[self.depth] = kind
        return 0

    def end(self) -> int:
        kind: Index = self.open[self.depth]
        self.depth -= self.depth > 0
        if kind >= SECTION:
            self.end_section(kind)
        elif kind >= CELL and self.table is not None:
            self.end_part_of_data(kind, self.table)
        elif kind == ROW:
            self.tabs[-1].end_row(self.out)
        elif kind == CELL:
            self.out.add_space()
        elif INLINE < kind < CELL:
            self.end_simple(kind)
        return 0

    def is_in(self, kind: Index) -> bool:
        return self.open[self.depth] == kind

    def start_simple(self, start: Start, kind: Index) -> int:
        self.edge(kind)
        if kind == BREAK:
            self.out.add_break()
        elif kind == SUP or kind == SUB:
            self.out.digit_gap = "^" if kind == SUP else "_"  # Or 10⁶ would read as 106.
        elif kind == INPUT:
            if start.get("type", "").lower() == "checkbox":
                self.out.write_words(BOXES[start._has("checked")])
        elif kind >= QUOTATION:
            self.out.write_words(MARKS[kind][0])
        return 0

    def end_simple(self, kind: Index) -> int:
        if kind == SUP or kind == SUB:
            self.out.digit_gap = None
        elif kind >= QUOTATION:
            self.out.write_words(MARKS[kind][1])
        self.edge(kind)
        return 0

    def edge(self, kind: Index) -> None:
        if kind == BLOCK:
            self.out.need_breaks(1)
        elif kind == PARAGRAPH or kind == DISPLAY_MATH:
            self.out.need_breaks(2)
        elif kind == SPACED:
            self.out.add_space()

    def start_table(self, start: Start) -> bool:
        """Returns False if it has written the table, as far as the window."""
        shape = self.survey.shape_of(start)
        if shape is None:
            for event in self.survey.read(start, self.events):
                self.handle(event)
        elif _is_one_line_a_row(shape) and self.table is None:
            self.table = Table(shape, self.page)
        return shape is not None

    def start_part_of_data(self, start: Start, kind: Index, table: Table) -> int:
        if self.out is not self.page:
            return 0
        if kind == CELL:
            table.cell, self.out = start, Lines(" ")
            return 0
        self.out.leave_row()
        return table.begin_row(start) if kind == ROW else table.change_section(start._tag.name)

    def end_part_of_data(self, kind: Index, table: Table) -> int:
        if kind == CELL:
            cell, self.out = self.out.take(), self.page
            self.out.add_space()
            return table.add_cell(cell.strip(BLANKS))
        self.out.leave_row()
        return table.change_section("") if kind == ROW_GROUP and self.out is self.page else 0

    def start_table_part(self, start: Start, kind: Index) -> int:
        tabs: Tabs = self.tabs[-1]
        if self.table is not None:
            self.start_part_of_data(start, kind, self.table)
        elif kind == CELL:
            tabs.start_cell(start, self.out)
        else:
            self.out.leave_row()
            if kind == ROW_GROUP:
                tabs.covered_until.clear()
        return 0

    def start_section(self, start: Start, kind: Index) -> int:
        self.section_edge(kind)
        if kind == PRE:
            self.pre_depth += 1
        elif kind == TABLE:
            self.tabs.append(Tabs())
        elif kind == LIST:
            self.lists.append(Markers(start) if start._tag is OL else None)
            lacks_item = len(self.insets) != 0 and self.insets[-1][0] == LIST
            self.inset(kind, INSET if lacks_item else "")
        elif kind == ITEM:
            markers = self.lists[-1] if self.lists else None
            self.inset(kind, BULLET if markers is None else markers.marker(start))
        elif kind != SECTION:
            self.inset(kind, INSET)
        return 0

    def end_section(self, kind: Index) -> int:
        if kind == PRE:
            self.pre_depth -= 1
        elif kind == TABLE:
            self.tabs.pop()
            if self.table is not None:
                self.table.finish()
                self.table = None
        elif kind >= LIST:
            _, self.out.indent, lead = self.insets.pop()
            if self.out.lead is not None:  # It had no text, so its marker goes too.
                self.out.lead = lead
            if kind == LIST:
                self.lists.pop()
        self.section_edge(kind)
        return 0

    def section_edge(self, kind: Index) -> None:
        self.out.leave_row()
        if not (kind == ITEM or kind == DEFINITION or (kind == LIST and self.lists)):
            self.out.need_breaks(2)

    def inset(self, kind: Index, marker: str) -> int:
        """Put `marker` before the next line, and as many spaces before those after it."""
        indent, lead = self.out.indent, self.out.lead
        self.insets.append((kind, indent, lead))
        if marker is INSET and indent == DEEPEST_INDENT:
            return 0
        if lead is None or indent == DEEPEST_INDENT:
            lead = " " * indent
        self.out.lead = lead + marker
        self.out.indent = min(indent + len(marker), DEEPEST_INDENT)
        return 0


def _is_one_line_a_row(shape: Shape) -> bool:
    has_lines = shape.has_breaks and shape.largest_cell > SHORT_CELL
    has_blocks = shape.has_blocks or shape.has_title or shape.has_structure or shape.has_raw
    return shape.is_data and shape.is_whole and not has_lines and not has_blocks


class Table(Grid):
    """One of data that is held whole, to be written in the columns that Markdown would have."""

    def __init__(self, shape: Shape, out: Lines) -> None:
        Grid.__init__(self, shape, False, sys.maxsize, sys.maxsize)
        self.credit = CREDIT_PER_BYTE * shape.size
        self.out = out

    def write_part(self, titles: list[str], head: list[Row], rows: list[Row], more: bool) -> int:
        for title in titles:
            self.write_cells([title])
        self.write_cells(self.header(head))
        for row in rows:
            self.write_cells(self.texts(row))
        return 0

    def write_cells(self, cells: list[str]) -> int:
        self.out.leave_row()
        for index, cell in enumerate(cells):
            self.out.begin_cell(index > 0)
            self.out.write_words(Text(cell))
        self.out.leave_row()
        return 0


class Tabs:
    """Counts the tabs that put each cell of any other table in its column, as it comes."""

    def __init__(self) -> None:
        self.row = 0
        self.cells = 0  # In this row.
        self.column = 0  # Of the last cell.
        self.next_column = 0
        self.covered_until: dict[int, int] = {}  # For a column, the first row that is free again.

    def start_cell(self, cell: Start, out: Lines) -> int:
        column = self.next_column
        while self.covered_until and self.covered_until.get(column, 0) > self.row:
            column += 1
        out.begin_cell(column - self.column if not self.cells or out.end_cell() else 0)
        self.cells += 1
        self.column = column
        self.next_column = column + 1
        if column < SPANNED_COLUMNS and cell._has_attributes():
            self.span(cell)
        return 0

    def span(self, cell: Start) -> int:
        columns, rows = integer(cell, "colspan"), integer(cell, "rowspan")
        if columns is not None and columns > 1:
            self.next_column = min(self.column + columns, SPANNED_COLUMNS)
        if rows is not None and (rows > 1 or rows == 0):
            for column in range(self.column, self.next_column):
                self.covered_until[column] = self.row + (rows or 1 << 62)  # 0 means all the rest.
        return 0

    def end_row(self, out: Lines) -> int:
        if self.cells > 1:
            out.end_cell()
        out.leave_row()
        self.row += 1
        self.cells = self.column = self.next_column = 0
        return 0


def _kind_of_math(math: Start) -> Index:
    if math.get("class") != "tex":
        return INLINE
    return DISPLAY_MATH if math.get("display") == "block" else MATH
