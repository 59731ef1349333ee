"""Which stage takes which option, and the errors for a name that none knows."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator

from chowder import writers
from chowder._parser.parser import Parser

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

FORMATS = writers._FORMATS
READING_FORMATS = writers._READING_FORMATS
PARSER_OPTIONS = frozenset(Parser.__init__.__kwdefaults__ or ())

Writer = Callable[..., Iterator[str]]


def writer_for(to: str) -> Writer:
    if to not in FORMATS:
        raise ValueError(
            f"unknown format {to!r}{_suggestion(to, FORMATS)}; use {', '.join(FORMATS)}"
        )
    writer: Writer = getattr(writers, to)
    return writer


def schema_for(source: object, given: Any) -> Any:
    """The schema that was given, or else the one that the name of a `Path` asks for."""
    if given is not None or not hasattr(source, "__fspath__"):
        return given
    from chowder._input_formats import schema_of

    return schema_of(os.fsdecode(source.__fspath__()))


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
