# cython: boundscheck=False, nonecheck=False
"""The one matcher. It is told of each element in document order, and says whether it matches.

Whether an element is the last child is not known at its start tag. Such a question gets a pending
match, a gate in a graph that later events feed. Each gate is decided once and tells each of its
listeners once, so the work stays linear however the selector is nested.
"""

from __future__ import annotations

from chowder._core.aliases import Index
from chowder._core.quirks import is_quirky
from chowder._events import Doctype, End, Event, Raw, Start, Text, tag_named

_FEWEST_PRUNED = 8

# How far a condition looks. The nearer is the cheaper, and is asked first.
AT_ELEMENT = 0
BEHIND = 1
AHEAD = 2

HTML = tag_named("html")
TEMPLATE = tag_named("template")
_RECORD_WEIGHT = 32


class Listener:
    """Something that waits for pending matches."""

    pending: bool

    def hear(self, answer: bool, graph: MatchGraph) -> int:
        raise NotImplementedError


class PendingMatch(Listener):
    """An `answer`, which means nothing while it is `pending`.

    One input equal to `decisive` makes the answer `outcome`. If there is none, it is the opposite.
    """

    def __init__(self, decisive: bool, outcome: bool) -> None:
        self.pending = True
        self.answer = False
        self.decisive = decisive
        self.outcome = outcome
        self.awaited = 1  # Undecided inputs, and one more until the gate is closed.
        self.listeners: list[Listener] | None = None
        self.prune_at = _FEWEST_PRUNED

    def hear(self, answer: bool, graph: MatchGraph) -> int:
        if self.pending:
            self.awaited -= 1
            if answer == self.decisive:
                graph.decide(self, self.outcome)
            elif self.awaited == 0:
                graph.decide(self, not self.outcome)
        return 0

    def add_listener(self, listener: Listener) -> int:
        if self.listeners is None:
            self.listeners = []
        elif len(self.listeners) >= self.prune_at:
            # A pending match on `body` outlives any number of listeners that others have decided.
            self.listeners = [other for other in self.listeners if other.pending]
            self.prune_at = 2 * len(self.listeners) + _FEWEST_PRUNED
        self.listeners.append(listener)
        return 0


class MatchGraph:
    """Makes the pending matches of one document, and carries answers between them."""

    def __init__(self) -> None:
        self.records = 0  # Things remembered for later, which count against the size limit.
        self.news: list[PendingMatch] = []

    def gate(self, decisive: bool, outcome: bool) -> PendingMatch:
        self.records += 1
        return PendingMatch(decisive, outcome)

    def any_of(self) -> PendingMatch:
        """An open gate: yes once it is fed a yes, no if it is closed without one."""
        return self.gate(True, True)

    def feed(self, gate: PendingMatch, match: PendingMatch) -> int:
        if gate.pending:
            gate.awaited += 1
            if match.pending:
                match.add_listener(gate)
            else:
                gate.hear(match.answer, self)
        return 0

    def close(self, gate: PendingMatch) -> int:
        return gate.hear(not gate.decisive, self)

    def decide(self, gate: PendingMatch, answer: bool) -> int:
        gate.pending = False
        gate.answer = answer
        self.records -= 1
        if gate.listeners is not None:
            self.news.append(gate)
        return 0

    def spread(self) -> int:
        """Tell the listeners. A chain of them can be as long as the document, hence the loop."""
        while self.news:
            match: PendingMatch = self.news.pop()
            listeners, match.listeners = match.listeners, None
            if listeners is not None:
                for listener in listeners:
                    listener.hear(match.answer, self)
        return 0

    def join(self, left: PendingMatch, right: PendingMatch, decisive: bool) -> PendingMatch:
        """`left or right` if `decisive` is true, else `left and right`."""
        if not left.pending:
            return left if left.answer == decisive else right
        if not right.pending:
            return right if right.answer == decisive else left
        if left is right:
            return left
        gate = self.gate(decisive, decisive)
        self.feed(gate, left)
        self.feed(gate, right)
        self.close(gate)
        return gate

    def either(self, left: PendingMatch, right: PendingMatch) -> PendingMatch:
        return self.join(left, right, True)

    def both(self, left: PendingMatch, right: PendingMatch) -> PendingMatch:
        return self.join(left, right, False)

    def opposite(self, match: PendingMatch) -> PendingMatch:
        if not match.pending:
            return known(not match.answer)
        gate = self.gate(True, False)
        self.feed(gate, match)
        self.close(gate)
        return gate


def _constant(answer: bool) -> PendingMatch:
    match = PendingMatch(True, True)
    match.pending = False
    match.answer = answer
    return match


_YES = _constant(True)
_NO = _constant(False)


def known(answer: bool) -> PendingMatch:
    return _YES if answer else _NO


def is_yes(match: PendingMatch) -> bool:
    return not match.pending and match.answer


def is_no(match: PendingMatch) -> bool:
    return not match.pending and not match.answer


class Context:
    """Where the matcher stands in one document."""

    def __init__(self) -> None:
        self.graph = MatchGraph()
        self.trackers: list[Tracker] = []
        self.quirks = False
        self.at_root = False
        self.at_scope = False


class Condition:
    """Holds for every element. Subclasses ask more."""

    def __init__(self) -> None:
        self.reach = AT_ELEMENT
        self.height = 1
        self.needed_class = self.needed_attribute = ""

    def started(self, context: Context) -> Condition:
        """This condition, with state of its own for one document if it needs any."""
        return self

    def evaluate(self, start: Start, context: Context) -> PendingMatch:
        """Called at most once for an element, and not at all if the answer cannot matter."""
        return known(True)

    def depend_on(self, inner: Condition) -> int:
        self.reach = max(self.reach, inner.reach)
        self.height = max(self.height, inner.height + 1)
        return 0


class Tracker(Condition):
    """A condition on an element's relatives, which therefore watches every element go by.

    Trackers are listed outermost first, so each is evaluated before it is told to `enter`.
    """

    def enter(self, start: Start, context: Context) -> int:
        raise NotImplementedError

    def leave(self, context: Context) -> int:
        raise NotImplementedError

    def skip(self, context: Context) -> int:
        """Some children of the open element go unseen: what depends on them must stay pending."""
        raise NotImplementedError

    def see_text(self, context: Context) -> int:
        return 0

    def is_curious(self) -> bool:
        """Whether a pending match waits for more of the open element's content."""
        return False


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

    def feed(self, event: Event) -> PendingMatch:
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

    def enter(self, start: Start, asked: bool) -> PendingMatch:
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
        match = self.condition.evaluate(start, context) if asked else known(False)
        for tracker in context.trackers:
            tracker.enter(start, context)
        if self.looks_ahead:
            context.graph.spread()
        if start._tag is TEMPLATE:
            # As in a browser, where its content is a document of its own.
            self.unseen_below = self.depth
        return match

    def leave(self) -> int:
        if self.depth == 0:
            return 0  # A stray End is for `checked` to report.
        if not self.unseen_below or self.depth == self.unseen_below:
            self.unseen_below = 0
            for tracker in self.context.trackers:
                tracker.leave(self.context)
            if self.looks_ahead:
                self.context.graph.spread()
        self.depth -= 1
        return 0

    def see_text(self, text: Event) -> int:
        if self.is_curious() and (text._weight() if type(text) is Text else text != Raw("")):
            for tracker in self.context.trackers:
                tracker.see_text(self.context)
            self.context.graph.spread()
        return 0

    def see_doctype(self, doctype: Doctype) -> int:
        self.in_prolog = False
        self.context.quirks = is_quirky(doctype)
        return 0

    def finish(self) -> int:
        """End the document, which decides every match that no `skip` has left open."""
        while self.depth:
            self.leave()
        for tracker in self.context.trackers:
            tracker.leave(self.context)  # The top level ends as an element's content does.
        return self.context.graph.spread()

    def weight(self) -> Index:
        """What it remembers for later, to count against the size limit."""
        return self.context.graph.records * _RECORD_WEIGHT

    def is_curious(self) -> bool:
        """Whether more of the open element's content could change a match outside it."""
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

    def enter_ancestor(self, start: Start, asked: bool, is_scope: bool) -> PendingMatch:
        """Open an element on the way to the place of a search."""
        self.context.at_scope = is_scope
        match = self.enter(start, asked)
        self.context.at_scope = False
        return match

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
