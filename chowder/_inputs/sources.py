"""One input file, wherever it is stored."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from itertools import chain

from chowder._core.files import Identity
from chowder._inputs.formats import compression_of, without_chain
from chowder._inputs.stored import LocalFile, RewindableStream, Stored, chunks_of
from chowder.limits import Limits, limit_error

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import IO, Any


def is_url(name: str) -> bool:
    scheme, found, _ = name.partition("://")
    return bool(found) and len(scheme) > 1 and "/" not in scheme


class Source:
    """A file, which is read through its `path`, its `opener` or, only once, its `pipe`."""

    root: str | None = None  # Where the search that found it began: a folder, or a glob's start.
    in_folder: bool = False  # If so, nobody has said that it holds pages.
    problem: str | None = None  # Why it is already known to be unreadable.
    identity: Identity | None = None  # Of the local file that holds it.
    is_web = False
    is_bounded = False  # Whether the size limit holds even for a page that could be streamed.
    url: str | None = None
    media_type: str | None = None  # These two as its server gave them.
    encoding: str | None = None
    timeout: float = 30  # The most seconds to wait for a server's next byte,
    most_seconds: float | None = None  # and for all of a page.

    def __init__(
        self,
        name: str,
        size: int | None = None,
        *,
        path: str | None = None,
        opener: Callable[[], IO[bytes]] | None = None,
        pipe: RewindableStream | None = None,
    ) -> None:
        self.name, self.size, self.path, self.opener, self.pipe = name, size, path, opener, pipe

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"opener": None, "pipe": None}

    def keep(self, stored: Stored) -> None:
        """Have the next `open` give `stored` again, if opening is costly."""

    def open_file(self) -> IO[bytes]:
        return self.opener() if self.opener else open(self.path or "", "rb")

    @contextmanager
    def open(self) -> Iterator[Stored]:
        if self.problem:
            raise OSError(self.problem)
        if self.pipe is not None:
            yield self.pipe
            return
        with self.open_file() as file:
            if self.opener is None:
                yield LocalFile(file)
            else:
                is_seekable = self.size is not None and file.seekable()
                yield RewindableStream(file.read, file.seek if is_seekable else None)

    def chunks(self, opened: Stored | None = None) -> Iterator[bytes]:
        """The content, decompressed, each part as soon as it is there."""
        with self.open() if opened is None else nullcontext(opened) as stored:
            first = next(chunks_of(stored), b"")
            compression = None if first.startswith(b"<") else compression_of(stored.read_at(0, 4))
            if isinstance(stored, RewindableStream):
                stored.look_back = 0
            chunks = chain([first], chunks_of(stored, len(first)))
            if compression is None:
                yield from chunks
            else:
                from chowder._inputs.compression import Compression

                yield from Compression(compression).decompressed(chunks)

    def bounded(self, limits: Limits, most: int, opened: Stored | None = None) -> Iterator[bytes]:
        size = 0
        for part in self.chunks(opened):
            size += len(part)
            if size > most:
                raise limit_error("the file", "size", limits)
            yield part

    def read(self, limits: Limits, most: int | None = None, opened: Stored | None = None) -> bytes:
        """The whole content, unless that is over `most` bytes, or by default the size limit."""
        return b"".join(self.bounded(limits, limits.size if most is None else most, opened))

    def streamed(self, limits: Limits) -> Iterator[bytes]:
        """A file may be of any size, but a server need never stop."""
        return self.bounded(limits, limits.size) if self.is_bounded else self.chunks()

    def folders(self) -> list[str]:
        """Those in its name, or only those below the folder in which it was found."""
        name = self.path or without_chain(self.name)
        if self.in_folder and self.root:
            name = name.removeprefix(without_chain(self.root))
        return name.replace(os.sep, "/").split("/")[:-1]
