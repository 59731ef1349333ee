"""Keep what a page is about, and drop what surrounds it.

`outline` holds the body and measures it, `scoring` finds the prose, `choice` picks the element
that holds it, and `pruning` clears that element of what does not belong.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from chowder._events import End, Event, Start, Text, tag_named
from chowder.filters._main_content.choice import choose
from chowder.filters._main_content.outline import Outline
from chowder.filters._main_content.page import Page
from chowder.filters._main_content.pruning import pruned
from chowder.filters._main_content.replay import replayed
from chowder.limits import DEFAULT_LIMITS, Limits

HTML = tag_named("html")
HEAD = tag_named("head")
BODY = tag_named("body")


def main_content(events: Iterable[Event], *, limits: Limits = DEFAULT_LIMITS) -> Iterator[Event]:
    """Keep the page's own text with its headings, tables, code and figures.

    Menus, footers, related links and readers' comments are dropped. The head passes through. When
    unsure it keeps more, and content that is all marked hidden is revealed.

    It holds the body, less its scripts and styles, and raises `LimitError` past `limits.size`.
    """
    if not isinstance(limits, Limits):
        raise TypeError(f"limits must be a Limits, not {type(limits).__name__}")
    return _main_content(iter(events), limits)


def _main_content(events: Iterator[Event], limits: Limits) -> Iterator[Event]:
    page = Page()
    outline = Outline(page, limits)
    for event in events:
        if type(event) is Start and event._tag is HEAD:
            yield event
            yield from page.read_head(events)
        elif type(event) is Start and (event._tag is HTML or event._tag is BODY):
            page.read_root(event)
            yield event
        elif type(event) is End or (type(event) is not Start and type(event) is not Text):
            yield event
        elif type(event) is Text and event._is_blank():
            yield event
        else:
            end = outline.read_body(event, events)
            yield from replayed(outline, pruned(outline, choose(outline)))
            if end is not None:
                yield end
            outline = Outline(page, limits)
