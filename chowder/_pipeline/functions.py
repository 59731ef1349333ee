"""The public functions."""

from __future__ import annotations

from collections.abc import AsyncIterable, AsyncIterator, Callable, Iterable, Iterator
from functools import lru_cache

from chowder._events import Event
from chowder._parser.parser import Engine, Stream, is_xml, pull_async
from chowder._pipeline.chain import Pipeline
from chowder._pipeline.options import (
    PARSER_OPTIONS,
    check_names,
    is_file_url,
    is_stored,
    opened,
    options_of,
    warn_of_a_name,
    writer_for,
)
from chowder._pipeline.output import write_pieces
from chowder._pipeline.run import Run
from chowder.limits import DEFAULT_LIMITS, Limits

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import IO, Any

    from chowder._metadata import Metadata
    from chowder._parser.sources import Chunk, Source
    from chowder._tables import Table
    from chowder.errors import ParseError
    from chowder.tagsoup import Schema
    from chowder.tree import Document, Fragment

# Making a pipeline sets its stages up once to check them, so `convert` keeps those that it can.
_shared_pipeline = lru_cache(maxsize=32, typed=True)(Pipeline)
_IMMUTABLE = (str, bool, int, type(None))


def stream(
    source: Source,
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
) -> Stream:
    """The events of a page: a walk of the tree that a browser builds, read as it is needed.

    >>> list(stream("<b>1<p>2</b>", fragment="div"))[:5]
    [Start('b'), Text('1'), End('b'), Start('p'), Start('b')]

    source: bytes, a `str` of markup (never a path), a `Path`, what `fetch` gives, a binary or text
        file, a socket, an iterable of chunks, or a node of a tree.
    encoding: the label from HTTP or the caller. Only a byte order mark overrides it.
    fragment: parse as the content of this element, such as "td" or "svg path".
    schema: "tagsoup", "xml", "xhtml" or a `Schema`, in place of the browser's repair rules.
    scripting: read `noscript` as a browser that runs scripts does.
    strict: raise the first parse error, and any limit that would cost structure.
    on_error: called with each `ParseError`.
    on_warning: called with each warning, a line such as "depth: ...".
    positions: give each event its `line` and `column`, both counted from 1.

    The result is an iterator and a context manager. It has `close()`, and `encoding`, the one that
    was chosen. A pipe or a socket yields events as its data arrives, and stopping early stops the
    reading. The events do not depend on where the chunks are cut.
    """
    if type(source) is str:
        warn_of_a_name(source, on_warning)
    elif type(source) is not bytes and is_stored(source):
        given = {"encoding": encoding, "schema": schema, "limits": limits, "on_warning": on_warning}
        source, found = opened(source, given)
        encoding, schema = found["encoding"], found["schema"]
    engine = Engine(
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
    return Stream(source, engine)


def astream(chunks: AsyncIterable[Chunk], **options: Any) -> AsyncIterator[Event]:
    """`stream` for an async iterable of chunks, or an asyncio stream reader."""
    check_names(options, PARSER_OPTIONS)
    if not hasattr(chunks, "__aiter__"):
        raise TypeError(f"astream needs an async iterable, not {type(chunks).__name__}")
    return pull_async(chunks, Engine(**options))


def convert(
    source: Source, to: str = "markdown", *, metadata: Metadata | None = None, **options: Any
) -> str:
    """Parse, clean and write a page. It takes the options of `Pipeline`, and fills `metadata`.

    >>> convert("<h1>Tides</h1><p>Low at <em>dawn")
    '# Tides\\n\\nLow at *dawn*\\n'
    """
    document: dict[str, Any] = {} if metadata is None else {"metadata": metadata}
    if not options:
        return _shared_pipeline(to).convert(source, **document)
    if "base_url" in options and not is_file_url(options["base_url"]):
        document["base_url"] = options.pop("base_url")
    if "on_warning" in options:
        document["on_warning"] = options.pop("on_warning")
    is_shareable = all(type(value) in _IMMUTABLE for value in options.values())
    pipeline = _shared_pipeline(to, **options) if is_shareable else Pipeline(to, **options)
    return pipeline.convert(source, **document)


def tables(source: Source, **options: Any) -> list[Table]:
    """The page's tables of data, as a reader sees them. It takes the options of `Pipeline`.

    >>> tables("<table><tr><th>Boat<th>Fee<tr><td>Skiff<td>10</table>")
    [Table(caption='', header=['Boat', 'Fee'], rows=[['Skiff', '10']])]

    Spans are filled in, and each cell is plain text, or else its images' alt text. A table of data
    inside a cell is a `Table` of its own. The tables are held whole, up to `limits.size`.

    The Markdown and text writers read tables by the same rules:

    - ARIA tables and grids are tables, and so are two or more rows made by `display: table`.
    - Rows and columns that show nothing are left out. A column with no header, and only currency
      signs, `%` or parentheses, joins the figures beside it.
    - The first rows are the header if they are in `thead`, are all `th` or bold, have an empty
      corner, or put words over figures. They are joined column by column. A row of one cell above
      them is the caption.
    - An icon alone in a cell gives its label, or else `✓` or `✗` if its name says so. A checkbox
      gives `[x]` or `[ ]`.
    - A table that only lays out the page is not data, and is written as the blocks that it holds.
      That is one with `role="presentation"` or a single cell, or one whose cells hold headings,
      long passages or cards, and not rows of values.
    """
    from chowder._tables import read_tables

    pipeline = Pipeline("text", **options) if options else _shared_pipeline("text")
    run = Run(pipeline._settings, source, {})
    return read_tables(run.events(is_written=True), pipeline.limits, run.on_warning)


def render(events: Iterable[Event], to: str = "markdown", **options: Any) -> str:
    """Write events with one of `chowder.writers`, as a `str`. Nothing is filtered or sanitized."""
    return "".join(_pieces(events, to, options))


def write(events: Iterable[Event], fp: IO[Any], to: str = "markdown", **options: Any) -> None:
    """Like `render`, to a text file or, as UTF-8, to a binary one, as the events come."""
    write_pieces(_pieces(events, to, options), fp)


def _pieces(events: Iterable[Event], to: str, options: dict[str, Any]) -> Iterator[str]:
    writer = writer_for(to)
    check_names(options, options_of(writer), to)
    return writer(events, **options)


def parse(source: Source, **options: Any) -> Document | Fragment:
    """The whole tree: a fragment with `fragment=`, else a document. Options as for `stream`."""
    from chowder.tree import build

    check_names(options, PARSER_OPTIONS)
    is_fragment = options.get("fragment") is not None
    limits = options.get("limits") or DEFAULT_LIMITS
    return build(stream(source, **options), fragment=is_fragment, limits=limits)


def extract_metadata(
    source: Source, *, base_url: str | None = None, head_only: bool = False, **options: Any
) -> Metadata:
    """Read a page's `Metadata` without converting it. The other options are those of `stream`.

    head_only: stop reading where a browser would end the head. This misses the body, and any
        `meta` after a stray element that closed the head early.
    """
    from chowder._metadata import read_metadata

    check_names(options, PARSER_OPTIONS)
    source, options = opened(source, options | {"base_url": base_url})
    base_url = options.pop("base_url")
    with stream(source, **options) as parsed:
        events: Iterator[Event] = parsed
        if is_xml(options.get("schema")):
            from chowder.filters._from_xml import with_html_names

            events = with_html_names(parsed)
        return read_metadata(
            events,
            base_url=base_url,
            head_only=head_only,
            limits=options.get("limits") or DEFAULT_LIMITS,
            on_warning=options.get("on_warning"),
        )
