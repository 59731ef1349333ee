"""Which element holds the content, and what kind of content it is."""

from __future__ import annotations

from collections import Counter

from chowder._events import tag_named
from chowder.filters._main_content.clutter import mark_clutter, pardon_ancestors, pardon_replies
from chowder.filters._main_content.headings import only_h1, read_headings, title_of
from chowder.filters._main_content.hints import (
    ANCHORED,
    ARTICLE,
    BODY_TEXT,
    COMMENTS,
    CONTENT,
    FORUM,
    HIDDEN,
    MAIN,
    STORY,
)
from chowder.filters._main_content.outline import Box, Outline
from chowder.filters._main_content.page import Page, declares_discussion
from chowder.filters._main_content.scoring import IS_PART_OF_TEXT, LABEL, SENTENCE, score

PRE = tag_named("pre")
TH = tag_named("th")
# Prose, in letters, that is too little to be sure of, and that may only introduce a listing.
SCRAP = 2 * SENTENCE
INTRODUCTION = 20 * SENTENCE
FEWEST_CARDS = 4


class Choice:
    def __init__(self, page: Page, core: Box, root: Box, title: Box | None) -> None:
        self.page = page
        self.core = core  # Where the prose is densest.
        self.root = root
        self.title = title
        # In all three, links and short lines are content too.
        self.is_discussion = False
        self.is_reference = False
        self.is_listing = False


def choose(outline: Outline, page: Page) -> Choice:
    boxes = outline.boxes
    named = read_headings(outline, page.title)
    likely_title = named[0] if named else only_h1(boxes)
    mark_clutter(boxes, likely_title)
    score(boxes)
    core = densest(boxes, likely_title)
    is_discussion = page.is_discussion or is_in_discussion(core)
    if pardon_ancestors(core) | (is_discussion and pardon_replies(boxes)):
        score(boxes)
    choice = Choice(page, core, core, title_of(boxes, core, named))
    choice.is_discussion = is_discussion
    choice.root = widened(outline, choice)
    region = region_of(choice.root)
    take_in_sections(outline, choice, region)
    take_in_listing(outline, choice, region)
    return choice


def densest(boxes: list[Box], title: Box | None) -> Box:
    best, most = boxes[0], 0.0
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


def is_in_discussion(box: Box) -> bool:
    while box.parent is not box:
        if box.hints & FORUM or declares_discussion(box.start):
            return True
        if box.is_clutter and box.hints & COMMENTS:
            return True
        box = box.parent
    return False


def widened(outline: Outline, choice: Choice) -> Box:
    """Take in the surroundings for as long as they carry on the text."""
    root = box = choice.core
    is_article = choice.page.is_dated and not choice.is_discussion
    while box.parent is not box:
        parent = box.parent
        if parent.prose > box.prose:
            gain = parent.prose - root.prose - (parent.noise - root.noise) * (1 + 2 * is_article)
            # Outside an element that is declared to be the content, more evidence is needed.
            needed = 1.0 if is_declared_between(root, box) else 0.4
            if gain > root.prose * needed or continues(outline, box, root, choice):
                root = parent
        box = parent
    return root


def is_declared_between(inner: Box, outer: Box) -> bool:
    while not inner.hints & (MAIN | BODY_TEXT | ARTICLE) and inner is not outer:
        inner = inner.parent
    return inner.hints & (MAIN | BODY_TEXT | ARTICLE) != 0


def continues(outline: Outline, box: Box, root: Box, choice: Choice) -> bool:
    """Whether siblings of `box` are more of the same: sections, posts, or loose paragraphs."""
    kind = box.kind()
    peers = loose = 0.0
    count = 0
    is_titled = choice.title is not None and box.holds(choice.title) and not choice.is_discussion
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


def region_of(box: Box) -> Box:
    while box.parent is not box and not box.hints & MAIN:
        box = box.parent
    return box


def shown(boxes: list[Box], top: Box) -> list[Box]:
    """The boxes within `top` that are neither clutter nor hidden, nor in what is."""
    found = []
    number = top.number + 1
    while number < top.after:
        box = boxes[number]
        if box.is_clutter or box.hints & HIDDEN:
            number = box.after
        else:
            found.append(box)
            number += 1
    return found


def around(root: Box, other: Box) -> Box:
    while not root.holds(other):
        root = root.parent
    return root


def take_in_sections(outline: Outline, choice: Choice, region: Box) -> None:
    """Documentation keeps every section, however few sentences it has."""
    boxes = shown(outline.boxes, region)
    marks = [box for box in boxes if box.hints & ANCHORED or box.start._tag is PRE]
    within = sum(choice.root.holds(box) for box in marks)
    if within < 2 and (len(marks) < 2 or is_story(choice.root)):
        return
    choice.is_reference = True
    if is_story(choice.root) and within * 2 > len(marks):
        return
    marks += [box for box in boxes if box.start._tag is TH and region.hints & MAIN]
    for box in marks:
        choice.root = around(choice.root, box)


def is_story(root: Box) -> bool:
    box = root
    while box.parent is not box and box.size < root.size * 2:
        if box.hints & (STORY | BODY_TEXT):
            return True
        box = box.parent
    return False


def take_in_listing(outline: Outline, choice: Choice, region: Box) -> None:
    """Where there is little prose, the page may be a listing, or have no article at all."""
    root = choice.root
    if root.prose < SCRAP:
        choice.root, choice.is_listing = region, True
        return
    if root.prose > INTRODUCTION or choice.page.is_dated:
        return
    cards, size = largest_series(outline, region)
    if size < root.prose:
        return
    both = around(root, cards)
    # An introduction stands with its listing. An article's own wrapper sets it apart.
    is_near = both.prose + both.noise < (root.prose + root.noise + cards.prose + cards.noise) * 1.3
    if is_near and (cards.holds(root) or root.holds(cards) or not is_article_like(root)):
        choice.root, choice.is_listing = both, True


def is_article_like(root: Box) -> bool:
    return root.paragraphs > 3 or is_story(root)


def largest_series(outline: Outline, region: Box) -> tuple[Box, int]:
    """The parent of the most text in like siblings that each have a link, and that text's size."""
    sizes: Counter[tuple[int, str]] = Counter()
    counts: Counter[tuple[int, str]] = Counter()
    for box in shown(outline.boxes, region):
        if box.links and box.size > LABEL and box.parent.links >= FEWEST_CARDS:
            is_sentence = box.own_size - box.own_linked > SENTENCE
            if not is_sentence:
                series = box.parent.number, box.kind()
                sizes[series] += box.size
                counts[series] += 1
    for series, size in sizes.most_common():
        if counts[series] >= FEWEST_CARDS:
            return outline.boxes[series[0]], size
    return region, 0
