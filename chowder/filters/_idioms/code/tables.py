"""Telling a table that sets code beside its line numbers from a table of data."""

from chowder._events import End, Event, Start, Text, tag_named
from chowder._rewriter.rewriter import Rewriter, children_of, end_of, starts_in, text_of
from chowder.filters._idioms.code.classes import CLASSES, CODE_CELL, GUTTER

PRE, TBODY, TD, TH, TR = map(tag_named, ("pre", "tbody", "td", "th", "tr"))
MOST_BEFORE_CELL = 64
MOST_BEFORE_GUTTER = 12


def take_code_table(start: Start, rewriter: Rewriter) -> bool:
    """If the table is code, its title and first gutter are taken, and a block is begun."""
    before: list[Event] = []
    title: list[Event] = []
    cell = _first_cell(rewriter, before)
    if cell is not None and cell._tag is TH and cell.get("class") == "filename":  # MkDocs
        first = len(before)
        if rewriter.take_rest(before, -1):
            title = before[first:-1]
            cell = _first_cell(rewriter, before)
    row: list[Event] = []
    is_code = False
    if cell is not None and cell._tag is TD and _may_be_gutter(rewriter):
        from chowder.filters._idioms.code import wrappers

        in_wrapper = wrappers.is_wrapper(start) or bool(wrappers.near_wrappers(rewriter))
        is_whole = rewriter.take_rest(row, -1)
        is_code = _is_numbered_code(row, is_whole and rewriter.next_start() is None, in_wrapper)
    if is_code:
        del row[: end_of(row, 0)]
        if title:
            del before[first : first + len(title)]
    rewriter.give_back(row)
    rewriter.give_back(before)
    if is_code and title:
        rewriter.replace([Start("p"), Text(text_of(title)), End("p")])
    return is_code and wrappers.begin_lines(start, rewriter)


def _first_cell(rewriter: Rewriter, taken: list[Event]) -> Start | None:
    """Take the starts of a body and a row. The start that follows is left to be read."""
    while len(taken) < MOST_BEFORE_CELL:
        taken.extend(rewriter.take_blanks())
        start = rewriter.peek()
        if type(start) is not Start:
            return None
        if not (start._tag is TBODY or start._tag is TR):
            return start
        taken.append(start)
        rewriter.read()
    return None


def _may_be_gutter(rewriter: Rewriter) -> bool:
    """A look at how the first cell opens, which spares other tables the holding of a row."""
    taken: list[Event] = []
    likely = False
    while not likely and len(taken) < MOST_BEFORE_GUTTER:
        event = rewriter.read()
        if event is None:
            break
        taken.append(event)
        if type(event) is Start:
            start: Start = event
            likely = start._tag is PRE or CLASSES.in_class(start) & GUTTER != 0
        elif type(event) is End or (type(event) is Text and not event._is_blank()):
            break
    rewriter.give_back(taken)
    return likely


def _is_numbered_code(row: list[Event], is_last: bool, in_wrapper: bool) -> bool:
    from chowder.filters._idioms.code.controls import is_numbering

    cells = children_of([Start("tr"), *row])
    if len(cells) != 2:
        return False
    gutter, code = cells
    if not is_numbering(gutter) or starts_in(code, "table", "p"):
        return False
    is_marked = any(CLASSES.in_class(cell) & GUTTER for cell in starts_in(gutter[:1], "td"))
    is_code = any(CLASSES.in_class(cell) & CODE_CELL for cell in starts_in(code[:1], "td"))
    has_pre = bool(starts_in(code, "pre"))
    if is_marked:
        return is_code or has_pre
    numbers = text_of(gutter).split()
    if not has_pre or not _count_up(numbers):
        return False
    lines = text_of(code).strip("\n").count("\n") + 1
    fits = is_last and len(numbers) > 1 and abs(len(numbers) - lines) <= 1
    return fits or (in_wrapper and (is_last or len(numbers) > 1))


def _count_up(numbers: list[str]) -> bool:
    if not numbers or not numbers[0].isdecimal() or len(numbers[0]) > 9:
        return False
    return numbers == [str(number) for number, _ in enumerate(numbers, int(numbers[0]))]
