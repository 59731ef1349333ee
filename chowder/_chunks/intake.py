"""Reduce the events to those that can end up in a chunk, with text in pieces of a known size."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterator

from chowder._core.tags import UNRENDERED
from chowder._events import End, Event, Raw, Start, Text, tag_named

A = tag_named("a")
IMG = tag_named("img")
SPAN = Start("span")
# However the parser cut a text, it is cut here at the same places.
TEXT_PIECE = 1 << 14
TOO_LONG = "chunks: a link or image is longer than a chunk, so only its text is kept"


def shown_events(
    events: Iterator[Event],
    fits: Callable[[list[Event]], bool],
    max_chars: int,
    kept_tags: Container[str],
    warn: Callable[[str], None],
) -> Iterator[Event]:
    text = ""
    ends: list[End] = []
    unrendered = 0
    for event in events:
        if unrendered:
            unrendered += (type(event) is Start) - (type(event) is End)
        elif type(event) is Text:
            text += event.text
            whole = len(text) - len(text) % TEXT_PIECE
            for at in range(0, whole, TEXT_PIECE):
                yield Text(text[at : at + TEXT_PIECE])
            text = text[whole:]
        elif type(event) is Start and event._tag.flags & UNRENDERED and event.name not in kept_tags:
            unrendered = 1
        elif type(event) is Start or type(event) is Raw or (type(event) is End and ends):
            if text:
                yield Text(text)
                text = ""
            if type(event) is End:
                yield ends.pop()
            elif type(event) is not Start:
                yield event
            elif event._weight() * 8 < max_chars or has_room(event, fits):
                ends.append(event._tag.end())
                yield event
            else:
                warn(TOO_LONG)
                ends.append(SPAN._tag.end())
                yield SPAN
                text = event.get("alt", "") if event._tag is IMG else ""
    if text:
        yield Text(text)


def has_room(start: Start, fits: Callable[[list[Event]], bool]) -> bool:
    """A URL cannot be cut."""
    if start._tag is A:
        return fits([start, Text("x"), start._tag.end()])
    return start._tag is not IMG or fits([start, start._tag.end()])
