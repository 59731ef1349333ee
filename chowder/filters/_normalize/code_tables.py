"""Telling a table that sets code beside its line numbers from a table of data."""

from chowder._events import End, Event, Start, Text
from chowder.filters._normalize.controls import is_numbering
from chowder.filters._normalize.idioms import CODE_CELL, CODE_CLASSES, GUTTER
from chowder.filters._normalize.reader import Reader, end_of, starts_in, text_of


def is_code_table(reader: Reader, in_wrapper: bool) -> bool:
    """Whether the table just started is code. If so, its first gutter has been taken."""
    before = reader.take_blanks()
    while (start := reader.next_start()) and start.name in ("tbody", "tr") and len(before) < 16:
        before += reader.take_blanks()
        reader.read()
        before.append(start)
    row: list[Event] = []
    found = None
    if start is not None and start.name == "td" and _may_be_gutter(reader):
        is_whole = reader.take_rest(row, -1)
        is_last = is_whole and reader.next_start() is None
        found = _gutter_in(row, is_last, in_wrapper)
    if found is not None:
        del row[found]
    reader.give_back(before + row)
    return found is not None


def _may_be_gutter(reader: Reader) -> bool:
    """A look at how the first cell opens, which spares other tables the holding of a row."""
    taken: list[Event] = []
    likely = False
    while not likely and len(taken) < 12 and (event := reader.read()) is not None:
        taken.append(event)
        if type(event) is Start:
            likely = event.name == "pre" or bool(CODE_CLASSES.in_class(event) & GUTTER)
        elif type(event) is End or (type(event) is Text and not event._is_blank()):
            break
    reader.give_back(taken)
    return likely


def _gutter_in(row: list[Event], is_last: bool, in_wrapper: bool) -> slice | None:
    cells = []
    index = 0
    while index < len(row):
        stop = end_of(row, index)
        if type(row[index]) is Start:
            cells.append(slice(index, stop))
        index = stop
    if len(cells) != 2:
        return None
    gutter, code = row[cells[0]], row[cells[1]]
    if not is_numbering(gutter) or starts_in(code, "table", "p"):
        return None
    is_marked = any(CODE_CLASSES.in_class(cell) & GUTTER for cell in starts_in(gutter[:1], "td"))
    is_code = any(CODE_CLASSES.in_class(cell) & CODE_CELL for cell in starts_in(code[:1], "td"))
    has_pre = bool(starts_in(code, "pre"))
    if is_marked:
        return cells[0] if is_code or has_pre else None
    numbers = text_of(gutter).split()
    if not has_pre or not _count_up(numbers):
        return None
    lines = text_of(code).strip("\n").count("\n") + 1
    fits = is_last and len(numbers) > 1 and abs(len(numbers) - lines) <= 1
    return cells[0] if fits or (in_wrapper and (is_last or len(numbers) > 1)) else None


def _count_up(numbers: list[str]) -> bool:
    if not numbers or not numbers[0].isdigit() or len(numbers[0]) > 9:
        return False
    return numbers == [str(number) for number, _ in enumerate(numbers, int(numbers[0]))]
