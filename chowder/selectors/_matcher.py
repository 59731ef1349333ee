# cython: boundscheck=False, nonecheck=False
"""The one matcher. It is told of each element in document order, and says whether it matches.

Whether an element is the last child is not known at its start tag. Such a question gets a pending
match, a gate in a graph that later events feed. Each gate is decided once and tells each of its
listeners once, so the work stays linear however the selector is nested.

No condition walks over ancestors or siblings: each keeps what it must know of the open elements.
"""

from __future__ import annotations

from collections import deque
from sys import maxsize

from chowder._core.aliases import Index
from chowder._core.quirks import is_quirky
from chowder._core.tags import ELEMENTS, FOREIGN
from chowder._core.words import TokenSet, marks_of
from chowder._events import Doctype, End, Event, Raw, Start, Text, tag_named
from chowder.selectors._spans import AttributePattern, ascii_lower

CLASS, ATTRIBUTE = 1, 2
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


# What a selector can ask: of an element itself, of its relatives, and of its place among siblings.


class Named(Condition):
    """A type selector. Case matters only outside HTML, SVG and MathML."""

    def __init__(self, name: str) -> None:
        Condition.__init__(self)
        self.name = name
        self.lower = ascii_lower(name)
        self.html_tag = tag_named(self.lower)

    def evaluate(self, start: Start, context: Context) -> PendingMatch:
        tag = start._tag
        if tag is self.html_tag:
            return known(True)
        if (tag.id and not tag.flags & FOREIGN) or len(tag.name) != len(self.name):
            return known(False)
        if tag.namespace in ELEMENTS:
            return known(ascii_lower(tag.name) == self.lower)
        return known(tag.name == self.name)


class HasAttribute(Condition):
    """An attribute, class or id selector."""

    def __init__(self, pattern: AttributePattern) -> None:
        Condition.__init__(self)
        self.pattern = pattern

    def evaluate(self, start: Start, context: Context) -> PendingMatch:
        return known(self.pattern.matches(start, context.quirks))


class IsRoot(Condition):
    def evaluate(self, start: Start, context: Context) -> PendingMatch:
        return known(context.at_root)


class IsScope(Condition):
    def evaluate(self, start: Start, context: Context) -> PendingMatch:
        return known(context.at_scope)


class Not(Condition):
    def __init__(self, inner: Condition) -> None:
        Condition.__init__(self)
        self.depend_on(inner)
        self.inner = inner

    def started(self, context: Context) -> Condition:
        return self if self.reach == AT_ELEMENT else Not(self.inner.started(context))

    def evaluate(self, start: Start, context: Context) -> PendingMatch:
        return context.graph.opposite(self.inner.evaluate(start, context))


class Group(Condition):
    def __init__(self, parts: list[Condition]) -> None:
        Condition.__init__(self)
        self.parts = parts
        for part in parts:
            self.depend_on(part)

    def started(self, context: Context) -> Condition:
        if self.reach == AT_ELEMENT:
            return self
        return type(self)([part.started(context) for part in self.parts])


class AllOf(Group):
    def __init__(self, parts: list[Condition]) -> None:
        Group.__init__(self, parts)
        self.needed_class = max([part.needed_class for part in parts])
        self.needed_attribute = max([part.needed_attribute for part in parts])

    def evaluate(self, start: Start, context: Context) -> PendingMatch:
        match = known(True)
        for part in self.parts:
            answer = part.evaluate(start, context)
            if is_no(answer):
                return answer
            match = context.graph.both(match, answer)
        return match


class AnyOf(Group):
    """Most parts need some class or attribute, so those are tried only if one is there."""

    classes: TokenSet
    attributes: TokenSet

    def __init__(self, parts: list[Condition], like: AnyOf | None = None) -> None:
        Group.__init__(self, parts)
        self.classless = [part for part in parts if not part.needed_class]
        self.others = [part for part in self.classless if not part.needed_attribute]
        if like is None:
            names = {part.needed_attribute for part in self.classless}
            self.classes = TokenSet({CLASS: {part.needed_class for part in parts} - {""}})
            self.attributes = TokenSet({ATTRIBUTE: names - {""}})
        else:
            self.classes, self.attributes = like.classes, like.attributes

    def started(self, context: Context) -> Condition:
        if self.reach == AT_ELEMENT:
            return self
        return AnyOf([part.started(context) for part in self.parts], self)

    def evaluate(self, start: Start, context: Context) -> PendingMatch:
        match = known(False)
        is_keyed = len(self.others) < len(self.parts)
        found = marks_of(start, self.classes, self.attributes) if is_keyed else 0
        for part in self.parts if found & CLASS else self.classless if found else self.others:
            answer = part.evaluate(start, context)
            if is_yes(answer):
                return answer
            if answer.pending:
                match = context.graph.either(match, answer)
        return match


class Combinator(Tracker):
    """A condition on the elements that come before an element, or after it.

    It goes `down` (` ` and `>`) or sideways (`~` and `+`), and is `far` (` ` and `~`) if it passes
    over any number of elements.
    """

    def __init__(self, relative: Condition, down: bool, far: bool, reach: int) -> None:
        Condition.__init__(self)
        self.reach = reach
        self.depend_on(relative)
        self.relative = relative
        self.down = down
        self.far = far
        self.current = known(False)  # For the children of the open element.
        self.outer: list[PendingMatch] = [self.current]  # The same for each level around it.

    def start_in(self, context: Context) -> Condition:
        context.trackers.append(self)
        self.relative = self.relative.started(context)
        return self

    def push(self, match: PendingMatch) -> int:
        self.outer.append(self.current)
        self.current = match
        return 0


class Follows(Combinator):
    """The left side of a combinator: an ancestor or an earlier sibling is `relative`.

    `current` is the answer for the next child of the open element.
    """

    def __init__(self, relative: Condition, down: bool, far: bool) -> None:
        Combinator.__init__(self, relative, down, far, BEHIND)

    def started(self, context: Context) -> Condition:
        return Follows(self.relative, self.down, self.far).start_in(context)

    def evaluate(self, start: Start, context: Context) -> PendingMatch:
        return self.current

    def enter(self, start: Start, context: Context) -> int:
        match = self.current if self.far else known(False)
        if not is_yes(match):
            match = context.graph.either(match, self.relative.evaluate(start, context))
        if self.down:
            return self.push(match)
        self.current = match
        return self.push(known(False))

    def leave(self, context: Context) -> int:
        self.current = self.outer.pop()
        return 0

    def skip(self, context: Context) -> int:
        if not self.down:
            self.current = context.graph.any_of()
        return 0


class Precedes(Combinator):
    """A combinator within `:has`: a descendant or a later sibling is `relative`.

    `current`, while pending, is the gate that the next child of the open element feeds.
    """

    def __init__(self, relative: Condition, down: bool, far: bool) -> None:
        Combinator.__init__(self, relative, down, far, AHEAD)
        self.asked = known(False)  # The gate just handed out for the element being entered.

    def started(self, context: Context) -> Condition:
        return Precedes(self.relative, self.down, self.far).start_in(context)

    def evaluate(self, start: Start, context: Context) -> PendingMatch:
        self.asked = context.graph.any_of()
        return self.asked

    def enter(self, start: Start, context: Context) -> int:
        waiting, own = self.current, self.asked
        self.asked = known(False)
        if waiting.pending:
            context.graph.feed(waiting, self.relative.evaluate(start, context))
        if self.far and waiting.pending:
            # What lies beyond this element reaches the waiting gate through one gate only.
            if own.pending:
                context.graph.feed(waiting, own)
            else:
                own = waiting
        if self.down:
            return self.push(own)
        if own is not waiting:
            context.graph.close(waiting)
        self.current = own
        return self.push(known(False))

    def leave(self, context: Context) -> int:
        gate = self.current
        self.current = self.outer.pop()
        if gate is not self.current:
            context.graph.close(gate)
        return 0

    def skip(self, context: Context) -> int:
        if self.current.pending:
            context.graph.feed(self.current, context.graph.any_of())
            if not self.down and not self.far:
                self.current = known(False)
        return 0

    def is_curious(self) -> bool:
        return self.current.pending


class IsEmpty(Tracker):
    """`:empty`, which the first thing after the start tag decides, comments aside."""

    def __init__(self) -> None:
        Condition.__init__(self)
        self.reach = AHEAD
        self.asked = known(False)
        self.waiting = known(False)

    def started(self, context: Context) -> Condition:
        tracker = IsEmpty()
        context.trackers.append(tracker)
        return tracker

    def evaluate(self, start: Start, context: Context) -> PendingMatch:
        self.asked = context.graph.gate(True, False)
        return self.asked

    def enter(self, start: Start, context: Context) -> int:
        self.see_text(context)
        self.waiting, self.asked = self.asked, known(False)
        return 0

    def see_text(self, context: Context) -> int:
        return context.graph.feed(self.waiting, known(True))

    def leave(self, context: Context) -> int:
        return context.graph.close(self.waiting)

    def skip(self, context: Context) -> int:
        self.waiting = known(False)
        return 0

    def is_curious(self) -> bool:
        return self.waiting.pending


class Places:
    """The places `step * n + offset`, counted from 1 at the first sibling or at the last."""

    def __init__(self, step: Index, offset: Index, from_end: bool) -> None:
        self.step = step
        self.offset = offset
        self.from_end = from_end
        # From this place on, the answer no longer changes.
        self.horizon = offset + 1 if step <= 0 else offset if step == 1 else maxsize

    def contain(self, place: Index) -> bool:
        distance = place - self.offset
        if distance == 0 or self.step == 0:
            return distance == 0
        return (distance > 0) == (self.step > 0) and distance % self.step == 0


class Tally(Listener):
    """The count of one group of siblings."""

    def __init__(self, places: Places, exact: bool) -> None:
        self.pending = True
        self.places = places
        self.exact = exact  # Else there were siblings before the first one counted.
        self.count = 0
        self.ended = False
        # Siblings that wait for the rest to be counted: each one's number and gate.
        self.waiting: deque[tuple[int, PendingMatch]] | None = None
        # Siblings from the first that may or may not belong: whether each does, and its gate.
        self.backlog: deque[tuple[PendingMatch, PendingMatch]] | None = None

    def add(self, belongs: PendingMatch, asked: bool, graph: MatchGraph) -> PendingMatch:
        """Count a sibling. If `asked`, return whether it is in one of the places."""
        if not belongs.pending and not self.backlog:
            return self.count_one(asked, graph)
        if self.backlog is None:
            self.backlog = deque()
        gate = graph.any_of() if asked else known(False)
        self.backlog.append((belongs, gate))
        graph.records += 1
        if belongs.pending:
            belongs.add_listener(self)
        return gate

    def hear(self, answer: bool, graph: MatchGraph) -> int:
        belongs: PendingMatch
        gate: PendingMatch
        while self.backlog:
            belongs, gate = self.backlog[0]
            if belongs.pending:
                return 0
            self.backlog.popleft()
            graph.records -= 1
            if belongs.answer:
                graph.feed(gate, self.count_one(gate.pending, graph))
            graph.close(gate)
        return self.answer_waiting(self.ended, graph)

    def count_one(self, asked: bool, graph: MatchGraph) -> PendingMatch:
        self.count += 1
        if not self.places.from_end:
            if self.exact or self.count >= self.places.horizon:
                return known(self.places.contain(self.count))
            return graph.any_of()
        gate = known(False)
        if asked:
            gate = graph.any_of()
            if self.waiting is None:
                self.waiting = deque()
            self.waiting.append((self.count, gate))
        self.answer_waiting(False, graph)
        return gate

    def answer_waiting(self, complete: bool, graph: MatchGraph) -> int:
        while self.waiting:
            number, gate = self.waiting[0]
            place = self.count - number + 1
            if place < self.places.horizon and not complete:
                break
            self.waiting.popleft()
            graph.decide(gate, self.places.contain(place))
        return 0

    def end(self, graph: MatchGraph) -> int:
        self.ended = True
        return self.hear(False, graph)


class Siblings:
    """The tallies for the children of one element: one in all, or one for each type."""

    def __init__(self, exact: bool) -> None:
        self.exact = exact
        self.tallies: dict[object, Tally] = {}


class IsPlaced(Tracker):
    """The element is among `members`, and has one of the `places` among them or among its type."""

    def __init__(self, places: Places, members: Condition, by_type: bool) -> None:
        Condition.__init__(self)
        self.reach = AHEAD if places.from_end else BEHIND
        self.depend_on(members)
        self.places = places
        self.members = members
        self.by_type = by_type
        self.counted = False  # Whether `evaluate` has counted the element being entered.
        self.current: Siblings | None = None
        self.outer: list[Siblings | None] = [None]

    def started(self, context: Context) -> Condition:
        tracker = IsPlaced(self.places, self.members, self.by_type)
        context.trackers.append(tracker)
        tracker.members = self.members.started(context)
        return tracker

    def evaluate(self, start: Start, context: Context) -> PendingMatch:
        self.counted = True
        return self.count(start, True, context)

    def enter(self, start: Start, context: Context) -> int:
        if not self.counted:
            self.count(start, False, context)
        self.counted = False
        self.outer.append(self.current)
        self.current = None
        return 0

    def count(self, start: Start, asked: bool, context: Context) -> PendingMatch:
        belongs = self.members.evaluate(start, context)
        if is_no(belongs):
            return belongs
        placed = self.tally_for(start, context.graph).add(belongs, asked, context.graph)
        return context.graph.both(belongs, placed) if asked else placed

    def tally_for(self, start: Start, graph: MatchGraph) -> Tally:
        if self.current is None:
            self.current = Siblings(True)
        key: object = None
        if self.by_type:
            key = start._tag if start._tag.id else (start._tag.name, start._tag.namespace)
        tally = self.current.tallies.get(key)
        if tally is None:
            tally = self.current.tallies[key] = Tally(self.places, self.current.exact)
            graph.records += 1
        return tally

    def leave(self, context: Context) -> int:
        tally: Tally
        if self.current is not None:
            context.graph.records -= len(self.current.tallies)
            for tally in self.current.tallies.values():
                tally.end(context.graph)
        self.current = self.outer.pop()
        return 0

    def skip(self, context: Context) -> int:
        self.current = Siblings(False)
        return 0
