"""LaTeXML, which makes arXiv's pages: equations set as tables."""

import re

from chowder._core.style import is_hidden
from chowder._core.tags import TABLE_PART
from chowder._events import End, Event, Start, Text
from chowder._rewriter.rewriter import Rewriter, children_of, end_of, starts_in, text_of
from chowder.filters._idioms.maths.formulas import formula, tex_of


def take_equations(start: Start, rewriter: Rewriter) -> bool:
    """A table that sets equations beside their numbers, as PubMed Central and wikis have too."""
    held = None if is_hidden(start) else rewriter.take_element(start)
    if held is None:
        return False
    events: list[Event] = [_block(start)]
    for part in children_of(held):
        for row in children_of(part) if starts_in(part[:1], "tbody", "thead", "tfoot") else [part]:
            events += [_block(row[0]), *(_equation(row) or _line(row)), End("div")]
    return rewriter.reread([*events, End("div")])


def _block(start: Event) -> Start:
    name = start.get("id") if type(start) is Start else None
    return Start("div", {"id": name} if name else None)


def _equation(row: list[Event]) -> list[Event]:
    """One formula, if the row has nothing but its parts and its number."""
    parts, rest = [], []
    index = 0
    while index < len(row):
        is_formula = bool(starts_in(row[index : index + 1], "math"))
        stop = end_of(row, index) if is_formula else index + 1
        if is_formula:
            parts.append(tex_of(row[index:stop]).removeprefix("\\displaystyle").strip())
        else:
            rest.append(row[index])
        index = stop
    label = text_of(rest).strip()
    is_number = re.fullmatch(r"(\([\w.′'*†-]{1,12}\)|\d[\w.]{0,8})?", label)
    if not parts or not is_number or any(not _is_drawn_again(x) for x in starts_in(rest, "img")):
        return []
    tag = f" \\tag{{{label.removeprefix('(').removesuffix(')')}}}" if label else ""
    return formula(" ".join(filter(None, parts)) + tag, True)


def _is_drawn_again(image: Start) -> bool:
    return "math-fallback" in image.get("class", "")


def _line(row: list[Event]) -> list[Event]:
    """The content of its cells, with spaces between them."""
    events: list[Event] = []
    for child in children_of(row):
        is_cell = type(child[0]) is Start and child[0]._tag.flags & TABLE_PART
        events += [*child[1:-1], Text(" ")] if is_cell else child
    return events if starts_in(row[:1], "tr") else row[1:-1]
