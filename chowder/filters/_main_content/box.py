"""An element of the held document, with what is known about it."""

from __future__ import annotations

from chowder._core.aliases import Index
from chowder._core.tags import BLOCK
from chowder._events import Start

DIGITS = "0123456789"


class Box:
    """An element. Sizes are in `Ruler`'s letters; all but `own_*` take in its descendants."""

    def __init__(self, start: Start, parent: Box | None, number: Index, first: Index) -> None:
        self.start = start
        self.parent: Box = self if parent is None else parent
        self.block: Box = self if parent is None or start._tag.flags & BLOCK else parent.block
        self.number = number  # Its place among the boxes, in the order of the document.
        self.after = number + 1  # The place of the first box that is not within it.
        self.first = first  # Its start's place among the events,
        self.last = first  # and its end's.
        self.hints = 0
        self.id_hints = 0
        self.read_before = 0  # The unlinked text that comes before it.
        self.in_link = False
        self.in_code = False
        # The text that runs directly in a block, or in its inline elements.
        self.own_size = 0
        self.own_linked = 0
        self.own_stops = 0
        self.size = 0
        self.linked = 0
        self.links = 0
        self.images = 0
        self.quotes = 0
        self.exhibits = 0  # Code blocks, formulas and header cells.
        # The rest is worked out by `scoring`, and leaves out descendants that are clutter.
        self.prose = 0.0
        self.noise = 0.0
        self.plain = 0  # Unlinked text, prose or not,
        self.pointing = 0  # and linked text.
        self.focus = 0.0
        self.prose_before = 0.0
        self.paragraphs = 0
        self.headings = 0
        self.linked_headings = 0
        self.trust = 1.0
        self.is_clutter = False
        self.is_vital = False  # It is, or holds, something that must be kept.
        self.is_whole = False  # It is that thing.
        self.is_dropped = False

    def holds(self, other: Box) -> bool:
        return self.number <= other.number < self.after

    def meets(self, other: Box) -> bool:
        return self.holds(other) or other.holds(self)

    def around(self, other: Box) -> Box:
        """The smallest box that holds both."""
        box = self
        while not box.holds(other):
            box = box.parent
        return box

    def protect(self) -> None:
        self.is_whole = True
        box = self
        while not box.is_vital:
            box.is_vital = True
            box = box.parent

    def kind(self) -> str:
        """Boxes made from one template share it."""
        name = self.start.name
        classes = self.start.get("class", "").split(None, 1)
        if classes:
            return f"{name}.{classes[0].rstrip(DIGITS)}"
        identifier = self.start.get("id", "")
        return f"{name}#{identifier.rstrip(DIGITS)}" if identifier[-1:].isdigit() else name
