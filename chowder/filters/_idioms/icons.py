"""Icons and checkboxes in a table's cells, which are often all that the cell says."""

import re
from functools import lru_cache

from chowder._core.style import is_hidden, is_tracking_pixel
from chowder._core.tags import BLOCK, TABLE_CELL
from chowder._events import End, Event, Start, Text
from chowder._rewriter.context import IN_LINK
from chowder._rewriter.rewriter import Rewriter, end_of, text_of
from chowder.filters._idioms.tables import CELL, HEADER, ROW, ahead, role_of

FARTHEST = 40  # In events.

# The words of icons' names. Those of the second kind count only if the name says nothing else.
STATES = dict.fromkeys("check checked checkmark tick".split(), "✓")
STATES |= dict.fromkeys("cross unchecked xmark".split(), "✗")
WEAK_STATES = dict.fromkeys("done included ok supported true yes".split(), "✓")
WEAK_STATES |= dict.fromkeys("cancel close excluded false no not times unsupported x".split(), "✗")
DECORATIONS = frozenset(
    """
    alt bi big bold box bx bxs circle dashicons el fa feather fill filled gif glyphicon gray green
    grey hero i ic ico icon icons img ion jpg lg light line lucide mark md mdi octicon outline
    outlined ph pi png red regular ri round rounded sign sm small solid square svg tabler ti webp
    """.split()
)
# By `aria-checked`, or by Notion's classes.
BOXES = {"true": "[x]", "false": "[ ]", "mixed": "[-]"}
BOXES |= {"checkbox checkbox-on": "[x]", "checkbox checkbox-off": "[ ]"}
NAMING_ATTRIBUTES = "class data-feather data-icon data-lucide data-testid icon name".split()
WORDS = re.compile("[A-Z]?[a-z]+")
LONGEST_LABEL = 80


class Labelled:
    cell: Start | None = None  # The last one.


def take_icon(start: Start, rewriter: Rewriter) -> bool:
    """Alone in its cell, it gives its label. Before words, it gives a tick or a cross."""
    is_cell = start._tag.flags & TABLE_CELL != 0
    cell = start if is_cell else _cell_so_far_empty(rewriter)
    if cell is None or is_hidden(start) or rewriter.is_spared(start):
        return False
    if start._tag.flags & BLOCK and start.name != "div" and not is_cell:
        return False
    held = rewriter.take_element(start, LONGEST_LABEL) if _is_small(rewriter) else None
    if held is None:
        return False
    is_alone = is_cell or not _text_follows(rewriter)
    label = _state(start, is_alone) or (_label(held) if is_alone else "")
    if not label and not rewriter.is_within(IN_LINK) and start.name != "input":
        label = _mark(held) or ("" if is_alone or cell.name == "th" else _aside(start))
    if not label or not _is_only_drawn(held):
        rewriter.give_back(held[1:])
        return False
    rewriter.state(Labelled).cell = cell
    if start.name == "img":
        image = start.replace(attrs={**start.attrs, "alt": label})._with_style(start._style)
        return rewriter.reread([image, held[-1]], image)
    if is_cell:
        rewriter.give_back([Text(label), held[-1]])
        return False
    return rewriter.replace([Text(f" {label} ")])


def _cell_so_far_empty(rewriter: Rewriter) -> Start | None:
    """The cell around the element just started, if it has only had icons."""
    for distance in range(1, FARTHEST // 4):
        parent = rewriter.ancestor(distance)
        if parent is None or parent.name in ("li", "button", "svg"):
            break
        if _is_cell(rewriter, distance):
            is_empty = distance <= rewriter.depth - rewriter.filled
            return parent if is_empty or parent is rewriter.state(Labelled).cell else None
    return None


def _is_cell(rewriter: Rewriter, distance: int) -> bool:
    """An ancestor still has the tag that the page gave it."""
    cell, row = rewriter.ancestor(distance), rewriter.ancestor(distance + 1)
    return cell is None or row is None or role_of(cell) in (CELL, HEADER) or role_of(row) == ROW


def _is_small(rewriter: Rewriter) -> bool:
    return any(depth < 0 for depth, _ in ahead(rewriter, FARTHEST))


def _text_follows(rewriter: Rewriter) -> bool:
    """In the same cell, as far as can be seen."""
    for depth, event in ahead(rewriter, FARTHEST):
        if type(event) is Text:
            return True
        if type(event) is End and depth < 0 and _is_cell(rewriter, -depth):
            return False
    return True


def _is_ligature(start: Start) -> bool:
    """An icon font draws its text as a picture."""
    return start.name == "mat-icon" or "material-" in start.get("class", "")


def _is_only_drawn(held: list[Event]) -> bool:
    start, *inner = [each for each in held if type(each) is Start]
    if start.name == "img":
        return not start.get("alt", "").strip()
    has_content = text_of(held).strip() or any(each.name in ("a", "img", "input") for each in inner)
    return not has_content or _is_ligature(start)


def _state(start: Start, is_alone: bool) -> str:
    if start.name == "input":
        # A field of a form that nobody has filled in says nothing.
        is_field = start._has("name") and not start._has("disabled")
        if start._has("checked"):
            return "[x]" if is_alone or not is_field else ""
        return "" if is_field else "[ ]"
    return BOXES.get(start.get("aria-checked") or start.get("class", ""), "")


def _label(held: list[Event]) -> str:
    for index, event in enumerate(held):
        if type(event) is Start and event.name != "input":
            label = event.get("aria-label") or event.get("title") or ""
            if event.name == "title":
                label = text_of(held[index + 1 : end_of(held, index)])
            if label := " ".join(label.split()):
                return label if len(label) <= LONGEST_LABEL else ""
    return ""


def _aside(icon: Start) -> str:
    """What a screen reader says of it, before the words of its cell."""
    is_picture = icon.name == "svg" or icon.get("role") == "img"
    label = icon.get("aria-label", "").strip()[:LONGEST_LABEL]
    return f"({label})" if label and is_picture and not icon._has("aria-hidden") else ""


def _mark(held: list[Event]) -> str:
    """A tick or a cross, by the name of the icon's class, file or sprite."""
    for event in held:
        if type(event) is Start:
            names = [event.get(name, "") for name in NAMING_ATTRIBUTES]
            address = event.get("src") or event.get("href") or event.get("xlink:href") or ""
            if not address.startswith("data:") and not is_tracking_pixel(event):
                names.append(address.partition("?")[0].rpartition("/")[2].rpartition("#")[2])
            names += [text_of(held)] if _is_ligature(event) else []
            words = [word[-LONGEST_LABEL:] for word in " ".join(names).split()]
            if mark := next(filter(None, map(_meaning, words)), ""):
                return mark
    return ""


@lru_cache(maxsize=256)
def _meaning(name: str) -> str:
    """That of `fa-check`, `CloseIcon` or `not-included.svg`, but not of `no-wrap`."""
    words = [word for word in map(str.lower, WORDS.findall(name)) if word not in DECORATIONS]
    if words and all(word in WEAK_STATES for word in words):
        return WEAK_STATES[words[0]]
    return STATES.get(words[-1], "") if words and words[0] not in ("no", "not") else ""
