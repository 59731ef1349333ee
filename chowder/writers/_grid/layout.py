"""Whether a table holds data or only lays out the page, and rows that are not written as rows."""

from __future__ import annotations

from chowder._core.tags import BLOCK, HEADINGS
from chowder._core.words import shown_size
from chowder._events import End, Event, Raw, Start, Text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from chowder.writers._grid.grid import Shape

# In bytes of text.
SHORT_LINE = 100
SHORT_CELL = 400
LONG_CELL = 1500
FEW_ROWS = 3

# A row with code or a table in a cell is a record. One of these comes before it, and the other
# where the content of each of its cells begins.
RECORD, LABEL = Raw(""), Raw("")
BULLETS = frozenset("•·●○◦▪■□◆♦‣∙►▶▸➢»›-–—*†‡§")
BLANKS = " \t\n\xa0\u202f\u3000\ufeff" + "".join(map(chr, range(0x2000, 0x200D)))
WRAPPERS = frozenset({"center", "div", "p"})


def is_layout(shape: Shape) -> bool:
    role = shape.start.get("role", "").strip().lower()
    if role in ("presentation", "none") or shape.cells == 1:
        return True
    if not shape.cells:
        return not shape.has_raw
    if shape.widest_row < 2 and shape.inner_rows > FEW_ROWS:
        return True
    # Some frameworks for mail make their columns of `th`.
    is_header_layout = shape.header_holds_table or shape.filled_cells < 2
    if shape.has_frame or (shape.has_header and not is_header_layout):
        return shape.has_title and shape.largest_cell > LONG_CELL
    if shape.full_rows < 2:
        return not _is_one_row_of_data(shape)
    if not shape.one_line_values:  # Each cell is a card: a picture or several lines.
        return True
    if shape.has_blocks:
        is_regular = shape.opens_in_bold or shape.tidy_rows >= FEW_ROWS
        return not is_regular or shape.has_title or shape.largest_cell > LONG_CELL
    if shape.has_title or (shape.has_structure and not shape.opens_in_bold):
        return shape.largest_cell > SHORT_CELL
    return shape.has_breaks and not shape.opens_in_bold and shape.largest_cell > LONG_CELL


def _is_one_row_of_data(shape: Shape) -> bool:
    has_spacer = shape.rows == 1 and shape.filled_cells < shape.cells
    is_page = shape.has_title or shape.has_blocks or shape.has_pictures or shape.has_linked_label
    return shape.tidy_rows == 1 and shape.largest_cell <= SHORT_LINE and not (has_spacer or is_page)


def is_block(shape: Shape) -> bool:
    """Whether it would lose something on one line, in the cell of another table."""
    return shape.holds_records or (shape.is_data and shape.full_rows > 1)


def is_marker(text: str) -> bool:
    """A bullet, or the label of an item or a note: `2.`, `b)`, `(iv)`."""
    label = text[:-1].removeprefix("(")
    is_label = label.isdigit() or (label.isalpha() and (len(label) == 1 or not label.strip("ivx")))
    return text in BULLETS or (is_label and text[-1] in ".)" and len(label) < 4)


def add_edits(shape: Shape, held: list[Event], edits: dict[int, list[Event]]) -> None:
    """`edits` has what is to take the place of the event at each index."""
    for row, *cells in shape.records if shape.is_data else ():
        _insert([RECORD], row, held, edits)
        for cell in cells:
            if (opening := _opening(held, cell, WRAPPERS)) is not None:
                _insert([LABEL], opening, held, edits)
    for marker, item in () if shape.is_data else shape.markers:
        if (opening := _opening(held, item, WRAPPERS | HEADINGS)) is not None:
            _insert([*_take_phrases(marker, held, edits), Text(" ")], opening, held, edits)


def _insert(events: list[Event], at: int, held: list[Event], edits: dict[int, list[Event]]) -> None:
    edits[at] = events + edits.get(at, [held[at]])


def _opening(held: list[Event], cell: int, wrappers: frozenset[str]) -> int | None:
    """Where the content of the cell at that index begins, if it has any."""
    depth = 1
    for index in range(cell + 1, len(held)):
        event = held[index]
        if type(event) is End:
            depth -= 1
            if not depth:
                break
        elif type(event) is Start and event.name in wrappers:
            depth += 1
        elif type(event) is not Text or shown_size(event):
            return index
    return None


def _take_phrases(cell: int, held: list[Event], edits: dict[int, list[Event]]) -> list[Event]:
    """Remove a cell, and return its content without blocks and breaks."""
    phrases: list[Event] = []
    depth = 0
    for index in range(cell, len(held)):
        event = held[index]
        depth += (type(event) is Start) - (type(event) is End)
        edits[index] = []
        if not isinstance(event, Start | End) or not (
            event._tag.flags & BLOCK or event.name == "br"
        ):
            phrases.append(event)
        if not depth:
            break
    return phrases


def edited(held: list[Event], edits: dict[int, list[Event]]) -> list[Event]:
    events: list[Event] = []
    done = 0
    for index in sorted(edits):
        events += held[done:index]
        events += edits[index]
        done = index + 1
    return events + held[done:]
