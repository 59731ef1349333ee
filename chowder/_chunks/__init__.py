"""Markdown in pieces for retrieval: each within a size, valid alone, and with its context.

The page is written once, and the writer reports where its blocks begin. `cutter` fills chunks with
them, and has `blocks` and `inline` split those that do not fit. A chunk's size is always measured,
never estimated.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from chowder._chunks.chunk import Chunk
from chowder._chunks.cutter import Cutter, Outline
from chowder._events import Event
from chowder.limits import DEFAULT_LIMITS, Limits
from chowder.writers._markdown import markdown, source_for
from chowder.writers._markdown.options import Options

__all__ = ["Chunk", "chunks"]

_DEFAULTS = {**(markdown.__kwdefaults__ or {}), "compact_tables": True}


def chunks(
    events: Iterable[Event],
    max_chars: int = 2000,
    *,
    length: Callable[[str], int] = len,
    overlap: int = 0,
    base_url: str | None = None,
    limits: Limits = DEFAULT_LIMITS,
    on_warning: Callable[[str], object] | None = None,
    **options: Any,
) -> Iterator[Chunk]:
    """Write Markdown in chunks for which `length(chunk.text) <= max_chars`.

    Each heading begins a chunk. A longer section is cut between blocks, and a longer block between
    items, rows, lines, sentences or words. `options` are the Markdown writer's.

    overlap: within a section, begin with up to this much of the chunk before.
    base_url: the page's address, for each chunk's `url`.

    It holds little more than a chunk, unless it waits for a footnote, which is within the window.
    """
    check_sizes(max_chars, overlap)
    if not callable(length):
        raise TypeError(f"length must be a function from str to int, not {length!r}")
    for name in options.keys() - _DEFAULTS.keys():
        raise TypeError(f"chunks() got an unknown option {name!r}")
    settings = Options(False, {**_DEFAULTS, **options, "limits": limits, "on_warning": on_warning})
    outline = Outline(settings, source_for(events, settings), str(base_url or "").partition("#")[0])
    return iter(Cutter(outline, max_chars, overlap, length).next_chunk, None)


def check_sizes(max_chars: int, overlap: int) -> None:
    for name, value, least in (("max_chars", max_chars, 1), ("overlap", overlap, 0)):
        if not isinstance(value, int) or isinstance(value, bool):
            raise TypeError(f"{name} must be a whole number, not {value!r}")
        if value < least:
            raise ValueError(f"{name} must be at least {least}, not {value}")
    if overlap > max_chars // 2:
        raise ValueError(f"overlap must be at most half the size of {max_chars}, not {overlap}")
