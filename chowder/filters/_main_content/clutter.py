"""Which elements are clutter by their names, and which are only called so."""

from __future__ import annotations

from chowder._core.aliases import Index
from chowder._core.tags import HEADING
from chowder._events import tag_named
from chowder.filters._main_content.box import Box
from chowder.filters._main_content.hints import (
    ASIDE,
    BODY_TEXT,
    CLUTTER,
    COMMENTS,
    CONSENT,
    CONTENT,
    CONTROL,
    EMBED,
    FACET,
    FOLD,
    FURNITURE,
    HIDDEN,
    MAIN,
    NOTE,
    SIGNATURE,
)
from chowder.filters._main_content.scoring import LABEL

BLOCKQUOTE = tag_named("blockquote")
FIGURE = tag_named("figure")
FORM = tag_named("form")
NAV = tag_named("nav")
FOOTER = tag_named("footer")
LANDMARKS = ("nav", "header", "footer")
# What is named as clutter may be a wrapper of the content, but hardly with fewer letters.
SHORTEST_MISNAMED = 500
MOST_SWATCHES = 3


def mark_clutter(boxes: list[Box], title: Box | None) -> None:
    """Set `is_clutter`, and `trust`: how far the text in each box can be taken for content."""
    box: Box
    whole = boxes[0]
    plain = whole.size - whole.linked
    wraps_content = set()
    for box in reversed(boxes):
        box.hints |= box.id_hints
        box.is_clutter = is_named_clutter(box)
        if box.hints & HIDDEN and is_folded(box):
            box.hints &= ~HIDDEN
        # What wraps the content is no clutter, whatever it is called: `content-sidebar-wrap`.
        if box.hints & (MAIN | BODY_TEXT) and (box.size - box.linked) * 5 > plain:
            wraps_content.add(box.number)
        if box.number in wraps_content:
            box.is_clutter = False
            wraps_content.add(box.parent.number)
    while title is not None and title is not whole:
        is_most = title.size * 2 > whole.size and title.start.name not in LANDMARKS
        if is_most or (title.size - title.linked) * 5 > plain:
            title.is_clutter = False
        title = title.parent
    for box in boxes[1:]:
        box.trust = box.parent.trust * trust_in(box, plain)


def is_named_clutter(box: Box) -> bool:
    hints = box.hints
    if not hints & CLUTTER or hints & (MAIN | BODY_TEXT):
        return False
    if hints & NOTE and hints & CLUTTER == ASIDE:
        return False
    if hints & FACET and box.images > MOST_SWATCHES and box.size > 25 * box.images:
        return False  # It wraps the results too.
    if hints & FOLD and box.start._tag is NAV and not box.links:
        return False  # It leads nowhere.
    if hints & EMBED and hints & CLUTTER == FURNITURE and box.quotes:
        return False  # A quoted post from a social network.
    if hints & CLUTTER == CONTROL and is_fold_title(box):
        return False
    above = box.parent.start._tag
    return not (box.start._tag is FOOTER and (above is BLOCKQUOTE or above is FIGURE))


def is_fold_title(control: Box) -> bool:
    """The question of a list of questions and answers is often a button."""
    parent = control.parent
    if control.block.start._tag.flags & HEADING:
        return control.size * 2 > control.block.size
    return (control.hints | parent.hints) & FOLD != 0 and control.size > LABEL


def is_folded(box: Box) -> bool:
    hints = box.hints | box.parent.hints | box.parent.id_hints
    return hints & FOLD != 0 and box.block is box and box.linked * 4 < box.size


def trust_in(box: Box, plain: Index) -> float:
    is_most = (box.size - box.linked) * 2 > plain
    trust = 1.0
    if box.hints & HIDDEN:
        trust = 0.15
    if box.hints & SIGNATURE:
        trust *= 0.2
    if not box.is_clutter:
        return trust * (0.5 if box.start._tag is FORM and not is_most else 1.0)
    if box.hints & COMMENTS:
        return trust * 0.15
    if box.hints & CONSENT or (box.size < SHORTEST_MISNAMED and not box.hints & CONTENT):
        return trust * 0.02
    return trust * (0.6 if is_most else 0.35 if box.hints & CONTENT else 0.2)


def pardon_ancestors(core: Box) -> bool:
    """Clear whatever holds the core. Returns whether anything changed."""
    changed = False
    box = core
    while box.parent is not box:
        changed = changed or box.is_clutter or box.hints & HIDDEN != 0
        box.is_clutter = False
        box.hints &= ~HIDDEN
        box = box.parent
    return changed


def pardon_largest(boxes: list[Box], region: Box) -> bool:
    """For a page that has next to nothing else, "popular" or "recommended" things are content."""
    largest = None
    number = region.number + 1
    while number < region.after:
        box = boxes[number]
        number = box.after if box.is_clutter else number + 1
        is_site_wide = box.start.name in LANDMARKS or box.hints & (CONSENT | HIDDEN | ASIDE)
        if box.is_clutter and not is_site_wide and box.images > 1 and box.size >= SHORTEST_MISNAMED:
            largest = box if largest is None or box.size > largest.size else largest
    if largest is not None:
        largest.is_clutter = False
    return largest is not None


def pardon_replies(boxes: list[Box]) -> None:
    """In a discussion, the comments are the content."""
    for box in boxes:
        if box.is_clutter and box.hints & CLUTTER == COMMENTS:
            box.is_clutter = False


def pardon_doc_comments(boxes: list[Box]) -> bool:
    """In a reference, a comment that nobody has signed describes the code."""
    changed = False
    for box in boxes:
        if box.is_clutter and box.hints & CLUTTER == COMMENTS and box.own_size + box.links == 0:
            box.is_clutter = False
            changed = True
    return changed
