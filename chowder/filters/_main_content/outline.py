"""A document's events, held, with an outline of its elements and how much each one says."""

from __future__ import annotations

import sys
from collections.abc import Iterator

from chowder._core.style import is_hidden
from chowder._core.tags import BLOCK, FOREIGN, HEADING, PREFORMATTED, TABLE_CELL, UNRENDERED
from chowder._core.words import value_contains
from chowder._events import End, Event, Start, Text, tag_named, tag_table
from chowder.filters._main_content.box import Box
from chowder.filters._main_content.hints import FURNITURE, HIDDEN, hints_of, hints_of_id
from chowder.filters._main_content.measure import Ruler
from chowder.filters._main_content.page import Page
from chowder.limits import Limits, limit_error

A = tag_named("a")
BLOCKQUOTE = tag_named("blockquote")
CODE = tag_named("code")
IMG = tag_named("img")
MATH = tag_named("math", "math")
NOSCRIPT = tag_named("noscript")
P = tag_named("p")
PRE = tag_named("pre")
TH = tag_named("th")
IS_SOURCE = tag_table({"script style": True}, False)
IS_UNREAD = tag_table({"select textarea": True}, False)

NOWHERE = Box(Start("div"), None, 0, 0)

MOST_EVENTS_READ = 60
MOST_TEXT_READ = 1000


class Outline:
    """Takes the events of a body, or of a fragment. `boxes[0]` stands for the whole."""

    def __init__(self, page: Page, limits: Limits) -> None:
        self.page = page
        self.limits = limits
        self.room = min(limits.size, sys.maxsize)
        self.events: list[Event] = []
        self.current = Box(Start("div"), None, 0, -1)
        self.boxes: list[Box] = [self.current]
        self.ruler = Ruler()
        self.read_so_far = 0
        self.unread = 0  # Open elements within one whose text nobody reads as text.
        self.source: Start | None = None  # The open script or style sheet.

    def read_body(self, first: Event, events: Iterator[Event]) -> Event | None:
        """Read up to the end of the element that `first` is in, and return that end."""
        whole = self.current
        closing = None
        self.add(first)
        for event in events:
            if self.current is whole and not self.unread and type(event) is End:
                closing = event
                break
            self.add(event)
        whole.after = len(self.boxes)
        whole.last = len(self.events)
        return closing

    def release(self) -> None:
        """Undo the boxes' cycles, so that they go now and not at the next collection."""
        for box in self.boxes:
            box.parent = box.block = NOWHERE

    def text_of(self, box: Box) -> str:
        """How a box begins, in lower case and with single spaces."""
        events = self.events[box.first + 1 : min(box.last, box.first + MOST_EVENTS_READ)]
        pieces = [event.text[:MOST_TEXT_READ] for event in events if type(event) is Text]
        return " ".join("".join(pieces).split()).lower()

    def children(self, parent: Box) -> list[Box]:
        found = []
        number = parent.number + 1
        while number < parent.after:
            found.append(self.boxes[number])
            number = self.boxes[number].after
        return found

    def shown(self, top: Box) -> list[Box]:
        """The boxes within `top` that are neither clutter nor hidden, nor in what is."""
        found = []
        number = top.number + 1
        while number < top.after:
            box = self.boxes[number]
            if box.is_clutter or box.hints & HIDDEN:
                number = box.after
            else:
                found.append(box)
                number += 1
        return found

    def add(self, event: Event) -> None:
        if self.unread:
            self.add_unread(event)
        elif type(event) is Start:
            self.open(event)
        elif type(event) is End:
            self.close(event)
        else:
            self.hold(event)
            if type(event) is Text:
                self.read(event)

    def hold(self, event: Event) -> None:
        self.events.append(event)
        self.room -= event._weight()
        if self.room < 0:
            raise limit_error("a document held to find its main content", "size", self.limits)

    def add_unread(self, event: Event) -> None:
        self.unread += (type(event) is Start) - (type(event) is End)
        if self.source is not None:
            if type(event) is Text:
                self.page.read_text(self.source, event)
            elif not self.unread:
                self.source = None
        elif self.unread:
            self.hold(event)
        else:
            self.close(event)

    def open(self, start: Start) -> None:
        tag = start._tag
        if IS_SOURCE[tag.id]:
            self.unread, self.source = 1, start
            return
        parent = self.current
        box = self.current = Box(start, parent, len(self.boxes), len(self.events))
        self.boxes.append(box)
        self.hold(start)
        box.read_before = self.read_so_far
        box.links = tag is A and is_link(start, parent.block)
        box.in_link = parent.in_link or box.links != 0
        box.in_code = parent.in_code or tag is CODE or tag.flags & PREFORMATTED != 0
        box.quotes = tag is BLOCKQUOTE
        box.images = tag is IMG
        box.exhibits = tag is PRE or tag is TH or tag is MATH
        if tag.flags & (UNRENDERED | FOREIGN) or IS_UNREAD[tag.id]:
            self.unread = 1
        # A highlighter's `comment` is no reader's, and a heading's id only repeats its words.
        if not parent.in_code:
            box.hints = hints_of(start)
            if start._has_attributes() and not tag.flags & (HEADING | TABLE_CELL):
                box.id_hints = hints_of_id(start) if tag.flags & BLOCK or not tag.id else 0
        if is_hidden(start):
            box.hints |= HIDDEN

    def close(self, end: Event) -> None:
        box = self.current
        box.last = len(self.events)
        self.events.append(end)
        box.after = len(self.boxes)
        parent = self.current = box.parent
        if box.links > 2 and box.block is not box and is_hover_card(box):
            box.hints |= FURNITURE
            box.block.own_size -= box.size
            box.block.own_linked -= box.linked
            box.size = box.linked = 0
        parent.size += box.size
        parent.linked += box.linked
        parent.links += box.links
        parent.quotes += box.quotes
        parent.images += box.images
        parent.exhibits += box.exhibits
        # Most boxes would be line breaks and bare inline elements, which nothing is asked of.
        is_leaf = box.after == box.number + 1
        flags = box.start._tag.flags
        is_plain = not (box.hints or box.id_hints or box.images or box.links or flags & BLOCK)
        if is_leaf and is_plain and box.start._tag is not NOSCRIPT:
            self.boxes.pop()

    def read(self, text: Text) -> None:
        self.ruler.measure(text)
        box, size = self.current, self.ruler.size
        box.size += size
        box.block.own_size += size
        if box.in_link and not box.in_code:
            box.linked += size
            box.block.own_linked += size
        else:
            self.read_so_far += size
            box.block.own_stops += self.ruler.stops


def is_link(start: Start, block: Box) -> bool:
    """A heading that links to itself leads nowhere."""
    if block.start._tag.flags & HEADING:
        return start._has("href") and not value_contains(start, "href", "#")
    return start._has("href")


def is_hover_card(box: Box) -> bool:
    """A run of long links within a sentence, which shows only under the pointer."""
    block = box.block
    return (
        block.start._tag is P
        and box.linked > 20 * box.links
        and box.linked * 20 > box.size * 19
        and block.own_linked >= box.linked
        and block.own_size - block.own_linked > box.size - box.linked
    )
