"""From a page to its records. docs/crawls.md promises their shape."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable, Iterator
from itertools import starmap
from typing import TYPE_CHECKING, Any, NamedTuple

from chowder.crawl._pages import (
    Entry,
    Page,
    Position,
    Reading,
    Record,
    is_disk_full,
    kind_of,
    where,
)
from chowder.errors import BinaryInputError, LimitError, ParseError
from chowder.limits import limit_error

if TYPE_CHECKING:
    from chowder._metadata import Metadata
    from chowder._pipeline import Pipeline

OWN_FIELDS = frozenset(["id", "url", "text", "source", "offset", "warnings", "error"])
_CARRIED_PREFIX = "input_"
_ENTRIES_AHEAD = 64
_BYTES_AHEAD = 3 << 20


class Outcome(NamedTuple):
    """What became of one entry."""

    after: Position
    progress: int
    status: str  # "converted", "skipped", "failed", or "ended" after an input's last entry.
    reason: str = ""
    warnings: tuple[str, ...] = ()
    output: Any = None  # The page's records, as the sink wants them.
    failure: Record | None = None
    weight: int = 0
    place: str = ""  # How a message names the page, if it has warnings.


class Converter:
    """All that a worker needs. `encode` does as much of the sink's work as can be done there."""

    def __init__(
        self,
        pipeline: Pipeline,
        reading: Reading,
        *,
        metadata: bool = False,
        chunk: int | None = None,
        encode: Callable[[list[Record]], Any] = list,
    ) -> None:
        if chunk is not None and (type(chunk) is not int or chunk < 1):
            raise ValueError(f"chunk must be a number of characters, 1 or more, not {chunk!r}")
        if chunk and pipeline.to != "markdown":
            raise ValueError(f"chunks are Markdown, and cannot be written as {pipeline.to}")
        self.pipeline = pipeline
        self.reading = reading
        self.metadata = metadata
        self.chunk = chunk
        self.encode = encode
        self._own = own_fields(metadata=metadata, chunk=chunk)

    def outcomes(self, entries: Iterable[Entry]) -> Iterator[Outcome]:
        """Reading a few pages and then converting them, in turn, spares the CPU's caches."""
        loaded, size = [], 0
        for entry in entries:
            page = entry.load(self.reading)
            loaded.append((entry, page))
            size += len(page.html) if isinstance(page, Page) else 0
            if size > _BYTES_AHEAD or len(loaded) == _ENTRIES_AHEAD:
                yield from starmap(self.outcome, loaded)
                loaded, size = [], 0
        yield from starmap(self.outcome, loaded)

    def outcome(self, entry: Entry, page: Page | str | None) -> Outcome:
        """What becomes of `entry`, which gave `page` when it was loaded."""
        if page is None:
            return Outcome(entry.after, entry.progress, "ended")
        if isinstance(page, str):
            return Outcome(entry.after, entry.progress, "skipped", page)
        if page.error:
            return self._failure(entry, page)
        try:
            records = self._records(page)
            output = self.encode(records)
        except (Exception, SystemExit) as error:
            if is_disk_full(error):
                raise
            return self._failure(entry, page._failed(describe(error)))
        weight = len(output) if isinstance(output, bytes) else len(page.html)
        outcome = Outcome(entry.after, entry.progress, "converted", output=output, weight=weight)
        if page.warnings:
            return outcome._replace(warnings=tuple(page.warnings), place=where(record_of(page)))
        return outcome

    def _failure(self, entry: Entry, page: Page) -> Outcome:
        assert page.error is not None
        record = record_of(page, own=self._own)
        try:
            output = self.encode([record])
        except (TypeError, RecursionError):
            # The input's own fields are what cannot be written.
            record = record_of(Page(str(page.id)[:200], page.url, page.source, page.offset))
            record["error"] = page.error
            output = self.encode([record])
        weight = len(output) if isinstance(output, bytes) else 0
        reason = kind_of(page.error)
        return Outcome(entry.after, entry.progress, "failed", reason, (), output, record, weight)

    def _records(self, page: Page) -> list[Record]:
        options = self._options(page)
        found = options["metadata"] = _new_metadata() if self.metadata else None
        if self.chunk:
            return self._chunk_records(page, options, found)
        text = self.pipeline.convert(page.html, **options)
        if found is None:
            return [record_of(page, text, self._own)]
        return [record_of(page, text, self._own, metadata=found.to_dict())]

    def _chunk_records(
        self, page: Page, options: dict[str, Any], found: Metadata | None
    ) -> list[Record]:
        chunks = list(self.pipeline.chunks(page.html, max_chars=self.chunk, **options))
        whole = {} if found is None else found.to_dict()
        # What each chunk repeats would otherwise grow as the square of the page's size.
        brief = {name: value for name, value in whole.items() if isinstance(value, str | None)}
        repeated = len(str((page.id, page.url, page.fields, brief)))
        if (len(chunks) - 1) * repeated > self.reading.limits.size:
            what = f"what its {len(chunks):,} chunks' records repeat"
            raise limit_error(what, "size", self.reading.limits)
        records = []
        for index, chunk in enumerate(chunks):
            added: Record = {"chunk": index, "headings": list(chunk.headings)}
            if found is not None:
                added["metadata"] = dict(brief) if index else whole
            records.append(record_of(page, chunk.text, self._own, **added))
        return records

    def _options(self, page: Page) -> dict[str, Any]:
        """What the input says about a page. The user's encoding or schema comes first."""
        options: dict[str, Any] = {"on_warning": page.warnings.append}
        if page.url:
            options["base_url"] = page.url
        for name, value in (("encoding", page.encoding), ("schema", page.schema)):
            if value and not self.pipeline.options.get(name):
                options[name] = value
        return options


def _new_metadata() -> Metadata:
    from chowder._metadata import Metadata

    return Metadata()


def own_fields(*, metadata: bool, chunk: int | None) -> frozenset[str]:
    """The names that records with these options keep for themselves."""
    return OWN_FIELDS.union(
        ["metadata"] if metadata else [], ["chunk", "headings"] if chunk else []
    )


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


def describe(error: BaseException) -> str:
    if isinstance(error, LimitError):
        return f"limit: {error}"
    if isinstance(error, ParseError):
        return f"strict: {error}"
    if isinstance(error, BinaryInputError):
        return f"binary: {error}"
    return f"exception: {type(error).__name__}: {error}"
