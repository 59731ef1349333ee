"""Shorten white space that a browser would not show."""

import re
from collections.abc import Iterable, Iterator

from chowder._core.stage import stage_of
from chowder._core.tags import BLOCK, PREFORMATTED, RAW_TEXT
from chowder._events import Comment, End, Event, Start, Text, tag_named

# Not a single space, so that ordinary prose has nothing to replace.
_RUN = r"[\t\n\f\r][ \t\n\f\r]*| [ \t\n\f\r]+"
_PRESERVING_STYLE = r"(?i)white-space(?:-collapse)?\s*:\s*(?:pre|break-spaces)"
_BREAKS = frozenset(map(tag_named, ("br", "head", "title")))
_CODE = frozenset(tag_named(name, "svg") for name in ("script", "style"))


def collapse_whitespace(events: Iterable[Event], *, trim: bool = False) -> Iterator[Event]:
    """Turn each run of HTML's white space into one space. Holds nothing.

    With `trim`, also remove a space that touches the tag of a block or a `br`. Preformatted text,
    scripts, and elements that ask for it by `style` or `xml:space` keep theirs.
    """
    return stage_of(_collapsed(stage_of(events), trim))


def _collapsed(events: Iterator[Event], trim: bool) -> Iterator[Event]:
    shorten = re.compile(_RUN).sub
    preserved_depth = 0
    after_space = trim  # A space here would be one too many.
    space_due = False  # Kept back until it is known not to come before a block.
    for event in events:
        if type(event) is Text and not preserved_depth:
            text = shorten(" ", event.text)
            if after_space:
                text = text.removeprefix(" ")
            if not text:
                continue
            after_space = text.endswith(" ")
            text = " " + text if space_due else text
            space_due = trim and after_space
            text = text[:-1] if space_due else text
            if text:
                yield event if text == event.text else Text(text)._placed_like(event)
            continue
        if type(event) is Start or type(event) is End:
            if trim and (event._tag.flags & BLOCK or event._tag in _BREAKS):
                after_space, space_due = True, False
            else:
                after_space = False
        elif type(event) is not Comment:
            after_space = False
        if space_due and type(event) is not Comment:
            yield Text(" ")
            space_due = False
        if type(event) is Start and (preserved_depth or _preserves(event)):
            preserved_depth += 1
        elif type(event) is End and preserved_depth:
            preserved_depth -= 1
        yield event


def _preserves(start: Start) -> bool:
    if start._tag.flags & (PREFORMATTED | RAW_TEXT) or start._tag in _CODE:
        return True
    if not start._has_attributes():
        return False
    style = start.get("style")
    return start.get("xml:space") == "preserve" or bool(
        style and re.search(_PRESERVING_STYLE, style)
    )
