"""Markdown and Djot, which differ only in how they spell things.

`writer` hands each event to `phrases` (text and its styles), `flow` (paragraphs, headings and code)
or `table`, and these hand finished blocks to `blocks` (lists, quotes and blank lines).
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
    """Write events as CommonMark, with GFM's tables, strikethrough, task lists and footnotes.

    heading_style: "atx" (`#`), or "setext" to underline the first two levels.
    bullet: "-", "*" or "+".
    emphasis: "*" or "_". The other is used where this one would not work.
    code_style: "backticks", "tildes" or "indented". Indented code has no language.
    code_language: for code blocks that name none.
    line_break: "backslash" or "spaces".
    wrap: break the lines of paragraphs to fit this many columns.
    links: "inline", "reference" to number them and define them at the end, or "text" to leave
        addresses out.
    autolinks: write a link whose text is its address as `<address>`.
    images: "link", "alt", "none" or "data". "link" gives only the alt text of a data URI, and
        "data" keeps the URI if it is of a raster format.
    compact_tables: do not pad cells.
    spans: "empty" leaves blank the cells that another spans; "repeat" fills them.
    keep_tags: elements to write as sanitized HTML, with all that they hold. Naming `audio`, `video`
        or a custom element allows it. Others that the policy refuses, such as `iframe`, need a
        policy that allows them.
    raw_html: False never writes a tag. A `<br>` in a cell becomes a space, a superscript `x^(a+b)`,
        and emphasis for which no delimiter works is left out.
    unsafe: keep URLs of any scheme, and do not sanitize what `keep_tags` keeps.

    Text
    ----

    - `b`, `strong` and `mark` are bold. `i`, `em`, `cite`, `dfn` and `var` are italic. `s`, `del`
      and `strike` are struck through. `code`, `kbd`, `samp` and `tt` are code.
    - `sup` and `sub` are Unicode digits where they can be, as in `10⁶` and `H₂O`. `1st` and `®`
      are not raised. Anything else keeps its tag.
    - `q` gets curly quotes, and ruby is written `漢(kan)`. An `svg` with an `aria-label`, after a
      word, gives `(label)`. Other inline elements give their content.
    - A link with no address, or an unsafe one, gives its text. A title that repeats the text is
      left out.
    - White space and punctuation move outside delimiters that they would break. A link or a style
      around blocks is carried into each block. Control characters become spaces.
    - A character is escaped only where it could be misread: `snake_case` and `3 * 4` stay bare. `$`
      is escaped only in a paragraph with maths. Bare URLs are not escaped.

    Blocks
    ------

    - Two `br` in a row end a paragraph. `dt` and `summary` are bold paragraphs.
    - Lists are tight, except after an item of several blocks, and are numbered from `start` and
      `value`. Lists that touch are kept apart by alternating `-` with `*`, and `1.` with `1)`.
    - A table's caption is a paragraph before it, and `tfoot` comes last. A column is aligned as all
      of its body cells are, or else as its header is. Blocks in a cell are parted by `<br>`.
    - Cells are padded by display width, up to 100 columns. A table in which wider cells would push
      over a fifth of the rows out of line is not padded.
    - A `Raw` event is copied with the prefix of its list or quote on each line.

    Footnotes and links within the page
    -----------------------------------

    - A note that nothing cites is a list item, since GFM would drop it. A reference with no note is
      `[1]`.
    - A link to a heading, to its section or to an anchor beside it leads to the heading's GitHub
      slug, or in Djot to the id that its parser gives. A link to anything else leads to the section
      that holds it, or with `base_url`, to the original page.
    - Output is held from a link until its target has come. Past the window, the link keeps its old
      id, with a warning.

    Limits
    ------

    Each costs structure, and never text.

    - Past the window, a paragraph or a code block is written in parts, a table is not padded, and
      reference links become inline. A later row that no longer fits begins a new table.
    - Lists and quotes deeper than `limits.nesting` are flat.
    - Output is kept within ten times the input. To that end padding is left out first, and then
      spans, the carrying of links into blocks, and the indentation of deep blocks.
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
    """Write events as Djot. The options are those of `markdown` that Djot has a choice about.

    `del`, `ins`, `mark`, `sup`, `sub`, definition lists and maths have Djot's own syntax, and
    `keep_tags` gives raw `=html` spans and blocks. Blocks in a cell are parted by a space.

    Straight quotes, `--` and `...` are escaped, because Djot would curl them. An empty `{}` stands
    between text and an image, and between `$` and code, which djot.js 0.3.2 misreads otherwise.
    """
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
