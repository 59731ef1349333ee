"""The values that pass between the parts of a crawl."""

from __future__ import annotations

import errno
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from chowder.errors import ChowderError
from chowder.limits import Limits, limit_error

Record = dict[str, Any]

# Why an input's record was skipped, apart from its WARC type and its status.
NOT_HTML = "not HTML"
EMPTY = "empty"


class CrawlError(ChowderError):
    """A crawl cannot start or go on: its inputs, its output or its saved state are unusable."""


class RecordError(ChowderError):
    """A record failed, and `fail_fast` was set. `record` is its error record."""

    def __init__(self, record: Record) -> None:
        super().__init__(record)
        self.record = record

    def __str__(self) -> str:
        return f"{where(self.record)}: {self.record['error']}"


def is_disk_full(error: BaseException) -> bool:
    """That is no fault of a record or an input: the run stops, to be resumed later."""
    return isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT)


def kind_of(message: str) -> str:
    """The name that an error or a warning starts with."""
    return message.partition(":")[0][:40]


def where(record: Record) -> str:
    """How a message names a record."""
    offset = f" at offset {record['offset']}" if record["offset"] else ""
    url = f" ({record['url']})" if record["url"] else ""
    return f"{record['source']}{offset}{url}"


@dataclass(slots=True)
class Page:
    """One page of a crawl, or, if `error` is set, the place where one could not be read.

    `html` is decompressed but, unless the input held text, not yet decoded. `encoding` and
    `schema` are what the input says about it, for the parser. `fields` holds the input's other
    fields.
    """

    id: Any
    url: str | None
    source: str
    offset: int
    html: bytes | str = field(default=b"", repr=False)
    encoding: str | None = None
    schema: str | None = None
    fields: dict[str, Any] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)
    error: str | None = None

    def _failed(self, error: str) -> Page:
        self.html = b""
        self.error = error
        return self


class Reading(NamedTuple):
    """The options that decide which pages an input gives."""

    format: str | None
    html_field: str | None
    statuses: frozenset[int] | None  # None lets every status through.
    limits: Limits

    def over_limit(self, what: str) -> str:
        return f"limit: {limit_error(what, 'size', self.limits)}"


class Position(NamedTuple):
    """A place between two records of one input, from which reading can start again."""

    member: int = 0  # Where the compressed member starts in the file; 0 if there are none.
    inner: int = 0  # Bytes into that member's content; for Parquet, rows.
    line: int = 0  # For JSON Lines, the lines so far,
    unpacked: int = 0  # and their bytes.

    @property
    def offset(self) -> int:
        return self.member + self.inner


START = Position()
END = Position(-1)  # Nothing more of this input will be read.


class Entry(NamedTuple):
    """One record of an input, as far as the reader that finds the next one must take it."""

    page: Page | str | None  # A `str` is the reason to skip it. None ends the input.
    after: Position
    progress: int  # Stored bytes read so far.
    # The costly rest of reading it, which is left to a worker.
    finish: Callable[[Page, Reading], Page | str] | None = None

    def load(self, reading: Reading) -> Page | str | None:
        if self.finish is None or not isinstance(self.page, Page):
            return self.page
        return self.finish(self.page, reading)


def unreadable(source: str, problem: object) -> Page:
    """The page that stands for an input which cannot be read, or read any further."""
    return Page(source, None, source, 0, error=f"input: {problem}")
