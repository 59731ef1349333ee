"""The `nth`, `first`, `last` and `only` families: an element's place among its siblings."""

from __future__ import annotations

from collections import deque
from sys import maxsize

from chowder._core.aliases import Index
from chowder._events import Start
from chowder.selectors._conditions import AHEAD, BEHIND, Condition, Context, Tracker
from chowder.selectors._verdicts import Circuit, Listener, Verdict, is_no, known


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
        self.waiting: deque[tuple[int, Verdict]] | None = None
        # Siblings from the first that may or may not belong: whether each does, and its gate.
        self.backlog: deque[tuple[Verdict, Verdict]] | None = None

    def add(self, belongs: Verdict, asked: bool, circuit: Circuit) -> Verdict:
        """Count a sibling. If `asked`, return whether it is in one of the places."""
        if not belongs.pending and not self.backlog:
            return self.count_one(asked, circuit)
        if self.backlog is None:
            self.backlog = deque()
        gate = circuit.any_of() if asked else known(False)
        self.backlog.append((belongs, gate))
        circuit.records += 1
        if belongs.pending:
            belongs.add_listener(self)
        return gate

    def hear(self, answer: bool, circuit: Circuit) -> int:
        belongs: Verdict
        gate: Verdict
        while self.backlog:
            belongs, gate = self.backlog[0]
            if belongs.pending:
                return 0
            self.backlog.popleft()
            circuit.records -= 1
            if belongs.answer:
                circuit.feed(gate, self.count_one(gate.pending, circuit))
            circuit.close(gate)
        return self.answer_waiting(self.ended, circuit)

    def count_one(self, asked: bool, circuit: Circuit) -> Verdict:
        self.count += 1
        if not self.places.from_end:
            if self.exact or self.count >= self.places.horizon:
                return known(self.places.contain(self.count))
            return circuit.any_of()
        gate = known(False)
        if asked:
            gate = circuit.any_of()
            if self.waiting is None:
                self.waiting = deque()
            self.waiting.append((self.count, gate))
        self.answer_waiting(False, circuit)
        return gate

    def answer_waiting(self, complete: bool, circuit: Circuit) -> int:
        while self.waiting:
            number, gate = self.waiting[0]
            place = self.count - number + 1
            if place < self.places.horizon and not complete:
                break
            self.waiting.popleft()
            circuit.decide(gate, self.places.contain(place))
        return 0

    def end(self, circuit: Circuit) -> int:
        self.ended = True
        return self.hear(False, circuit)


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

    def evaluate(self, start: Start, context: Context) -> Verdict:
        self.counted = True
        return self.count(start, True, context)

    def enter(self, start: Start, context: Context) -> int:
        if not self.counted:
            self.count(start, False, context)
        self.counted = False
        self.outer.append(self.current)
        self.current = None
        return 0

    def count(self, start: Start, asked: bool, context: Context) -> Verdict:
        belongs = self.members.evaluate(start, context)
        if is_no(belongs):
            return belongs
        placed = self.tally_for(start, context.circuit).add(belongs, asked, context.circuit)
        return context.circuit.both(belongs, placed) if asked else placed

    def tally_for(self, start: Start, circuit: Circuit) -> Tally:
        if self.current is None:
            self.current = Siblings(True)
        key: object = None
        if self.by_type:
            key = start._tag if start._tag.id else (start._tag.name, start._tag.namespace)
        tally = self.current.tallies.get(key)
        if tally is None:
            tally = self.current.tallies[key] = Tally(self.places, self.current.exact)
            circuit.records += 1
        return tally

    def leave(self, context: Context) -> int:
        tally: Tally
        if self.current is not None:
            context.circuit.records -= len(self.current.tallies)
            for tally in self.current.tallies.values():
                tally.end(context.circuit)
        self.current = self.outer.pop()
        return 0

    def skip(self, context: Context) -> int:
        self.current = Siblings(False)
        return 0
