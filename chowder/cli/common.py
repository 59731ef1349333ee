"""What the subcommands share: one-line errors, flags' values, and input and output."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, nullcontext
from functools import partial

from chowder._core.files import open_output
from chowder._core.sizes import read_size
from chowder._inputs.finding import find
from chowder._inputs.formats import compression_by_name
from chowder._inputs.pages import describe_reading
from chowder._inputs.reading import only_page
from chowder._inputs.sources import Source
from chowder.crawl._overlap import identities, refuse_overwriting
from chowder.errors import ChowderError
from chowder.limits import Limits

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, BinaryIO

    from chowder.tagsoup import Schema

# A page's words and a file's name must not steer the terminal, nor break the line.
_CONTROLS = {code: f"\\x{code:02x}" for code in [*range(0x20), *range(0x7F, 0xA0)]}
# JSON allows these in a string, but they steer a terminal or end a line.
_JSON_CONTROLS = {code: f"\\u{code:04x}" for code in [*range(0x7F, 0xA0), 0x2028, 0x2029]}
CLEAN, PARTLY_FAILED, UNUSABLE = 0, 1, 2


class UsageError(Exception):
    """The command line asks for something that cannot be done."""


def warn(text: str, prefix: str = "") -> None:
    if sys.stderr is not None:
        print("chowder:", (prefix + text).translate(_CONTROLS), file=sys.stderr)


def json_line(value: object, indent: int | None = None) -> str:
    import json

    return json.dumps(value, ensure_ascii=False, indent=indent).translate(_JSON_CONTROLS) + "\n"


def by_name(flag: str, settings: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for name, value in settings:
        if found.setdefault(name, value) != value:
            raise UsageError(f"{flag} {name} is given twice, and the first would have no effect")
    return found


def read_limits(settings: Iterable[str] | None) -> Limits:
    try:
        return Limits(**by_name("--limit", map(_read_limit, settings or ())))
    except ValueError as error:
        raise UsageError(str(error)) from error


def _read_limit(setting: str) -> tuple[str, int]:
    name, _, value = setting.lower().partition("=")
    name = name.strip().replace("-", "_")
    if name not in Limits.__slots__:
        raise UsageError(f"unknown limit {name!r}; use {', '.join(Limits.__slots__)}")
    if (number := read_size(value)) is None:
        raise UsageError(f"--limit {setting} needs a whole number, such as {name}=5000 or 200MB")
    return name, number


def read_schema(name: str | None) -> str | Schema | None:
    """What `--schema` names: a built-in schema, or a TSSL file."""
    if name is None or not name.endswith(".tssl"):
        return name
    from chowder.tagsoup import Schema

    return Schema.from_tssl(name)


def find_inputs(names: list[str]) -> list[Source]:
    if names.count("-") > 1:
        raise UsageError("standard input can be read only once")
    if sys.stdin is None and (not names or "-" in names):
        raise UsageError("standard input is closed")
    return find([sys.stdin.buffer if name == "-" else name for name in names or ["-"]])


def output_target(name: str | None) -> str | BinaryIO:
    """Standard output is binary, so that it is UTF-8 in any locale."""
    if name not in (None, "-"):
        return name
    if sys.stdout is None:
        raise UsageError("standard output is closed")
    return sys.stdout.buffer


def writing(target: str | BinaryIO) -> AbstractContextManager[BinaryIO]:
    if not isinstance(target, str):
        return nullcontext(target)
    if compression := compression_by_name(target):
        raise UsageError(f"this command does not compress {target}; pipe it to {compression}")
    return open_output(target)


def find_pages(
    names: list[str], outputs: Iterable[str | BinaryIO], reads: Iterable[str] = ()
) -> list[Source]:
    """The inputs of a subcommand that takes single pages. `reads` are its other files."""
    sources = find_inputs(names)
    if any(source.in_folder for source in sources) or any(map(os.path.isdir, names)):
        raise UsageError("this reads single pages; for folders, use a glob or convert --metadata")
    refuse_overwriting(outputs, identities(sources, reads))
    return sources


def each_page(
    sources: list[Source],
    act: Callable[..., object],
    given: dict[str, Any],
    format: str | None = None,
) -> int:
    """Call `act(source, content, **options)` for each page. A bad one costs only itself."""
    failures = 0
    for source in sources:
        label = "standard input" if source.name == "-" else source.name
        on_warning = partial(warn, prefix=f"{label}: warning: ")
        try:
            content, options = only_page(source, given | {"on_warning": on_warning}, format)
            act(source, content, **options)
        except (ChowderError, OSError) as error:
            if isinstance(error, BrokenPipeError):
                raise
            failures += 1
            message = f"{label}: {describe_reading(error).partition(': ')[2]}"
            if failures == len(sources):
                raise UsageError(message) from error
            warn(message)
    return PARTLY_FAILED if failures else CLEAN
