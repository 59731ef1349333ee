"""The outcomes of a crawl's entries, in input order, however many processes made them."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator

from chowder._inputs.pages import Position
from chowder._inputs.sources import Source
from chowder._inputs.stored import RewindableStream
from chowder.crawl._batches import Entries, Planner, Span
from chowder.crawl._outcomes import Outcome
from chowder.crawl._records import Converter
from chowder.crawl._workers import Task, Workers


class Schedule:
    def __init__(
        self, sources: list[Source], start: Position, converter: Converter, jobs: int
    ) -> None:
        self._sources = sources
        self._converter = converter
        self._in_flight = 2 * jobs + 2
        self._planner = Planner(sources, converter.options, self._in_flight)
        self._batches = self._planner.batches(0, start)
        self._workers = Workers(converter, jobs)
        self._queue: deque[Task] = deque()  # In input order.
        self._draining = False
        self._held: RewindableStream | None = None

    def close(self) -> None:
        self._workers.close()
        self._batches.close()

    def outcomes(self) -> Iterator[tuple[int, Outcome]]:
        while True:
            self._feed()
            if not self._queue:
                return
            first = self._queue[0]
            for task in self._workers.collect(block=first.outcomes is None):
                if task.outcomes:
                    self._planner.learn(task.batch.weight, task.seconds)
            if first.outcomes is not None:
                # Workers get their next batch before the caller gets these.
                self._feed()
                self._queue.popleft()
                if isinstance(first.batch, Span):
                    yield from self._settle_span(first.batch, first.outcomes)
                else:
                    yield from self._settle_entries(first.batch, first.outcomes)

    def _feed(self) -> None:
        self._draining = self._draining and bool(self._queue)
        while True:
            for task in self._queue:
                if not task.running and self._workers.available:
                    self._workers.start(task)
            if self._draining or len(self._queue) >= self._in_flight:
                return
            self._hold_pipe()
            batch = next(self._batches, False)
            if isinstance(batch, bool):
                return
            if batch is None:
                self._draining = bool(self._queue)
            else:
                self._queue.append(Task(batch))

    def _hold_pipe(self) -> None:
        """Keep a pipe's bytes from the first span that may yet have to be read again."""
        span = next((task.batch for task in self._queue if isinstance(task.batch, Span)), None)
        if self._held is not None:
            self._held.hold = None
        self._held = None if span is None else self._sources[span.source].pipe
        if span is not None and self._held is not None:
            self._held.hold = sum(span.start)

    def _settle_span(self, span: Span, outcomes: list[Outcome]) -> Iterator[tuple[int, Outcome]]:
        reached = outcomes[-1].after if outcomes else span.start
        if reached != span.end:
            # The batches after it rest on a wrong guess. Read the doubtful part in order.
            self._queue.clear()
            self._batches.close()
            self._batches = self._planner.batches(span.source, reached, span.end)
        for outcome in outcomes:
            yield span.source, outcome

    def _settle_entries(
        self, batch: Entries, outcomes: list[Outcome]
    ) -> Iterator[tuple[int, Outcome]]:
        if rest := batch.entries[len(outcomes) :]:
            self._queue.appendleft(Task(Entries(rest, batch.weight)))
        for (index, entry), outcome in zip(batch.entries, outcomes, strict=False):
            if outcome.status == "deferred":
                (outcome,) = self._converter.outcomes([entry])
            yield index, outcome
