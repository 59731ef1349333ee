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
from chowder._parser.sources import LARGEST_CHUNK, READ_SIZE, read_chunks, split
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
        if limits is None:
            limits = DEFAULT_LIMITS
        elif not isinstance(limits, Limits):
            raise TypeError(f"limits must be a chowder.Limits, not {type(limits).__name__}")
        if strict:
            on_error = _Raising(on_error)
        on_limit = LimitReporter(limits, on_warning, strict=strict)
        self._decoder = Decoder(encoding, limits, schema is not None and is_xml(schema))
        self._balancer: _Balancing
        self._is_closed = self._is_running = False
        if schema is None or schema == "html":
            self._balancer = Balancer(
                context=None if fragment is None else _context_element(fragment),
                scripting=bool(scripting),
                positions=bool(positions),
                limits=limits,
                on_limit=on_limit,
                on_error=on_error,
            )
        else:
            from chowder.tagsoup import make_balancer

            self._balancer = make_balancer(
                schema,
                fragment=fragment,
                positions=positions,
                limits=limits,
                on_warning=on_limit.warn,
                on_error=on_error,
            )

    @property
    def encoding(self) -> str | None:
        """The encoding's name. None while all input has been ASCII and has declared nothing."""
        return self._decoder.encoding

    def feed(self, chunk: Chunk) -> list[Event]:
        """Parse a chunk, which may be cut anywhere. Return the events that are now final."""
        if self._is_closed:
            raise ValueError("the parser has been closed")
        events: list[Event] = []
        self._enter()
        try:
            for part in split(chunk):
                self._add(part)
                events += self._drain()
        finally:
            self._is_running = False
        return events

    def close(self) -> list[Event]:
        """End the input. Return the remaining events."""
        self._enter()
        try:
            self._end()
            return self._drain()
        finally:
            self._is_running = False

    def _enter(self) -> None:
        if self._is_running:
            raise ValueError("the parser is already at work, for another thread or a callback")
        self._is_running = True

    def _read_xml_syntax(self) -> None:
        """Depart from the browser's tree where the document is plainly XML."""
        if isinstance(self._balancer, Balancer):
            self._balancer.reads_xml_syntax = True

    def _add(self, chunk: bytes | str) -> None:
        self._balancer.scanner.feed(self._decoder.decode(chunk))

    def _end(self) -> None:
        if not self._is_closed:
            self._is_closed = True
            self._balancer.scanner.feed(self._decoder.decode(b"", True))
            self._balancer.scanner.close()

    def _drain(self) -> list[Event]:
        events: list[Event] = []
        while batch := self._balancer.run():
            events += batch
        return events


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

    chunks: Generator[bytes | str, None, None] | None  # None once they have ended.
    replayed: Stage | None

    def __init__(self, source: Any, parser: Parser) -> None:
        self.parser = parser
        self.has_read = False
        if type(source) is not bytes and hasattr(source, "events"):
            self.chunks, self.replayed = None, stage_of(source.events())
        else:
            self.chunks, self.replayed = read_chunks(source), None

    def refill(self, most: Index) -> bool:
        if self.replayed is not None:
            self.out = self.replayed.take(max(most, 256))
            return len(self.out) > 0
        self.has_read = True
        while True:
            self.out = self.parser._balancer.run()
            if self.out or self.chunks is None:
                return len(self.out) > 0
            self._read()

    def _read(self) -> int:
        chunk = None if self.chunks is None else next(self.chunks, None)
        if chunk is None:
            self.chunks = None
            self.parser._end()
            return 0
        self.parser._add(chunk)
        return len(chunk)

    @property
    def encoding(self) -> str | None:
        """The name of the encoding chosen. Before the first event, this reads ahead to know it.

        It is None while all that was read is ASCII and has declared nothing.
        """
        ahead = 0
        while not self.has_read and self.chunks is not None and self.parser.encoding is None:
            ahead += self._read()
            self.has_read = ahead > LARGEST_CHUNK
        return self.parser.encoding

    def close(self) -> None:
        """Stop reading, and close the file if the source was a `Path`."""
        if self.chunks is not None:
            self.chunks.close()
        self.chunks = self.replayed = None
        self.stop()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


async def pull_async(source: Any, parser: Parser) -> AsyncIterator[Event]:
    # Readers are iterable too, but by lines, whose length they limit.
    is_reader = hasattr(source, "read") and hasattr(source, "at_eof")
    chunks: AsyncIterable[Chunk] = _from_reader(source) if is_reader else source
    async for chunk in chunks:
        for part in split(chunk):
            parser._add(part)
            while batch := parser._balancer.run():
                for event in batch:
                    yield event
    for event in parser.close():
        yield event


async def _from_reader(reader: Any) -> AsyncIterator[Chunk]:
    while chunk := await reader.read(READ_SIZE):
        yield chunk
