"""`keep_tags`: turns the elements that stay HTML into `Raw` events, ahead of the writer."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from chowder._core import tags
from chowder._events import End, Event, Raw, Start, Text
from chowder.writers._markdown.flow import HTML_BLOCK
from chowder.writers._markdown.options import Options
from chowder.writers._markup.html import html

# At the start of a line, CommonMark takes one of these for an HTML block, which only a blank line
# ends and in which a backslash escapes nothing (section 4.6 of its specification).
_BLOCK_NAMES = tags.BLOCKS - {"hgroup", "listing", "plaintext", "search", "xmp"} | frozenset(
    "base basefont frame frameset head iframe link noframes param script style textarea title "
    "track".split()
)
# Versions of CommonMark disagree about these.
_DOUBTFUL_NAMES = frozenset({"menuitem", "meta", "search", "source"})
_REFERENCES = {ord(each): f"&#{ord(each)};" for each in "\\`*_~[]|$"}


def with_kept_tags(events: Iterator[Event], options: Options) -> Iterator[Event]:
    code_depth = cell_depth = 0
    for event in events:
        if type(event) is Start and event.name.lower() in options.keep_tags and not code_depth:
            yield from _kept(event, events, options, in_cell=cell_depth > 0)
            continue
        if type(event) is Start or type(event) is End:
            change = 1 if type(event) is Start else -1
            code_depth += change if event.name in ("pre", "code") else 0
            cell_depth += change if event.name in tags.TABLE_CELLS else 0
        yield event


def _kept(
    start: Start, events: Iterator[Event], options: Options, in_cell: bool
) -> Iterator[Event]:
    element: Iterable[Event] = _element(start, events)
    if not options.unsafe:
        from chowder.filters._sanitize import sanitize
        from chowder.filters._sanitize.keeping import default_keeping

        element = sanitize(element, default_keeping(options.keep_tags))
    rest = html(element)
    first = next(rest, "")
    pieces = chain([first], rest)
    # The sanitizer may have taken the element itself.
    if start.name in _BLOCK_NAMES and not in_cell and re.match(f"<{start.name}[ >]", first):
        yield HTML_BLOCK
        yield from map(Raw, pieces if options.is_djot else _as_one_block(start.name, pieces))
        yield End(HTML_BLOCK.name)
        return
    markup = "".join(pieces)
    first_tag = re.match(r"\s*<([\w-]+)", markup)
    is_apart = first_tag and (first_tag[1] in _BLOCK_NAMES or first_tag[1] in _DOUBTFUL_NAMES)
    raw = Raw(_inline_in_djot(markup) if options.is_djot else _inline_in_markdown(markup))
    yield from (Start("p"), raw, End("p")) if is_apart else (raw,)


def _element(start: Start, events: Iterator[Event]) -> Iterator[Event]:
    yield start
    depth = 1
    for event in events:
        if type(event) in (Start, End, Text, Raw):
            yield event
        depth += (type(event) is Start) - (type(event) is End)
        if depth == 0:
            return


def _as_one_block(name: str, pieces: Iterable[str]) -> Iterator[str]:
    """Spell as references the line ends at which a parser would go back to Markdown."""
    if name in ("script", "style"):  # Only their end tag ends them, and they have no references.
        yield from pieces
        return
    is_past_end_tag = False
    for piece in pieces:
        if name != "pre":
            yield re.sub(r"\n(?=[\0-\t\v- ]*(?:\n|\Z))", "&#10;", piece)
            continue
        head, tag, tail = ("", "", piece) if is_past_end_tag else piece.partition("</pre>")
        is_past_end_tag = is_past_end_tag or bool(tag)
        yield head + tag + tail.replace("\n", "&#10;")


def _inline_in_markdown(markup: str) -> str:
    """Between inline tags, text is still read as Markdown."""

    def inert(match: re.Match[str]) -> str:
        if match[1]:
            return match[1].replace("\n", "&#10;")
        return re.sub(r"[\0- ]+", " ", match[0]).translate(_REFERENCES)

    return re.sub(r"(<[^>]*>)|[^<]+", inert, markup)


def _inline_in_djot(markup: str) -> str:
    markup = markup.replace("`", "&#96;").replace("|", "&#124;").replace("\n", " ")
    return f"`{markup}`{{=html}}" if markup else ""
