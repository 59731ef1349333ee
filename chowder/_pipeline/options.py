"""Which stage takes which option, and the errors for a name that none knows."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator
from functools import partial

from chowder import writers
from chowder._parser.parser import Parser

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

FORMATS = writers._FORMATS
READING_FORMATS = writers._READING_FORMATS
PARSER_OPTIONS = frozenset(Parser.__init__.__kwdefaults__ or ())
_FILE_SUFFIXES = (".html", ".htm", ".xhtml", ".html.gz", ".epub", ".mhtml", ".mht", ".eml")

Writer = Callable[..., Iterator[str]]


def writer_for(to: str) -> Writer:
    if to not in FORMATS:
        raise ValueError(
            f"unknown format {to!r}{_suggestion(to, FORMATS)}; use {', '.join(FORMATS)}"
        )
    writer: Writer = getattr(writers, to)
    return writer


def prepared_writer(to: str, options: dict[str, Any]) -> Writer:
    """A function of events alone. Markdown has so many options that they are read only once."""
    if to not in ("markdown", "djot"):
        return partial(writer_for(to), **options)
    from chowder.writers._markdown import prepared

    return prepared(to == "djot", options)


def opened(source: Any, options: dict[str, Any]) -> tuple[Any, dict[str, Any]]:
    """For a `Path` or a download, its page, and `options` with what it says about that page."""
    if not is_stored(source):
        return source, options
    from chowder._inputs.finding import local_file
    from chowder._inputs.reading import only_page

    is_path = isinstance(source, os.PathLike)
    return only_page(local_file(os.fsdecode(source)) if is_path else source, options)


def is_stored(source: object) -> bool:
    return hasattr(source, "__fspath__") or hasattr(source, "is_web")


def warn_of_a_name(source: object, on_warning: Callable[[str], object] | None) -> None:
    """A `str` is markup, even one that was plainly meant to say where the markup is."""
    if type(source) is not str or len(source) > 2048 or "<" in source:
        return
    text = source.strip().lower()
    if text.startswith(("http://", "https://")) and len(text.split()) == 1:
        advice = "a URL: pass chowder.fetch(url)"
    elif text.endswith(_FILE_SUFFIXES) and (len(text.split()) == 1 or os.path.isfile(source)):
        advice = "a file's name: pass pathlib.Path(name)"
    else:
        return
    message = f"source: a str is read as markup, but this looks like {advice} to read that"
    if on_warning is not None:
        on_warning(message)
        return
    import sys
    import warnings

    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__name__", "").startswith("chowder."):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, stacklevel=level)


def is_file_url(url: object) -> bool:
    return isinstance(url, str) and url[:5].lower() == "file:"


def options_of(function: Callable[..., object]) -> dict[str, Any]:
    return function.__kwdefaults__ or {}


def check_names(given: Iterable[str], known: Iterable[str], to: str | None = None) -> None:
    for name in given:
        if name in known:
            continue
        owners = [other for other in FORMATS if to and name in options_of(writer_for(other))]
        if owners:
            raise TypeError(f"option {name!r} is for {' and '.join(owners)} output, not {to}")
        raise TypeError(f"unknown option {name!r}{_suggestion(name, known)}")


def _suggestion(word: object, choices: Iterable[str]) -> str:
    from difflib import get_close_matches

    nearest = get_close_matches(str(word), list(choices), n=1, cutoff=0.5)
    return f" (did you mean {nearest[0]!r}?)" if nearest else ""
