"""One table of data. Its rows are held so that they can be padded, and stream past the window."""

from __future__ import annotations

from chowder._core.aliases import Index
from chowder._core.buffer import Buffer
from chowder._events import Start
from chowder.writers._markdown._line import display_width, write_row
from chowder.writers._markdown.blocks import Blocks
from chowder.writers._markdown.grid import Column, Grid, Row, alignment_of
from chowder.writers._markdown.options import Bounds, Options
from chowder.writers._markdown.roles import BLOCK, CENTER, LEFT, RIGHT, UNALIGNED

UNPADDED: list[Index] = []

# A longer cell runs past its column, rather than widening every row.
WIDEST_PADDED = 100
# If more than one row in this many is pushed out of line so, padding would not help.
ROWS_PER_RAGGED = 5
NARROWEST = 3


class Table:
    def __init__(self, options: Options, bounds: Bounds, blocks: Blocks) -> None:
        self.options = options
        self.bounds = bounds
        self.blocks = blocks
        self.grid = Grid(options.repeats_spans, bounds)
        self.out = Buffer()
        self.section = ""
        self.is_in_row = False
        self.rows: list[Row] = []
        self.footer: list[Row] = []
        self.held_cells = 0
        self.held_size = 0
        self.streams = False
        # Of the pipe table that rows are being added to.
        self.block = -1
        self.width = 0
        self.is_empty = True

    def change_section(self, name: str) -> int:
        self.end_row()
        self.grid.end_spans()
        self.section = name
        return 0

    def begin_row(self, start: Start) -> int:
        self.end_row()
        self.grid.row_align = alignment_of(start) if start._has_attributes() else UNALIGNED
        self.grid.row.is_in_head = self.section == "thead"
        self.is_in_row = True
        return 0

    def end_row(self) -> int:
        has_cells = len(self.grid.row.cells) > 0
        if has_cells or self.is_in_row:
            row = self.grid.take_row()
            is_spacer = row.own_cells == 1 and len(row.cells) > 1 and not any(row.cells)
            if has_cells and not is_spacer:
                self.add(row)
        self.is_in_row = False
        return 0

    def add_raw_row(self, text: str) -> int:
        self.end_row()
        row: Row = Row()
        row.raw = text
        row.size = len(text)
        return self.add(row)

    def add(self, row: Row) -> int:
        if self.streams and self.section != "tfoot":
            return self.stream(row)
        (self.footer if self.section == "tfoot" else self.rows).append(row)
        self.held_cells += len(row.cells) + 1
        self.held_size += row.size
        if self.held_cells > self.bounds.window or self.held_size > self.bounds.window_bytes:
            self.write_held(False)
        return 0

    def finish(self) -> int:
        self.end_row()
        return self.write_held(True)

    def interrupt(self) -> int:
        """Write the cells so far, since something that is not a cell comes next."""
        self.end_row()
        return self.write_held(False) if self.rows else 0

    def write_held(self, is_whole: bool) -> int:
        row: Row
        rows, self.rows = self.rows, []
        if is_whole or self.section == "tfoot":
            rows += self.footer
            self.footer = []
        self.held_cells = self.held_size = 0
        if self.streams:
            for row in rows:
                self.stream(row)
        elif not is_whole or _has_content(rows):
            self.streams = True
            self.write_table(rows, is_whole)
        return 0

    def write_table(self, rows: list[Row], is_whole: bool) -> int:
        row: Row
        columns: list[Column] = self.grid.columns
        if is_whole:
            columns = _without_unused(columns, rows)
        aligns = [column.align() for column in columns] or [UNALIGNED]
        if _are_all_lines(rows):
            self.out.write("\n".join([row.raw for row in rows]))
            return self.blocks.write_block(BLOCK, self.out)
        header = self.take_header(rows)
        if header.raw:
            aligns = (aligns + [UNALIGNED] * len(header.raw))[: _count_cells(header.raw)]
        self.width = len(aligns)
        widths = self.padded_widths([header, *rows]) if is_whole else []
        self.begin(header, len(rows) + 2, widths, aligns)
        fills = bool(widths) or self.bounds.spend(2 * (len(rows) * self.width - _cell_count(rows)))
        for row in rows:
            self.put_row(row, widths, aligns, self.width if fills else 0)
        return self.blocks.write(self.out)

    def take_header(self, rows: list[Row]) -> Row:
        """Remove it from `rows`. It has no cells if the table has no header."""
        first: Row = rows[0] if rows else Row()
        is_bold = first.is_all_bold and first.has_data_cell and len(rows) > 1
        if not (_is_header(first) or is_bold or first.raw.startswith("|")):
            return Row()
        count = 1
        if self.options.repeats_spans and not first.raw:
            while count < len(rows) and _is_header(rows[count]):
                count += 1
            first.cells = _merged(rows[:count]) if count < len(rows) else first.cells
            count = count if count < len(rows) else 1
        del rows[:count]
        return first

    def padded_widths(self, rows: list[Row]) -> list[Index]:
        """Empty if the table is not to be padded."""
        if not self.options.pads_tables:
            return []
        for row in rows:
            if row.raw:
                return []
        widths = column_widths([row.cells for row in rows], self.width)
        if not widths:
            return []
        padded = len(rows) * (sum(widths) + 3 * self.width)
        padding = padded - sum([row.size for row in rows]) - 3 * _cell_count(rows)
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

    def stream(self, row: Row) -> int:
        """A parser would drop the cells past the header's, so a wider row needs a new table."""
        if row.raw and self.block < 0:
            return self.blocks.write_text("\n" + row.raw)
        if self.block != self.blocks.count or len(row.cells) > self.width:
            self.bounds.warn("table")
            self.width = max(1, len(row.cells))
            self.begin(Row(), 3, [], [UNALIGNED] * self.width)
        fills = self.bounds.spend(2 * (self.width - len(row.cells)))
        self.put_row(row, UNPADDED, UNPADDED, self.width if fills else 0)
        return self.blocks.write(self.out)


def _is_header(row: Row) -> bool:
    return row.is_in_head or (row.has_header_cell and not row.has_data_cell)


def _has_content(rows: list[Row]) -> bool:
    for row in rows:
        if row.raw or any(row.cells):
            return True
    return False


def _are_all_lines(rows: list[Row]) -> bool:
    """Whether the caller spelled every row, and none as a row of a pipe table."""
    for row in rows:
        if not row.raw or row.raw.startswith("|"):
            return False
    return len(rows) > 0


def _cell_count(rows: list[Row]) -> Index:
    return sum([len(row.cells) for row in rows])


def _count_cells(raw: str) -> Index:
    return raw.partition("\n")[0].strip().replace("\\|", "")[1:].removesuffix("|").count("|") + 1


def _without_unused(columns: list[Column], rows: list[Row]) -> list[Column]:
    """A span such as `colspan=99` means "the whole row", and not 99 columns."""
    used = [column.has_own_cell for column in columns]
    if not all(used):
        for row in rows:
            row.cells = [cell for index, cell in enumerate(row.cells) if used[index]]
    return [column for column in columns if column.has_own_cell]


def _merged(rows: list[Row]) -> list[str]:
    """Each column's headers, from the top down and each once."""
    row: Row
    stacks: list[list[str]] = []
    for row in rows:
        for index, cell in enumerate(row.cells):
            if index == len(stacks):
                stacks.append([])
            if cell and stacks[index][-1:] != [cell]:
                stacks[index].append(cell)
    return [" ".join(stack) for stack in stacks]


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
