"""The one matcher. It is told of each element in document order, and gives a verdict on each."""

from __future__ import annotations

from chowder._core.aliases import Index
from chowder._core.quirks import is_quirky
from chowder._events import Doctype, End, Event, Raw, Start, Text, tag_named
from chowder.selectors._conditions import AHEAD, Condition, Context
from chowder.selectors._verdicts import Verdict, known

HTML = tag_named("html")
TEMPLATE = tag_named("template")
_RECORD_WEIGHT = 32


class Matcher:
    """A selector's state in one document."""

    def __init__(self, condition: Condition) -> None:
        self.context = Context()
        self.condition = condition.started(self.context)
        self.looks_ahead = condition.reach == AHEAD
        self.depth = 0
        self.unseen_below = 0  # The depth of the open element whose content is passed over.
        self.root_is_scope = True
        self.in_prolog = True

    def feed(self, event: Event) -> Verdict:
        """Whether the event starts an element that matches."""
        if type(event) is Start:
            return self.enter(event, True)
        if type(event) is End:
            self.leave()
        elif type(event) is Text or type(event) is Raw:
            if self.looks_ahead and not self.unseen_below:
                self.see_text(event)
        elif type(event) is Doctype and self.in_prolog:
            self.see_doctype(event)
        return known(False)

    def enter(self, start: Start, asked: bool) -> Verdict:
        """Open an element. If not `asked`, it matters only as a relative of others."""
        self.depth += 1
        if self.unseen_below:
            return known(False)
        context = self.context
        if self.in_prolog:
            self.in_prolog = False
            context.quirks = start._tag is HTML  # A document without a doctype.
        context.at_root = self.depth == 1
        if self.root_is_scope:
            context.at_scope = context.at_root
        verdict = self.condition.evaluate(start, context) if asked else known(False)
        for tracker in context.trackers:
            tracker.enter(start, context)
        if self.looks_ahead:
            context.circuit.spread()
        if start._tag is TEMPLATE:
            # As in a browser, where its content is a document of its own.
            self.unseen_below = self.depth
        return verdict

    def leave(self) -> int:
        if self.depth == 0:
            return 0  # A stray End is for `checked` to report.
        if not self.unseen_below or self.depth == self.unseen_below:
            self.unseen_below = 0
            for tracker in self.context.trackers:
                tracker.leave(self.context)
            if self.looks_ahead:
                self.context.circuit.spread()
        self.depth -= 1
        return 0

    def see_text(self, text: Event) -> int:
        if self.is_curious() and (text._weight() if type(text) is Text else text != Raw("")):
            for tracker in self.context.trackers:
                tracker.see_text(self.context)
            self.context.circuit.spread()
        return 0

    def see_doctype(self, doctype: Doctype) -> int:
        self.in_prolog = False
        self.context.quirks = is_quirky(doctype)
        return 0

    def finish(self) -> int:
        """End the document, which decides every verdict that no `skip` has left open."""
        while self.depth:
            self.leave()
        for tracker in self.context.trackers:
            tracker.leave(self.context)  # The top level ends as an element's content does.
        return self.context.circuit.spread()

    def weight(self) -> Index:
        """What it remembers for later, to count against the size limit."""
        return self.context.circuit.records * _RECORD_WEIGHT

    def is_curious(self) -> bool:
        """Whether more of the open element's content could change a verdict outside it."""
        if self.looks_ahead and not self.unseen_below:
            for tracker in self.context.trackers:
                if tracker.is_curious():
                    return True
        return False

    def pass_over(self) -> int:
        """Save the work of matching inside the element just opened, if nothing depends on it."""
        if not self.looks_ahead:
            self.unseen_below = self.depth
        return 0

    # A stream shows everything in order. A tree can start anywhere and leave things out.

    def enter_ancestor(self, start: Start, asked: bool, is_scope: bool) -> Verdict:
        """Open an element on the way to the place of a search."""
        self.context.at_scope = is_scope
        verdict = self.enter(start, asked)
        self.context.at_scope = False
        return verdict

    def look_inside(self) -> int:
        """Match within the element just opened, even if it is a template."""
        self.unseen_below = 0
        return 0

    def skip(self) -> int:
        """Leave out children of the open element. Verdicts that depend on them stay pending."""
        if not self.unseen_below:
            for tracker in self.context.trackers:
                tracker.skip(self.context)
        return 0
