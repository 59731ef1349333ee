"""Keep the matches of `select` apart for a reader."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice

from chowder._core.tags import BLOCK, TABLE_SECTION, TABLE_SECTIONS
from chowder._events import End, Event, Start, Text

_FIRST_EVENTS = 200  # Enough for a highlighted line, and at most 13 MB of text.


def set_apart(
    matches: Iterable[Event], on_warning: Callable[[str], object] | None
) -> Iterator[Event]:
    """Give each inline match a block of its own, and each run of rows a table.

    A `title` is shown: whoever asks for it by name wants its text.
    """
    depth = 0
    wrapper: str | None = None
    event = None
    for event in _with_code_blocks(iter(matches)):
        if type(event) is Start:
            if depth == 0:
                is_rows = event.name == "tr" or event._tag.flags & TABLE_SECTION
                needed = "table" if is_rows else None if event._tag.flags & BLOCK else "div"
                if not wrapper == needed == "table":
                    yield from [End(wrapper)] if wrapper else []
                    yield from [Start(needed)] if needed else []
                wrapper = needed
            depth += 1
        elif type(event) is End:
            depth -= 1
        if not _is_outermost_title(event, depth):
            yield event
    if wrapper:
        yield End(wrapper)
    if event is None and on_warning is not None:
        on_warning("select: nothing in the page matches the selector")


def _with_code_blocks(matches: Iterator[Event]) -> Iterator[Event]:
    """A match of `code` with several lines has been taken out of its `pre`, so give it another."""
    depth = 0
    for event in matches:
        if depth or type(event) is not Start or event.name != "code":
            depth += (type(event) is Start) - (type(event) is End)
            yield event
            continue
        code = _element(event, matches)
        head = list(islice(code, _FIRST_EVENTS))
        text = "".join(each.text for each in head if type(each) is Text)
        is_block = "\n" in text.strip()
        yield from [Start("pre")] if is_block else []
        yield from chain(head, code)
        yield from [End("pre")] if is_block else []


def _element(start: Start, events: Iterator[Event]) -> Iterator[Event]:
    yield start
    depth = 1
    for event in events:
        yield event
        depth += (type(event) is Start) - (type(event) is End)
        if not depth:
            return


def needs_setting_apart(node: object) -> bool:
    """Whether this node of a tree would not read as itself outside its parent."""
    return getattr(node, "name", None) in ("code", "title", "tr", *TABLE_SECTIONS)


def _is_outermost_title(event: Event, depth: int) -> bool:
    if type(event) is Start:
        return depth == 1 and event.name == "title"
    return type(event) is End and depth == 0 and event.name == "title"
