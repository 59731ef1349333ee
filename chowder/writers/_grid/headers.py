"""Which of a table's first rows are titles, and which head its columns.

The stub is the first column, which labels the rows. A group is a cell that spans others' columns.
"""

from __future__ import annotations

from chowder.writers._grid.figures import EMPHASIS, is_amount, is_figure, is_nil

TYPE_CHECKING = False
if TYPE_CHECKING:
    from chowder.writers._grid.grid import Row

MOST_ROWS = 8
LONGEST_GROUP = 24  # A longer text across the table is its title.
SAMPLE_ROWS = 8
SAMPLE_COLUMNS = 12


def may_go_on(rows: list[Row]) -> bool:
    """Whether the row after these could still be a part of the header."""
    row = rows[-1]
    if len(rows) == 1 or len(rows) >= MOST_ROWS or row.raw:
        return len(rows) == 1
    is_special = _is_marked(row) or row.is_bold or row.origins is not None
    return is_special or not row.cells[0] or not any(row.cells[1:])


def find(rows: list[Row], width: int, has_more: bool) -> tuple[int, int]:
    """The header is `rows[first:last]`, and those before it are titles."""
    first = 0
    while first + 1 < len(rows) and rows[first].may_join and _is_alone(rows[first], width):
        first += 1
    if not rows or _is_alone(rows[first], width) or not _heads(rows, first, width, has_more):
        first = 0
    if not rows or not _heads(rows, first, width, has_more):
        return 0, 0
    last = first + 1
    if first and _is_group(rows[first - 1], width) and _has_no_stub(rows, last):
        first -= 1
    while last < len(rows) and rows[last].may_join and _goes_on(rows, last, width):
        last += 1
    # Some tables are all `th`, or all in their `thead`.
    is_all = not has_more if last == len(rows) else last == MOST_ROWS
    return first, first + 1 if is_all else last


def _is_marked(row: Row) -> bool:
    return row.is_in_head or (row.has_header_cell and not row.has_data_cell)


def _is_banner(row: Row, width: int) -> bool:
    return width > 1 and row.is_one_cell(0, width - 1)


def _is_group(row: Row, width: int) -> bool:
    return _is_banner(row, width) and len(row.cells[0]) <= LONGEST_GROUP


def _is_alone(row: Row, width: int) -> bool:
    """Whether it has only a stub, or one cell across the whole table."""
    if width < 2 or row.raw or not row.cells or not row.cells[0]:
        return False
    return _is_banner(row, width) or not any(row.cells[1:])


def _has_blank_stub(row: Row) -> bool:
    """Or only a note, such as "(in millions)"."""
    stub = row.cells[0].strip(EMPHASIS) if row.cells else ""
    return not stub or (stub[0] == "(" and stub[-1] == ")" and " " in stub)


def _has_amounts(row: Row) -> bool:
    return any(map(is_amount, row.cells[:SAMPLE_COLUMNS]))


def _sample(rows: list[Row], first: int) -> list[list[str]]:
    rows = rows[first : first + SAMPLE_ROWS]
    return [row.own_cells()[:SAMPLE_COLUMNS] for row in rows]


def _are_figures(rows: list[Row], first: int) -> bool:
    """Most of what the rows from `first` on have beside their stubs."""
    texts = [text for cells in _sample(rows, first) for text in cells[1:] if not is_nil(text)]
    return 2 * sum(map(is_figure, texts)) > len(texts)


def _has_no_stub(rows: list[Row], first: int) -> bool:
    stubs = [cells[0] for cells in _sample(rows, first) if cells]
    return bool(stubs) and all(map(is_amount, stubs))


def _heads(rows: list[Row], index: int, width: int, has_more: bool) -> bool:
    row = rows[index]
    if row.raw or _is_marked(row):
        return not row.raw or row.raw.startswith("|")
    if index + 1 == len(rows) or row.is_bold:
        return row.is_bold and (has_more or index + 1 < len(rows))
    if width < 2 or row.has_header_cell or _is_alone(row, width) or _has_amounts(row):
        return False
    is_full = len(row.cells) == width and all(row.cells[1:])
    if _has_blank_stub(row):
        has_stubs = any(cells and cells[0] for cells in _sample(rows, index + 1))
        return has_stubs and ((is_full and width > 2) or _are_figures(rows, index + 1))
    if _divides(rows[index + 1], row) and rows[index + 1].is_from_above(0):
        return True
    return is_full and _names_figures(row, _sample(rows, index + 1), width)


def _names_figures(row: Row, below: list[list[str]], width: int) -> bool:
    """Whether it has a word above a column of figures. Two columns may be keys and values."""
    for index, name in enumerate(row.cells[:SAMPLE_COLUMNS]):
        column = [cells[index] for cells in below if index < len(cells) and cells[index]]
        is_long = len(column) >= (2 if width > 2 else 5)
        if is_long and not (is_figure(name) or is_nil(name)) and all(map(is_figure, column)):
            return True
    return False


def _divides(row: Row, above: Row) -> bool:
    """Whether it has several cells under a group."""
    for index in range(1, min(len(row.cells), len(above.cells)) if above.origins else 0):
        is_group = above.cells[index] and above.is_one_cell(index - 1, index)
        if is_group and row.cells[index] and not row.is_one_cell(index - 1, index):
            return True
    return False


def _goes_on(rows: list[Row], index: int, width: int) -> bool:
    row, above = rows[index], rows[index - 1]
    if row.raw or above.raw or not row.cells or _is_alone(above, width) or width < 2:
        return False
    if _is_alone(row, width):  # The name of a data frame's index, or else of a section.
        return row.is_in_head and not _is_banner(row, width)
    if above.is_in_head and not row.is_in_head:
        return False
    is_divided = _divides(row, above)
    if (is_divided and row.is_from_above(0)) or (_is_marked(row) and not row.has_data_cell):
        return True
    if _has_amounts(row):
        return False
    if row.is_in_head or (is_divided and (row.is_bold or _has_blank_stub(row))):
        return True
    # Accounts give each line of a header a row.
    is_line = _has_blank_stub(row) or (row.is_bold and _has_blank_stub(above))
    return (is_divided or (is_line and not _is_marked(above))) and _are_figures(rows, index + 1)
