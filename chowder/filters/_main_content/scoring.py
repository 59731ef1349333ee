"""How much prose each element holds, how much noise, and how closely the prose is gathered."""

from __future__ import annotations

from chowder._core.tags import HEADING, PREFORMATTED, TABLE_CELL
from chowder._events import tag_named, tag_table
from chowder.filters._main_content.box import Box
from chowder.filters._main_content.hints import CAPTION, HIDDEN

# A run of text counts as prose by degrees, from a label's length to a sentence's.
LABEL = 15
SENTENCE = 70
# Prose counts for this much in the element around the one that gathers it.
SPREAD = 0.6
LI = tag_named("li")
IS_PART_OF_TEXT = tag_table({"ul ol dl li dd blockquote table tbody thead tr pre p": True}, False)


def own_prose(box: Box) -> float:
    size, plain = box.own_size, box.own_size - box.own_linked
    flags = box.start._tag.flags
    if flags & PREFORMATTED:
        return size
    if flags & HEADING or box.hints & CAPTION or (plain * 3 < size and plain < 2 * SENTENCE):
        return 0.0
    share = min(1.0, max(0.0, (plain - LABEL) / (SENTENCE - LABEL)))
    if not box.own_stops:
        share /= 2
    if flags & TABLE_CELL:
        share = max(share, 0.4)
    return share * plain


def score(boxes: list[Box]) -> None:
    box: Box
    so_far = 0.0
    for box in boxes:
        box.prose = box.noise = box.focus = 0.0
        box.paragraphs = box.headings = box.linked_headings = 0
        box.plain = box.own_size - box.own_linked
        box.pointing = box.own_linked
        box.prose_before = so_far
        if box.own_size:
            score_own_text(box)
            so_far += box.prose * box.trust
    for box in reversed(boxes):
        if box.start._tag.flags & HEADING and box.size:
            box.headings = 1
            box.linked_headings = box.linked * 2 > box.size
        parent = box.parent
        if parent is box or box.is_clutter or box.hints & HIDDEN:
            continue
        parent.prose += box.prose
        parent.noise += box.noise
        parent.plain += box.plain
        parent.pointing += box.pointing
        parent.paragraphs += box.paragraphs
        parent.headings += box.headings
        parent.linked_headings += box.linked_headings
        parent.focus += box.focus * SPREAD if is_own_text(box) else box.focus


def is_own_text(box: Box) -> bool:
    """Whether it is a text in itself, as a comment or a teaser is, and not a part of one."""
    is_signed = box.paragraphs > 0 and box.noise > 0 and box.links > 0 and not box.own_size
    if IS_PART_OF_TEXT[box.start._tag.id]:
        return is_signed and box.start._tag is LI
    return is_signed or box.paragraphs > 1 or box.linked_headings > 0


def score_own_text(box: Box) -> None:
    prose = own_prose(box)
    plain = box.own_size - box.own_linked
    # Links within a sentence are part of it. Labels are less of a bad sign than bare links.
    noise = 0.0 if prose * 2 > plain else box.own_linked + (plain - prose) / 4
    box.prose += prose
    box.noise += noise
    box.focus += prose - noise / 2
    if prose > SENTENCE / 2:
        box.paragraphs += 1 if box.own_size < 8 * SENTENCE else 2


def is_teaser(box: Box) -> bool:
    """A linked heading with a few words about another page."""
    return (
        box.headings == 1
        and box.linked_headings == 1
        and box.paragraphs <= 1
        and not box.start._tag.flags & HEADING
    )
