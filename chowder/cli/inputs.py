"""The inputs that a command names: expanded, recognized by their first bytes, and opened."""

from __future__ import annotations

import io
import os
import stat
from argparse import Namespace
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from chowder import _input_formats as formats
from chowder.cli.common import standard_input

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import IO, Any, BinaryIO


class _Input(io.RawIOBase):
    """A pipe may deliver one byte at a time, and a buffered `peek` shows only one delivery."""

    def __init__(self, pipe: BinaryIO | None) -> None:
        self.pipe = pipe
        self.has_begun = False

    def readable(self) -> bool:
        return True

    def fileno(self) -> int:
        return (self.pipe or standard_input()).fileno()

    def readinto(self, buffer: Any) -> int:
        source: Any = self.pipe or standard_input()
        data = more = source.read1(len(buffer))
        if not self.has_begun:
            self.has_begun = True
            while more and not formats.is_enough_to_recognize(data):
                more = source.read1(len(buffer) - len(data))
                data += more
        buffer[: len(data)] = data
        return len(data)


def peekable_input(pipe: BinaryIO | None = None) -> BinaryIO:
    """`pipe`, or else standard input, to be looked at before it is known who will read it."""
    return io.BufferedReader(_Input(pipe), formats.PACKED_HEAD)


class PipeName(str):
    """The name of an input that can be opened only once, with the stream that it gave."""

    _stream: Any = None

    @property
    def stream(self) -> Any:
        if self._stream is None:
            self._stream = peekable_input(open(self, "rb"))  # noqa: SIM115
        return self._stream


def expand(names: list[str]) -> list[str]:
    """`names` with their globs expanded, for shells that don't and lists too long for one."""
    expanded: list[str] = []
    for name in names:
        try:
            mode = os.stat(name).st_mode if name != "-" else stat.S_IFREG
        except OSError:
            if any(magic in name for magic in "*?["):
                from chowder.crawl._sources import matches

                expanded += matches(name)
                continue
            mode = stat.S_IFREG
        expanded.append(name if stat.S_ISREG(mode) or stat.S_ISDIR(mode) else PipeName(name))
    return expanded


@contextmanager
def _open_stored(source: Any) -> Iterator[Any]:
    """An input's stored bytes, as a reader that has `peek`."""
    if isinstance(source, PipeName):
        yield source.stream
    elif not isinstance(source, str):
        yield source
    elif formats.is_url(source):
        from chowder.crawl._remote import open_file

        with open_file(source) as file:
            yield file
    else:
        with open(source, "rb", buffering=formats.PACKED_HEAD) as local:
            yield local


@contextmanager
def open_document(source: str | IO[bytes]) -> Iterator[IO[bytes]]:
    """One page, from a path, a URL or standard input, decompressed as it is read."""
    with ExitStack() as stack:
        file = stack.enter_context(_open_stored(source))
        if not file.peek(1).startswith(b"<") and (packing := formats.packing_of(file.peek(4))):
            from chowder.crawl._codecs import open_unpacked

            name = source if isinstance(source, str) else "standard input"
            file = stack.enter_context(open_unpacked(file, packing, name))
        yield file


def only_pages(args: Namespace, names: list[str], stdin: IO[bytes]) -> bool:
    """Whether each input is a single page."""
    if args.input_format not in (None, "html") or args.html_field:
        return False
    for name in names or ["-"]:
        if formats.is_url(name):
            from chowder.crawl._remote import is_folder

            if is_folder(name):
                return False
        elif name != "-" and os.path.isdir(name):
            return False
        if args.input_format is None and _format_of(name, stdin) not in (None, "html"):
            return False
    return True


def _format_of(name: str, stdin: IO[bytes]) -> str | None:
    try:
        with _open_stored(stdin if name == "-" else name) as file:
            return formats.recognize(name, formats.unpacked_head(file.peek))
    except OSError:
        # Whichever path reads it will say why it cannot.
        return formats.format_by_name(name)
