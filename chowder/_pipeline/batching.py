# cython: boundscheck=False, wraparound=False
"""Let the stages take turns by the batch, not by the event.

Together their code does not fit the processor's instruction cache, but each stage's does.
"""

from __future__ import annotations

from collections.abc import Iterator

from chowder._events import Event
from chowder._parser.parser import Stream

BATCH = 1024


class Batched:
    """Runs `events` ahead, but no further than the next chunk of `stream`, their source."""

    def __init__(self, events: Iterator[Event], stream: Stream) -> None:
        self.events = events
        self.stream = stream
        self.batch: list[Event] = []
        self.index = 0

    def __iter__(self) -> Batched:
        return self

    def __next__(self) -> Event:
        if self.index == len(self.batch) and not self.refill():
            raise StopIteration
        self.index += 1
        return self.batch[self.index - 1]

    def _take_batch(self) -> list[Event]:
        """For a stage that works by the batch, in place of iterating. Empty at the end."""
        stream = self.stream
        if self.events is not stream:
            self.refill()
            batch, self.batch = self.batch, []
            return batch
        if stream.index == len(stream.batch):
            stream.refill()
        if stream.index:
            del stream.batch[: stream.index]
        batch, stream.batch, stream.index = stream.batch, [], 0
        return batch

    def refill(self) -> bool:
        self.batch, self.index = [], 0
        chunks_read = self.stream.chunks_read
        for event in self.events:
            self.batch.append(event)
            if len(self.batch) == BATCH or self.stream.chunks_read != chunks_read:
                break
        return len(self.batch) > 0


def hurried(events: Iterator[Event]) -> Iterator[Event]:
    """The same events, for a consumer that reads them all: the stock stages may then run ahead."""
    if type(events) is Stream:
        return Batched(events, events)
    hurry = getattr(events, "_hurried", None)
    return events if hurry is None else hurry(hurried)
