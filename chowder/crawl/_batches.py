"""Cutting inputs into batches of work.

Inflating a WARC file costs half as much as converting it, so one process could not feed many.
Instead it guesses where records start, and each worker reads the span between two guesses for
itself. A guess can be wrong (a crawl may hold a crawl), so a span counts only if reading the one
before it ended exactly at its start.
"""

from __future__ import annotations

from collections.abc import Generator, Iterator
from contextlib import ExitStack, suppress
from typing import NamedTuple

from chowder._inputs.compression import Compression
from chowder._inputs.formats.warc import Warc
from chowder._inputs.members import PLAIN_STEP
from chowder._inputs.pages import START, Entry, Page, Position, ReadOptions
from chowder._inputs.reading import InputFile, failure
from chowder._inputs.sources import Source
from chowder._inputs.stored import LOOK_BACK, LocalFile, OutOfReach, Stored, Window
from chowder.crawl._outcomes import Outcome
from chowder.crawl._records import Converter

# A worker hands back what it has once that is this large.
_LARGEST_OUTPUT = 8 << 20
_SMALLEST_BATCH = 4 << 10
_LARGEST_BATCH = 2 << 20
_ALL_BATCHES = 32 << 20
# Long enough to make passing a batch cheap, and short enough to keep the order flowing.
_BATCH_SECONDS = 0.04
_ENTRY_WEIGHT = 256
_SEARCH = LOOK_BACK // 2


class Entries(NamedTuple):
    """Entries that are already found, each with the index of its input."""

    entries: list[tuple[int, Entry]]
    weight: int

    def run(self, converter: Converter) -> list[Outcome]:
        return _convert((entry for _, entry in self.entries), converter)


class Span(NamedTuple):
    """A stretch of a WARC file that should hold whole records."""

    source: int
    name: str
    path: str | None
    compression: Compression | None
    start: Position
    end: Position
    weight: int
    window: Window | None  # Its bytes, unless the worker can open the file.

    def run(self, converter: Converter) -> list[Outcome]:
        return _convert(self._entries(converter.options), converter)

    def _entries(self, options: ReadOptions) -> Iterator[Entry]:
        # Whatever stops this short, the rest is read again by the process that owns the input.
        with suppress(OutOfReach, OSError), ExitStack() as stack:
            stored: Stored = self.window or LocalFile(
                stack.enter_context(open(self.path or "", "rb"))
            )
            warc = Warc(self.name, stored, self.compression, options)
            for entry in warc.entries(self.start):
                yield entry
                if entry.after >= self.end or warc.offset_of(entry.after) is None:
                    return


Batch = Entries | Span


def _convert(entries: Iterator[Entry], converter: Converter) -> list[Outcome]:
    outcomes, weight = [], 0
    for outcome in converter.outcomes(entries):
        outcomes.append(outcome)
        weight += outcome.weight
        if weight > _LARGEST_OUTPUT:
            break
    return outcomes


class Planner:
    """Makes batches, each sized by how long the last ones took. No output depends on the cuts."""

    def __init__(self, sources: list[Source], options: ReadOptions, in_flight: int) -> None:
        self._sources = sources
        self._options = options
        self._largest = max(_SMALLEST_BATCH, min(_LARGEST_BATCH, _ALL_BATCHES // in_flight))
        self._size = _SMALLEST_BATCH
        self._entries: list[tuple[int, Entry]] = []
        self._weight = 0

    def learn(self, weight: int, seconds: float) -> None:
        ideal = int(weight * _BATCH_SECONDS / max(seconds, 1e-6))
        self._size = max(_SMALLEST_BATCH, min(ideal, 2 * self._size, self._largest))

    def batches(
        self, first: int, start: Position, no_guess_before: Position = START
    ) -> Generator[Batch | None, None, None]:
        """Batches from `start` in input `first` on. None asks to wait for those so far."""
        self._entries, self._weight = [], 0
        for index in range(first, len(self._sources)):
            source = self._sources[index]
            if source.pipe is not None and index > first:
                # A wrong guess in an earlier input would have this one read a second time.
                yield from self._flush()
                yield None
            try:
                with source.open() as stored:
                    file = InputFile(source, stored, self._options)
                    if file.format and file.format.name == "warc":
                        warc = Warc(file.name, stored, file.compression(), self._options)
                        yield from self._warc(index, warc, start, no_guess_before)
                    else:
                        for entry in file.entries(start):
                            yield from self._add(index, entry)
            except Exception as error:
                yield from self._add(index, failure(source, error))
            yield from self._add(index, Entry(None))
            start = no_guess_before = START
        yield from self._flush()

    def _warc(
        self, index: int, warc: Warc, start: Position, no_guess_before: Position
    ) -> Iterator[Batch]:
        while True:
            while start >= no_guess_before and (span := self._span(index, warc, start)):
                yield from self._flush()
                yield span
                start = span.end
            # After a guess that found nothing, the next one waits until that stretch is read.
            until = sum(no_guess_before) if start < no_guess_before else sum(start) + _SEARCH
            for entry in warc.entries(start):
                yield from self._add(index, entry)
                if (warc.offset_of(entry.after) or 0) >= until:
                    start = no_guess_before = entry.after
                    break
            else:
                return

    def _span(self, index: int, warc: Warc, start: Position) -> Span | None:
        offset = warc.offset_of(start)
        if offset is None or not warc.stored.read_at(offset, 1):
            return None
        source = self._sources[index]
        aim = offset + self._size
        if source.size is not None:
            aim = min(aim, source.size)
        elif not warc.stored.read_at(aim, 1):
            return None
        end = warc.guess_boundary(aim, aim + _SEARCH)
        if end is None or sum(end) <= offset:
            return None
        size = sum(end) - offset
        window = None if source.path else Window(warc.stored, offset, size + 2 * PLAIN_STEP)
        return Span(index, warc.name, source.path, warc.compression, start, end, size, window)

    def _add(self, index: int, entry: Entry) -> Iterator[Batch]:
        self._entries.append((index, entry))
        self._weight += _ENTRY_WEIGHT
        if isinstance(entry.page, Page) and not entry.page.error:
            self._weight += len(entry.page.html) or (self._sources[index].size or 0)
        if self._weight >= self._size:
            yield from self._flush()

    def _flush(self) -> Iterator[Batch]:
        if self._entries:
            batch = Entries(self._entries, self._weight)
            self._entries, self._weight = [], 0
            yield batch
