"""Keep or remove what a selector matches.

They hold nothing, unless the selector looks ahead: then an undecided element waits with what
follows it, up to `limits.size`.
"""

from collections.abc import Iterable, Iterator

from chowder._events import Event
from chowder.limits import DEFAULT_LIMITS, Limits
from chowder.selectors import Selector
from chowder.selectors._marks import MARK, marked, rest_of_match


def select(
    events: Iterable[Event],
    selector: str | Selector,
    *,
    first: bool = False,
    limits: Limits = DEFAULT_LIMITS,
) -> Iterator[Event]:
    """Keep only the outermost matches. With `first`, stop reading at the end of the first."""
    marks = marked(events, selector, limits, outside=False)
    return _first_match(marks) if first else _without_marks(marks)


def drop(
    events: Iterable[Event], selector: str | Selector, *, limits: Limits = DEFAULT_LIMITS
) -> Iterator[Event]:
    """Remove each match with all that is in it."""
    return _without_marked_tags(marked(events, selector, limits, inside=False))


def unwrap(
    events: Iterable[Event], selector: str | Selector, *, limits: Limits = DEFAULT_LIMITS
) -> Iterator[Event]:
    """Remove the tags of each match, and keep its content."""
    return _without_marked_tags(marked(events, selector, limits, nested=True))


def empty(
    events: Iterable[Event], selector: str | Selector, *, limits: Limits = DEFAULT_LIMITS
) -> Iterator[Event]:
    """Remove the content of each match, and keep its tags."""
    return _without_marks(marked(events, selector, limits, inside=False))


def _without_marks(marks: Iterator[Event]) -> Iterator[Event]:
    for event in marks:
        if event is not MARK:
            yield event


def _without_marked_tags(marks: Iterator[Event]) -> Iterator[Event]:
    for event in marks:
        if event is MARK:
            next(marks)
        else:
            yield event


def _first_match(marks: Iterator[Event]) -> Iterator[Event]:
    if next(marks, None) is MARK:
        yield from rest_of_match(marks)
