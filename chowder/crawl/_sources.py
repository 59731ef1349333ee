"""The inputs of a crawl: from names, globs, folders, URLs and open files to a list of files."""

from __future__ import annotations

import errno
import glob
import os
import stat
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import IO, Any

from chowder._input_formats import is_url
from chowder.crawl import _remote
from chowder.crawl._stored import LocalFile, Stored, Tape

Input = str | os.PathLike[str] | IO[bytes]
Excluded = Callable[[str], bool]

_FINGERPRINTED = 16 << 10


@dataclass(slots=True)
class Source:
    """One input file."""

    name: str
    size: int | None = None
    folder: str | None = None  # The named folder in which it was found.
    pipe: Tape | None = None  # Set if it can be read only once.
    problem: str | None = None  # Why it is already known to be unreadable.

    @property
    def is_local(self) -> bool:
        return self.pipe is None and not is_url(self.name)

    @property
    def key(self) -> str:
        """The same for every way of spelling its name."""
        return os.path.abspath(self.name) if self.is_local else self.name

    def open_file(self) -> IO[bytes]:
        return _remote.open_file(self.name) if is_url(self.name) else open(self.name, "rb")

    @contextmanager
    def open(self) -> Iterator[Stored]:
        if self.pipe is not None:
            yield self.pipe
            return
        with self.open_file() as file:
            if self.is_local:
                yield LocalFile(file)
            else:
                yield Tape(file, seekable=self.size is not None and file.seekable())

    def fingerprint(self) -> str:
        """Enough to notice that a file is no longer the one that was read, and quick to take."""
        if not self.is_local or self.size is None:
            return str(self.size)
        try:
            with self.open() as stored:
                head = stored.read_at(0, _FINGERPRINTED)
                tail = stored.read_at(max(len(head), self.size - _FINGERPRINTED), _FINGERPRINTED)
        except OSError:
            return "unreadable"
        return f"{self.size}:{zlib.crc32(tail, zlib.crc32(head)):08x}"


def matches(pattern: str) -> list[str]:
    """The names that a glob matches, in order. A name that exists is never a pattern."""
    if os.path.lexists(pattern) or not glob.has_magic(pattern):
        return [pattern]
    if is_url(pattern):
        found = _remote.matches(pattern)
    else:
        found = glob.glob(pattern, recursive=True)
        if "**" in pattern:
            # Such a pattern matches both a folder and the files in it.
            found = [name for name in found if not os.path.isdir(name)]
    if not found:
        raise FileNotFoundError(errno.ENOENT, "No file matches this pattern", pattern)
    return sorted(found)


def find(inputs: Input | Iterable[Input], excluded: Excluded | None = None) -> list[Source]:
    """Every file of `inputs`, in order, leaving `excluded` real paths out of folders."""
    if isinstance(inputs, str | bytes | os.PathLike) or hasattr(inputs, "read"):
        inputs = [inputs]  # type: ignore[list-item]
    sources: list[Source] = []
    for given in inputs:
        if isinstance(given, Source):
            sources.append(given)
        elif isinstance(given, str | os.PathLike):
            for name in matches(os.fspath(given)):
                sources += _at_url(name) if is_url(name) else _local(name, excluded)
        else:
            sources.append(_opened(given))
    return sources


def _opened(file: Any) -> Source:
    if not hasattr(file, "read") or not isinstance(file.read(0), bytes):
        raise TypeError(f"an input is a path, a URL or a binary file, not {type(file).__name__}")
    name = getattr(file, "name", None)
    return Source(name if isinstance(name, str) and name != "<stdin>" else "-", pipe=Tape(file))


def _local(name: str, excluded: Excluded | None) -> Iterable[Source]:
    status = os.stat(name)
    if stat.S_ISDIR(status.st_mode):
        return _walk(name, excluded)
    if stat.S_ISREG(status.st_mode):
        return [Source(name, status.st_size)]
    return [Source(name, pipe=Tape(open(name, "rb")))]


def _walk(top: str, excluded: Excluded | None) -> Iterator[Source]:
    """The files below `top`, by name, without hidden ones and without following folder links."""
    problems: list[OSError] = []
    for folder, folders, files in os.walk(top, onerror=problems.append):
        real = os.path.realpath(folder)
        folders[:], files = (
            sorted(
                name
                for name in names
                if name[0] != "." and not (excluded and excluded(os.path.join(real, name)))
            )
            for names in (folders, files)
        )
        for name in files:
            path = os.path.join(folder, name)
            try:
                status = os.stat(path)
            except OSError as error:
                problems.append(error)
                continue
            if stat.S_ISREG(status.st_mode):
                yield Source(path, status.st_size, top)
    for problem in problems:
        yield Source(problem.filename, 0, top, problem=problem.strerror)


def _at_url(url: str) -> list[Source]:
    found = _remote.sizes(url).items()
    return [Source(name, size, None if name == url else url) for name, size in found]
