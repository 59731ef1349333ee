"""The outcomes of a crawl's entries, in input order, however many processes made them."""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Generator, Iterator
from contextlib import closing

from chowder.crawl import _reader
from chowder.crawl._batches import Entries, Planner, Span
from chowder.crawl._pages import START, Page, Position
from chowder.crawl._records import Converter, Outcome
from chowder.crawl._sources import Source
from chowder.crawl._stored import Tape
from chowder.crawl._workers import Task, Workers

# A worker may be killed for no fault of its page, so a page is tried alone this many times.
_DEATHS_TO_BLAME = 3


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def outcomes(
    sources: list[Source], start: Position, converter: Converter, jobs: int
) -> Generator[tuple[int, Outcome], None, None]:
    """Each outcome from `start` in the first input on, with the index of its input."""
    if jobs > 1:
        with closing(_Schedule(sources, start, converter, jobs)) as schedule:
            yield from schedule.outcomes()
        return
    for index, source in enumerate(sources):
        entries = _reader.entries(source, START if index else start, converter.reading)
        for outcome in converter.outcomes(entries):
            yield index, outcome


class _Schedule:
    def __init__(
        self, sources: list[Source], start: Position, converter: Converter, jobs: int
    ) -> None:
        self._sources = sources
        self._converter = converter
        self._in_flight = 2 * jobs + 2
        self._planner = Planner(sources, converter.reading, self._in_flight)
        self._batches = self._planner.batches(0, start)
        self._workers = Workers(converter, jobs)
        self._queue: deque[Task] = deque()  # In input order.
        self._draining = False
        self._held: Tape | None = None

    def close(self) -> None:
        self._workers.close()
        self._batches.close()

    def outcomes(self) -> Iterator[tuple[int, Outcome]]:
        while True:
            self._feed()
            if not self._queue:
                return
            first = self._queue[0]
            for task in self._workers.collect(block=not first.done):
                if task.outcomes:
                    self._planner.learn(task.batch.weight, task.seconds)
            if first.done:
                # Workers get their next batch before the caller gets these.
                self._feed()
                self._queue.popleft()
                if isinstance(first.batch, Span):
                    yield from self._settle_span(first.batch, first)
                else:
                    yield from self._settle_entries(first.batch, first)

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
            self._held.hold = span.start.offset

    def _settle_span(self, span: Span, task: Task) -> Iterator[tuple[int, Outcome]]:
        reached = task.outcomes[-1].after if task.outcomes else span.start
        if reached != span.end:
            # The batches after it rest on a wrong guess. Read the doubtful part in order.
            self._queue.clear()
            self._batches.close()
            self._batches = self._planner.batches(span.source, reached, span.end)
        for outcome in task.outcomes or ():
            yield span.source, outcome

    def _settle_entries(self, batch: Entries, task: Task) -> Iterator[tuple[int, Outcome]]:
        if task.outcomes is not None:
            if rest := batch.entries[len(task.outcomes) :]:
                self._queue.appendleft(Task(Entries(rest, batch.weight)))
            for (index, _), outcome in zip(batch.entries, task.outcomes, strict=False):
                yield index, outcome
        elif len(batch.entries) > 1:
            middle = len(batch.entries) // 2
            for half in (batch.entries[middle:], batch.entries[:middle]):
                self._queue.appendleft(Task(Entries(half, batch.weight // 2)))
        elif task.deaths + 1 < _DEATHS_TO_BLAME:
            self._queue.appendleft(Task(batch, deaths=task.deaths + 1))
        else:
            index, entry = batch.entries[0]
            page = entry.load(self._converter.reading)
            if isinstance(page, Page):
                page._failed(f"worker: the process converting this page died ({task.death})")
            yield index, self._converter.outcome(entry, page)
