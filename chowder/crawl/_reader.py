"""One input, whatever its format, as entries."""

from __future__ import annotations

import io
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import IO

from chowder import _input_formats as formats
from chowder.crawl import _jsonl, _parquet
from chowder.crawl._codecs import Packing, open_unpacked
from chowder.crawl._members import Members, dictionary_of
from chowder.crawl._pages import (
    END,
    NOT_HTML,
    Entry,
    Page,
    Position,
    Reading,
    is_disk_full,
    unreadable,
)
from chowder.crawl._sources import Source
from chowder.crawl._stored import LocalFile, Stored, StoredFile
from chowder.crawl._warc import Warc
from chowder.errors import ChowderError


class Reader:
    """An open input. `format` is None for a file in a folder that holds no pages."""

    def __init__(self, source: Source, stored: Stored, reading: Reading) -> None:
        self.source = source
        self.stored = stored
        self.reading = reading
        self.format = reading.format if source.folder is None else None
        self.format = self.format or self._recognize()
        self.packing = self._packing()

    def _recognize(self) -> str | None:
        name, reading = self.source.name, self.reading
        head = formats.unpacked_head(lambda size: self.stored.read_at(0, max(size, 512)))
        found = formats.recognize(name, head)
        if self.source.folder is None:
            return found or ("jsonl" if reading.html_field else "html")
        # A folder holds scripts, images and data files too. Its pages have to show what they are.
        named = formats.format_by_name(name)
        if found == "html" and not named:
            found = found if formats.looks_like_page(head) else None
        elif found == "jsonl" and not (named or reading.html_field or reading.format):
            found = None
        return found if reading.format in (None, found) else None

    def _packing(self) -> Packing | None:
        head = self.stored.read_at(0, 16)
        name = formats.packing_of(head)
        readable = formats.first_text(head).startswith((b"WARC/", b"{", b"["))
        if name is None and self.format in ("warc", "jsonl") and not readable:
            # The very first bytes are damaged.
            name = formats.packing_by_name(self.source.name)
        return Packing(name, dictionary_of(self.stored)) if name else None

    def warc(self) -> Warc:
        return Warc(self.source.name, self.stored, self.packing, self.reading)

    def entries(self, start: Position) -> Iterator[Entry]:
        name, size = self.source.name, self.source.size or 0
        if self.format == "warc":
            yield from self.warc().entries(start)
        elif self.format == "jsonl":
            yield from _jsonl.entries(name, Members(self.stored, self.packing), start, self.reading)
        elif self.format == "parquet":
            with self._seekable() as file:
                yield from _parquet.entries(name, file, size, start, self.reading)
        else:
            yield self._page() if self.format else Entry(NOT_HTML, END, size)

    def _page(self) -> Entry:
        name, size = self.source.name, self.source.size or 0
        page = Page(name, name if formats.is_url(name) else None, name, 0)
        page.schema = formats.schema_of(name)
        if self.source.is_local:
            return Entry(page, END, size, _load_file)
        return Entry(_load(page, self.stored, self.reading), END, size)

    @contextmanager
    def _seekable(self) -> Iterator[IO[bytes]]:
        """The content as a real file. Parquet is read from its end."""
        if self.source.pipe is None and self.packing is None:
            with self.source.open_file() as file:
                yield file
            return
        with tempfile.TemporaryFile() as copy:
            try:
                with _content(self.stored, "the file") as content:
                    shutil.copyfileobj(content, copy)
            except ChowderError as error:
                raise OSError(str(error)) from error
            yield copy


@contextmanager
def _content(stored: Stored, name: str) -> Iterator[IO[bytes]]:
    with ExitStack() as stack:
        file: IO[bytes] = io.BufferedReader(StoredFile(stored))
        if packing := formats.packing_of(stored.read_at(0, 4)):
            file = stack.enter_context(open_unpacked(file, packing, name))
        yield file


def _load(page: Page, stored: Stored, reading: Reading) -> Page:
    parts, size = [], 0
    try:
        with _content(stored, "the file") as content:
            while part := content.read(256 << 10):
                size += len(part)
                if size > reading.limits.size:
                    return page._failed(reading.over_limit("the file"))
                parts.append(part)
    except ChowderError as error:
        return page._failed(f"damaged: {error}")
    page.html = b"".join(parts)
    return page


def _load_file(page: Page, reading: Reading) -> Page:
    try:
        with open(page.source, "rb") as file:
            return _load(page, LocalFile(file), reading)
    except OSError as error:
        return page._failed(f"input: {error.strerror}")


@contextmanager
def open_reader(source: Source, reading: Reading) -> Iterator[Reader]:
    if source.problem:
        raise OSError(source.problem)
    with source.open() as stored:
        yield Reader(source, stored, reading)


def failure(source: Source, error: OSError) -> Entry:
    """The entry for an input that the system cannot read any further."""
    if is_disk_full(error):
        raise error
    return Entry(unreadable(source.name, error.strerror or error), END, 0)


def ending(source: Source) -> Entry:
    return Entry(None, END, source.size or 0)


def entries(source: Source, start: Position, reading: Reading) -> Iterator[Entry]:
    """The entries of `source` from `start` on, with the one that ends it."""
    try:
        with open_reader(source, reading) as reader:
            yield from reader.entries(start)
    except OSError as error:
        yield failure(source, error)
    yield ending(source)
