"""The `keep` option, which marks elements for main content and the strict preset to spare."""

from collections.abc import Iterable, Iterator

from chowder._core.stage import Stage, read_whole, stage_of
from chowder._core.style import is_hidden, revealed
from chowder._core.style_flags import KEPT
from chowder._events import Event, Start
from chowder.limits import Limits
from chowder.selectors import Selector
from chowder.selectors._marks import MARK, marked


def protect(events: Iterable[Event], selector: str | Selector, limits: Limits) -> Stage:
    marks = marked(events, selector, limits)
    protected = stage_of(_protected(read_whole(marks)))
    protected.follow(marks)
    return protected


def _protected(marks: Iterator[Event]) -> Iterator[Event]:
    """Each start within a match is marked, since an idiom may take the outer ones away."""
    is_within = is_match = False
    for event in marks:
        if event is MARK:
            is_within = is_match = not is_within
        elif is_within and type(event) is Start:
            start = revealed(event) if is_match and is_hidden(event) else event
            is_match = False
            yield start._with_style(start._style | KEPT)
        else:
            yield event
