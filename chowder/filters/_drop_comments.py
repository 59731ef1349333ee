"""Remove comments."""

from collections.abc import Iterable, Iterator

from chowder._events import Comment, Event


def drop_comments(events: Iterable[Event]) -> Iterator[Event]:
    """Remove every `Comment`. Holds nothing."""
    return (event for event in events if type(event) is not Comment)
