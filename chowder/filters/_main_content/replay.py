"""The events of the boxes that are kept."""

from __future__ import annotations

from chowder._core.style import is_hidden, revealed
from chowder._core.tags import HEADING
from chowder._events import End, Event, Start, tag_named, tag_table
from chowder.filters._main_content.box import Box
from chowder.filters._main_content.hints import HIDDEN
from chowder.filters._main_content.outline import Outline
from chowder.filters._main_content.scoring import SENTENCE

BUTTON = tag_named("button")
# Any other element needs its parent, or may be one that a preset drops.
STANDS_ALONE = tag_table(
    {"article section main div p h1 h2 h3 h4 h5 h6 figure blockquote table ul ol dl pre": True},
    False,
)
PARTING = [Start("div"), End("div")]


def replayed(outline: Outline, tops: list[Box]) -> list[Event]:
    """Never nothing: failing the chosen boxes, what is hidden is shown, and then the whole."""
    whole = outline.boxes[0]
    shown, hidden = sizes_kept(outline.boxes, tops)
    if shown + hidden == 0:
        for box in outline.boxes:
            box.is_dropped = False
        tops = [whole]
        shown, hidden = sizes_kept(outline.boxes, tops)
    if shown < SENTENCE and hidden > 2 * shown:
        for box in outline.boxes:
            box.hints &= ~HIDDEN
    for box in outline.boxes:
        if box.start._tag is BUTTON and not box.is_clutter:  # A preset would drop it.
            name = "span" if box.block.start._tag.flags & HEADING else "div"
            outline.events[box.first], outline.events[box.last] = Start(name), End(name)
    kept: list[Event] = []
    for top in tops:
        start = top.start if STANDS_ALONE[top.start._tag.id] else Start("div")
        if top is not whole:
            kept.append(revealed(start) if is_hidden(start) else start)
        replay_content(outline, top, kept)
        if top is not whole:
            kept.append(start._tag.end())
    return kept


def sizes_kept(boxes: list[Box], tops: list[Box]) -> tuple[int, int]:
    shown = hidden = 0
    for top in tops:
        shown += top.size
        number = top.number + 1
        while number < top.after:
            box = boxes[number]
            number += 1
            if box.is_dropped or box.hints & HIDDEN:
                shown -= box.size
                hidden += 0 if box.is_dropped else box.size
                number = box.after
    return shown, hidden


def replay_content(outline: Outline, top: Box, kept: list[Event]) -> None:
    events = outline.events
    copied = top.first + 1
    number = top.number + 1
    while number < top.after:
        box = outline.boxes[number]
        number += 1
        if box.is_dropped:
            kept += events[copied : box.first]
            if box.block is box and box.parent.block.own_size:
                kept += PARTING  # Or the words on either side would run together.
            copied, number = box.last + 1, box.after
        elif not box.hints & HIDDEN and is_hidden(box.start):
            kept += events[copied : box.first]
            kept.append(revealed(box.start))
            copied = box.first + 1
    kept += events[copied : top.last]
