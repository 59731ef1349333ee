"""Answers that may have to wait for the rest of the document.

Whether an element is the last child is not known at its start tag. Such a question gets a pending
verdict, a gate in a circuit that later events feed. Each gate is decided once and tells each of
its listeners once, so the work stays linear however the selector is nested.
"""

from __future__ import annotations

_FEWEST_PRUNED = 8


class Listener:
    """Something that waits for verdicts."""

    pending: bool

    def hear(self, answer: bool, circuit: Circuit) -> int:
        raise NotImplementedError


class Verdict(Listener):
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

    def hear(self, answer: bool, circuit: Circuit) -> int:
        if self.pending:
            self.awaited -= 1
            if answer == self.decisive:
                circuit.decide(self, self.outcome)
            elif self.awaited == 0:
                circuit.decide(self, not self.outcome)
        return 0

    def add_listener(self, listener: Listener) -> int:
        if self.listeners is None:
            self.listeners = []
        elif len(self.listeners) >= self.prune_at:
            # A verdict on `body` outlives any number of listeners that others have decided.
            self.listeners = [other for other in self.listeners if other.pending]
            self.prune_at = 2 * len(self.listeners) + _FEWEST_PRUNED
        self.listeners.append(listener)
        return 0


class Circuit:
    """Makes the pending verdicts of one document, and carries answers between them."""

    def __init__(self) -> None:
        self.records = 0  # Things remembered for later, which count against the size limit.
        self.news: list[Verdict] = []

    def gate(self, decisive: bool, outcome: bool) -> Verdict:
        self.records += 1
        return Verdict(decisive, outcome)

    def any_of(self) -> Verdict:
        """An open gate: yes once it is fed a yes, no if it is closed without one."""
        return self.gate(True, True)

    def feed(self, gate: Verdict, verdict: Verdict) -> int:
        if gate.pending:
            gate.awaited += 1
            if verdict.pending:
                verdict.add_listener(gate)
            else:
                gate.hear(verdict.answer, self)
        return 0

    def close(self, gate: Verdict) -> int:
        return gate.hear(not gate.decisive, self)

    def decide(self, gate: Verdict, answer: bool) -> int:
        gate.pending = False
        gate.answer = answer
        self.records -= 1
        if gate.listeners is not None:
            self.news.append(gate)
        return 0

    def spread(self) -> int:
        """Tell the listeners. A chain of them can be as long as the document, hence the loop."""
        while self.news:
            verdict: Verdict = self.news.pop()
            listeners, verdict.listeners = verdict.listeners, None
            if listeners is not None:
                for listener in listeners:
                    listener.hear(verdict.answer, self)
        return 0

    def join(self, left: Verdict, right: Verdict, decisive: bool) -> Verdict:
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

    def either(self, left: Verdict, right: Verdict) -> Verdict:
        return self.join(left, right, True)

    def both(self, left: Verdict, right: Verdict) -> Verdict:
        return self.join(left, right, False)

    def opposite(self, verdict: Verdict) -> Verdict:
        if not verdict.pending:
            return known(not verdict.answer)
        gate = self.gate(True, False)
        self.feed(gate, verdict)
        self.close(gate)
        return gate


def _constant(answer: bool) -> Verdict:
    verdict = Verdict(True, True)
    verdict.pending = False
    verdict.answer = answer
    return verdict


_YES = _constant(True)
_NO = _constant(False)


def known(answer: bool) -> Verdict:
    return _YES if answer else _NO


def is_yes(verdict: Verdict) -> bool:
    return not verdict.pending and verdict.answer


def is_no(verdict: Verdict) -> bool:
    return not verdict.pending and not verdict.answer
