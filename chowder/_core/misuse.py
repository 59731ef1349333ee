"""The messages for events that break the stream's contract, each with the likely mistake."""

import os
from collections.abc import Iterable

from chowder._core.tags import VOID
from chowder._events import End, Start
from chowder.errors import BalanceError


def refuse_markup(events: object) -> None:
    if isinstance(events, str | bytes | os.PathLike) or hasattr(events, "read"):
        raise TypeError("expected events, not markup: pass chowder.stream(markup)")
    if not isinstance(events, Iterable) and hasattr(events, "events"):
        raise TypeError("expected events, not a node: pass node.events()")


def culprit(name: str | None) -> str:
    return f"filter {name!r}" if name else "a filter"


def misplaced(
    name: str | None, number: int, event: object, opened: list[Start], is_filter: bool
) -> Exception:
    if type(event) is End:
        return BalanceError(f"{culprit(name)}, event {number:,}: {_wrong_end(event, opened)}")
    if is_filter:
        return BalanceError(f"{culprit(name)}, event {number:,}: {_not_an_event(event)}")
    return TypeError(f"event {number:,}: {_not_an_event(event)}")


def left_open(name: str | None, start: Start) -> BalanceError:
    return BalanceError(
        f"{culprit(name)}: the stream ended with {_shown(start)} still open; "
        f"{_missing_end(start)}, or the filter returned early"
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
