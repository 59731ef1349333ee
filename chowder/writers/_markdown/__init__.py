"""Markdown and Djot, which differ only in how they spell things.

`writer` hands each event to `phrases` (text and its styles), `flow` (paragraphs, headings and code)
or `table`, and these hand finished blocks to `blocks` (lists, quotes and blank lines).
docs/markdown.md has the rules.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from chowder._core.stage import read_whole
from chowder._events import Event
from chowder.limits import DEFAULT_LIMITS, Limits
from chowder.writers._markdown.options import Options
from chowder.writers._markdown.writer import pieces


def markdown(
    events: Iterable[Event],
    *,
    heading_style: str = "atx",
    bullet: str = "-",
    emphasis: str = "*",
    code_style: str = "backticks",
    code_language: str = "",
    line_break: str = "backslash",
    wrap: int | None = None,
    links: str = "inline",
    autolinks: bool = True,
    images: str = "link",
    compact_tables: bool = False,
    spans: str = "empty",
    keep_tags: str | Iterable[str] = (),
    raw_html: bool = True,
    unsafe: bool = False,
    limits: Limits = DEFAULT_LIMITS,
    on_warning: Callable[[str], object] | None = None,
) -> Iterator[str]:
    """Write events as CommonMark, with GFM's tables, strikethrough and task lists.

    heading_style: "atx" (`#`), or "setext" to underline the first two levels.
    bullet: "-", "*" or "+".
    emphasis: "*" or "_". The other is used where this one would not work.
    code_style: "backticks", "tildes" or "indented".
    code_language: for code blocks that name none.
    line_break: "backslash" or "spaces".
    wrap: break the lines of paragraphs to fit this many columns.
    links: "inline", "reference", or "text" to leave addresses out.
    autolinks: write a link whose text is its address as `<address>`.
    images: "link", "alt", "none", or "data" to link data URIs too.
    compact_tables: do not pad cells.
    spans: "empty" leaves blank the cells that another spans; "repeat" fills them.
    keep_tags: elements to write as HTML, with all that they hold.
    raw_html: False never writes a tag, even where nothing else can say what the page does.
    unsafe: keep URLs of any scheme, and do not sanitize what `keep_tags` keeps.
    """
    return _written(Options(False, locals()), events)


def djot(
    events: Iterable[Event],
    *,
    bullet: str = "-",
    code_language: str = "",
    wrap: int | None = None,
    links: str = "inline",
    autolinks: bool = True,
    images: str = "link",
    compact_tables: bool = False,
    spans: str = "empty",
    keep_tags: str | Iterable[str] = (),
    raw_html: bool = True,
    unsafe: bool = False,
    limits: Limits = DEFAULT_LIMITS,
    on_warning: Callable[[str], object] | None = None,
) -> Iterator[str]:
    """Write events as Djot. The options are those of `markdown` that Djot has a choice about."""
    return prepared(True, locals())(events)


def prepared(is_djot: bool, given: dict[str, object]) -> Callable[[Iterable[Event]], Iterator[str]]:
    return partial(_written, Options(is_djot, {**(markdown.__kwdefaults__ or {}), **given}))


def _written(options: Options, events: Iterable[Event]) -> Iterator[str]:
    return pieces(source_for(events, options), options)


def source_for(events: Iterable[Event], options: Options) -> Iterator[Event]:
    source: Iterator[Event] = read_whole(events)
    if options.keep_tags:
        from chowder.writers._markdown.kept import with_kept_tags

        source = with_kept_tags(source, options)
    return source
