# cython: boundscheck=False, nonecheck=False
"""What a selector can ask: of an element itself, of its relatives, and of its place among siblings.

None ever walks over ancestors or siblings: each keeps what it must know of the open elements.
"""

from __future__ import annotations

from collections import deque
from sys import maxsize

from chowder._core.aliases import Index
from chowder._core.tags import ELEMENTS, FOREIGN
from chowder._core.words import TokenSet, marks_of
from chowder._events import Start, tag_named
from chowder.selectors._matcher import (
    AHEAD,
    AT_ELEMENT,
    BEHIND,
    Condition,
    Context,
    Listener,
    MatchGraph,
    PendingMatch,
    Tracker,
    is_no,
    is_yes,
    known,
)
from chowder.selectors._spans import AttributePattern, ascii_lower

CLASS, ATTRIBUTE = 1, 2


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
