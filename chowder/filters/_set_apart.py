"""Keep the matches of `select` apart for a reader."""

from collections.abc import Iterable, Iterator

from chowder._events import End, Event, Start
from chowder.tags import BLOCK, TABLE_SECTION, TABLE_SECTIONS


def set_apart(matches: Iterable[Event]) -> Iterator[Event]:
    """Give each inline match a block of its own, and each run of rows a table.

    A `title` is shown: whoever asks for it by name wants its text.
    """
    depth = 0
    wrapper: str | None = None
    for event in matches:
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


def needs_setting_apart(node: object) -> bool:
    """Whether this node of a tree would not read as itself outside its parent."""
    return getattr(node, "name", None) in ("title", "tr", *TABLE_SECTIONS)


def _is_outermost_title(event: Event, depth: int) -> bool:
    if type(event) is Start:
        return depth == 1 and event.name == "title"
    return type(event) is End and depth == 0 and event.name == "title"
