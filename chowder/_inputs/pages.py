"""What an input gives: entries, each a page or the reason why there is none."""

from __future__ import annotations

import errno
from collections.abc import Callable, Iterable, Mapping

from chowder._core.urls import resolve
from chowder._inputs.formats import format_by_name, is_web
from chowder.errors import BinaryInputError, ChowderError, LimitError, ParseError
from chowder.limits import DEFAULT_LIMITS, Limits, limit_error

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from chowder._inputs.resources import Resources
    from chowder._inputs.sources import Source

# A place between two records, from which reading can start again. Its meaning is the format's.
Position = tuple[int, ...]
START: Position = ()
END: Position = (-1,)

# Why a record was skipped, apart from its WARC type and its status.
NOT_HTML = "not HTML"
EMPTY = "empty"


class InputError(ChowderError):
    """A file cannot be read as its format."""


class DamageError(ChowderError):
    """A file is corrupt, or cut short."""


class Page:
    """One page of a crawl, or, if `error` is set, the place where one could not be read.

    `html` is decompressed but, unless the input held text, not yet decoded. `encoding` and
    `schema` are what the input says about it, for the parser. `fields` holds the input's other
    fields. `resources` holds the images and style sheets stored with it, by their URLs.
    """

    # Not a dataclass, for the same reason as `Limits`.
    id: Any
    url: str | None
    source: str
    offset: int
    html: bytes | str
    encoding: str | None
    schema: str | None
    fields: dict[str, Any]
    warnings: list[str]
    error: str | None
    _unread: Source | None = None  # The file to stream it from, in place of `html`.
    _is_file = False
    _path = ""  # Within the folder or archive that it was found in.
    _skipped = ""  # Why it is no page, if `html` is an image or the like that a page may use.
    _limits = DEFAULT_LIMITS
    _arrow_row: tuple[bytes, bytes] | None = None  # The schema and values of `fields`, as IPC.

    def __init__(
        self,
        id: Any,
        url: str | None,
        source: str,
        offset: int,
        html: bytes | str = b"",
        encoding: str | None = None,
        schema: str | None = None,
        fields: dict[str, Any] | None = None,
        warnings: list[str] | None = None,
        error: str | None = None,
        resources: Resources | None = None,
    ) -> None:
        self.id, self.url, self.source, self.offset = id, url, source, offset
        self.html, self.encoding, self.schema = html, encoding, schema
        self.fields, self.warnings, self.error = fields or {}, warnings or [], error
        self._resources = resources

    @classmethod
    def _of_file(cls, name: str, url: str | None = None, **known: Any) -> Page:
        page = cls(name, url, name, 0, **known)
        page._is_file = True
        return page

    def resource(self, url: str) -> bytes | None:
        """The image or style sheet at `url`, if the page's container holds it."""
        return self._resources.get(url) if self._resources else None

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Page) and self._public() == other._public()

    def __repr__(self) -> str:
        return f"Page({', '.join(f'{k}={v!r}' for k, v in self._public().items() if k != 'html')})"

    def _public(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in Page.__annotations__ if name[0] != "_"}

    def _content(self) -> bytes | str | Iterable[bytes | str]:
        if self._resources is not None:
            from chowder._inputs.resources import Bundle

            return Bundle(self.html, self._resources)
        return self.html if self._unread is None else self._unread.streamed(self._limits)

    def _options(self, given: Mapping[str, Any]) -> dict[str, Any]:
        """What the input says about this page, where the `given` options leave room for it."""
        options = {"encoding": self.encoding, "schema": self.schema}
        options = {name: value for name, value in options.items() if value and not given.get(name)}
        # Where a file is stored says less about its links than the user does.
        is_overruled = self._is_file and given.get("base_url")
        if self.url and is_web(self.url.strip()) and not is_overruled:
            options["base_url"] = self.url
        elif is_overruled and self._path:
            from urllib.parse import quote

            top = given["base_url"]
            top += "/" * (format_by_name(top) is None and not top.endswith("/"))
            options["base_url"] = resolve(top, quote(self._path, errors="replace"))
        return options

    def _failed(self, error: str) -> Page:
        self.html, self._unread, self._resources, self.error = b"", None, None, error
        return self


class ReadOptions:
    """What decides which pages an input gives, and in what form."""

    def __init__(
        self,
        format: str | None = None,
        html_field: str | None = None,
        statuses: frozenset[int] | None = None,  # None lets every status through.
        limits: Limits = DEFAULT_LIMITS,
    ) -> None:
        self.format, self.html_field = format, html_field
        self.statuses, self.limits = statuses, limits
        self.streams_above: int | None = None  # A larger file's page is streamed, not refused.
        self.keeps_files = False  # Whether images and redirects are wanted, as `_skipped` pages.
        self.keeps_arrow = False  # Whether a row's fields are wanted as Arrow, and not as Python.

    def over_limit(self, what: str) -> str:
        return describe(limit_error(what, "size", self.limits))


class Entry:
    """One record of an input, as far as it must be read to find the next."""

    def __init__(
        self,
        page: Page | str | None,  # A `str` is the reason to skip it. None ends the input.
        after: Position = END,
        progress: int = 0,  # Stored bytes read so far.
        finish: Callable[[Page, ReadOptions], Page | str] | None = None,  # Left to a worker.
    ) -> None:
        self.page, self.after, self.progress, self.finish = page, after, progress, finish

    def load(self, options: ReadOptions) -> Page | str | None:
        if self.finish is None or not isinstance(self.page, Page):
            return self.page
        try:
            return self.finish(self.page, options)
        except Exception as error:
            return self.page._failed(describe_reading(error))


_KINDS = {
    LimitError: "limit",
    ParseError: "strict",
    BinaryInputError: "binary",
    InputError: "input",
    DamageError: "damaged",
}


def describe(error: BaseException) -> str:
    """`error` as a record gives it. A full disk is no record's fault, and is raised again."""
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
        raise error
    if isinstance(error, ChowderError):
        return f"{_KINDS.get(type(error), 'exception')}: {error}"
    return f"exception: {type(error).__name__}: {error}"


def error_from(described: str) -> ChowderError:
    """The inverse."""
    name, _, message = described.partition(": ")
    kind = {name: kind for kind, name in _KINDS.items()}.get(name, InputError)
    return LimitError("size", message) if kind is LimitError else kind(message)


def describe_reading(error: Exception) -> str:
    """The same for an error met in reading, where the system's are the input's fault."""
    described = describe(error)
    return f"input: {error.strerror or error}" if isinstance(error, OSError) else described
