"""What kind of page it is, and so which element holds its content."""

from __future__ import annotations

from collections import Counter
from enum import Enum, auto

from chowder._events import tag_named
from chowder.filters._main_content.box import Box
from chowder.filters._main_content.clutter import (
    mark_clutter,
    pardon_ancestors,
    pardon_doc_comments,
    pardon_largest,
    pardon_replies,
)
from chowder.filters._main_content.core import densest, widened
from chowder.filters._main_content.headings import only_h1, read_headings, title_of
from chowder.filters._main_content.hints import (
    ANCHORED,
    ARTICLE,
    BODY_TEXT,
    CLUTTER,
    COMMENTS,
    DATE,
    FORUM,
    MAIN,
    STORY,
)
from chowder.filters._main_content.outline import Outline
from chowder.filters._main_content.page import declares_discussion
from chowder.filters._main_content.phrases import has_date
from chowder.filters._main_content.scoring import LABEL, SENTENCE, is_teaser, score
from chowder.filters._main_content.thread import posts_of

PRE = tag_named("pre")
TH = tag_named("th")
# Prose, in letters, that is too little to be sure of, and that may only introduce a listing.
SCRAP = 2 * SENTENCE
INTRODUCTION = 20 * SENTENCE
FEWEST_CARDS = 4
BYLINE_REACH = 12  # In boxes, on either side of the title.


class Kind(Enum):
    ARTICLE = auto()  # One text. What interrupts it is not content.
    THREAD = auto()
    REFERENCE = auto()  # Links, labels and short lines are all content.
    LISTING = auto()
    PRODUCT = auto()
    SECTIONS = auto()  # Several short texts under headings, as on a firm's or a service's page.


class Choice:
    def __init__(self, core: Box, root: Box, title: Box | None) -> None:
        self.kind = Kind.ARTICLE
        self.core = core  # Where the prose is densest.
        self.root = root
        self.title = title
        self.posts: list[Box] = []


def choose(outline: Outline) -> Choice:
    boxes, page = outline.boxes, outline.page
    named = read_headings(outline, page.title)
    likely_title = named[0] if named else only_h1(boxes)
    mark_clutter(boxes, likely_title)
    score(boxes)
    core = densest(boxes, likely_title)
    is_discussion = is_a_discussion(outline, core)
    if is_discussion:
        pardon_replies(boxes)
    if pardon_ancestors(core) or is_discussion:
        score(boxes)
    region = region_of(core)
    if region.plain + region.pointing < SCRAP and pardon_largest(boxes, region):
        score(boxes)
    title = title_of(boxes, core, named)
    choice = Choice(core, widened(outline, core, title), title)
    if take_in_posts(outline, choice, is_discussion):
        return choice
    region = region_of(choice.root)
    is_article = not is_discussion and is_an_article(outline, choice, region)
    take_in_reference(outline, choice, region)
    if not is_article:
        take_in_listing(outline, choice, region)
        take_in_sections(outline, choice, region)
    if choice.kind is not Kind.REFERENCE and is_mostly_links(outline, choice.root, is_article):
        choice.kind = Kind.LISTING
    return choice


def is_an_article(outline: Outline, choice: Choice, region: Box) -> bool:
    root = choice.root
    if root.prose < SCRAP or outline.page.is_product():
        return False
    if is_dated(outline, choice.title):
        return True
    # Some publishing software declares every page to be an article.
    return outline.page.is_article() and (is_story(root) or root.prose * 3 > region.prose * 2)


def is_a_discussion(outline: Outline, core: Box) -> bool:
    page = outline.page
    if page.is_discussion() or is_in_discussion(core):
        return True
    if page.is_article() or page.is_product():
        return False
    return page.has_forum_address() or (core.prose < SCRAP and is_all_comments(outline))


def is_in_discussion(box: Box) -> bool:
    while box.parent is not box:
        if box.hints & FORUM or declares_discussion(box.start):
            return True
        if box.is_clutter and box.hints & COMMENTS:
            return True
        box = box.parent
    return False


def is_all_comments(outline: Outline) -> bool:
    whole = outline.boxes[0]
    parents = [whole, *outline.shown(whole)]
    clutter = (box for parent in parents for box in outline.children(parent) if box.is_clutter)
    size = sum(box.size - box.linked for box in clutter if box.hints & CLUTTER == COMMENTS)
    return size > 3 * whole.plain


def is_dated(outline: Outline, title: Box | None) -> bool:
    """Whether a date stands by the title, other than that of a listing's first entry."""
    if title is None:
        return False
    first = max(0, title.number - BYLINE_REACH // 2)
    for box in outline.boxes[first : title.after + BYLINE_REACH]:
        if box.number > title.number and box.linked_headings:
            break
        is_line = box.own_size > 0 and not box.headings
        if 0 < box.size < SENTENCE and (
            box.hints & DATE or (is_line and has_date(outline.text_of(box)))
        ):
            return True
    return False


def region_of(box: Box) -> Box:
    while box.parent is not box and not box.hints & MAIN:
        box = box.parent
    return box


def take_in_posts(outline: Outline, choice: Choice, is_discussion: bool) -> bool:
    page = outline.page
    is_unlikely = page.is_product() or (page.is_article() and not page.has_forum_address())
    posts = [] if is_unlikely and not is_discussion else posts_of(outline)
    if not posts:
        return False
    thread = posts[0].around(posts[-1])
    opening = choice.core if choice.root.meets(thread) else choice.root
    # Comments and testimonials are signed too, but they are not all that their page has to say.
    prose = sum(post.prose for post in posts)
    if is_discussion:
        prose += 0 if opening.meets(thread) else opening.prose
        is_thread = prose * 4 >= thread.around(opening).prose
    else:
        is_thread = opening.meets(thread) and prose * 3 >= region_of(thread).prose * 2
        is_thread = is_thread and not is_listed(outline, thread, len(posts))
    if is_thread:
        choice.kind, choice.posts, choice.core = Kind.THREAD, posts, opening
        choice.root = thread.around(opening).around(choice.title or opening)
    return is_thread


def is_listed(outline: Outline, thread: Box, count: int) -> bool:
    """Whether its texts are under the titles of other pages, which are longer than names."""
    titles = [box for box in outline.shown(thread) if box.linked_headings and box.own_size > LABEL]
    return len(titles) * 2 > count and not outline.text_of(titles[-1]).startswith("re:")


def take_in_reference(outline: Outline, choice: Choice, region: Box) -> None:
    """Documentation keeps every section, however few sentences it has."""
    boxes = outline.shown(region)
    marks = [box for box in boxes if box.hints & ANCHORED or box.start._tag is PRE]
    within = sum(choice.root.holds(box) for box in marks)
    if within < 2 and (len(marks) < 2 or is_story(choice.root)):
        return
    choice.kind = Kind.REFERENCE
    if is_story(choice.root) and within * 2 > len(marks):
        return
    if not outline.page.is_article() and pardon_doc_comments(outline.boxes):
        score(outline.boxes)
    marks += [box for box in boxes if box.start._tag is TH and region.hints & MAIN]
    for box in marks:
        choice.root = choice.root.around(box)


def is_story(root: Box) -> bool:
    box = root
    while box.parent is not box and box.size < root.size * 2:
        if box.hints & (STORY | BODY_TEXT):
            return True
        box = box.parent
    return False


def take_in_listing(outline: Outline, choice: Choice, region: Box) -> None:
    """Where there is little prose, it may only introduce a listing."""
    root = choice.root
    if root.prose > INTRODUCTION or outline.page.is_product():
        return
    cards, size = largest_series(outline, region, choice.title)
    if size <= root.prose:
        return
    both = root.around(cards)
    # An introduction stands with its listing. An article's own wrapper sets it apart.
    is_near = both.prose + both.noise < (root.prose + root.noise + cards.prose + cards.noise) * 1.3
    is_apart = root.paragraphs > 3 or (root.prose > SCRAP and is_story(root))
    if is_near and (cards.holds(root) or root.holds(cards) or not is_apart):
        choice.root = both
        if choice.kind is Kind.ARTICLE:
            choice.kind = Kind.LISTING


def largest_series(outline: Outline, region: Box, title: Box | None) -> tuple[Box, int]:
    """The parent of the most text in like siblings that each have a link, and that text's size."""
    sizes: Counter[tuple[int, str]] = Counter()
    counts: Counter[tuple[int, str]] = Counter()
    for box in outline.shown(region):
        if box.links and box.size > LABEL and box.parent.links >= FEWEST_CARDS:
            is_sentence = box.own_size - box.own_linked > SENTENCE
            if not is_sentence and (title is None or box.number > title.number):
                series = box.parent.number, box.kind()
                sizes[series] += box.size
                counts[series] += 1
    for series, size in sizes.most_common():
        if counts[series] >= FEWEST_CARDS:
            return outline.boxes[series[0]], size
    return region, 0


def take_in_sections(outline: Outline, choice: Choice, region: Box) -> None:
    """On a page that is no article, the densest text is only one part of the content."""
    narrow, title = choice.root, choice.title
    root = box = narrow.around(title) if title is not None and region.holds(title) else narrow
    while box is not region and not is_self_contained(box, title):
        box = box.parent
        if adds_sections(box, root, is_declared=region.hints & MAIN != 0):
            root = box
    if choice.kind is not Kind.ARTICLE:
        choice.root = root
    elif outline.page.is_product():
        choice.root, choice.kind = root, Kind.PRODUCT
    elif not is_nearly_all(outline, narrow, root):
        choice.root, choice.kind = root, Kind.SECTIONS
    elif not is_story(narrow):
        choice.kind = Kind.SECTIONS


def is_self_contained(box: Box, title: Box | None) -> bool:
    return (
        box.hints & ARTICLE != 0
        and box.plain > 2 * SCRAP
        and title is not None
        and box.holds(title)
    )


def is_nearly_all(outline: Outline, text: Box, outer: Box) -> bool:
    rest = outer.plain - text.plain
    if is_story(text) or text.prose > INTRODUCTION:
        # Beside such a text, links and teasers are the surroundings.
        teasers = teaser_size(outline, outer) - teaser_size(outline, text)
        rest -= max(teasers, outer.pointing - text.pointing)
    elif outer.pointing > 8 * outer.plain:
        return False
    return text.paragraphs > 2 and rest * 3 < text.plain


def adds_sections(box: Box, root: Box, is_declared: bool) -> bool:
    plain, pointing = box.plain - root.plain, box.pointing - root.pointing
    if root.plain + root.pointing < SCRAP:
        return True
    if root.plain < SENTENCE and plain + pointing > root.pointing:
        return True
    if is_declared:
        return plain * 10 > root.plain
    return plain * 4 > root.plain and plain > pointing and box.headings > root.headings


def teaser_size(outline: Outline, top: Box) -> int:
    teasers = (box for box in outline.shown(top) if is_teaser(box) and not is_teaser(box.parent))
    return sum(box.plain + box.pointing for box in teasers)


def is_mostly_links(outline: Outline, root: Box, is_article: bool) -> bool:
    if root.pointing > root.plain * (1 if root.prose < SCRAP else 3):
        return not is_article
    return teaser_size(outline, root) * 2 > root.plain + root.pointing
