"""Tables made of other elements, by their ARIA roles or their style.

These only make plain tables. Whether one holds data is for the writer to judge.
"""

from collections.abc import Iterator

from chowder._core.style import is_hidden
from chowder._core.style_flags import AS_CELL, AS_ROW, AS_TABLE
from chowder._core.tags import HEADINGS, TABLE_PART, UNRENDERED, VOID
from chowder._core.words import TokenSet, shown_size
from chowder._events import End, Event, Start, Text
from chowder._rewriter.rewriter import Rewriter
from chowder.filters._idioms.names import AMONG_CELLS, AMONG_ROWS

TABLE, ROW, CELL, HEADER, CAPTION = 1, 2, 4, 8, 16
ROLES = TokenSet(
    {
        TABLE: "table grid treegrid",
        ROW: "row",
        CELL: "cell gridcell",
        HEADER: "columnheader rowheader",
        CAPTION: "caption",
    }
)
HEADER_CLASSES = TokenSet({1: "head header heading headings th thead"})
# As a cell, one of these still means what its tag says.
MEANINGFUL = frozenset("a b code del em i img kbd pre s strong".split())
WRAPPERS = frozenset("div li ol section span table tbody ul".split())
# A table that is only a style is taken for one if it has none of these.
PAGE_PARTS = HEADINGS | frozenset("article aside footer form main nav ol table ul".split())
FARTHEST = 400  # In events.
# So far may all looks go, which keeps a page of empty grids quick.
FIRST_STEPS, STEPS_PER_LOOK = 50_000, 24


class Seen:
    has_rows = spans_rows = False  # Since the last table began.
    steps = FIRST_STEPS


def ahead(rewriter: Rewriter, most: int) -> Iterator[tuple[int, Event]]:
    """The next starts, ends and words, each with its depth below the element just started."""
    depth = unrendered = 0
    seen = rewriter.state(Seen)
    seen.steps += STEPS_PER_LOOK
    for distance in range(min(most, seen.steps)):
        seen.steps -= 1
        event = rewriter.peek(distance)
        change = (type(event) is Start) - (type(event) is End)
        if event is None:
            return
        if unrendered or (type(event) is Start and event._tag.flags & UNRENDERED):
            unrendered += change
        elif change or (type(event) is Text and shown_size(event)):
            yield min(depth, depth + change), event
            depth += change


def _content(rewriter: Rewriter, most: int = FARTHEST) -> Iterator[tuple[int, Event]]:
    for depth, event in ahead(rewriter, most):
        if depth < 0:
            return
        if type(event) is not End:
            yield depth, event


def _holds(rewriter: Rewriter, roles: int) -> bool:
    return any(type(each) is Start and role_of(each) & roles for _, each in _content(rewriter))


def role_of(start: Start) -> int:
    if start._tag.flags & TABLE_PART:
        role = {"tr": ROW, "td": CELL, "th": HEADER, "caption": CAPTION}.get(start.name, 0)
        return HEADER if role == CELL and ROLES.in_value(start, "role") == HEADER else role
    styled = ROW if start._style & AS_ROW else CELL if start._style & AS_CELL else 0
    return ROLES.in_value(start, "role") or styled


def begin_by_role(start: Start, rewriter: Rewriter) -> bool:
    return _can_begin(start, rewriter) and _holds(rewriter, ROW) and _begin(rewriter)


def begin_by_style(start: Start, rewriter: Rewriter) -> bool:
    """`display: table` is more often a way to centre a box or to set boxes side by side."""
    is_taken = rewriter.context & AMONG_ROWS
    return not is_taken and _can_begin(start, rewriter) and _has_rows(rewriter) and _begin(rewriter)


def _can_begin(start: Start, rewriter: Rewriter) -> bool:
    return start.name != "table" and not rewriter.is_within(AMONG_ROWS | AMONG_CELLS)


def _begin(rewriter: Rewriter) -> bool:
    seen = rewriter.state(Seen)
    seen.has_rows = seen.spans_rows = False
    rewriter.wrap_content(Start("table"))
    rewriter.context |= AMONG_ROWS
    return False


def _has_rows(rewriter: Rewriter) -> bool:
    """Two children or grandchildren that hold only elements, and several. Styles come later."""
    rows = [0, 0]
    children = [0, 0]  # Of the last child and of the last grandchild.
    for depth, event in _content(rewriter):
        if type(event) is Start:
            if event.name in PAGE_PARTS:
                return False
            if depth < 2:
                children[depth] = 0
            if 0 < depth < 3:
                children[depth - 1] += 1
                rows[depth - 1] += children[depth - 1] == 2
        elif 0 < depth < 3:
            children[depth - 1] = -FARTHEST
    return max(rows) > 1


def take_among_rows(start: Start, rewriter: Rewriter) -> bool:
    """A child of such a table: a row, its caption, a group of rows, or something else."""
    role = role_of(start)
    rewriter.context &= ~AMONG_ROWS
    if role == ROW:
        rewriter.state(Seen).has_rows = True
        rewriter.context |= AMONG_CELLS
        return _become("tr", start, rewriter)
    if role == CAPTION:
        return _become("caption", start, rewriter)
    parent = rewriter.ancestor(1)
    if start._tag.flags & (VOID | UNRENDERED) or role & (CELL | HEADER) or parent is None:
        return False
    is_by_role = _holds(rewriter, ROW)
    if is_by_role or parent._style & AS_TABLE:  # Its children's styles are still to come.
        rewriter.context |= AMONG_ROWS
        return is_by_role and _dissolve(start, rewriter)
    if rewriter.state(Seen).has_rows and _row_follows(rewriter):  # It keeps its place.
        rewriter.wrap_content(Start("td"))
        rewriter.wrap_content(start)
        rewriter.current = Start("tr")._with_style(start._style)
    return False


def _row_follows(rewriter: Rewriter) -> bool:
    for depth, event in ahead(rewriter, FARTHEST):
        if depth < -1 or (type(event) is Start and role_of(event) == ROW):
            return depth >= -1
    return False


def take_among_cells(start: Start, rewriter: Rewriter) -> bool:
    """A child of a row. Unless it only wraps cells, it is one."""
    role = role_of(start)
    if not role & (CELL | HEADER) and _holds(rewriter, CELL | HEADER):
        return _dissolve(start, rewriter)
    if start._has("aria-colindex") and (blank := _skipped_cells(start, rewriter)):
        return rewriter.reread([blank, End("td"), start])
    rewriter.context &= ~AMONG_CELLS
    if start._tag.flags & UNRENDERED or (not role and start.name not in ("div", "li", "p", "span")):
        return False
    row = rewriter.ancestor(1) or start
    if row.name == "a" and row._has("href") and rewriter.previous_sibling() is None:
        rewriter.wrap_content(Start("a", {"href": row.attrs["href"]}))
    if start.name in MEANINGFUL:
        rewriter.wrap_content(start)
    is_header = role == HEADER or (not start._has("role") and _is_called_header(start, rewriter))
    return _become("th" if is_header else "td", start, rewriter)


def _skipped_cells(cell: Start, rewriter: Rewriter) -> Start | None:
    """A sparse grid leaves out its empty cells, and says which column each other is in."""
    is_in_row = role_of(rewriter.ancestor(1) or cell) == ROW  # And not in a group of its cells.
    before = rewriter.previous_sibling() or Start("td", {"aria-colindex": "0" * is_in_row})
    given = [
        cell.get("aria-colindex", ""),
        before.get("aria-colindex", ""),
        before.get("aria-colspan", "1"),
    ]
    if rewriter.state(Seen).spans_rows or not all(x.isdecimal() and len(x) < 4 for x in given):
        return None
    own, last, span = map(int, given)
    attrs = {"aria-colindex": str(last + span), "aria-colspan": str(own - last - span)}
    return Start("td", attrs) if span and own > last + span else None


def _is_called_header(cell: Start, rewriter: Rewriter) -> bool:
    """A style has no way to say so, but the class of the cell, its row or its group does."""
    group = rewriter.ancestor(2)
    is_group = group is not None and not group._style & AS_TABLE
    named = (cell, rewriter.ancestor(1), group if is_group else None)
    return cell._style & AS_CELL != 0 and any(
        each is not None and HEADER_CLASSES.in_parts(each, "class") for each in named
    )


def _become(name: str, start: Start, rewriter: Rewriter) -> bool:
    spans = {key: start.get(f"aria-{key}") for key in ("colspan", "rowspan")}
    for word in start.get("class", "").split():  # As LaTeXML has them: ltx_colspan_2.
        if word.startswith(("ltx_colspan_", "ltx_rowspan_")):
            spans[word[4:11]] = word[12:]
    given = {key: value for key, value in spans.items() if value}
    rewriter.state(Seen).spans_rows |= "rowspan" in given
    attrs = {**start.attrs, **given} if given else None
    rewriter.current = start.replace(name=name, attrs=attrs)._with_style(start._style)
    return False


def _dissolve(start: Start, rewriter: Rewriter) -> bool:
    return start.name in WRAPPERS and not is_hidden(start) and rewriter.unwrap()
