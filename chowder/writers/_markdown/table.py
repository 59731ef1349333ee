# cython: boundscheck=False, nonecheck=False
"""One table of data, as pipe tables, and as records where a row holds what a cell cannot."""

from __future__ import annotations

from chowder._core.aliases import Index
from chowder._core.buffer import Buffer
from chowder._events import Start
from chowder.writers._grid.grid import CENTER, LEFT, RIGHT, UNALIGNED, Grid, Row, Shape
from chowder.writers._markdown._line import (
    IN_CELL,
    IN_PARAGRAPH,
    IN_PART,
    Line,
    cell_text,
    display_width,
    write_padded_row,
    write_row,
)
from chowder.writers._markdown.blocks import Blocks
from chowder.writers._markdown.options import Bounds, Options
from chowder.writers._markdown.phrases import Phrases
from chowder.writers._markdown.roles import BLOCK, PARAGRAPH

UNPADDED: list[Index] = []
NO_BLOCK = -1

# A longer cell runs past its column, rather than widening every row.
WIDEST_PADDED = 100
# If more than one row in this many is pushed out of line so, padding would not help.
ROWS_PER_RAGGED = 5
NARROWEST = 3
BYTES_PER_COLUMN = 8  # Of a header and the rule under it.


class Table(Grid):
    def __init__(
        self, shape: Shape, options: Options, bounds: Bounds, blocks: Blocks, phrases: Phrases
    ) -> None:
        Grid.__init__(self, shape, options.repeats_spans, bounds.window, bounds.window_bytes)
        self.options = options
        self.bounds = bounds
        self.blocks = blocks
        self.phrases = phrases
        self.out = Buffer()
        self.block = NO_BLOCK  # Of the pipe table that rows are being added to.
        self.is_empty = True
        # A cell is escaped for standing alone. These are the first ones' lines, to escape again.
        self.lines: dict[str, Line] = {}
        # For the records that are being written: each column's header, and which are still unseen.
        self.labels: list[str] | None = None
        self.unseen: dict[str, None] = {}
        self.cell_labels: list[str] = []
        self.is_pausing = self.has_shown_header = False
        self.is_in_record = self.is_in_item = self.expects_record = False

    def affords(self, size: Index) -> bool:
        if self.bounds.spend(size):
            return True
        self.bounds.warn("spans")
        return False

    def take_cell(self, place: Index) -> str:
        """The text of the cell that has just ended."""
        line = self.phrases.finished_line()
        copy: Line | None = None
        if self.may_join:
            copy = Line()
            copy.copy(line, 0, line.size)
        text = self.escaped(line, place | IN_CELL)
        if copy is not None:
            self.lines[text] = copy
        return text

    def escaped(self, line: Line, place: Index) -> str:
        if self.options.is_djot:
            line.move_as_djot(self.out, place)
            return self.out.take()
        line.move_as_markdown(self.out, place)
        return cell_text(self.out) if place & IN_CELL else self.out.take()

    def beside_others(self, text: str, place: Index) -> str:
        """A cell's text, so that nothing in it can pair with what stands before or after it."""
        if text not in self.lines:
            return text
        line: Line = self.lines[text]
        copy = Line()
        copy.copy(line, 0, line.size)
        return self.escaped(copy, place | IN_PART)

    def one_text(self, parts: list[str]) -> str:
        if len(parts) == 1 and not self.is_pausing:
            return parts[0]
        place = IN_PARAGRAPH if self.is_pausing else IN_CELL
        parts = [self.beside_others(part, place) for part in parts]
        if not self.options.is_djot and parts and all(map(_is_bold, parts)):
            return "**" + " ".join([part[2:-2] for part in parts]) + "**"
        return " ".join(parts)

    def add_raw_row(self, text: str) -> int:
        self.end_row()
        self.end_records()
        row: Row = Row()
        row.raw = text
        row.size = len(text)
        return self.stream(row) if self.streams and self.section != "tfoot" else self.hold(row)

    def interrupt(self) -> int:
        """Write the cells so far, since something that is not a cell comes next."""
        count = len(self.row.cells)
        self.end_row()
        if self.rows:
            self.begin_streaming()
        if self.bounds.spend(NARROWEST * count):  # The rest of the row keeps its columns.
            self.end_spans()
            self.row.cells += [""] * count
        return 0

    def write_part(self, titles: list[str], head: list[Row], rows: list[Row], more: bool) -> int:
        row: Row
        if self.is_pausing and head and not rows:
            row = head[0]
            if not _names_columns(self.head):
                titles = titles + [text for each in head for text in each.own_cells() if text]
            head = head if row.raw else []
        for title in titles:
            self.out.write(self.beside_others(title, IN_PARAGRAPH))
            self.blocks.write_block(PARAGRAPH, self.out)
        if not head and not rows and not more:
            return 0
        if not head and _are_all_lines(rows):
            self.out.write("\n".join([row.raw for row in rows]))
            return self.blocks.write_block(BLOCK, self.out)
        if head:
            self.has_shown_header = True
            self.unseen = {}
        is_pausing, self.is_pausing = self.is_pausing, False
        header: Row = Row()
        header.cells = self.header(head)
        self.is_pausing = is_pausing
        if head:
            row = head[0]
            header.raw = row.raw
        for row in rows:
            row.cells = self.texts(row)
        return self.write_table(header, rows, more)

    def write_table(self, header: Row, rows: list[Row], more: bool) -> int:
        row: Row
        aligns = self.aligns or [UNALIGNED]
        if header.raw:
            aligns = (aligns + [UNALIGNED] * len(header.raw))[: _count_cells(header.raw)]
        self.width = len(aligns)
        widths = UNPADDED if more else self.padded_widths([header, *rows])
        self.begin(header, len(rows) + 2, widths, aligns)
        fills = bool(widths) or self.bounds.spend(2 * (len(rows) * self.width - _cell_count(rows)))
        for row in rows:
            self.put_row(row, widths, aligns, self.width if fills else 0)
        return self.blocks.write(self.out)

    def padded_widths(self, rows: list[Row]) -> list[Index]:
        """Empty if the table is not to be padded."""
        if not self.options.pads_tables:
            return []
        size = 0
        for row in rows:
            if row.raw:
                return []
            size += row.size
        widths = column_widths(rows, self.width)
        if not widths:
            return []
        padding = len(rows) * (sum(widths) + 3 * self.width) - size - 3 * _cell_count(rows)
        return widths if self.bounds.spend(max(0, padding)) else []

    def begin(self, header: Row, lines: Index, widths: list[Index], aligns: list[Index]) -> int:
        self.blocks.begin(BLOCK, lines)
        self.block = self.blocks.count
        self.is_empty = True
        is_djot = self.options.is_djot
        if header.cells or header.raw or not is_djot:
            self.put_row(header, widths, aligns, self.width)
        elif not any(aligns):
            return 0
        if "\n" not in header.raw:
            self.end_line()
            write_rule(self.out, widths or [NARROWEST] * self.width, aligns, not is_djot)
        return 0

    def end_line(self) -> int:
        if not self.is_empty:
            self.out.write("\n")
        self.is_empty = False
        return 0

    def put_row(self, row: Row, widths: list[Index], aligns: list[Index], columns: Index) -> int:
        self.end_line()
        if row.raw:
            return self.out.write(row.raw)
        if widths:
            return write_padded_row(self.out, row.cells, widths, aligns)
        return write_row(self.out, row.cells, columns)

    def write_row(self, row: Row, is_same_plan: bool) -> int:
        """A parser would drop the cells past the header's, so a wider row needs a new table."""
        if row.raw and self.block == NO_BLOCK:
            return self.blocks.write_text("\n" + row.raw)
        if self.block != self.blocks.count or len(row.cells) > self.width or not is_same_plan:
            self.bounds.warn("table")
            self.width = max(1, len(row.cells))
            self.begin(Row(), 3, [], [UNALIGNED] * self.width)
        if row.origins is not None:
            row.cells = self.texts(row)
        fills = self.bounds.spend(2 * (self.width - len(row.cells)))
        self.put_row(row, UNPADDED, UNPADDED, self.width if fills else 0)
        return self.blocks.write(self.out)

    def begin_record(self) -> int:
        """The row just begun is written as blocks: in an item, if the header can label them."""
        self.is_in_record = True
        if self.labels is None:
            self.is_pausing = True
            self.write_held(False, True, False)
            self.head = self.head if _names_columns(self.head) else []
            self.labels = self.joined(self.head)
            self.is_pausing = False
            if not self.has_shown_header:
                self.unseen.update(dict.fromkeys(self.labels))
                self.has_shown_header = bool(self.labels)
            size = BYTES_PER_COLUMN * len(self.columns) + sum([_size(row) for row in self.head])
            if not self.bounds.spend(size):  # For the part after these records.
                self.end_spans()
                self.head, self.columns = [], []
            self.may_join = not self.head
            self.has_shown_header &= not self.may_join
            if self.labels:
                self.blocks.open_list(self.blocks.bullet, 1, 1)
        self.is_in_item = bool(self.labels) and self.blocks.open_item()
        return 0

    def add_field(self) -> int:
        """A cell of a record."""
        self.skip_covered()
        first = len(self.row.cells)
        self.add_cell("")
        labels = (self.labels or [])[first : len(self.row.cells)]
        self.cell_labels = [label for label in dict.fromkeys(labels) if label]
        return 0

    def write_label(self) -> int:
        label = " / ".join(self.cell_labels)
        if not label or not self.bounds.spend(len(label)):
            return 0
        for part in self.cell_labels:
            self.unseen.pop(part, None)
        phrases = self.phrases
        mark = "*" if self.options.is_djot else self.options.emphasis * 2
        label = label.removesuffix(":") if label[-2:-1].isalnum() else label
        # It has the styles that are open around the table already.
        count, phrases.wanted_count = phrases.wanted_count, 0
        phrases.markup(f"{label}:" if "*" in label or mark[0] in label else f"{mark}{label}{mark}:")
        phrases.wanted_count, phrases.is_settled = count, False
        return phrases.gap()

    def end_record(self) -> int:
        self.is_in_record = False
        if self.is_in_item:
            self.is_in_item = False
            self.blocks.close()
        return 0

    def end_records(self) -> int:
        self.end_record()
        if self.labels:
            self.blocks.close_list()
        self.labels = None
        return 0

    def open_row(self, start: Start) -> int:
        self.end_record()
        self.begin_row(start)
        if self.expects_record:
            self.expects_record = False
            return self.begin_record()
        return 0 if self.labels is None else self.end_records()

    def close(self) -> int:
        self.end_records()
        self.finish()
        for label in self.unseen:  # Over empty columns.
            if label:
                self.out.write(label)
                self.blocks.write_block(PARAGRAPH, self.out)
        return 0


def _names_columns(head: list[Row]) -> bool:
    """Unlike a header that is one cell across the table."""
    for row in head:
        if len([text for text in row.own_cells() if text]) > 1 or row.cells[:1] == [""]:
            return True
    return False


def _size(row: Row) -> Index:
    return row.size


def _is_bold(text: str) -> bool:
    return len(text) > 4 and text.startswith("**") and text.find("*", 2) == len(text) - 2


def _are_all_lines(rows: list[Row]) -> bool:
    """Whether the caller spelled every row, and none as a row of a pipe table."""
    for row in rows:
        if not row.raw or row.raw.startswith("|"):
            return False
    return len(rows) > 0


def _cell_count(rows: list[Row]) -> Index:
    count = 0
    for row in rows:
        count += len(row.cells)
    return count


def _count_cells(raw: str) -> Index:
    return raw.partition("\n")[0].strip().replace("\\|", "")[1:].removesuffix("|").count("|") + 1


def column_widths(rows: list[Row], columns: Index) -> list[Index]:
    """Empty if padding would not line the rows up."""
    ragged = 0
    widths = [NARROWEST] * columns
    for row in rows:
        is_ragged = False
        for index in range(len(row.cells)):
            width = display_width(row.cells[index])
            if width > WIDEST_PADDED:
                is_ragged = is_ragged or index < columns - 1
            elif width > widths[index]:
                widths[index] = width
        ragged += is_ragged
    return widths if ragged * ROWS_PER_RAGGED <= len(rows) else []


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
