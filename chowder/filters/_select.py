"""Keep or remove what a selector matches.

They hold nothing, unless the selector looks ahead: then an undecided element waits with what
follows it, up to `limits.size`.
"""

from collections.abc import Iterable, Iterator

from chowder._events import Event
from chowder.limits import DEFAULT_LIMITS, Limits
from chowder.selectors import Selector
from chowder.selectors._marks import DROPPED, KEPT, marked


def select(
    events: Iterable[Event],
    selector: str | Selector,
    *,
    first: bool = False,
    limits: Limits = DEFAULT_LIMITS,
) -> Iterator[Event]:
    """Keep only the outermost matches. With `first`, stop reading at the end of the first."""
    return marked(events, selector, limits, outside=False, tags=KEPT, first=bool(first))


def drop(
    events: Iterable[Event], selector: str | Selector, *, limits: Limits = DEFAULT_LIMITS
) -> Iterator[Event]:
    """Remove each match with all that is in it."""
    return marked(events, selector, limits, inside=False, tags=DROPPED)


def unwrap(
    events: Iterable[Event], selector: str | Selector, *, limits: Limits = DEFAULT_LIMITS
) -> Iterator[Event]:
    """Remove the tags of each match, and keep its content."""
    return marked(events, selector, limits, nested=True, tags=DROPPED)


def empty(
    events: Iterable[Event], selector: str | Selector, *, limits: Limits = DEFAULT_LIMITS
) -> Iterator[Event]:
    """Remove the content of each match, and keep its tags."""
    return marked(events, selector, limits, inside=False, tags=KEPT)
