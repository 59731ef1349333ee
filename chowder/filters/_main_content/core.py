"""Where the prose is densest, and how far that text runs."""

from __future__ import annotations

from chowder.filters._main_content.box import Box
from chowder.filters._main_content.hints import (
    ARTICLE,
    BODY,
    BODY_TEXT,
    CONTENT,
    HIDDEN,
    MAIN,
    STORY,
)
from chowder.filters._main_content.outline import Outline
from chowder.filters._main_content.scoring import IS_PART_OF_TEXT, SENTENCE

LEAST_MERIT = 10.0


def densest(boxes: list[Box], title: Box | None) -> Box:
    box: Box
    best, most = boxes[0] if title is None else title.parent, LEAST_MERIT
    for box in boxes:
        merit = box.focus * box.trust
        if merit <= 0:
            continue
        if box.hints & BODY_TEXT:
            merit *= 1.5
        elif box.hints & (CONTENT | ARTICLE):
            merit *= 1.1
        if title is not None:
            merit *= nearness(box, title)
        if merit >= most:
            best, most = box, merit
    while best.in_code or (IS_PART_OF_TEXT[best.start._tag.id] and best.parent.size > 0):
        best = best.parent
    return best


def nearness(box: Box, title: Box) -> float:
    """An article follows its title, with little text between the two."""
    if box.last < title.first:
        return 0.25
    between = max(0.0, box.prose_before - title.prose_before - 4 * SENTENCE)
    return 0.25 + 0.75 / (1 + between / (6 * SENTENCE))


def widened(outline: Outline, core: Box, title: Box | None) -> Box:
    """Take in the surroundings for as long as they carry on the text."""
    root = box = core
    is_article = outline.page.is_article()
    while box.parent is not box:
        parent = box.parent
        if parent.prose > box.prose:
            gain = parent.prose - root.prose - (parent.noise - root.noise) * (1 + 2 * is_article)
            # Outside an element that is declared to be the content, more evidence is needed.
            needed = 1.0 if is_declared_between(root, box) else 0.4
            if parent.hints & STORY and parent.hints & BODY and parent.prose < root.prose * 2:
                needed = 0.0
            if parent.noise == root.noise and parent.start == box.start and needed < 1:
                needed = 0.0  # Elements that were left open nest, and do not follow, one another.
            if gain > root.prose * needed or continues(outline, box, root, title):
                root = parent
        box = parent
    return root


def is_declared_between(inner: Box, outer: Box) -> bool:
    while not inner.hints & (MAIN | BODY_TEXT | ARTICLE) and inner is not outer:
        inner = inner.parent
    return inner.hints & (MAIN | BODY_TEXT | ARTICLE) != 0


def continues(outline: Outline, box: Box, root: Box, title: Box | None) -> bool:
    """Whether siblings of `box` are more of the same: sections, posts, or loose paragraphs."""
    kind = box.kind()
    peers = loose = 0.0
    count = 0
    is_titled = title is not None and box.holds(title)
    for sibling in outline.children(box.parent):
        if sibling is box or sibling.is_clutter or sibling.hints & HIDDEN or not sibling.prose:
            continue
        if is_titled and sibling.linked_headings > box.linked_headings:
            continue  # Another article.
        if sibling.kind() == kind:
            peers += sibling.prose
            count += 1
        elif box is root and IS_PART_OF_TEXT[sibling.start._tag.id]:
            loose += sibling.prose / 2
    noise = box.parent.noise - root.noise
    # Bare divs, and the columns of a grid, come in twos and threes without being a series.
    if count < 3 and (kind == "div" or box.noise - root.noise > root.prose / 4):
        peers = 0.0
    if count >= 3 and kind != "div":
        noise /= 3
    return peers + loose > max(root.prose * 0.05, noise)
