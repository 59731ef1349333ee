"""PYX: one event a line, for `grep`, `sed` and `awk`."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from chowder._core.stage import read_whole
from chowder._events import Event
from chowder.writers._buffers import PyxBuffer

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
    return _pieces(read_whole(events))


def _pieces(events: Iterator[Event]) -> Iterator[str]:
    out = PyxBuffer()
    while out.fill(events, PIECE_SIZE):
        yield out.take()
    yield out.take()
