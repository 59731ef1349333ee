# cython: annotation_typing=False, boundscheck=False, wraparound=False, nonecheck=False
"""The parser, pushed or pulled: a decoder, a scanner and a balancer in a row."""

from __future__ import annotations

from collections.abc import AsyncIterable, AsyncIterator, Callable, Generator

from chowder._core.aliases import Index
from chowder._core.stage import Stage, stage_of
from chowder._core.tags import SVG_ELEMENT_CASE
from chowder._events import Event, Start
from chowder._parser.balance.balancer import Balancer
from chowder._parser.encoding.decoder import Decoder
from chowder._parser.sources import LARGEST_CHUNK, LARGEST_IN_PLACE, READ_SIZE, read_chunks, split
from chowder.errors import ParseError
from chowder.limits import DEFAULT_LIMITS, LimitReporter, Limits

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Protocol, Self

    from chowder._parser.sources import Chunk
    from chowder._scan import Scanner
    from chowder.tagsoup import Schema

    class _Balancing(Protocol):
        @property
        def scanner(self) -> Scanner: ...
        def run(self) -> list[Event]: ...


class Parser:
    """A parser to push chunks into. It takes the options of `stream`.

    >>> parser = Parser(fragment="div")
    >>> parser.feed("<p>Hel")
    [Start('p')]
    >>> parser.feed("lo") + parser.close()
    [Text('Hello'), End('p')]
    """

    def __init__(
        self,
        *,
        encoding: str | None = None,
        fragment: str | None = None,
        schema: str | Schema | None = None,
        scripting: bool = False,
        strict: bool = False,
        on_error: Callable[[ParseError], object] | None = None,
        on_warning: Callable[[str], object] | None = None,
        positions: bool = False,
        limits: Limits | None = None,
    ) -> None:
        self._engine = Engine(
            encoding=encoding,
            fragment=fragment,
            schema=schema,
            scripting=scripting,
            strict=strict,
            on_error=on_error,
            on_warning=on_warning,
            positions=positions,
            limits=limits,
        )
        self._is_running = False

    @property
    def encoding(self) -> str | None:
        """The encoding's name. None while all input has been ASCII and has declared nothing."""
        return self._engine.decoder.encoding

    def feed(self, chunk: Chunk) -> list[Event]:
        """Parse a chunk, which may be cut anywhere. Return the events that are now final."""
        if self._engine.is_closed:
            raise ValueError("the parser has been closed")
        events: list[Event] = []
        self._enter()
        try:
            for part in split(chunk):
                self._engine.add(part, False)
                events += self._engine.drain()
        finally:
            self._is_running = False
        return events

    def close(self) -> list[Event]:
        """End the input. Return the remaining events."""
        self._enter()
        try:
            self._engine.add(b"", True)
            return self._engine.drain()
        finally:
            self._is_running = False

    def _enter(self) -> None:
        if self._is_running:
            raise ValueError("the parser is already at work, for another thread or a callback")
        self._is_running = True


class Engine:
    """One document's decoder, scanner and balancer, for `Parser` to push and `Stream` to pull."""

    balancer: _Balancing

    def __init__(
        self,
        reads_xml_syntax: bool = False,
        *,
        encoding: str | None = None,
        fragment: str | None = None,
        schema: str | Schema | None = None,
        scripting: bool = False,
        strict: bool = False,
        on_error: Callable[[ParseError], object] | None = None,
        on_warning: Callable[[str], object] | None = None,
        positions: bool = False,
        limits: Limits | None = None,
    ) -> None:
        """`reads_xml_syntax` departs from the browser's tree where a document is plainly XML."""
        if limits is None:
            limits = DEFAULT_LIMITS
        elif not isinstance(limits, Limits):
            raise TypeError(f"limits must be a chowder.Limits, not {type(limits).__name__}")
        if strict:
            on_error = _Raising(on_error)
        is_heard = strict or on_warning is not None
        reporter = LimitReporter(limits, on_warning, strict=strict) if is_heard else None
        self.decoder = Decoder(encoding, limits, schema is not None and is_xml(schema))
        self.is_closed = False
        if schema is None or schema == "html":
            context = None if fragment is None else _context_element(fragment)
            on_limit = _ignore if reporter is None else reporter
            balancer = Balancer(context, scripting, positions, limits, on_limit, on_error)
            balancer.reads_xml_syntax = reads_xml_syntax and schema is None
            self.balancer, self.scanner = balancer, balancer.scanner
        else:
            from chowder.tagsoup import make_balancer

            self.balancer = make_balancer(
                schema,
                fragment=fragment,
                positions=positions,
                limits=limits,
                on_warning=None if reporter is None else reporter.warn,
                on_error=on_error,
            )
            self.scanner = self.balancer.scanner

    def add(self, chunk: bytes | str, is_last: bool) -> int:
        if not self.is_closed:
            self.is_closed = is_last
            self.scanner.feed(self.decoder.decode(chunk, is_last))
            if is_last:
                self.scanner.close()
        return 0

    def drain(self) -> list[Event]:
        events: list[Event] = []
        while batch := self.balancer.run():
            events += batch
        return events


def _ignore(limit: str) -> None:
    pass


def is_xml(schema: object) -> bool:
    return schema in ("xml", "xhtml") or getattr(schema, "xml", False)


class _Raising:
    """The `on_error` of strict mode."""

    def __init__(self, on_error: Callable[[ParseError], object] | None) -> None:
        self.on_error = on_error

    def __call__(self, error: ParseError) -> None:
        if self.on_error is not None:
            self.on_error(error)
        raise error


def _context_element(fragment: object) -> Start:
    words = fragment.lower().split() if isinstance(fragment, str) else []
    if words in (["svg"], ["math"]):
        words *= 2
    elif len(words) == 1:
        words.insert(0, "html")
    if len(words) != 2 or words[0] not in ("html", "svg", "math") or not words[1][0].isalpha():
        raise ValueError(
            f'fragment must name an element, such as "div" or "svg path", not {fragment!r}'
        )
    namespace, name = words
    return Start(SVG_ELEMENT_CASE.get(name, name) if namespace == "svg" else name, None, namespace)


class Stream(Stage):
    """An iterator of events that reads its source only as far as it must."""

    whole: bytes | str | None  # A source that is one chunk, until it is read.
    chunks: Generator[bytes | str, None, None] | None  # Any other, until it has ended.
    replayed: Stage | None

    def __init__(self, source: Any, engine: Engine) -> None:
        self.engine = engine
        self.has_read = False
        self.whole = self.chunks = self.replayed = None
        if (type(source) is bytes and len(source) <= LARGEST_IN_PLACE) or (
            type(source) is str and 0 < len(source) <= LARGEST_CHUNK
        ):
            self.whole = source
        elif hasattr(source, "events"):
            self.replayed = stage_of(source.events())
        else:
            self.chunks = read_chunks(source)

    def refill(self, most: Index) -> bool:
        if self.replayed is not None:
            self.out = self.replayed.take(max(most, 256))
            return len(self.out) > 0
        self.has_read = True
        if self.whole is not None:
            self._read()
        while True:
            self.out = self.engine.balancer.run()
            if self.out or self.chunks is None:
                return len(self.out) > 0
            self._read()

    def _read(self) -> Index:
        if self.whole is not None:
            whole, self.whole = self.whole, None
            self.engine.add(whole, True)
            return len(whole)
        chunk = None if self.chunks is None else next(self.chunks, None)
        if chunk is None:
            self.chunks = None
            return self.engine.add(b"", True)
        self.engine.add(chunk, False)
        return len(chunk)

    @property
    def encoding(self) -> str | None:
        """The name of the encoding chosen. Before the first event, this reads ahead to know it.

        It is None while more may come, and all that was read is ASCII and has declared nothing.
        """
        decoder = self.engine.decoder
        if self.whole is not None:
            self._read()
        ahead = 0
        while not self.has_read and self.chunks is not None and decoder.encoding is None:
            ahead += self._read()
            self.has_read = ahead > LARGEST_CHUNK
        return decoder.encoding

    def close(self) -> None:
        """Stop reading, and close the file if the source was a `Path`."""
        if self.chunks is not None:
            self.chunks.close()
        self.whole = self.chunks = self.replayed = None
        self.stop()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


async def pull_async(source: Any, engine: Engine) -> AsyncIterator[Event]:
    # Readers are iterable too, but by lines, whose length they limit.
    is_reader = hasattr(source, "read") and hasattr(source, "at_eof")
    chunks: AsyncIterable[Chunk] = _from_reader(source) if is_reader else source
    async for chunk in chunks:
        for part in split(chunk):
            engine.add(part, False)
            while batch := engine.balancer.run():
                for event in batch:
                    yield event
    engine.add(b"", True)
    for event in engine.drain():
        yield event


async def _from_reader(reader: Any) -> AsyncIterator[Chunk]:
    while chunk := await reader.read(READ_SIZE):
        yield chunk
