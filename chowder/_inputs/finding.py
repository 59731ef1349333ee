"""From names to files. Folders, globs and URLs choose theirs by one rule."""

from __future__ import annotations

import errno
import io
import os
import stat
from collections.abc import Iterable, Iterator
from contextlib import suppress

from chowder._core.files import identity, identity_of
from chowder._inputs.formats import is_web
from chowder._inputs.sources import Source, is_url
from chowder._inputs.stored import RewindableStream

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import IO, Any, TypeAlias

    Input: TypeAlias = str | os.PathLike[str] | IO[bytes] | Source

# Hidden names, and what Spark, Dask, Delta Lake and macOS keep beside the data. Not every name
# with an underscore, since sites have pages in `_modules`.
_BOOKKEEPING = frozenset(
    "_metadata _common_metadata _temporary _SUCCESS _spark_metadata _delta_log __MACOSX".split()
)
_HIDDEN_PREFIXES = (".", "_started_", "_committed_")


def find(inputs: Input | Iterable[Input]) -> list[Source]:
    """Every file of `inputs`, in order. A name that leads to nothing is refused now."""
    if isinstance(inputs, str | bytes | os.PathLike | Source) or hasattr(inputs, "read"):
        inputs = [inputs]  # type: ignore[list-item]
    sources: list[Source] = []
    for given in inputs:
        if not isinstance(given, str | os.PathLike):
            sources.append(given if isinstance(given, Source) else _opened(given))
        elif is_web(name := os.fspath(given)):
            from chowder._inputs import web

            sources.append(web.find(name))
        elif is_url(name):
            from chowder._inputs import remote

            sources += remote.find(name)
        else:
            sources += find_local(name)
    return sources


def find_local(name: str) -> list[Source]:
    """A name that exists is never a pattern."""
    if os.path.lexists(name) or not has_wildcard(name):
        return list(_walk(name)) if os.path.isdir(name) else [local_file(name)]
    root, patterns = split_glob(name.replace(os.sep, "/"))
    found: list[Source] = []
    for path in sorted(_glob(root, patterns)):
        if not os.path.isdir(path):
            found += _found(path, root or os.curdir)
        elif "**" not in patterns:  # That matches both a folder and the files in it.
            found += _walk(path)
    if not found:
        raise no_match(name)
    return found


def no_match(pattern: str) -> FileNotFoundError:
    return FileNotFoundError(errno.ENOENT, "No file matches this pattern", pattern)


def local_file(path: str) -> Source:
    status = os.stat(path)
    if stat.S_ISREG(status.st_mode):
        source = Source(path, status.st_size, path=path)
    else:
        source = Source(path, pipe=RewindableStream(io.FileIO(path).read))
    source.identity = identity(status)
    return source


def _opened(file: Any) -> Source:
    if not hasattr(file, "read") or not isinstance(file.read(0), bytes):
        raise TypeError(f"an input is a path, a URL or a binary file, not {type(file).__name__}")
    name = getattr(file, "name", None)
    # On a pipe, a buffered `read` waits until it has all that was asked for.
    read = file.read1 if isinstance(file, io.BufferedReader) else file.read
    can_seek = hasattr(file, "seekable") and file.seekable() and file.tell() == 0
    pipe = RewindableStream(read, file.seek if can_seek else None)
    source = Source(name if isinstance(name, str) and name != "<stdin>" else "-", pipe=pipe)
    source.identity = identity_of(file)
    return source


def is_passed_over(name: str, patterns: Iterable[str] = ()) -> bool:
    """A glob finds such a name only with a part that spells out its first character."""
    if name in _BOOKKEEPING or name.startswith(_HIDDEN_PREFIXES):
        from fnmatch import fnmatch

        return not any(part[0] == name[0] and fnmatch(name, part) for part in patterns)
    return False


def has_wildcard(name: str) -> bool:
    return any(wildcard in name for wildcard in "*?[")


def split_glob(pattern: str) -> tuple[str, list[str]]:
    """The folder that a glob starts in, with its slash, and the parts that follow."""
    first = min(at for at in map(pattern.find, "*?[") if at >= 0)
    start = pattern.rfind("/", 0, first) + 1
    return pattern[:start], [part for part in pattern[start:].split("/") if part]


def _glob(root: str, patterns: list[str]) -> set[str]:
    from fnmatch import filter as matching

    paths = {root}
    for part in [*patterns, "*"] if patterns[-1] == "**" else patterns:
        folders, paths = paths, set()
        for folder in folders:
            with suppress(OSError):
                if part == "**":
                    below = (path for path, _ in _tree(folder or os.curdir, []))
                    paths.update(path if folder else path[2:] for path in below)
                elif has_wildcard(part):
                    names = matching(os.listdir(folder or os.curdir), part)
                    wanted = (name for name in names if not is_passed_over(name, [part]))
                    paths.update(os.path.join(folder, name) for name in wanted)
                elif os.path.lexists(path := os.path.join(folder, part)):
                    paths.add(path)
    return paths


def _tree(top: str, problems: list[OSError]) -> Iterator[tuple[str, list[str]]]:
    """Each folder with its files, by name. Links to folders are not followed."""
    for folder, folders, files in os.walk(top, onerror=problems.append):
        folders[:] = sorted(name for name in folders if not is_passed_over(name))
        yield folder, sorted(name for name in files if not is_passed_over(name))


def _walk(top: str) -> Iterator[Source]:
    problems: list[OSError] = []
    for folder, names in _tree(top, problems):
        for name in names:
            for source in _found(os.path.join(folder, name), top):
                source.in_folder = True
                yield source
    for problem in problems:
        yield _unreadable(problem, top)


def _found(path: str, root: str) -> Iterator[Source]:
    """Nothing for a pipe or a device, which nobody has asked to wait for."""
    try:
        status = os.stat(path)
    except OSError as problem:
        yield _unreadable(problem, root)
        return
    if stat.S_ISREG(status.st_mode):
        source = Source(path, status.st_size, path=path)
        source.identity, source.root = identity(status), root
        yield source


def _unreadable(problem: OSError, root: str) -> Source:
    source = Source(problem.filename, 0, path=problem.filename)
    source.problem, source.root = problem.strerror, root
    return source


def once_each(sources: Iterable[Source], *, aliases: bool = False) -> list[Source]:
    """Each file where it first comes. With `aliases`, so does each link to one."""
    first: dict[object, Source] = {}
    for source in sources:
        key: object = source if source.pipe else source.name
        if source.path is not None:
            folder, name = os.path.split(source.path)
            key = (identity_of(folder or os.curdir), name) if aliases else source.identity or key
        # Of two ways to a file, the one that says that it holds pages must count.
        first.setdefault(key, source).in_folder &= source.in_folder
    return list(first.values())
