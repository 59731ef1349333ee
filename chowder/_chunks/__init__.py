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

    It takes the events as they are: `Pipeline.chunks` cleans a page first. `options` are the
    Markdown writer's.

    length: a function from finished Markdown to its size, such as its number of tokens.
    overlap: within a section, begin with up to this much of the chunk before. It may be at most
        half of `max_chars`.
    base_url: the page's address, for each chunk's `url`.

    It holds little more than a chunk, unless it waits for a footnote, which it does within the
    window. Where the size leaves no room for markup, the markup gives way and the text is kept:

    - A header that takes over three quarters of the size is not repeated, with a warning.
    - A link or image whose URL is longer than a chunk becomes its text, with a warning.
    - A footnote that does not fit beside its sentence stays where it stood, and is cited as `[1]`.
    - A single character that is over the size is a chunk of its own, with a warning.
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
