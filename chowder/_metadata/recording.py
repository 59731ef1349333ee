"""The ways to lead events past a recorder. Compiled, a class is faster than a generator."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator

from chowder._events import Event
from chowder._metadata.recorder import Recorder


class Recording:
    """Passes events on once the recorder has seen them."""

    def __init__(
        self, events: Iterator[Event], recorder: Recorder, on_end: Callable[[], object]
    ) -> None:
        self.events = events
        self.recorder = recorder
        self.on_end: Callable[[], object] | None = on_end

    def __iter__(self) -> Iterator[Event]:
        return self

    def __next__(self) -> Event:
        for event in self.events:
            self.recorder.see(event)
            return event
        self.end()
        raise StopIteration

    def end(self) -> None:
        on_end, self.on_end = self.on_end, None
        if on_end is not None:
            on_end()


class BatchRecording(Recording):
    """Between two stages that work by the batch."""

    def _take_batch(self) -> list[Event]:
        batch: list[Event] = self.events._take_batch()  # type: ignore[attr-defined]
        self.recorder.see_all(batch)
        if not batch:
            self.end()
        return batch


def recorded(
    events: Iterator[Event], recorder: Recorder, on_end: Callable[[], object]
) -> Recording:
    kind = BatchRecording if hasattr(events, "_take_batch") else Recording
    return kind(events, recorder, on_end)


def record_all(events: Iterable[Event], recorder: Recorder) -> None:
    if hasattr(events, "_take_batch"):
        while batch := events._take_batch():
            recorder.see_all(batch)
    else:
        for event in events:
            recorder.see(event)
