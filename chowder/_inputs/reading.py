"""One file, whatever its format, as entries."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module

from chowder._core.extras import MissingExtraError
from chowder._inputs import formats
from chowder._inputs.pages import (
    NOT_HTML,
    START,
    DamageError,
    Entry,
    InputError,
    Page,
    Position,
    ReadOptions,
    describe_reading,
    error_from,
)
from chowder._inputs.sources import Source
from chowder._inputs.stored import Stored, chunks_of
from chowder._parser.encoding.signatures import refuse_binary
from chowder.errors import BinaryInputError, ChowderError
from chowder.limits import DEFAULT_LIMITS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import IO, Any

    from chowder._inputs.compression import Compression

_HEAD = 16 << 10
# zstd gives nothing until it has a whole block, of up to 128 KiB.
_STEPS, _STEP = 160, 1 << 10


class InputFile:
    """An open input. `format` is None for a file in a folder that holds no pages."""

    def __init__(self, source: Source, stored: Stored, options: ReadOptions) -> None:
        self.name, self.source, self.stored, self.options = source.name, source, stored, options
        self.head = self._head()
        self.format = self._format()

    def _head(self) -> bytes:
        """The start of the content. A page that arrives slowly must start converting at once."""
        stored, is_slow = self.stored, self.source.pipe is not None or self.source.is_web
        if is_slow and stored.read_at(0, 1) == b"<":
            return b"<"
        magic = stored.read_at(0, 4)
        if magic == formats.ZSTD_DICTIONARY_MAGIC:
            return b"WARC/1.1\r\n"
        chunks = chunks_of(stored, size=_HEAD)
        if formats.compression_of(magic) and (compression := self.compression()):
            steps = (stored.read_at(step * _STEP, _STEP) for step in range(_STEPS))
            chunks = compression.decompressed(steps)
        head = b""
        with suppress(DamageError):
            for chunk in chunks:
                head += chunk
                if len(head) >= _HEAD or (is_slow and formats.first_text(head).startswith(b"<")):
                    break
        return head[:_HEAD]

    def _format(self) -> formats.Format | None:
        wanted, has_rows = self.options.format, bool(self.options.html_field)
        if self.source.media_type and not (wanted or has_rows):
            return self._served(self.source.media_type)
        if not self.source.in_folder:
            found = formats.recognize(self.name, self.head, holds_pages=True)
            if wanted and not (found and found.name in formats.ARCHIVES and wanted != "epub"):
                found = None  # An archive is a folder, in which `wanted` picks the files.
            return found or formats.readable()[wanted or ("jsonl" if has_rows else "html")]
        # A folder holds scripts, images and data files too. Its pages have to show what they are.
        found = formats.recognize(self.name, self.head, holds_pages=False)
        if found is None and (has_rows or wanted):
            rows = formats.readable()["jsonl"]
            found = rows if rows.sniff(self.head, hints=True) else None
        is_wanted = found and (not wanted or formats.readable()[wanted].module == found.module)
        return found if is_wanted else None

    def _served(self, media_type: str) -> formats.Format:
        """Servers label a file that they do not know as text or as bytes."""
        is_markup = media_type.endswith(("/html", "xml")) and not media_type.startswith("image/")
        is_vague = media_type.endswith(
            ("octet-stream", "zip", "zstd", "tar", "xz", "ndjson", "jsonl", "rfc822")
        )
        name = "page.html" if is_markup else self.name
        if found := formats.recognize(name, self.head, holds_pages=is_vague):
            return found
        refuse_binary(self.head)
        raise InputError(f"the server sent {media_type}, not HTML")

    def compression(self) -> Compression | None:
        from chowder._inputs.compression import Compression, dictionary_of

        start = self.stored.read_at(0, 16)
        name = formats.compression_of(start)
        if name is None and not formats.first_text(start).startswith((b"WARC/", b"{", b"[")):
            name = formats.compression_by_name(self.name)  # The very first bytes are damaged.
        return Compression(name, dictionary_of(self.stored)) if name else None

    def read(self) -> bytes:
        """The whole content, up to the size limit."""
        return self.source.read(self.options.limits, opened=self.stored)

    def chunks(self) -> Iterator[bytes]:
        """The content from its beginning, decompressed."""
        return self.source.chunks(self.stored)

    @contextmanager
    def seekable(self) -> Iterator[IO[bytes]]:
        """The content as a real file, for a format that is read from its end."""
        is_compressed = formats.compression_of(self.stored.read_at(0, 4))
        if self.stored.can_seek and (self.source.path or self.source.opener) and not is_compressed:
            with self.source.open_file() as file:
                yield file
            return
        from tempfile import TemporaryFile

        with TemporaryFile() as copy:
            copy.writelines(self.chunks())
            copy.seek(0)
            yield copy

    def entries(self, start: Position) -> Iterator[Entry]:
        if self.format is None:
            yield Entry(NOT_HTML)
        elif not self.format.advice:
            yield from import_module(f"{formats.__name__}.{self.format.module}").entries(
                self, start
            )
        elif self.source.in_folder:
            yield Entry(f"{self.format.label} file")
        else:
            raise InputError(f"this is {self.format.label}, not HTML; {self.format.advice}")


def entries(source: Source, start: Position, options: ReadOptions) -> Iterator[Entry]:
    """The entries of `source` from `start` on, with the one that ends it."""
    try:
        with source.open() as stored:
            yield from InputFile(source, stored, options).entries(start)
    except Exception as error:
        yield failure(source, error)
    yield Entry(None)


def failure(source: Source, error: Exception) -> Entry:
    """The entry for an input that cannot be read any further."""
    if isinstance(error, MissingExtraError):
        raise error
    return Entry(Page(source.name, None, source.name, 0, error=describe_reading(error)))


def format_of(source: Source, options: ReadOptions) -> formats.Format | None:
    try:
        with source.open() as stored:
            source.keep(stored)
            return InputFile(source, stored, options).format
    except (OSError, ChowderError):  # Reading it will say why.
        return formats.format_by_name(source.name) or formats.HTML


def only_page(
    source: Source, given: dict[str, Any], format: str | None = None
) -> tuple[Any, dict[str, Any]]:
    """The content of a file that is one document, and the `given` options with what it says."""
    options = ReadOptions(format, limits=given.get("limits") or DEFAULT_LIMITS)
    options.streams_above = 0
    with source.open() as stored:
        file = InputFile(source, stored, options)
        if file.format and file.format.many and not file.format.advice:
            raise BinaryInputError(
                f"the input is {file.format.label}, which holds many pages; "
                "read it with chowder convert or chowder.crawl"
            )
        page = next(file.entries(START), Entry(None)).load(options)
    if not isinstance(page, Page) or page.error:
        raise error_from(getattr(page, "error", "input: the input holds no page"))
    for warning in page.warnings if given.get("on_warning") else ():
        given["on_warning"](warning)
    return page._content(), given | page._options(given)
