# cython: boundscheck=False, nonecheck=False
"""A table's shape: what its cells hold, and the columns that a reader sees them in."""

from __future__ import annotations

from collections.abc import Iterator

from chowder._core import style_flags as css
from chowder._core.aliases import Index
from chowder._core.numbering import integer
from chowder._core.style import style_of
from chowder._core.tags import BLOCK, UNRENDERED
from chowder._core.words import TokenSet, shown_size
from chowder._events import Comment, End, Event, Raw, Start, Text, tag_named, tag_table
from chowder.writers._grid import figures, headers, layout
from chowder.writers._grid.layout import SHORT_CELL, SHORT_LINE

OTHER, ROW, CELL, HEADER, TABLE, FRAME, CODE, TITLE, STRUCTURE, BREAK = range(10)
BOLD, LINK, IMAGE, MATHS = range(10, 14)
_parts = tag_table(
    {
        "tr": ROW,
        "td": CELL,
        "th": HEADER,
        "table": TABLE,
        "caption tfoot thead": FRAME,
        "listing plaintext pre xmp": CODE,
        "h1 h2 h3 h4 h5 h6": TITLE,
        "blockquote dl hr ol ul": STRUCTURE,
        "br div li p": BREAK,
        "b strong": BOLD,
        "a": LINK,
        "img": IMAGE,
    },
    OTHER,
)
_parts[tag_named("math", "math").id] = MATHS
PARTS = bytes(_parts)
BOLD_STYLE = css.BOLD
ROWS_NOTED = 60  # Only the first can be a header.
WIDEST_ICON = 64
LONGEST_MARKER = 8
HELD_PER_COUNTED = 4  # White space does not count towards the window, but takes room too.

# The HTML standard's own limits.
MOST_COLUMNS_SPANNED = 1000
MOST_ROWS_SPANNED = 65534
# How a column is aligned. It is `MIXED` if its cells disagree.
UNSEEN, UNALIGNED, LEFT, CENTER, RIGHT, MIXED = range(-1, 5)
ALIGNMENTS = TokenSet({LEFT: "left", CENTER: "center middle", RIGHT: "right"})
STYLED_LEFT, STYLED_CENTER, STYLED_RIGHT = css.LEFT, css.CENTER, css.RIGHT
SPANS, ALIGNS = 1, 2
ATTRIBUTES = TokenSet({SPANS: "colspan rowspan", ALIGNS: "align style"})
LONGEST_SIGN = 12
TH = tag_named("th")
PLAIN_CELL = Start("td")


class Shape:
    """What one table holds, less what the tables inside it do. Sizes are in bytes of text.

    A cell is filled if it shows anything, and has a value unless that is a picture or a bullet.
    """

    def __init__(self, start: Start, index: Index) -> None:
        self.start = start
        self.is_data = False
        self.is_whole = True
        self.size = 0  # Of its markup.
        self.has_frame = self.has_header = self.has_title = self.has_structure = False
        self.has_breaks = self.has_blocks = self.has_pictures = self.has_raw = False
        self.header_holds_table = False
        self.cells = self.filled_cells = self.largest_cell = 0
        self.rows = self.filled_rows = self.widest_row = 0
        self.full_rows = 0  # Those with two values or more,
        self.tidy_rows = 0  # each a short line.
        self.one_line_values = 0  # In the full rows.
        self.opens_in_bold = self.has_linked_label = False
        self.plain_rows = 0  # A bit for each of the first, if it has text that is not bold.
        self.inner_rows = 0  # Of the tables inside it.
        # Indexes of events: a row that holds blocks, then its cells; a marker, then its item.
        self.records: list[list[int]] = []
        self.markers: list[tuple[int, int]] = []
        self.holds_records = False
        self.row_cells: list[int] = []
        self.begin_row(index)
        self.in_cell = self.in_header = False
        self.clear_cell(index)

    def begin_row(self, index: Index) -> int:
        self.row_start = index
        self.row_cells = []
        self.row_filled = self.row_values = self.row_lines = self.row_long_lines = 0
        self.row_is_plain = self.row_is_record = False
        self.row_marker = -1
        return 0

    def end_row(self) -> int:
        self.end_cell()
        if self.row_is_plain and self.rows <= ROWS_NOTED:
            self.plain_rows |= _bit(self.rows)
        if self.row_values > 1:
            is_tidy = self.row_lines - self.row_long_lines == self.row_values
            self.opens_in_bold |= is_tidy and not self.row_is_plain and not self.full_rows
            self.full_rows += 1
            self.tidy_rows += is_tidy
            self.one_line_values += self.row_lines
        self.filled_rows += self.row_filled > 0
        self.widest_row = max(self.widest_row, self.row_filled)
        if self.row_is_record:
            self.holds_records = True
            self.records.append([self.row_start, *self.row_cells])
        return self.begin_row(self.row_start)

    def begin_cell(self, index: Index, is_header: bool) -> int:
        self.end_cell()
        self.cells += 1
        self.row_cells.append(index)
        self.in_cell = True
        self.in_header = is_header
        self.has_header |= is_header
        return self.clear_cell(index)

    def clear_cell(self, index: Index) -> int:
        self.cell_start = index
        self.cell_size = 0
        self.cell_text: Text | None = None
        self.cell_has_lines = self.cell_has_break = self.cell_has_link = False
        self.cell_has_picture = self.cell_has_icon = False
        return 0

    def fill(self, size: Index) -> int:
        if self.in_cell and size:
            self.cell_size += size
            self.cell_has_lines |= self.cell_has_break
        return 0

    def end_cell(self) -> int:
        size = self.cell_size if self.in_cell else 0
        if self.in_cell and (size or self.cell_has_picture or self.cell_has_icon):
            if size and self.row_marker >= 0:
                self.markers.append((self.row_marker, self.cell_start))
                self.row_marker = -1
            if self.has_value():
                self.has_linked_label |= not self.row_values and self.cell_has_link
                self.row_values += 1
                if not (self.cell_has_lines or self.cell_has_picture):
                    self.row_lines += 1
                    self.row_long_lines += size > SHORT_CELL
            self.row_filled += 1
            self.filled_cells += 1
            self.has_pictures |= self.cell_has_picture
            self.largest_cell = max(self.largest_cell, size)
        self.in_cell = False
        return 0

    def has_value(self) -> bool:
        text = self.cell_text
        if text is None or self.cell_size > LONGEST_MARKER or self.has_header or self.row_filled:
            return self.cell_size > 0 or self.cell_has_icon
        if shown_size(text) < self.cell_size:
            return True
        mark: str = text.text.strip()
        is_marker = layout.is_marker(mark)
        if is_marker or mark.isdigit():
            self.row_marker = self.cell_start
        return not is_marker


def _bit(index: Index) -> Index:
    one = 1
    return one << index


class Survey:
    """Reads a table ahead of its writer, as far as the window, to learn its shape.

    What no writer shows counts for nothing, so it cannot matter whether a filter has dropped it.
    """

    def __init__(self, window: Index, window_bytes: Index) -> None:
        self.window = window
        self.window_bytes = window_bytes
        self.shapes: dict[int, Shape] = {}

    def shape_of(self, table: Start) -> Shape | None:
        """None unless `read` gave this start."""
        return self.shapes.pop(id(table), None)

    def read(self, table: Start, events: Iterator[Event]) -> list[Event]:
        """The events of the table just started. `layout` may add some, and move some."""
        self.shapes.clear()
        self.held: list[Event] = []
        self.outer: list[Shape] = []
        self.edits: dict[int, list[Event]] = {}
        self.counted = self.size = self.blank_size = self.unrendered = self.depth = 0
        # The depths of the outermost such elements that are open, or 0.
        self.bold = self.link = self.code = 0
        self.code_start = 0
        self.enter(table)
        for event in events:
            if self.note(event):
                break
            if self.is_full():
                while self.leave(False):
                    pass
                break
        else:
            while self.leave(True):
                pass
        held, self.held = self.held, []
        return layout.edited(held, self.edits) if self.edits else held

    def is_full(self) -> bool:
        if self.counted >= 2 * self.window or self.size >= self.window_bytes:
            return True
        if len(self.held) >= 2 * HELD_PER_COUNTED * self.window:
            return True
        return self.blank_size >= HELD_PER_COUNTED * self.window_bytes

    def note(self, event: object) -> bool:
        """Returns whether the outermost table has ended."""
        if self.unrendered:
            self.unrendered += (type(event) is Start) - (type(event) is End)
        elif type(event) is Text:
            self.text(event)
        elif type(event) is Start:
            self.start(event)
        elif type(event) is End:
            return self.end(event)
        elif type(event) is not Comment:
            self.held.append(event)  # type: ignore[arg-type]  # The writer refuses it.
            if type(event) is Raw:
                self.counted += 1
                self.size += len(event.text)
                self.shape.has_raw = True
                self.shape.row_is_plain |= not self.bold
                self.shape.fill(1)
        return False

    def text(self, text: Text) -> int:
        self.held.append(text)
        size = 0 if text._is_spacing else shown_size(text)
        if not size:
            self.blank_size += text._weight()
            return 0
        shape = self.shape
        self.counted += 1
        self.size += text._weight()
        shape.fill(size)
        shape.cell_text = text
        shape.row_is_plain |= not self.bold
        shape.cell_has_link |= self.link > 0
        return 0

    def start(self, start: Start) -> int:
        if start._tag.flags & UNRENDERED:
            self.unrendered = 1
            return 0
        part: Index = PARTS[start._tag.id]
        self.depth += 1
        self.counted += 1
        self.size += start._weight()
        if not self.bold and (part == BOLD or part == HEADER or start._style & BOLD_STYLE):
            self.bold = self.depth
        if part == TABLE:
            self.outer.append(self.shape)
            return self.enter(start)
        self.held.append(start)
        return 0 if part == OTHER else self.start_part(start, part, self.shape)

    def start_part(self, start: Start, part: Index, shape: Shape) -> int:
        if part == CELL or part == HEADER:
            return shape.begin_cell(len(self.held) - 1, part == HEADER)
        if part == ROW:
            shape.end_row()
            shape.rows += 1
            return shape.begin_row(len(self.held) - 1)
        if part == LINK:
            self.link = self.link or self.depth * start._has("href")
        elif part == IMAGE:
            is_icon = not self.link and shape.row_values > 0 and _is_icon(start)
            shape.cell_has_icon |= is_icon
            shape.cell_has_picture |= not is_icon
        elif part == MATHS:
            shape.has_pictures = True
        elif part == FRAME:
            shape.has_frame = True
        elif part != BOLD:
            shape.cell_has_break |= shape.cell_size > 0
            shape.has_breaks = True
            shape.has_title |= part == TITLE and not shape.in_header
            shape.has_structure |= part == STRUCTURE
            if part == CODE and not self.code:
                shape.has_blocks = True
                self.code, self.code_start = self.depth, len(self.held)
        return 0

    def end(self, end: End) -> bool:
        self.held.append(end)
        self.counted += 1
        if self.depth == self.bold:
            self.bold = 0
        if self.depth == self.link:
            self.link = 0
        if self.code and self.depth == self.code:
            self.code = 0
            self.shape.row_is_record |= _has_lines(self.held[self.code_start :])
        self.depth -= 1
        return PARTS[end._tag.id] == TABLE and not self.leave(True)

    def enter(self, start: Start) -> int:
        own = start._with_style(start._style)  # A filter may begin many tables with one event.
        self.shape = self.shapes[id(own)] = Shape(own, len(self.held))
        self.shape.size = -self.size
        self.held.append(own)
        return 0

    def leave(self, is_whole: bool) -> bool:
        """Judge the innermost table. Returns whether there is one around it."""
        shape = self.shape
        is_one_cell = not is_whole and (
            2 * shape.cell_size > self.size or _counted(self.held, shape.cell_start) > self.window
        )
        shape.end_row()
        shape.size += self.size
        shape.is_whole = is_whole
        shape.is_data = not (layout.is_layout(shape) or (is_one_cell and shape.cells > 0))
        if shape.records or shape.markers:
            layout.add_edits(shape, self.held, self.edits)
        if not self.outer:
            return False
        parent = self.shape = self.outer.pop()
        parent.has_title |= shape.has_title
        parent.has_blocks = True
        parent.header_holds_table |= parent.in_header
        parent.inner_rows += shape.rows + shape.inner_rows
        parent.row_is_record |= layout.is_block(shape)
        parent.row_is_plain |= shape.plain_rows != 0
        parent.cell_has_break |= shape.filled_rows > 1
        parent.cell_has_picture |= shape.has_pictures
        parent.fill(max(shape.largest_cell, shape.filled_cells and LONGEST_MARKER + 1))
        return True


def _counted(held: list[Event], first: Index) -> Index:
    count = 0
    for index in range(first, len(held)):
        event = held[index]
        count += type(event) is not Text or shown_size(event) > 0
    return count


def _is_icon(image: Start) -> bool:
    """One that says something, as a tick beside a feature does."""
    alt: str = image.get("alt", "")
    return 0 < len(alt) <= SHORT_LINE and (integer(image, "width") or 0) <= WIDEST_ICON


def _has_lines(code: list[Event]) -> bool:
    parts = []
    for event in code:
        if type(event) is Text or type(event) is Raw:
            parts.append(event.text)
        elif type(event) is Start or type(event) is End:
            parts.append("\n" if event._tag.flags & BLOCK or event.name == "br" else "")
    return "\n" in "".join(parts).replace("\r", "\n").strip(" \t\n\xa0")


class Row:
    """`cells` has a slot for each column, with a cell's text in all those that it spans."""

    def __init__(self) -> None:
        self.cells: list[str] = []
        # If it has spans, for each slot: twice its cell's first column, plus 1 if that is above.
        self.origins: list[int] | None = None
        self.raw = ""  # The whole row, if the caller spelled it.
        self.size = 0
        self.is_filled = self.has_header_cell = self.has_data_cell = False
        self.is_in_head = self.is_bold = self.may_join = False

    def is_one_cell(self, first: Index, last: Index) -> bool:
        origins = self.origins
        if origins is None or first < 0 or last >= len(origins):
            return False
        return origins[first] == origins[last]

    def is_from_above(self, index: Index) -> bool:
        return self.origins is not None and self.origins[index] % 2 == 1

    def confined(self, index: Index) -> str:
        """The text of a cell that has no other column."""
        if index >= len(self.cells) or self.is_one_cell(index - 1, index):
            return ""
        return "" if self.is_one_cell(index, index + 1) else self.cells[index]

    def replace(self, index: Index, text: str) -> int:
        """Give the cell in that slot another text, which is then this row's own."""
        first = last = index
        while self.is_one_cell(first - 1, first):
            first -= 1
        while self.is_one_cell(last, last + 1):
            last += 1
        origins = self.origins
        while origins is not None and len(origins) < len(self.cells):
            origins.append(-2 * len(origins))
        for slot in range(first, last + 1):
            self.cells[slot] = text
            if origins is not None:
                origins[slot] -= origins[slot] % 2
        return 0

    def own_cells(self) -> list[str]:
        """With each text only where its cell begins."""
        if self.origins is None:
            return self.cells
        cells = []
        for index in range(len(self.cells)):
            is_own = not self.is_from_above(index) and not self.is_one_cell(index - 1, index)
            cells.append(self.cells[index] if is_own else "")
        return cells

    def narrowed(self, kept: list[Index]) -> Row:
        """A copy with only those columns."""
        row = Row()
        row.raw, row.size = self.raw, self.size
        row.is_in_head, row.is_bold, row.may_join = self.is_in_head, self.is_bold, self.may_join
        row.has_header_cell, row.has_data_cell = self.has_header_cell, self.has_data_cell
        origins = []
        for index in kept:
            if index >= len(self.cells):
                break
            row.cells.append(self.cells[index])
            if self.origins is not None:
                origins.append(self.origins[index])
        row.origins = None if self.origins is None else origins
        return row


class Column:
    def __init__(self) -> None:
        self.latest_start = -1  # Of the filled cells that end in it.
        self.point = -1  # The nearest column that is kept, up to this one.
        self.has_sign = False
        self.header_align = UNALIGNED
        self.body_align = UNSEEN
        # The cell above that reaches down into it.
        self.rows_covered = 0
        self.cover = ""
        self.cover_origin = 0

    def align(self) -> Index:
        if self.body_align == LEFT or self.body_align == CENTER or self.body_align == RIGHT:
            return self.body_align
        return self.header_align


class Grid:
    """Takes a table of data cell by cell, as strings, and gives a subclass what a reader sees.

    It holds rows within the window, and works out the columns and the header from those. Later rows
    stream into the same columns. `credit` pays for output that stands for no input, such as spans.
    """

    def __init__(self, shape: Shape, repeats: bool, window: Index, window_bytes: Index) -> None:
        self.plain_rows = shape.plain_rows
        self.repeats = repeats
        self.window = window
        self.window_bytes = window_bytes
        self.credit = 0
        self.columns: list[Column] = []
        self.covered = 0  # No column from this one on is covered.
        self.section = ""
        self.row = Row()
        self.row_align = UNALIGNED
        self.row_count = 0
        self.is_in_row = False
        self.cell = PLAIN_CELL  # The one that is open.
        self.may_join = True  # The row at hand may be a title, or a part of a stacked header.
        self.rows: list[Row] = []
        self.footer: list[Row] = []
        self.held_cells = self.held_size = 0
        self.streams = False
        self.head: list[Row] = []  # As it came, to go on top of each later part.
        # The plan: the columns that cells need, those that join a neighbour, and what remains.
        self.kept: list[int] | None = None
        self.joins: dict[int, int] = {}
        self.shown: list[int] = []
        self.aligns: list[int] = []
        self.width = 0
        self.is_misfit = False  # A later cell has none of those columns.

    def write_part(self, titles: list[str], head: list[Row], rows: list[Row], more: bool) -> int:
        """Rows that were held. If there are `more`, they will go to `write_row`."""
        raise NotImplementedError

    def write_row(self, row: Row, is_same_plan: bool) -> int:
        raise NotImplementedError

    def affords(self, size: Index) -> bool:
        if size > self.credit:
            return False
        self.credit -= size
        return True

    def change_section(self, name: str) -> int:
        self.end_row()
        self.end_spans()
        self.section = name
        return 0

    def begin_row(self, start: Start) -> int:
        self.end_row()
        self.row_count += 1
        self.is_in_row = True
        if not self.streams:
            self.row_align = alignment_of(start) if start._has_attributes() else UNALIGNED
            self.row.is_in_head = self.section == "thead"
            is_noted = self.row_count <= ROWS_NOTED
            self.row.is_bold = is_noted and not self.plain_rows & _bit(self.row_count)
        return 0

    def add_cell(self, text: str) -> int:
        start, row = self.cell, self.row
        if self.covered:
            self.skip_covered()
        first = len(row.cells)
        row.cells.append(text)
        if row.origins is not None:
            row.origins.append(2 * first)
        found = ATTRIBUTES.in_names(start) if start._has_attributes() else 0
        if found & SPANS:
            self.span(start, text, first)
        row.has_header_cell |= start._tag is TH
        if not text:
            return 0
        row.size += len(text)
        row.is_filled = True
        if self.streams and self.kept is None:
            return 0
        column = self.column_at(len(row.cells) - 1)
        if self.streams:
            self.is_misfit |= column.point < first
            return 0
        column.latest_start = max(column.latest_start, first)
        if len(text) <= LONGEST_SIGN and not column.has_sign and not "0" <= text[0] <= "9":
            column.has_sign = text.strip(figures.EMPHASIS) in figures.SIGNS
        row.has_data_cell |= start._tag is not TH
        if first == len(row.cells) - 1:
            align = (alignment_of(start) if found & ALIGNS else UNALIGNED) or self.row_align
            if start._tag is TH or row.is_in_head:
                column.header_align = column.header_align or align
            elif column.body_align != align:
                column.body_align = align if column.body_align == UNSEEN else MIXED
        return 0

    def add_slot(self, text: str, origin: Index) -> int:
        row = self.row
        if row.origins is None and origin != 2 * len(row.cells):
            row.origins = list(range(0, 2 * len(row.cells), 2))
        if row.origins is not None:
            row.origins.append(origin)
        row.cells.append(text)
        return 0

    def column_at(self, index: Index) -> Column:
        while index >= len(self.columns):
            self.columns.append(Column())
        return self.columns[index]

    def span(self, start: Start, text: str, first: Index) -> int:
        across = _span(start, "colspan", 1, MOST_COLUMNS_SPANNED)
        down = _span(start, "rowspan", MOST_ROWS_SPANNED, MOST_ROWS_SPANNED)
        if across > 1 and not self.affords_slots(across - 1, text):
            across = 1
        for _ in range(across - 1):
            self.add_slot(text, 2 * first)
        if down > 1:
            self.covered = max(self.covered, first + across)
            for index in range(first, first + across):
                column = self.column_at(index)
                column.rows_covered = down - 1
                column.cover, column.cover_origin = text, 2 * first + 1
        return 0

    def affords_slots(self, count: Index, text: str) -> bool:
        size = count * (3 + (len(text) if self.repeats else 0))
        if not self.affords(size):
            return False
        self.row.size += size
        return True

    def skip_covered(self) -> int:
        cells = self.row.cells
        while len(cells) < self.covered and self.column_at(len(cells)).rows_covered:
            self.add_filler()
        return 0

    def add_filler(self) -> int:
        index = len(self.row.cells)
        column = self.column_at(index)
        if not self.affords_slots(1, column.cover if column.rows_covered else ""):
            return self.end_spans()
        if not column.rows_covered:
            return self.add_slot("", 2 * index)
        column.rows_covered -= 1
        return self.add_slot(column.cover, column.cover_origin)

    def end_spans(self) -> int:
        """No cell reaches out of its section."""
        while self.covered:
            self.covered -= 1
            self.column_at(self.covered).rows_covered = 0
        return 0

    def end_row(self) -> int:
        if not self.is_in_row and not self.row.cells:
            return 0
        self.is_in_row = False
        while len(self.row.cells) < self.covered:
            self.add_filler()
        while self.covered and not self.column_at(self.covered - 1).rows_covered:
            self.covered -= 1
        row = self.row
        if row.is_filled and (not self.streams or self.section == "tfoot"):
            self.row = Row()
            return self.hold(row)
        if row.is_filled:
            self.stream(row)
        row.cells = []
        row.origins, row.size = None, 0
        row.is_filled = row.has_header_cell = row.has_data_cell = False
        return 0

    def hold(self, row: Row) -> int:
        if self.section == "tfoot":
            self.footer.append(row)
        else:
            self.rows.append(row)
            row.may_join = self.may_join
            if self.may_join:
                self.may_join = headers.may_go_on(self.rows)
        self.held_cells += len(row.cells) + 1
        self.held_size += row.size
        if self.held_cells > self.window or self.held_size > self.window_bytes:
            self.begin_streaming()
        return 0

    def begin_streaming(self) -> int:
        self.write_held(self.section == "tfoot", True, True)
        self.streams = True
        return 0

    def finish(self) -> int:
        self.end_row()
        return self.write_held(True, False, False)

    def write_held(self, with_footer: bool, has_more: bool, streams: bool) -> int:
        row: Row
        rows, self.rows = self.rows, []
        if with_footer:
            rows += self.footer
            self.footer = []
        self.held_cells = self.held_size = 0
        self.may_join = False
        if self.streams:
            for row in rows:
                self.stream(row)
            return 0
        if not rows and not streams:
            return 0
        given = self.head + rows
        rows = self.planned(given)
        first, last = (0, len(self.head)) if self.head else headers.find(rows, self.width, has_more)
        self.head = given[first:last]
        titles = [row.cells[0] for row in rows[:first]]
        return self.write_part(titles, rows[first:last], rows[last:], streams)

    def planned(self, rows: list[Row]) -> list[Row]:
        """Keep the fewest columns in which each filled cell has one, and then join the signs."""
        column: Column
        kept: list[int] = []
        signed: list[int] = []
        point = -1
        for index in range(len(self.columns)):
            column = self.columns[index]
            if column.latest_start > point:
                point = index
                kept.append(index)
            column.point = point
            if column.has_sign:
                signed.append(len(kept) - 1)
        widest = max([len(row.cells) for row in rows] or [0])
        self.joins = {}
        if signed:
            narrow = [row.narrowed(kept) for row in rows]
            joins = figures.joins(narrow, signed, len(kept))
            if joins and False not in [figures.join(row, joins) for row in narrow]:
                rows, self.joins = narrow, joins
        self.shown = [index for index in range(len(kept)) if index not in self.joins]
        self.aligns = [self.column_at(kept[index]).align() for index in self.shown]
        self.width = len(self.shown)
        self.kept = kept if self.joins or len(kept) < max(widest, point + 1) else None
        if self.kept is None:
            return rows
        return [row.narrowed(self.shown if self.joins else kept) for row in rows]

    def stream(self, row: Row) -> int:
        """From the first row that does not fit the plan, every column is kept."""
        if self.kept is not None and not self.is_misfit:
            fitted = row.narrowed(self.kept)
            if not self.joins:
                return self.write_row(fitted, True)
            if figures.join(fitted, self.joins):
                return self.write_row(fitted.narrowed(self.shown), True)
        is_same_plan, self.kept = self.kept is None, None
        while len(row.cells) > self.width and is_same_plan and _ends_in_filler(row):
            row.cells.pop()
        return self.write_row(row, is_same_plan)

    def texts(self, row: Row) -> list[str]:
        return row.cells if self.repeats or row.origins is None else row.own_cells()

    def header(self, head: list[Row]) -> list[str]:
        """A text for each column, or none."""
        if len(head) < 2:
            return self.texts(head[0]) if head else []
        return self.joined(head)

    def joined(self, head: list[Row]) -> list[str]:
        """Each column's headers, from the top down and each once."""
        row: Row
        stacks: list[list[str]] = []
        size = sum([len(text) for row in head if row.origins for text in row.cells])
        repeats = self.repeats or self.affords(size)
        for row in head:
            for index, text in enumerate(row.cells if repeats else row.own_cells()):
                if index == len(stacks):
                    stacks.append([])
                if text and text not in stacks[index]:
                    stacks[index].append(text)
        return [self.one_text(stack) for stack in stacks]

    def one_text(self, parts: list[str]) -> str:
        return " ".join(parts)


def _ends_in_filler(row: Row) -> bool:
    last = len(row.cells) - 1
    return not row.cells[last] or row.is_one_cell(last - 1, last)


def alignment_of(start: Start) -> Index:
    style = style_of(start)
    if style & (STYLED_LEFT | STYLED_CENTER | STYLED_RIGHT):
        return RIGHT if style & STYLED_RIGHT else CENTER if style & STYLED_CENTER else LEFT
    return ALIGNMENTS.in_value(start, "align")


def _span(cell: Start, name: str, if_zero: Index, most: Index) -> Index:
    value: str | None = cell.get(name)
    if value is None:
        return 1
    number = (
        ord(value) - ord("0") if len(value) == 1 and "0" <= value <= "9" else integer(cell, name)
    )
    return 1 if number is None or number < 0 else if_zero if number == 0 else min(number, most)
