# cython: annotation_typing=False
"""Put tables in a form that can be cut between any two rows.

A part of a table would not be judged as the whole is, so the whole is judged first. One that only
lays out the page becomes plain blocks. One of data gets its header in a `thead`, and cells of its
own in the place of those that reach down from a row above.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from itertools import islice

from chowder._chunks.nesting import EMPTY_CELL, span_of
from chowder._core.tags import TABLE_CELL, TABLE_PART, TABLE_SECTION
from chowder._events import End, Event, Start, Text, tag_named
from chowder.writers._grid.grid import Survey
from chowder.writers._grid.layout import LABEL, RECORD
from chowder.writers._markdown.options import Bounds

TABLE = tag_named("table")
TFOOT = tag_named("tfoot")
THEAD = tag_named("thead")
TR = tag_named("tr")
DIV = Start("div")
DATA_TABLE = Start("table", {"role": "table"})
MOST_HEADER_ROWS = 3
MOST_HEADER_EVENTS = 2000
CREDIT_PER_CELL = 16


def regular_tables(events: Iterator[Event], repeats: bool, bounds: Bounds) -> Iterator[Event]:
    ahead: deque[Event] = deque()
    table: DataTable | None = None
    survey = Survey(bounds.window, bounds.window_bytes)
    while (event := ahead.popleft() if ahead else next(events, None)) is not None:
        if event is RECORD or event is LABEL:
            continue
        if table is not None:
            yield from table.rewritten(event)
            table = table if table.depth else None
        elif type(event) is Start and event._tag is TABLE:
            shape = survey.shape_of(event)
            if shape is None:
                ahead.extend(survey.read(event, events))
            elif shape.is_data:
                table = DataTable(header_rows(ahead), repeats, bounds)
                yield DATA_TABLE
            else:
                yield DIV
        elif type(event) is Start and event._tag.flags & TABLE_PART:
            yield DIV
        elif type(event) is End and (event._tag is TABLE or event._tag.flags & TABLE_PART):
            yield DIV._tag.end()
        else:
            yield event


def header_rows(ahead: deque[Event]) -> int:
    """How many rows lead the table that are in its `thead`, or all `th`, or (the first) bold."""
    rows = 0
    names: list[str] = []
    is_header = False
    for event in islice(ahead, MOST_HEADER_EVENTS):
        if type(event) is Start:
            names.append(event.name)
            is_header = is_header or event.name == "th"
        elif type(event) is End:
            if not names or rows == MOST_HEADER_ROWS:
                break
            if names.pop() == "tr" and "tr" not in names and "tfoot" not in names:
                if not is_header:
                    break
                rows, is_header = rows + 1, False
        elif type(event) is Text and "tr" in names and "tfoot" not in names and event.text.strip():
            marks = ("th", "thead") if rows else ("th", "thead", "b", "strong")
            if not any(name in marks for name in names):
                break
            is_header = True
    return rows


class DataTable:
    def __init__(self, header_rows: int, repeats: bool, bounds: Bounds) -> None:
        self.header_rows = header_rows
        self.repeats = repeats
        self.bounds = bounds
        self.depth = 1
        self.cell_depth = 0  # That of the open cell.
        self.rows = 0
        self.column = 0
        # For each column that a cell reaches down into, the rows left and what to put in them.
        self.covers: dict[int, tuple[int, list[Event]]] = {}
        self.copy: list[Event] | None = None  # Of the open cell, if it is to be repeated.
        self.footer: list[Event] = []
        self.in_footer = False

    def rewritten(self, event: Event) -> list[Event]:
        self.depth += (type(event) is Start) - (type(event) is End)
        if not self.depth:
            return [*self.footer, event]
        events = self.within_cell(event) if self.cell_depth else self.around_cells(event)
        if not self.in_footer:
            return events
        self.footer += events
        if len(self.footer) > self.bounds.window:
            self.in_footer, events, self.footer = False, self.footer, []
            return events
        return []

    def within_cell(self, event: Event) -> list[Event]:
        if self.copy is not None:
            self.copy.append(event)
            if len(self.copy) > self.bounds.window:
                self.copy[:], self.copy = EMPTY_CELL, None
        if self.depth < self.cell_depth:
            self.cell_depth, self.copy = 0, None
        return [event]

    def around_cells(self, event: Event) -> list[Event]:
        if type(event) is not Start and type(event) is not End:
            return [event]
        tag = event._tag
        if tag.flags & TABLE_SECTION:
            self.covers.clear()
            self.in_footer = tag is TFOOT and type(event) is Start
            return []
        if type(event) is Start and tag.flags & TABLE_CELL:
            return [*self.fillers(), self.begin_cell(event)]
        if tag is TR:
            return self.begin_row(event) if type(event) is Start else self.end_row(event)
        return [event]

    def begin_row(self, start: Event) -> list[Event]:
        self.column = 0
        is_first = self.header_rows and not self.rows and not self.in_footer
        return [Start("thead"), start] if is_first else [start]

    def end_row(self, end: Event) -> list[Event]:
        events = self.fillers()
        for column in [column for column in self.covers if column >= self.column]:
            self.uncover(column)
        if self.in_footer:
            return [*events, end]
        self.rows += 1
        return [*events, end, THEAD.end()] if self.rows == self.header_rows else [*events, end]

    def begin_cell(self, start: Start) -> Start:
        self.bounds.earned += CREDIT_PER_CELL
        self.cell_depth = self.depth
        first, self.column = self.column, self.column + span_of(start, "colspan")
        rows = span_of(start, "rowspan") - 1
        if not rows:
            return start
        if self.repeats:
            self.copy = [Start(start.name)]
        if self.bounds.spend(self.column - first):
            for column in range(first, self.column):
                self.covers[column] = rows, self.copy or EMPTY_CELL
        return start.replace(attrs={k: v for k, v in start.attrs.items() if k != "rowspan"})

    def fillers(self) -> list[Event]:
        events: list[Event] = []
        while self.column in self.covers:
            events += self.uncover(self.column)
            self.column += 1
        return events

    def uncover(self, column: int) -> list[Event]:
        rows, filler = self.covers.pop(column)
        if not self.bounds.spend(sum(event._weight() for event in filler)):
            self.bounds.warn("spans")
            return EMPTY_CELL
        if rows > 1:
            self.covers[column] = rows - 1, filler
        return filler
