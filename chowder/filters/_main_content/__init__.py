"""Keep what a page is about, and drop what surrounds it.

`outline` holds the body and measures it, `clutter` reads names, `scoring` and `core` find the
prose, `choice` decides on the kind of page and the element to keep, `pruning` clears that element
of what does not belong, and `replay` gives its events.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from chowder._core.stage import read_whole, stage_of
from chowder._events import Event, Start, Text, tag_named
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
    return stage_of(_main_content(read_whole(events), limits))


def _main_content(events: Iterator[Event], limits: Limits) -> Iterator[Event]:
    page = Page()
    for event in events:
        if type(event) is Start and event._tag is HEAD:
            yield event
            yield from page.read_head(events)
        elif type(event) is Start and (event._tag is HTML or event._tag is BODY):
            page.read_root(event)
            yield event
        elif event._is_blank() if type(event) is Text else type(event) is not Start:
            yield event
        else:
            outline = Outline(page, limits)
            end = outline.read_body(event, events)
            kept = replayed(outline, pruned(outline, choose(outline)))
            outline.release()
            yield from kept
            if end is not None:
                yield end
