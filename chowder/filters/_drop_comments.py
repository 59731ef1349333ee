"""Remove comments."""

from collections.abc import Iterable, Iterator

from chowder._core.stage import stage_of
from chowder._events import Comment, Event


def drop_comments(events: Iterable[Event]) -> Iterator[Event]:
    """Remove every `Comment`. Holds nothing."""
    return stage_of(event for event in stage_of(events) if type(event) is not Comment)
