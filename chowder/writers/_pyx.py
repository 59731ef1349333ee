"""PYX: one event a line, for `grep`, `sed` and `awk`."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from chowder._core.aliases import Index
from chowder._events import Comment, Doctype, End, Event, Instruction, Raw, Start, Text
from chowder.writers._pyx_lines import PyxBuffer

PIECE_SIZE = 16_384


def pyx(events: Iterable[Event]) -> Iterator[str]:
    r"""Write events as PYX. It has no comments and no doctype. This does not sanitize.

    >>> print(*pyx([Start("p", {"id": "x"}), Text("a\tb\n"), End("p")]), end="")
    (p
    Aid x
    -a\tb
    -\n
    )p
    """
    return _pieces(iter(events))


def _pieces(events: Iterator[Event]) -> Iterator[str]:
    out: PyxBuffer = PyxBuffer()
    for event in events:
        write_event(out, event)
        if out.size >= PIECE_SIZE:
            yield out.take()
    yield out.take()


def write_event(out: PyxBuffer, event: object) -> Index:
    if isinstance(event, Text):
        return out.write_lines(event)
    if isinstance(event, Start):
        return out.write_start(event)
    if isinstance(event, End):
        end: End = event
        return out.write_end(end._tag)
    if isinstance(event, Instruction):
        return out.write_instruction(event.target, event.text)
    if isinstance(event, Raw):
        return out.write(event.text)
    if isinstance(event, (Comment, Doctype)):
        return 0
    raise TypeError(f"the PYX writer takes events, not {type(event).__name__}")
