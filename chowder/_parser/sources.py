"""Read any kind of source as chunks, each as soon as it is there."""

from __future__ import annotations

import io
import os
from collections.abc import Generator, Iterable

from chowder._events import Event

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import IO, Any, Protocol, TypeAlias

    class HasEvents(Protocol):
        """A node of a tree."""

        def events(self) -> Iterable[Event]: ...

    class Fetched(Protocol):
        """What `chowder.fetch` gives."""

        is_web: bool

    Chunk: TypeAlias = bytes | bytearray | memoryview | str
    Source: TypeAlias = (
        Chunk | os.PathLike[str] | IO[bytes] | IO[str] | Iterable[Chunk] | HasEvents | Fetched
    )

READ_SIZE = 64 * 1024
# What must be copied to be scanned is copied a part at a time.
LARGEST_CHUNK = 1024 * 1024
# Bytes up to this size are scanned where they lie.
LARGEST_IN_PLACE = 16 * LARGEST_CHUNK


def read_chunks(source: Any) -> Generator[bytes | str, None, None]:
    """A source that cannot be read is refused now, not at the first chunk."""
    if isinstance(source, (bytes, str, bytearray, memoryview)):
        return split(source)
    if hasattr(source, "read") or hasattr(source, "recv"):
        return _from_file(source)
    if isinstance(source, Iterable) and not isinstance(source, dict):
        return (part for chunk in source for part in split(chunk))
    hint = "; use chowder.astream" if hasattr(source, "__aiter__") else ""
    raise TypeError(
        "the source must be bytes, a str of markup, a Path, a file or an iterable of chunks, "
        f"not {type(source).__name__}{hint}"
    )


def split(chunk: Chunk) -> Generator[bytes | str, None, None]:
    if not isinstance(chunk, (bytes, str, bytearray, memoryview)):
        raise TypeError(f"a chunk must be bytes or str, not {type(chunk).__name__}{_hint(chunk)}")
    if type(chunk) is bytes and 0 < len(chunk) <= LARGEST_IN_PLACE:
        yield chunk
        return
    for at in range(0, len(chunk), LARGEST_CHUNK):
        part = chunk[at : at + LARGEST_CHUNK]
        yield part if isinstance(part, str) else bytes(part)


def _hint(chunk: object) -> str:
    if isinstance(chunk, Event):
        return "; events go to chowder.render, chowder.write or chowder.tree.build"
    return "; give one node at a time" if hasattr(chunk, "events") else ""


def _from_file(file: Any) -> Generator[bytes | str, None, None]:
    # On a pipe, a buffered `read` waits until it has all that was asked for.
    if hasattr(file, "read1") and _implements_read1(file):
        read = file.read1
    elif hasattr(file, "newlines") and hasattr(file, "seekable") and not file.seekable():
        read = file.readline
    else:
        read = file.read if hasattr(file, "read") else file.recv
    while chunk := read(READ_SIZE):
        yield from split(chunk)
    if chunk is None:
        raise BlockingIOError("the source is non-blocking: feed a chowder.Parser, or use astream")


def _implements_read1(file: object) -> bool:
    """A subclass of `BufferedIOBase` that defines only `read` inherits a `read1` that raises."""
    return getattr(type(file), "read1", None) is not io.BufferedIOBase.read1
