"""What the subcommands share: one-line errors, flags' values, and careful input and output."""

from __future__ import annotations

import argparse
import os
import re
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress

from chowder.errors import ChowderError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, BinaryIO, NoReturn

    from chowder.tagsoup import Schema

# A page's words and a file's name must not steer the terminal, nor break the line.
_CONTROLS = {code: f"\\x{code:02x}" for code in [*range(0x20), *range(0x7F, 0xA0)]}
_UNITS = "kmgt"


class UsageError(Exception):
    """The command line asks for something that cannot be done."""


class _Formatter(argparse.RawDescriptionHelpFormatter):
    def __init__(self, prog: str) -> None:
        # Asking the terminal for its width imports shutil, on every run.
        super().__init__(prog, width=100, max_help_position=30)


class ArgumentParser(argparse.ArgumentParser):
    def __init__(self, **settings: Any) -> None:
        # An abbreviation would stop working when a later flag shares it.
        super().__init__(**{"allow_abbrev": False, **settings, "formatter_class": _Formatter})

    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message}; see {self.prog} --help")


def warn(text: str) -> None:
    if sys.stderr is not None:
        print("chowder:", text.translate(_CONTROLS), file=sys.stderr)


def label_of(name: str) -> str:
    return "standard input" if name == "-" else name


def warn_about(name: str, warning: str) -> None:
    warn(f"{label_of(name)}: warning: {warning}")


@contextmanager
def naming_errors(name: str) -> Iterator[None]:
    """Put the input's name in front of an error about its content."""
    try:
        yield
    except ChowderError as error:
        raise UsageError(f"{label_of(name)}: {error}") from error


def read_size(text: str) -> int | None:
    """A whole number, or a number with a unit: 5000, 200MB, 1.5GiB. None for anything else."""
    match = re.fullmatch(rf"(\d{{1,18}})(?:(\.\d+)? ?([{_UNITS}])(i?))? ?b?", text.strip().lower())
    if match is None:
        return None
    whole, fraction, unit, is_binary = match.groups()
    scale: int = (1024 if is_binary else 1000) ** (_UNITS.index(unit) + 1 if unit else 0)
    return int(whole) * scale + round(float(fraction or 0) * scale)


def read_schema(name: str | None) -> str | Schema | None:
    """What `--schema` names: a built-in schema, or a TSSL file."""
    if name is None or not name.endswith(".tssl"):
        return name
    from chowder.tagsoup import Schema

    return Schema.from_tssl(name)


def standard_input() -> BinaryIO:
    if sys.stdin is None:
        raise UsageError("standard input is closed")
    return sys.stdin.buffer


def standard_output() -> BinaryIO:
    """Binary, so that the output is UTF-8 in any locale."""
    if sys.stdout is None:
        raise UsageError("standard output is closed")
    return sys.stdout.buffer


@contextmanager
def open_input(name: str) -> Iterator[BinaryIO]:
    """A file, or standard input for "-"."""
    if name == "-":
        yield standard_input()
    else:
        with open(name, "rb") as file:
            yield file


def refuse_overwriting(output: str | None, inputs: Iterable[str]) -> None:
    """Under any of its names, and as a redirected standard input too."""
    if output is None or output == "-" or not os.path.isfile(output):
        return
    target = os.stat(output)
    for name in inputs:
        with suppress(OSError, ValueError):
            if os.path.samestat(target, os.fstat(0) if name == "-" else os.stat(name)):
                raise UsageError(f"{output} is also an input; write to another file")


@contextmanager
def atomic_output(path: str | os.PathLike[str] | None) -> Iterator[BinaryIO]:
    """A file that takes its name only when it is whole. None and "-" are standard output."""
    if path is None or path == "-":
        yield standard_output()
        return
    if os.path.exists(path) and not os.path.isfile(path):  # A device or a pipe.
        with open(path, "wb") as file:
            yield file
        return
    target = os.path.realpath(path)
    draft = os.path.join(os.path.dirname(target), f".chowder-{os.urandom(6).hex()}.part")
    try:
        with open(draft, "xb") as file:
            if os.path.exists(target):
                os.chmod(draft, stat.S_IMODE(os.stat(target).st_mode))
            yield file
        os.replace(draft, target)
    except OSError as error:
        if error.filename == draft:
            error.filename = os.fspath(path)
        raise
    finally:
        with suppress(OSError):
            os.unlink(draft)
