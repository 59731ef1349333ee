"""Combinators: conditions on the elements that come before an element, or after it.

Each keeps one verdict for each open element, so none ever walks over ancestors or siblings.
A combinator goes `down` (` ` and `>`) or sideways (`~` and `+`), and is `far` (` ` and `~`) if it
passes over any number of elements.
"""

from __future__ import annotations

from chowder._events import Start
from chowder.selectors._conditions import AHEAD, BEHIND, Condition, Context, Tracker
from chowder.selectors._verdicts import Verdict, is_yes, known


class Combinator(Tracker):
    def __init__(self, relative: Condition, down: bool, far: bool, reach: int) -> None:
        Condition.__init__(self)
        self.reach = reach
        self.depend_on(relative)
        self.relative = relative
        self.down = down
        self.far = far
        self.current = known(False)  # For the children of the open element.
        self.outer: list[Verdict] = [self.current]  # The same for each level around it.

    def start_in(self, context: Context) -> Condition:
        context.trackers.append(self)
        self.relative = self.relative.started(context)
        return self

    def push(self, verdict: Verdict) -> int:
        self.outer.append(self.current)
        self.current = verdict
        return 0


class Follows(Combinator):
    """The left side of a combinator: an ancestor or an earlier sibling is `relative`.

    `current` is the answer for the next child of the open element.
    """

    def __init__(self, relative: Condition, down: bool, far: bool) -> None:
        Combinator.__init__(self, relative, down, far, BEHIND)

    def started(self, context: Context) -> Condition:
        return Follows(self.relative, self.down, self.far).start_in(context)

    def evaluate(self, start: Start, context: Context) -> Verdict:
        return self.current

    def enter(self, start: Start, context: Context) -> int:
        verdict = self.current if self.far else known(False)
        if not is_yes(verdict):
            verdict = context.circuit.either(verdict, self.relative.evaluate(start, context))
        if self.down:
            return self.push(verdict)
        self.current = verdict
        return self.push(known(False))

    def leave(self, context: Context) -> int:
        self.current = self.outer.pop()
        return 0

    def skip(self, context: Context) -> int:
        if not self.down:
            self.current = context.circuit.any_of()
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

    def evaluate(self, start: Start, context: Context) -> Verdict:
        self.asked = context.circuit.any_of()
        return self.asked

    def enter(self, start: Start, context: Context) -> int:
        waiting, own = self.current, self.asked
        self.asked = known(False)
        if waiting.pending:
            context.circuit.feed(waiting, self.relative.evaluate(start, context))
        if self.far and waiting.pending:
            # What lies beyond this element reaches the waiting gate through one gate only.
            if own.pending:
                context.circuit.feed(waiting, own)
            else:
                own = waiting
        if self.down:
            return self.push(own)
        if own is not waiting:
            context.circuit.close(waiting)
        self.current = own
        return self.push(known(False))

    def leave(self, context: Context) -> int:
        gate = self.current
        self.current = self.outer.pop()
        if gate is not self.current:
            context.circuit.close(gate)
        return 0

    def skip(self, context: Context) -> int:
        if self.current.pending:
            context.circuit.feed(self.current, context.circuit.any_of())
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

    def evaluate(self, start: Start, context: Context) -> Verdict:
        self.asked = context.circuit.gate(True, False)
        return self.asked

    def enter(self, start: Start, context: Context) -> int:
        self.see_text(context)
        self.waiting, self.asked = self.asked, known(False)
        return 0

    def see_text(self, context: Context) -> int:
        return context.circuit.feed(self.waiting, known(True))

    def leave(self, context: Context) -> int:
        return context.circuit.close(self.waiting)

    def skip(self, context: Context) -> int:
        self.waiting = known(False)
        return 0

    def is_curious(self) -> bool:
        return self.waiting.pending
