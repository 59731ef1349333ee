# cython: boundscheck=False, wraparound=False, nonecheck=False
"""A stream with its matches marked: what every filter that takes a selector is built on.

An element whose match is pending is held back, with what follows it, until that is decided.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator

from chowder._core.aliases import Index
from chowder._core.stage import Stage, stage_of
from chowder._events import End, Event, Text
from chowder.limits import Limits, limit_error
from chowder.selectors import Selector, compile
from chowder.selectors._matcher import Matcher, PendingMatch, is_no, is_yes
from chowder.selectors._spans import detached

# Comes just before the `Start` of a match, and again just before its `End`.
MARK = Event()
MARKED, KEPT, DROPPED = range(3)  # What becomes of the tags of a match.
_DISCARD = 0
_PASS = 1
_PASS_MARKED = 2
SWEEP_INTERVAL = 1 << 18
# However short its markup, a held event takes memory: 64 MiB of `<p>x</p>` would be gigabytes.
LEAST_WEIGHT = 32


def marked(
    events: Iterable[Event],
    selector: str | Selector,
    limits: Limits,
    *,
    nested: bool = False,
    inside: bool = True,
    outside: bool = True,
    tags: Index = MARKED,
    first: bool = False,
) -> Stage:
    """`events`, with `MARK` before the start and the end of each match, or as `tags` says.

    Matches within a match count only if `nested`. What is within a match, and what is not, are
    left out unless `inside` and `outside`; a filter that says so has less held back for it.
    """
    source = stage_of(events)
    if not isinstance(limits, Limits):
        raise TypeError(f"limits must be a Limits, not {type(limits).__name__}")
    compiled = compile(selector)
    match_filter = MatchFilter(nested, inside, outside)
    hold = Hold(compiled.text, limits)
    return Marking(source, Matcher(compiled._condition), match_filter, hold, tags, first)


def rest_of_match(marks: Iterator[Event]) -> Iterator[Event]:
    """The events of the outermost match whose `MARK` has just come."""
    for event in marks:
        if event is MARK:
            yield next(marks)
            return
        yield event


class Marking(Stage):
    def __init__(
        self,
        source: Stage,
        matcher: Matcher,
        match_filter: MatchFilter,
        hold: Hold,
        tags: Index,
        first: bool,
    ) -> None:
        self.follow(source)
        self.matcher = matcher
        self.match_filter = match_filter
        self.hold = hold
        self.tags = tags
        self.first = first
        self.is_done = False

    def refill(self, most: Index) -> bool:
        matcher, match_filter, hold = self.matcher, self.match_filter, self.hold
        batch = self.source.take(most)
        run: Index = 0  # Where the events begin that have changed nothing, and so go together.
        for index in range(len(batch)):
            event = batch[index]
            if type(event) is Text and not matcher.looks_ahead:
                continue
            before = matcher.depth
            match = matcher.feed(event)
            depth = max(before, matcher.depth)  # The same for a Start and its End.
            is_edge = match.pending or match.answer or matcher.depth < match_filter.match_depth
            if not (is_edge or hold.count or matcher.context.graph.records):
                continue
            if run < index and match_filter.keeps_content():
                self.out.extend(batch[run:index])
            run = index + 1
            if hold.count or (match.pending and match_filter.heeds_matches()):
                hold.add(event, match, depth)
                self.release()
            elif self.route(event, is_yes(match), depth) and not match_filter.heeds_matches():
                matcher.pass_over()
            if self.is_done:
                self.source.put_back(batch[index + 1 :])
                return False
            if hold.weight + matcher.weight() > hold.next_sweep:
                hold.sweep(match_filter, matcher.weight())
        if match_filter.keeps_content():
            self.out.extend(batch[run:] if run else batch)
        if not batch:
            matcher.finish()
            self.release()
        return len(batch) > 0

    def release(self) -> Index:
        while not self.is_done and self.hold.is_ready(self.match_filter):
            held = self.hold.pop()
            self.route(held.event, is_yes(held.match), held.depth)
        return 0

    def route(self, event: Event, matches: bool, depth: Index) -> bool:
        """Whether it is a tag of a match."""
        action = self.match_filter.route(event, matches, depth)
        if action == _PASS:
            self.out.append(event)
        elif action == _PASS_MARKED:
            if self.tags == MARKED:
                self.out.append(MARK)
            if self.tags != DROPPED:
                self.out.append(event)
            self.is_done = self.first and type(event) is End
        return action == _PASS_MARKED


class MatchFilter:
    """Says what becomes of each event, given in order whether each matches."""

    def __init__(self, nested: bool, inside: bool, outside: bool) -> None:
        self.nested = nested
        self.inside = inside
        self.outside = outside
        self.match_depth = 0  # Of the innermost open match.
        self.outer: list[int] = []

    def heeds_matches(self) -> bool:
        return self.nested or not self.match_depth

    def keeps_content(self) -> bool:
        return self.inside if self.match_depth else self.outside

    def route(self, event: Event, matches: bool, depth: Index) -> Index:
        if matches and self.heeds_matches():
            self.outer.append(self.match_depth)
            self.match_depth = depth
            return _PASS_MARKED
        if 0 < self.match_depth == depth and type(event) is End:
            self.match_depth = self.outer.pop()
            return _PASS_MARKED
        return _PASS if self.keeps_content() else _DISCARD


class Held:
    """An event that waits."""

    event: Event
    match: PendingMatch
    depth: Index
    weight: Index


class Hold:
    """The events from the first pending match on."""

    def __init__(self, selector: str, limits: Limits) -> None:
        self.selector = selector
        self.limits = limits
        self.queue: deque[Held] = deque()
        self.count = 0
        self.weight = 0
        self.next_sweep = min(SWEEP_INTERVAL, limits.size)

    def add(self, event: Event, match: PendingMatch, depth: Index) -> int:
        held = Held()
        held.event = event
        held.match = match
        held.depth = depth
        held.weight = max(event._weight(), LEAST_WEIGHT)
        self.queue.append(held)
        self.count += 1
        self.weight += held.weight
        return 0

    def is_ready(self, match_filter: MatchFilter) -> bool:
        if not self.count:
            return False
        first: Held = self.queue[0]
        return not first.match.pending or not match_filter.heeds_matches()

    def pop(self) -> Held:
        held: Held = self.queue.popleft()
        self.count -= 1
        self.weight -= held.weight
        return held

    def sweep(self, match_filter: MatchFilter, remembered: Index) -> int:
        """Let go of what no decision can bring back, and refuse if the rest is over the limit."""
        if not (match_filter.inside and match_filter.outside):
            self.keep_only_possible(MatchFilter(False, match_filter.inside, match_filter.outside))
        total: Index = self.weight + remembered
        size: Index = self.limits.size
        if total > size:
            what = f"what is held back to decide on the selector {self.selector[:80]!r}"
            raise limit_error(what, "size", self.limits)
        # The gap between sweeps grows with their cost, even just under the limit.
        self.next_sweep = min(2 * total + SWEEP_INTERVAL, max(size, total + total // 8))
        return 0

    def keep_only_possible(self, trial: MatchFilter) -> int:
        """Filter the queue as if each pending match went the way that keeps more."""
        for _ in range(self.count):
            held = self.pop()
            matches = not is_no(held.match) if trial.inside else is_yes(held.match)
            if trial.route(held.event, matches, held.depth) != _DISCARD:
                self.add(detached(held.event), held.match, held.depth)
        return 0
