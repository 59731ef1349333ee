"""The events that are not yet in a chunk, and the places where they can be cut.

A place is a whole number. A text takes up one for each character, so that it can be cut anywhere;
any other event takes up about as many as it adds to the Markdown, and at least one.
"""

from __future__ import annotations

from bisect import bisect_right
from typing import NamedTuple

from chowder._chunks.nesting import TR, Open, cells_before, reopened
from chowder._core.tags import BLOCK
from chowder._events import End, Event, Raw, Start, Text, tag_named, tag_table

A = tag_named("a")
BR = tag_named("br")
IMG = tag_named("img")
LI = tag_named("li")
IS_CONTENT = tag_table({"img hr input audio video iframe": True}, False)
PARTING: list[Event] = [Start("div"), End("div")]
SPACE = Text(" ")
LONGEST_HEADING = 1000


class Gap(NamedTuple):
    """The outermost place between the content of two blocks."""

    place: int
    within: Open
    is_binding: bool  # What comes before it, such as a heading, belongs with what follows.
    follows_header: bool


def place_of(gap: Gap) -> int:
    return gap.place


class Heading:
    def __init__(self, level: int, place: int, above: Heading | None) -> None:
        while above is not None and above.level >= level:
            above = above.above
        self.level: int = level
        self.place = place
        self.above: Heading | None = above
        self.text = ""

    def trail(self) -> tuple[str, ...]:
        own = " ".join(self.text.split())
        return (*(self.above.trail() if self.above else ()), *([own] if own else ()))


class Tape:
    def __init__(self, longest_header: int) -> None:
        self.events: list[Event] = []
        self.places: list[int] = []  # Where each event begins,
        self.opens: list[Open] = []  # and what is open there.
        self.end = 0
        self.current = Open(Start("div"), None)
        self.gaps: list[Gap] = []
        self.headings: list[Heading] = []
        self.section_end = 0  # Where the latest section began.
        self.longest_header = longest_header
        self.last_content = self.current  # What was open around the latest content.
        self.last_heading: Open | None = None
        self.outermost = (0, self.current)  # The best place for a gap since that content.
        self.is_parted = False

    def add(self, event: Event) -> None:
        current = self.current
        size = 1
        if type(event) is Start:
            tag = event._tag
            self.current = Open(event, current)
            self.is_parted = self.is_parted or tag.flags & BLOCK != 0
            if tag is A or tag is IMG:
                size += min(len(event.get("href" if tag is A else "src", "")), 200)
            if IS_CONTENT[tag.id]:
                self.note_content(event.get("alt", ""))
            elif tag is BR:
                self.note_heading_text(" ")
        elif type(event) is End:
            self.current = current.parent or current
            self.is_parted = self.is_parted or current.start._tag.flags & BLOCK != 0
        elif type(event) is Text and not current.in_code_block and event._is_blank():
            event = SPACE
            self.note_heading_text(" ")
        elif type(event) is Text or type(event) is Raw:
            size = max(1, len(event.text))
            self.note_content(event.text)
        self.events.append(event)
        self.places.append(self.end)
        self.opens.append(current)
        self.end += size
        if self.current.depth < self.outermost[1].depth or self.outermost[0] < 0:
            self.outermost = (self.end, self.current)
        table = self.current.header_of or current.header_of
        if table is not None:
            table.add_to_header(event, self.end, self.longest_header)

    def note_content(self, text: str) -> None:
        current = self.current
        before = self.last_content
        place, within = self.outermost
        if self.is_parted and place > 0:
            follows_header = before.header_of is not None and current.in_row
            self.gaps.append(Gap(place, within, before.is_label, follows_header))
        if current.heading is not None and current.heading is not self.last_heading:
            self.begin_section(current.heading, max(place, 0))
        elif self.is_parted:
            self.note_heading_text(" ")
        self.note_heading_text(text)
        self.last_content, self.is_parted = current, False
        self.outermost = (-1, current)

    def begin_section(self, heading: Open, place: int) -> None:
        level = int(heading.start.name[1])
        above = self.headings[-1] if self.headings else None
        # A heading that has only a lower one under it shares that one's chunk.
        if above is None or self.last_content.heading is None or level <= above.level:
            self.section_end = place
        self.headings.append(Heading(level, place, above))
        self.last_heading = heading

    def note_heading_text(self, text: str) -> None:
        if self.current.heading is not None and self.current.heading is self.last_heading:
            heading = self.headings[-1]
            heading.text += text[: LONGEST_HEADING - len(heading.text)]

    def trail_before(self, place: int) -> tuple[str, ...]:
        for heading in reversed(self.headings):
            if heading.place < place:
                return heading.trail()
        return ()

    def gaps_between(self, start: int, stop: int) -> list[Gap]:
        first = bisect_right(self.gaps, start, key=place_of)
        return self.gaps[first : bisect_right(self.gaps, stop, key=place_of)]

    def index_of(self, place: int) -> int:
        return bisect_right(self.places, place) - 1

    def rounded(self, place: int) -> int:
        """The first place from `place` on that is not within a tag."""
        index = self.index_of(place - 1)
        if type(self.events[index]) is not Start:
            return place
        return self.places[index + 1] if index + 1 < len(self.places) else self.end

    def discard(self, place: int) -> None:
        """Forget what lies wholly before `place`."""
        index = self.index_of(place)
        del self.events[:index], self.places[:index], self.opens[:index]
        del self.gaps[: bisect_right(self.gaps, place, key=place_of)]
        while len(self.headings) > 1 and self.headings[1].place < place:
            del self.headings[0]

    def cut_out(self, start: int, stop: int) -> list[Event]:
        """The events between two places."""
        first, last = self.index_of(start), self.index_of(stop - 1)
        events = self.events[first : last + 1]
        head, tail = events[0], events[-1]
        if type(tail) is Text or type(tail) is Raw:
            events[-1] = type(tail)(tail.text[: stop - self.places[last]])
            head = events[0]
        if type(head) is Text or type(head) is Raw:
            events[0] = type(head)(head.text[start - self.places[first] :])
        return events

    def stretch(self, start: int, stop: int, with_header: bool) -> list[Event]:
        """The events between two places, within the elements that are open around them."""
        first = self.index_of(start)
        innermost = self.opens[first]
        later = self.opens[first : self.index_of(stop - 1) + 1] if innermost.units else []
        items = (item for item in later if item.start._tag is LI and item.depth > innermost.depth)
        next_item = next((item.number for item in items), 1)
        events = reopened(innermost, next_item, start if with_header else -1)
        if innermost.start._tag is TR and with_header:
            cells = (cell for cell in later if cell.parent is innermost)
            events += cells_before(next(cells, innermost))
        return balanced(events + self.cut_out(start, stop))

    def bare_text(self, start: int, stop: int) -> list[Event]:
        bare: list[Event] = []
        for event in self.cut_out(start, stop):
            if type(event) is Text or type(event) is Raw:
                bare.append(event)
            elif type(event) is Start and event._tag is IMG:
                bare.append(Text(event.get("alt", "")))
            elif type(event) is Start and (event._tag is BR or event._tag.flags & BLOCK):
                bare.append(SPACE)
        return bare


def balanced(events: list[Event]) -> list[Event]:
    """Close what is left open. The end of a block that was not reopened still parts the text."""
    kept: list[Event] = []
    ends: list[Event] = []
    for event in events:
        if type(event) is Start:
            ends.append(event._tag.end())
        elif type(event) is End:
            if not ends:
                kept += PARTING if event._tag.flags & BLOCK else ()
                continue
            event = ends.pop()
        kept.append(event)
    return kept + ends[::-1]
