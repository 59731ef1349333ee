"""Markdown in pieces for retrieval: each within a size, valid alone, and with its headings.

Events are cut, not Markdown. `tape` holds those that are not yet in a chunk and can replay any
stretch as a document of its own; `cutter` has the Markdown writer write stretches until it finds
the best one that fits. So a chunk's size is always measured, never estimated.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from chowder._chunks.cutter import Chunk, Cutter
from chowder._chunks.intake import shown_events
from chowder._chunks.tables import regular_tables
from chowder._core.stage import read_whole
from chowder._events import Event
from chowder.limits import DEFAULT_LIMITS, Limits
from chowder.writers._markdown import markdown
from chowder.writers._markdown.options import Bounds, Options

__all__ = ["Chunk", "chunks"]


def chunks(
    events: Iterable[Event],
    max_chars: int = 2000,
    *,
    length: Callable[[str], int] = len,
    limits: Limits = DEFAULT_LIMITS,
    on_warning: Callable[[str], object] | None = None,
    **options: Any,
) -> Iterator[Chunk]:
    """Write Markdown in chunks for which `length(chunk.text) <= max_chars`.

    Each heading begins a chunk. A longer section is cut between blocks, and a longer block between
    items, rows, lines, sentences or words. `options` are the Markdown writer's.

    It holds about two chunks' events, and a table up to the window.
    """
    if not isinstance(max_chars, int) or isinstance(max_chars, bool):
        raise TypeError(f"max_chars must be a whole number, not {max_chars!r}")
    if max_chars < 1:
        raise ValueError(f"max_chars must be at least 1, not {max_chars}")
    if not callable(length):
        raise TypeError(f"length must be a function from str to int, not {length!r}")
    warn = _once_each(on_warning)
    options = {**options, "limits": limits, "on_warning": warn}
    markdown((), **options)  # It checks its options now.
    settings = Options(False, {**(markdown.__kwdefaults__ or {}), **options})

    def write(stretch: list[Event]) -> str:
        return "".join(markdown(stretch, **options)).strip("\n")

    cutter = Cutter(write, max_chars, length, limits, warn)
    shown = shown_events(read_whole(events), cutter.fits_alone, max_chars, settings.keep_tags, warn)
    if "table" not in settings.keep_tags:
        shown = regular_tables(shown, settings.repeats_spans, Bounds(settings))
    return cutter.chunks(shown)


def _once_each(on_warning: Callable[[str], object] | None) -> Callable[[str], None]:
    told: set[str] = set()

    def warn(message: str) -> None:
        if on_warning is not None and message not in told:
            told.add(message)
            on_warning(message)

    return warn
