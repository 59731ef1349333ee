"""The elements that are open at a place, and how a chunk that begins there opens them again."""

from __future__ import annotations

from chowder._core.numbering import first_and_step, integer, stated_number
from chowder._core.tags import HEADING, PREFORMATTED, TABLE_CELL, VOID
from chowder._events import End, Event, Start, tag_named, tag_table
from chowder.writers._grid.grid import MOST_COLUMNS_SPANNED, MOST_ROWS_SPANNED

LI = tag_named("li")
OL = tag_named("ol")
TABLE = tag_named("table")
THEAD = tag_named("thead")
TR = tag_named("tr")
# Each is better kept whole. The rest, such as `div`, mean nothing in Markdown.
IS_UNIT = tag_table({"ul ol menu dir li dl dd blockquote figure details table tr": True}, False)
ENCLOSES_HEADINGS = tag_table({"li blockquote table pre": True}, False)
IS_LABEL = tag_table({"h1 h2 h3 h4 h5 h6 dt summary caption legend": True}, False)
PHRASES = ("a", "code", "math")
EMPTY_CELL: list[Event] = [Start("td"), End("td")]
# Beyond these, opening again would cost more than the chunk itself.
MOST_REOPENED = 80
MOST_COLUMNS_SKIPPED = 64


class Open:
    """An open element. It does not change once it has content, but for a table's header."""

    def __init__(self, start: Start, parent: Open | None) -> None:
        self.start = start
        self.parent = parent
        self.depth: int = 0
        self.units: int = 0  # The lists, items, quotes, tables and rows around its content.
        self.in_code_block: bool = False
        self.in_row: bool = False
        self.is_label: bool = False
        self.in_phrase: bool = False  # In a link, inline code or a formula.
        self.is_enclosed: bool = False  # A heading here heads no section of the document.
        self.heading: Open | None = None
        self.header_of: Open | None = None  # The table whose header it is in.
        self.header: list[Event] = []
        self.header_start = self.header_end = 0
        self.number = 0  # An item's number, or a cell's column.
        self.count = 0  # The same for its parent's next child.
        self.step = 1
        if parent is not None:
            self.inherit(parent)

    def inherit(self, parent: Open) -> None:
        tag = self.start._tag
        self.depth = parent.depth + 1
        self.units = parent.units + IS_UNIT[tag.id]
        self.in_code_block = parent.in_code_block or tag.flags & PREFORMATTED != 0
        self.in_row = parent.in_row or tag is TR
        self.is_label = parent.is_label or IS_LABEL[tag.id]
        self.in_phrase = parent.in_phrase or (tag.name in PHRASES and not self.in_code_block)
        self.is_enclosed = parent.is_enclosed or ENCLOSES_HEADINGS[tag.id]
        self.heading = parent.heading
        self.header_of = parent.header_of
        if tag.flags & HEADING and not self.is_enclosed and self.heading is None:
            self.heading = self
        elif tag is THEAD and not self.in_row and parent.start._tag is TABLE:
            self.header_of = parent
        elif tag is OL:
            self.count, self.step = first_and_step(self.start)
        elif tag is LI:
            value = stated_number(self.start)
            self.number = parent.count if value is None else value
            parent.count = self.number + parent.step
        elif tag.flags & TABLE_CELL:
            self.number = parent.count
            parent.count += span_of(self.start, "colspan")

    def add_to_header(self, event: Event, end: int, longest: int) -> None:
        self.header_start = self.header_start or end
        self.header_end = end
        if end - self.header_start <= longest:
            self.header.append(event)
        else:
            self.header.clear()


def span_of(cell: Start, name: str) -> int:
    number = integer(cell, name)
    if number is None:
        return 1
    if name == "rowspan":
        return MOST_ROWS_SPANNED if number == 0 else max(1, min(number, MOST_ROWS_SPANNED))
    return max(1, min(number, MOST_COLUMNS_SPANNED))


def cells_before(cell: Open) -> list[Event]:
    """Empty ones, which keep it in its column."""
    return EMPTY_CELL * min(cell.number, MOST_COLUMNS_SKIPPED)


def reopened(innermost: Open, next_item: int, place: int) -> list[Event]:
    """The starts of the open elements, with the header of a table if it ended before `place`.

    A numbered list goes on from its open item, or else from `next_item`.
    """
    chain: list[tuple[Open, int]] = []
    while innermost.parent is not None and len(chain) < MOST_REOPENED:
        if innermost.start._tag is LI:
            next_item = innermost.number
        if not innermost.start._tag.flags & VOID:
            chain.append((innermost, next_item))
        innermost = innermost.parent
    events: list[Event] = []
    for element, number in reversed(chain):
        start = element.start
        if start._tag is OL:
            start = start.replace(attrs={**start.attrs, "start": str(number)})
        elif start._tag.flags & TABLE_CELL and place >= 0:
            events += cells_before(element)
        events.append(start)
        if element.header_end <= place:
            events += element.header
    return events
