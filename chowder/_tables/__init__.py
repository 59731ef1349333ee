"""A page's tables as data. The writers' grid shapes them, and the text writer spells each cell."""

import sys
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from chowder._core.stage import read_whole
from chowder._core.tags import TABLE_CELL, TABLE_SECTION, UNRENDERED
from chowder._events import End, Event, Start, Text
from chowder.limits import Limits, limit_error
from chowder.writers._grid.grid import Grid, Row, Shape, Survey
from chowder.writers._grid.layout import BLANKS, is_block
from chowder.writers._text.writer import text

# Filling spans may make a page's tables this large, in characters.
FIRST_CREDIT = 1 << 20
CREDIT_PER_BYTE = 16
BYTES_PER_CELL = 8  # That fills a short row.
TOO_MANY_SPANS = "nesting: a table's spans would outgrow the input, so some were ignored"
# What an open element is. Those from `CELL` on gather their content.
OTHER, FIGURE, TABLE, SECTION, ROW, CELL, CAPTION, FIGURE_CAPTION = range(8)


class Table(NamedTuple):
    """`header` and each of `rows` have a string for each column. What the page lacks is empty."""

    caption: str
    header: list[str]
    rows: list[list[str]]


def read_tables(
    events: Iterable[Event], limits: Limits, on_warning: Callable[[str], object] | None
) -> list[Table]:
    reader = Reader(read_whole(events), limits)
    for event in reader.events:
        reader.handle(event)
    if reader.has_run_out and on_warning is not None:
        on_warning(TOO_MANY_SPANS)
    return [Table(each.caption, each.names, each.body) for each in reader.found if each.width]


class Sheet(Grid):
    """One table, which is held whole."""

    def __init__(self, shape: Shape, reader: "Reader") -> None:
        super().__init__(shape, True, sys.maxsize, sys.maxsize)
        self.reader = reader
        self.caption = ""
        self.names: list[str] = []
        self.body: list[list[str]] = []

    def affords(self, size: int) -> bool:
        return self.reader.affords(size)

    def write_part(self, titles: list[str], head: list[Row], rows: list[Row], more: bool) -> int:
        self.caption = _one_line(" ".join([self.caption, *titles]))
        self.names = self.filled(list(map(_one_line, self.header(head))))
        self.body = [self.filled(row.cells) for row in rows if not row.raw]
        return 0

    def filled(self, cells: list[str]) -> list[str]:
        missing = self.width - len(cells)
        self.reader.count(BYTES_PER_CELL * missing)
        return cells + [""] * missing


class Reader:
    def __init__(self, events: Iterator[Event], limits: Limits) -> None:
        self.events = events
        self.limits = limits
        self.survey = Survey(limits.window, limits.window_bytes)
        self.found: list[Sheet] = []
        self.sheets: list[Sheet] = []  # The open ones.
        self.kinds = [OTHER]
        self.contents: list[list[Event] | None] = [None]  # Where the events at hand belong.
        self.figures: list[tuple[int, list[str]]] = []  # Each one's first table, and its captions.
        self.size = self.spent = self.unrendered = 0
        self.has_run_out = False

    def affords(self, size: int) -> bool:
        if self.spent + size > FIRST_CREDIT + CREDIT_PER_BYTE * self.size:
            self.has_run_out = True
            return False
        self.spent += size
        return True

    def count(self, size: int) -> None:
        self.size += size
        if self.size > self.limits.size:
            raise limit_error("the content of the page's tables", "size", self.limits)

    def handle(self, event: Event) -> None:
        content = self.contents[-1]
        if self.sheets:
            self.count(event._weight())
        if self.unrendered or (type(event) is Start and event._tag.flags & UNRENDERED):
            self.unrendered += (type(event) is Start) - (type(event) is End)
        elif type(event) is Start:
            self.start(event)
        elif type(event) is End and len(self.kinds) > 1 and self.kinds[-1] != OTHER:
            self.end(self.kinds.pop())
        else:
            if type(event) is End and len(self.kinds) > 1:
                self.kinds.pop()
            if content is not None:
                content.append(event)

    def start(self, start: Start) -> None:
        content = self.contents[-1]
        kind = OTHER
        if start.name == "table":
            shape = self.survey.shape_of(start)
            if shape is None:
                for event in self.survey.read(start, self.events):
                    self.handle(event)
                return
            if shape.is_data and (content is None or is_block(shape)):
                self.sheets.append(Sheet(shape, self))
                self.found.append(self.sheets[-1])
                kind = TABLE
        elif content is None:
            kind = self.start_part(start, self.sheets[-1]) if self.sheets else self.frame(start)
        self.kinds.append(kind)
        if kind == TABLE or kind >= CELL:
            self.contents.append(None if kind == TABLE else [])
        elif content is not None:
            content.append(start)

    def start_part(self, start: Start, sheet: Sheet) -> int:
        if start._tag.flags & TABLE_CELL:
            sheet.cell = start
            return CELL
        if start._tag.flags & TABLE_SECTION:
            sheet.change_section(start.name)
            return SECTION
        if start.name == "tr":
            sheet.begin_row(start)
            return ROW
        return CAPTION if start.name == "caption" else OTHER

    def frame(self, start: Start) -> int:
        """Papers and many editors caption a table by the figure around it."""
        if start.name == "figure":
            self.figures.append((len(self.found), []))
            return FIGURE
        return FIGURE_CAPTION if start.name == "figcaption" and self.figures else OTHER

    def end(self, kind: int) -> None:
        content = self.contents.pop() if kind == TABLE or kind >= CELL else None
        if kind == CELL:
            self.sheets[-1].add_cell(_text_of(content or []))
        elif kind == ROW:
            self.sheets[-1].end_row()
        elif kind == SECTION:
            self.sheets[-1].change_section("")
        elif kind == CAPTION:
            self.sheets[-1].caption += " " + _text_of(content or [])
        elif kind == TABLE:
            self.sheets.pop().finish()
            if (outer := self.contents[-1]) is not None:  # It stood between these words.
                outer += [Start("div"), End("div")]
        elif kind == FIGURE_CAPTION:
            self.figures[-1][1].append(_text_of(content or []))
        else:
            first, captions = self.figures.pop()
            caption = _one_line(" ".join(captions))
            for sheet in self.found[first:] if caption else ():
                sheet.caption = sheet.caption or caption


def _one_line(words: str) -> str:
    return " ".join(words.split())


def _text_of(content: list[Event]) -> str:
    """If it has none, that of its images."""
    if len(content) == 1 and type(only := content[0]) is Text:
        words = only.text.strip(BLANKS)
        if words.isprintable() and "  " not in words:
            return words
    words = "".join(text(content)).strip(BLANKS).replace("\xa0", " ")
    if words:
        return words
    images = [each for each in content if type(each) is Start and each.name == "img"]
    labels = " ".join([image.get("alt", "") for image in images])
    return _text_of([Text(labels)]) if labels else ""
