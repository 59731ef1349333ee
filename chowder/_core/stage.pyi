from collections.abc import Iterable
from typing import Self

from chowder._events import Event

BATCH: int  # What a consumer that reads to the end takes at a time.

class Stage:
    """An iterator of events that also hands them over by the batch.

    Together the stages' code overflows the processor's instruction cache, but each one's fits, so
    they take turns. A subclass defines `refill`. An error comes after the events before it.
    """

    source: Stage
    out: list[Event]
    has_begun: bool
    is_styled: bool  # Its events have their computed style.

    def __iter__(self) -> Self: ...
    def __next__(self) -> Event: ...
    def follow(self, events: Iterable[Event]) -> int:
        """Make `events` the `source`."""
    def refill(self, most: int) -> bool:
        """Add to `out`, which is empty, passing `most` upstream. False once there is no more."""
    def take(self, most: int) -> list[Event]:
        """Ready events, reading about `most` ahead and at most one chunk. Empty at the end.

        The list is the caller's, to change in place.
        """
    def put_back(self, events: list[Event]) -> int:
        """What was taken and not needed."""
    def stop(self) -> int:
        """End here."""

class Checked(Stage):
    """Any iterable of events, which raises `BalanceError` at the first that breaks the stream.

    Unless it `is_strict`, the events may be a part of a stream, if that hides no text. If all that
    the `earlier` filter gave came from a sanitizer, these count as sanitized too.
    """

    def __init__(
        self,
        events: Iterable[Event],
        name: str | None,
        is_strict: bool,
        earlier: Checked | None = None,
    ) -> None: ...

def stage_of(events: Iterable[Event]) -> Stage:
    """`events` as a stage. It refuses what is often passed by mistake, such as markup."""

def read_whole(events: Iterable[Event]) -> Stage:
    """The same for a consumer that reads to the end: iterating it takes whole batches."""
