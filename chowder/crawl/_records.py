"""From a page to its records. docs/records.md promises their shape."""

from __future__ import annotations

import os
from collections.abc import Callable, Container, Iterable, Iterator
from contextlib import AbstractContextManager

from chowder._inputs.pages import Entry, Page, ReadOptions, describe
from chowder.crawl._outcomes import Outcome, kind_of
from chowder.crawl._timeout import DEFAULT_TIMEOUT, Alarm, PageStopped, can_interrupt
from chowder.limits import limit_error

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import IO, Any, TypeAlias

    from chowder._metadata import Metadata
    from chowder._pipeline import Pipeline
    from chowder.crawl._links import Links
    from chowder.crawl._outcomes import Record

    Encoder: TypeAlias = Callable[[Page, list[Record]], Any]

OWN_FIELDS = frozenset(["id", "url", "text", "source", "offset", "warnings", "error"])
CHUNK_FIELDS = ("chunk", "headings", "section_url")
_CARRIED_PREFIX = "input_"
_ENTRIES_AHEAD = 64
_BYTES_AHEAD = 3 << 20
_PIECE = 1 << 20


def as_they_are(page: Page, records: list[Record]) -> list[Record]:
    return records


class Converter:
    """All that a worker needs. `encode` does the sink's work there, or is None for documents."""

    live: Callable[[bytes], object] | None = None  # Takes a streamed page's output as it comes.
    heartbeat: AbstractContextManager[None] | None = None  # Set in a worker, to time its pages.

    def __init__(
        self,
        pipeline: Pipeline,
        options: ReadOptions,
        *,
        metadata: bool = False,
        chunk: int | None = None,
        chunk_overlap: int = 0,
        tokenizer: str | os.PathLike[str] | None = None,
        timeout: float | None = None,
        encode: Encoder | None = as_they_are,
    ) -> None:
        if chunk is not None and (type(chunk) is not int or chunk < 1):
            raise ValueError(f"chunk must be a number of characters, 1 or more, not {chunk!r}")
        if chunk and pipeline.to != "markdown":
            raise ValueError(f"chunks are Markdown, and cannot be written as {pipeline.to}")
        if not chunk and (chunk_overlap or tokenizer is not None):
            raise ValueError("an overlap and a tokenizer are for chunks, so give a chunk size too")
        self.chunk_overlap, self.tokenizer = chunk_overlap, None
        if chunk:
            from chowder._chunks import check_sizes
            from chowder._chunks.tokens import TokenCounter

            check_sizes(chunk, chunk_overlap)
            self.tokenizer = None if tokenizer is None else TokenCounter(tokenizer)
        if timeout is not None and not (isinstance(timeout, int | float) and timeout >= 0):
            raise ValueError(f"timeout must be a number of seconds, not {timeout!r}")
        self.pipeline, self.options, self.encode = pipeline, options, encode
        self.metadata, self.chunk, self.timeout = metadata, chunk, timeout
        # A limit that was asked for must hold even where no signal can enforce it.
        self.needs_worker = timeout not in (None, 0, DEFAULT_TIMEOUT) and not can_interrupt()
        self.own = OWN_FIELDS.union(["metadata"] * metadata, CHUNK_FIELDS * bool(chunk))

    def outcomes(self, entries: Iterable[Entry]) -> Iterator[Outcome]:
        """Reading a few pages and then converting them, in turn, spares the CPU's caches."""
        loaded, size = [], 0
        for entry in entries:
            page = entry.load(self.options)
            loaded.append((entry, page))
            size += len(page.html) if isinstance(page, Page) else 0
            if size > _BYTES_AHEAD or len(loaded) == _ENTRIES_AHEAD:
                yield from (self.outcome(*each) for each in loaded)
                loaded, size = [], 0
        yield from (self.outcome(*each) for each in loaded)

    def outcome(self, entry: Entry, page: Page | str | None) -> Outcome:
        """What becomes of `entry`, which gave `page` when it was loaded."""
        if not isinstance(page, Page):
            return Outcome(entry, "ended") if page is None else Outcome(entry, "skipped", page)
        if page._skipped and kind_of(page.error or "") not in ("damaged", "truncated"):
            outcome = Outcome(entry, "skipped", page._skipped)
            if not (page.error or page.warnings):
                outcome.record, outcome.output = record_of(page), page.html
                outcome.weight = len(page.html)
            return outcome
        if page.error:
            return self._failure(entry, page)
        if page._unread and self.heartbeat:
            return Outcome(entry, "deferred")
        outcome = Outcome(entry, "converted")
        try:
            with self.heartbeat or Alarm(self.timeout):
                if self.options.keeps_files:
                    from chowder.crawl._links import Links

                    keeps_data = self.pipeline.options.get("images") == "data"
                    with Links(page, self.pipeline.to, keeps_data) as outcome.links:
                        outcome.output = self._document(page, outcome.links)
                elif self.encode is None:
                    outcome.output = self._document(page)
                else:
                    outcome.output = self.encode(page, self._records(page))
        except _OutputError as stop:
            raise stop.args[0] from None
        except PageStopped as stop:
            return self._failure(entry, page._failed(str(stop)))
        except (Exception, SystemExit) as error:
            return self._failure(entry, page._failed(describe(error)))
        outcome.weight = len(outcome.output if isinstance(outcome.output, bytes) else page.html)
        if page.warnings or self.encode is None:
            outcome.warnings, outcome.record = tuple(page.warnings), record_of(_bare(page))
        return outcome

    def _failure(self, entry: Entry, page: Page) -> Outcome:
        assert page.error is not None
        outcome = Outcome(entry, "failed", kind_of(page.error))
        outcome.record = record_of(page, own=self.own)
        if self.encode is not None:
            try:
                outcome.output = self.encode(page, [outcome.record])
            except (TypeError, RecursionError):
                # The input's own fields are what cannot be written.
                outcome.record = record_of(page := _bare(page))
                outcome.output = self.encode(page, [outcome.record])
        outcome.weight = len(outcome.output) if isinstance(outcome.output, bytes) else 0
        return outcome

    def _document(self, page: Page, links: Links | None = None) -> Iterable[bytes]:
        options = self._options(page) | ({"_ends": (links.noting, links.marking)} if links else {})
        plain = links.unmarked if links else bytes
        if page._unread is None:
            return [
                plain(self.pipeline.convert(page._content(), **options).encode(errors="replace"))
            ]
        if self.live is not None:
            self.pipeline.write(page._content(), _Output(self.live), **options)  # type: ignore[arg-type]
            return ()
        from tempfile import TemporaryFile

        spool = TemporaryFile()  # noqa: SIM115
        output = _Output(lambda piece: spool.write(plain(piece)))
        self.pipeline.write(page._content(), output, **options)  # type: ignore[arg-type]
        return _read_back(spool)

    def _records(self, page: Page) -> list[Record]:
        options = self._options(page)
        found = options["metadata"] = _new_metadata() if self.metadata else None
        if self.chunk:
            return self._chunk_records(page, options, found)
        text = self.pipeline.convert(page._content(), **options)
        added = {} if found is None else {"metadata": found.to_dict()}
        return [record_of(page, text, self.own, **added)]

    def _chunk_records(
        self, page: Page, options: dict[str, Any], found: Metadata | None
    ) -> list[Record]:
        options |= {"max_chars": self.chunk, "overlap": self.chunk_overlap}
        chunks = list(
            self.pipeline.chunks(page._content(), length=self.tokenizer or len, **options)
        )
        whole = {} if found is None else found.to_dict()
        # What each chunk repeats would otherwise grow as the square of the page's size.
        brief = {name: value for name, value in whole.items() if isinstance(value, str | None)}
        repeated = len(str((page.id, page.url, page.fields, brief)))
        repeated += sum(map(len, page._arrow_row or ()))
        if (len(chunks) - 1) * repeated > self.options.limits.size:
            what = f"what its {len(chunks):,} chunks' records repeat"
            raise limit_error(what, "size", self.options.limits)
        records = []
        for index, chunk in enumerate(chunks):
            added: Record = {"chunk": index, "headings": list(chunk.headings)}
            added["section_url"] = chunk.url
            if found is not None:
                added["metadata"] = dict(brief) if index else whole
            records.append(record_of(page, chunk.text, self.own, **added))
        return records

    def _options(self, page: Page) -> dict[str, Any]:
        return page._options(self.pipeline.options) | {"on_warning": page.warnings.append}


class _OutputError(BaseException):
    """The output cannot be written, which is no fault of the page."""


class _Output:
    def __init__(self, write: Callable[[bytes], object]) -> None:
        self._write = write

    def write(self, piece: str) -> None:
        try:
            self._write(piece.encode(errors="replace"))
        except OSError as error:
            raise _OutputError(error) from None


def _read_back(spool: IO[bytes]) -> Iterator[bytes]:
    with spool:
        spool.seek(0)
        while piece := spool.read(_PIECE) + spool.readline(_PIECE):
            yield piece


def _bare(page: Page) -> Page:
    return Page(str(page.id)[:4096], page.url, page.source, page.offset, error=page.error)


def _new_metadata() -> Metadata:
    from chowder._metadata import Metadata

    return Metadata()


def record_of(page: Page, text: str = "", own: frozenset[str] = OWN_FIELDS, **added: Any) -> Record:
    record = {"id": page.id, "url": page.url, "text": text, "source": page.source}
    record["offset"] = page.offset
    for name, value in page.fields.items():
        record[carried_name(name, page.fields, own)] = value
    record.update(added)
    if page.warnings:
        record["warnings"] = list(page.warnings)
    if page.error:
        record["error"] = page.error
    return record


def carried_name(name: str, names: Container[str], own: frozenset[str]) -> str:
    """What an input's field is called in a record: none of `own`, nor another of its `names`."""
    if name in own:
        name = _CARRIED_PREFIX + name
        while name in names:
            name = _CARRIED_PREFIX + name
    return name
