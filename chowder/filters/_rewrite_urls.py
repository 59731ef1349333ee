"""Changing every URL in a page."""

from collections.abc import Callable, Iterable, Iterator

from chowder._core import urls
from chowder._core.stage import stage_of
from chowder._core.words import TokenSet
from chowder._events import Event, Start

URL_NAMES = TokenSet(
    {
        1: [
            *urls.URL_ATTRIBUTES,
            *urls.SRCSET_ATTRIBUTES,
            *urls.URL_LIST_ATTRIBUTES,
            *urls.LAZY_SRC_ATTRIBUTES,
            *urls.LAZY_SRCSET_ATTRIBUTES,
            "data",
        ]
    }
)


def rewrite_urls(events: Iterable[Event], function: Callable[[str], str | None]) -> Iterator[Event]:
    """Replace each URL in an attribute with `function(url)`, or remove it if that is None.

    Each candidate of a `srcset` is one call. URLs in CSS are left alone.
    """
    if not callable(function):
        raise TypeError(f"function must be callable, not {type(function).__name__}")

    def checked(url: str) -> str | None:
        result = function(url)
        if result is not None and not isinstance(result, str):
            raise TypeError(
                f"the function of rewrite_urls must return a str or None, "
                f"not {type(result).__name__} (for {url[:80]!r})"
            )
        return result

    events = stage_of(events)
    return stage_of(
        with_urls(event, checked) if type(event) is Start else event for event in events
    )


def with_urls(start: Start, function: Callable[[str], str | None]) -> Start:
    """`start` with `function` applied to its URLs; itself if that changes nothing."""
    if not URL_NAMES.in_names(start):
        return start
    element = start.name
    attrs = {}
    changed = False
    for name, value in start.attrs.items():
        new = urls.map_urls(name, value, function) if urls.holds_urls(element, name) else value
        changed = changed or new != value
        if new is not None:
            attrs[name] = new
    return start.replace(attrs=attrs) if changed else start
