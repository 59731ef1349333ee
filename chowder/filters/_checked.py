"""The stream's contract, as a filter."""

import os
from collections.abc import Iterable, Iterator

from chowder._core.tags import VOID
from chowder._events import End, Event, Start
from chowder.errors import BalanceError


def event_iterator(events: Iterable[Event]) -> Iterator[Event]:
    """`iter(events)`, with a clear refusal of what is often passed by mistake."""
    if isinstance(events, str | bytes | os.PathLike) or hasattr(events, "read"):
        raise TypeError("expected events, not markup: pass chowder.stream(markup)")
    if not isinstance(events, Iterable) and hasattr(events, "events"):
        raise TypeError("expected events, not a node: pass node.events()")
    return iter(events)


def checked(events: Iterable[Event], name: str | None = None) -> Iterator[Event]:
    """Pass events on unchanged, and raise `BalanceError` at the first one that breaks the stream.

    The message names the likely mistake and the filter: `name`, or else the generator's own.
    """
    if name is None:
        name = getattr(events, "__name__", None)
    culprit = f"filter {name!r}" if name else "a filter"
    if not isinstance(events, Iterable):
        raise BalanceError(
            f"{culprit} returned {type(events).__name__}, not events: a filter must yield them"
        )
    return _checked(events, culprit)


def _checked(events: Iterable[object], culprit: str) -> Iterator[Event]:
    opened: list[Start] = []
    for number, event in enumerate(events, 1):
        if type(event) is Start:
            opened.append(event)
        elif type(event) is End:
            if not opened or not opened[-1]._tag.same_as(event._tag):
                raise BalanceError(f"{culprit}, event {number:,}: {_wrong_end(event, opened)}")
            opened.pop()
        elif not isinstance(event, Event):
            raise BalanceError(f"{culprit}, event {number:,}: {_not_an_event(event)}")
        yield event
    if opened:
        raise BalanceError(
            f"{culprit}: the stream ended with {_shown(opened[-1])} still open; "
            f"{_missing_end(opened[-1])}, or the filter returned early"
        )


def _wrong_end(end: End, opened: list[Start]) -> str:
    if not opened:
        return f"{end!r} came with nothing open; a Start was dropped but not its End"
    inner = opened[-1]
    found = f"{end!r} came while {_shown(inner)} was open"
    if inner.name == end.name:
        return f"{found}; the Start is in namespace {inner.namespace!r}, so its End must be too"
    if inner._tag.flags & VOID:
        return f"{found}; {_missing_end(inner)}"
    if any(start._tag.same_as(end._tag) for start in opened):
        return f"{found}; {_missing_end(inner)}, or a Start({end.name!r}) was dropped or renamed"
    return f"{found}; a Start({end.name!r}) was dropped or renamed, but not its End"


def _missing_end(start: Start) -> str:
    if start._tag.flags & VOID:
        return f"a void element needs its End({start.name!r}) too"
    return f"its End({start.name!r}) was dropped or never yielded"


def _not_an_event(value: object) -> str:
    found = f"got {type(value).__name__}, not an event"
    if isinstance(value, str):
        return f"{found}; wrap text in Text(...)"
    if hasattr(value, "events"):
        return f"{found}; use `yield from node.events()`"
    if isinstance(value, Iterable) and not isinstance(value, bytes):
        return f"{found}; use `yield from` for several events"
    return found


def _shown(start: Start) -> str:
    return f"<{start.name}>" + (f" of line {start.line}" if start.line else "")
