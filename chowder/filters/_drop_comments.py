"""Remove comments."""

from collections.abc import Iterable, Iterator

from chowder._events import Comment, Event
from chowder.filters._checked import event_iterator


def drop_comments(events: Iterable[Event]) -> Iterator[Event]:
    """Remove every `Comment`. Holds nothing."""
    return (event for event in event_iterator(events) if type(event) is not Comment)
