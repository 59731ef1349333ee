"""Where `normalize` stands in the document, and what it writes there."""

from __future__ import annotations

from collections.abc import Callable

from chowder._core.aliases import Index
from chowder._events import Event, Start
from chowder.filters._idioms.reader import Reader

# A wrapper further out than this is a part of the page, not of the code block.
FARTHEST_WRAPPER = 8


class Scope:
    """What holds within an open element. Few elements have one; the rest share an ancestor's.

    Each is used over again.
    """

    def begin(self, outer: Scope | None, depth: Index) -> Scope:
        self.depth = depth
        self.closers: Callable[[], list[Event]] | None = None  # What to write for its end.
        self.source: Start | None = None  # The best so far, in a `picture`.
        self.source_drawbacks = 0
        self.heading: Start | None = None
        self.before_heading: Start | None = None
        self.wrapper: Start | None = None
        self.wrapper_depth = 0
        self.language: str | None = None  # That the wrapper names, once asked for.
        self.label = ""  # The language that a label in the wrapper named.
        self.in_picture = self.in_noscript = self.is_literal = False
        self.keeps_lines = False  # By its style, a line end in its text is a line break.
        self.holds_text = True  # Not so a list or a row, whose white space is only indentation.
        if outer is not None:
            self.keeps_lines = outer.keeps_lines
            self.heading = outer.heading
            self.before_heading = outer.before_heading
            self.wrapper_depth = outer.wrapper_depth
            self.in_noscript = outer.in_noscript
            self.is_literal = outer.is_literal
        return self


class Cursor:
    """What the idioms share.

    An idiom is given the start just read, and says whether it has handled it. If so, it has either
    called `rewrite`, or taken the whole element from `reader` and put what stands for it in `out`.
    """

    def __init__(self, reader: Reader) -> None:
        self.reader = reader
        self.out: list[Event] = []
        self.depth = 0
        self.scope = Scope().begin(None, -2)  # No end, even a stray one, leaves it.
        self.scopes = [self.scope]
        self.level = 0  # Of `scope` among them.
        self.last_image: Start | None = None  # With no text since.
        self.last_image_in_noscript = False

    def open_scope(self) -> Scope:
        """For the element whose start is at hand."""
        if self.scope.depth != self.depth:
            self.level += 1
            if self.level == len(self.scopes):
                self.scopes.append(Scope())
            self.scope = self.scopes[self.level].begin(self.scope, self.depth)
        return self.scope

    def close_scope(self) -> bool:
        """Whether `out` has what stands for the end at hand."""
        closers = self.scope.closers
        if self.level:
            self.level -= 1
            self.scope = self.scopes[self.level]
        return closers is not None and self.replace(closers())

    def rewrite(self, openers: list[Event], closers: Callable[[], list[Event]] | None) -> bool:
        """Write `openers` for the start at hand, and `closers()`, if given, for its end."""
        if closers is not None:
            self.open_scope().closers = closers
        self.depth += 1
        self.out.extend(openers)
        return True

    def replace(self, events: list[Event] | None) -> bool:
        if events is None:
            return False
        self.out.extend(events)
        return True

    def open_wrapper(self, start: Start) -> None:
        scope = self.open_scope()
        scope.wrapper = start
        scope.wrapper_depth = self.depth + 1

    def in_wrapper(self) -> bool:
        """Whether an element that may hold a code block and its controls is open, and near."""
        return 0 < self.scope.wrapper_depth > self.depth - FARTHEST_WRAPPER

    def near_scopes(self) -> list[Scope]:
        """From the innermost out."""
        scopes = self.scopes[max(0, self.level - FARTHEST_WRAPPER) : self.level + 1]
        near = []
        for scope in reversed(scopes):
            if scope.depth >= self.depth - FARTHEST_WRAPPER:
                near.append(scope)
        return near
