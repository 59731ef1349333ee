"""`keep_tags`: turns the elements that stay HTML into `Raw` events, ahead of the writer."""

import re
from collections.abc import Iterable, Iterator

from chowder import tags
from chowder._events import End, Event, Raw, Start, Text
from chowder.writers._html import html
from chowder.writers._markdown.options import Options

# At the start of a line, CommonMark takes one of these for an HTML block, which only a blank line
# ends and in which a backslash escapes nothing (section 4.6 of its specification).
_BLOCK_NAMES = tags.BLOCKS - {"listing", "plaintext", "xmp"} | frozenset(
    "base basefont frame frameset head iframe link menuitem noframes param script source style "
    "textarea title track".split()
)
_REFERENCES = {ord(each): f"&#{ord(each)};" for each in "\\`*_~[]|$"}
_TAG_OR_TEXT = r"(<[^>]*>)|[^<]+"
_DIV, _END_DIV = Start("div"), End("div")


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

        element = sanitize(element)
    is_block = start.name in _BLOCK_NAMES
    pieces = html(element)
    if is_block:
        yield _DIV
    if options.is_djot:
        yield from _for_djot("".join(pieces), is_block and not in_cell)
    elif is_block and not in_cell and options.unsafe:
        yield from map(Raw, _without_blank_lines(pieces))
    else:
        yield from _for_markdown("".join(pieces), start.name if is_block and not in_cell else "")
    if is_block:
        yield _END_DIV


def _element(start: Start, events: Iterator[Event]) -> Iterator[Event]:
    yield start
    depth = 1
    for event in events:
        if type(event) in (Start, End, Text, Raw):
            yield event
        depth += (type(event) is Start) - (type(event) is End)
        if depth == 0:
            return


def _without_blank_lines(pieces: Iterable[str]) -> Iterator[str]:
    for piece in pieces:
        yield re.sub(r"\n(?=[ \t]*(?:\n|\Z))", "&#10;", piece)


def _for_markdown(markup: str, block_name: str) -> Iterator[Event]:
    if block_name and markup.startswith(f"<{block_name}"):
        yield from map(Raw, _without_blank_lines([markup]))
    elif markup:
        yield Raw(re.sub(_TAG_OR_TEXT, _inert, markup))


def _inert(match: re.Match[str]) -> str:
    """Between inline tags, text is still read as Markdown."""
    if match[1]:
        return match[1].replace("\n", "&#10;")
    return re.sub(r"[\0- ]+", " ", match[0]).translate(_REFERENCES)


def _for_djot(markup: str, is_block: bool) -> Iterator[Event]:
    if markup:
        longest = max(map(len, re.findall("`+", markup)), default=0)
        if is_block:
            fence = "`" * max(3, longest + 1)
            yield Raw(f"{fence}=html\n{markup}\n{fence}")
        else:
            markup = markup.replace("`", "&#96;").replace("|", "&#124;").replace("\n", " ")
            yield Raw(f"`{markup}`{{=html}}")
