"""Clear the chosen element of what is not content."""

from __future__ import annotations

from collections import Counter
from itertools import islice

from chowder._core.tags import BLOCK, HEADING, TABLE_PART
from chowder._events import tag_named
from chowder.filters._main_content.box import Box
from chowder.filters._main_content.choice import Choice, Kind
from chowder.filters._main_content.hints import (
    CAPTION,
    CONCEALED,
    DATE,
    FRAME,
    HIDDEN,
    NOTE,
    OFFER,
    PERSON,
    SIGNATURE,
    STORY,
    TRIMMING,
    WIDGET,
)
from chowder.filters._main_content.outline import Outline
from chowder.filters._main_content.page import site_of
from chowder.filters._main_content.phrases import is_notice, is_signpost, sends_elsewhere
from chowder.filters._main_content.scoring import SENTENCE, is_teaser
from chowder.filters._main_content.thread import trim_thread

A = tag_named("a")
BLOCKQUOTE = tag_named("blockquote")
FIGURE = tag_named("figure")
FORM = tag_named("form")
LI = tag_named("li")
NOSCRIPT = tag_named("noscript")
P = tag_named("p")
TABLE = tag_named("table")
TD = tag_named("td")
MOST_BOXES_READ = 200
LONGEST_SIGNPOST = 50
LONGEST_APPEAL = 3 * SENTENCE


def pruned(outline: Outline, choice: Choice) -> list[Box]:
    """The boxes to keep, in order, with `is_dropped` set on what must go from within them."""
    choice.core.protect()
    if choice.title is not None:
        choice.title.protect()
    if choice.posts:
        choice.core.is_whole = not any(map(choice.core.holds, choice.posts))
        trim_thread(outline, choice.root, choice.posts)
    pruner = Pruner(outline, choice)
    lead = pruner.lead()
    pruner.drop_preamble()
    for top in [*lead, choice.root]:
        pruner.prune(top)
    if choice.kind is not Kind.REFERENCE:
        pruner.drop_bare_headings()
    return [*lead, choice.root]


class Pruner:
    def __init__(self, outline: Outline, choice: Choice) -> None:
        self.outline = outline
        self.boxes = outline.boxes
        self.site = site_of(outline.page.address)
        self.kind = choice.kind
        self.core = choice.core
        self.root = choice.root
        self.title = choice.title
        self.captions: set[str] = set()
        # Names that mean nothing here.
        self.excused = 0 if self.kind is Kind.ARTICLE else FRAME
        for box in outline.shown(self.root):
            if box.hints & WIDGET and box.prose * 8 > self.root.prose:
                self.excused |= WIDGET

    def prune(self, top: Box) -> None:
        number = top.number + 1
        while number < top.after:
            box = self.boxes[number]
            is_whole = box.in_code or self.is_data_table(box) or box.start._tag is BLOCKQUOTE
            box.is_dropped = box.is_dropped or self.is_unwanted(box)
            number = box.after if box.is_dropped or is_whole else number + 1

    def drop_preamble(self) -> None:
        """Scraps above the title are the site's: its name, its offers, the way to this page."""
        title = self.title
        if title is None or not self.root.holds(title):
            return
        above = [box for box in self.outline.shown(self.root) if box.after <= title.number]
        if sum(box.own_size - box.own_linked for box in above) * 2 > self.root.plain:
            return
        for box in above:
            if box.parent.holds(title) and box.size and not box.is_vital and box.block is box:
                box.is_dropped = box.prose < 2 * SENTENCE and not box.exhibits

    def is_data_table(self, box: Box) -> bool:
        if box.start._tag is not TABLE or box.holds(self.core) or box.headings:
            return False
        return box.exhibits > 0 or box.linked * 2 < box.size

    def is_unwanted(self, box: Box) -> bool:
        if box.is_vital or not (box.size or box.is_clutter or box.hints & TRIMMING):
            return False
        kind = self.kind
        if box.is_clutter:
            return not is_within_sentence(box) and not (kind is Kind.REFERENCE and is_example(box))
        if box.hints & CONCEALED and not box.paragraphs and not box.exhibits and not box.images:
            return True
        if box.start._tag is NOSCRIPT and box.size < LONGEST_APPEAL and not box.images:
            return "javascript" in self.outline.text_of(box)
        if kind is Kind.THREAD:
            return box.hints & SIGNATURE != 0 or is_row_of_buttons(box)
        if kind is Kind.REFERENCE or box.exhibits or box.hints & NOTE:
            return False
        if box.hints & TRIMMING and not box.hints & self.excused and self.is_trimming(box):
            return True
        if box.hints & CAPTION or box.block.hints & CAPTION:
            return self.is_repeated_caption(box)
        flags = box.start._tag.flags
        if not flags & BLOCK:
            return False
        if box.start._tag is FORM:
            return box.paragraphs < 3 and box.size * 3 < self.root.plain + self.root.pointing
        if box.own_size * 2 > box.size and self.is_stock_phrase(box):
            return True
        return not flags & (HEADING | TABLE_PART) and self.is_about_other_pages(box)

    def is_about_other_pages(self, box: Box) -> bool:
        kind = self.kind
        if kind is Kind.LISTING:
            return False
        if kind is Kind.ARTICLE:
            # A linked heading may also name what a review is about.
            return (is_teaser(box) and not self.cites(box)) or self.is_link_list(box)
        if is_teaser(box):
            return kind is Kind.PRODUCT or box.hints & STORY != 0
        if kind is Kind.SECTIONS and (box.headings > 1 or self.core.holds(box)):
            return False
        return self.is_link_list(box)

    def cites(self, teaser: Box) -> bool:
        within = self.boxes[teaser.number : min(teaser.after, teaser.number + MOST_BOXES_READ)]
        links = [box for box in within if box.start._tag is A and box.size]
        return teaser.paragraphs > 0 and bool(links) and all(map(self.leads_away, links))

    def is_trimming(self, box: Box) -> bool:
        if box.prose > 2 * SENTENCE or box.prose * 3 > self.root.prose or is_within_sentence(box):
            return False
        if box.start._tag is FIGURE or box.block.start._tag.flags & HEADING:
            return False
        if self.kind is Kind.ARTICLE:
            return not box.headings or box.linked > 0
        if box.size * 5 > self.root.plain + self.root.pointing or box.hints & SIGNATURE:
            return False
        is_of_an_entry = self.kind is Kind.LISTING and box.hints & (DATE | PERSON)
        return not (box.headings or box.paragraphs or is_of_an_entry)

    def is_repeated_caption(self, box: Box) -> bool:
        """Galleries give each caption twice: cut short, and in full."""
        if box.own_size < SENTENCE:
            return False
        beginning = self.outline.text_of(box)[: 2 * SENTENCE]
        is_repeated = beginning in self.captions
        self.captions.add(beginning)
        return is_repeated

    def is_stock_phrase(self, box: Box) -> bool:
        if box.size > LONGEST_APPEAL or box.start._tag is TD:
            return False
        text = self.outline.text_of(box)
        if box.size < LONGEST_SIGNPOST and box.start._tag is not LI and is_signpost(text):
            return self.drop_signposted(box)
        return bool((box.links and sends_elsewhere(text)) or is_notice(text))

    def drop_signposted(self, signpost: Box) -> bool:
        """Drop what a heading such as "Related posts" stands over, unless the text goes on."""
        if not signpost.start._tag.flags & HEADING:
            return True
        number = signpost.after
        while number < signpost.parent.after:
            box = self.boxes[number]
            if box.start._tag is P and box.paragraphs:
                return number > signpost.after
            if box.start._tag.flags & HEADING or box.exhibits or box.is_vital:
                break
            box.is_dropped = True
            number = box.after
        return True

    def is_link_list(self, box: Box) -> bool:
        """Mostly links, and to the same site: those that lead away are an author's sources."""
        if box.linked * 10 < box.size * 6 or box.paragraphs or box.start._tag is LI:
            return False
        if box.own_size - box.own_linked > SENTENCE // 2 and box.own_stops:
            return False
        links = away = 0
        for link in self.boxes[box.number : min(box.after, box.number + MOST_BOXES_READ)]:
            if link.start._tag is A and link.size:
                links += 1
                away += self.leads_away(link)
        return away * 2 <= links

    def leads_away(self, link: Box) -> bool:
        site = site_of(link.start.get("href", ""))
        if not site:
            return False
        self.site = self.site or commonest_site(self.boxes)
        return not f".{site}".endswith(f".{self.site}")

    def drop_bare_headings(self) -> None:
        """A heading goes with its section."""
        heading: Box | None = None
        lost = False
        number = self.root.number + 1
        while number < self.root.after:
            box = self.boxes[number]
            number += 1
            if box.is_dropped:
                lost = lost or box.size > 0
                number = box.after
            elif box.start._tag.flags & HEADING:
                if heading is not None and lost and box.start.name <= heading.start.name:
                    heading.is_dropped = True
                is_free = (
                    not box.is_vital
                    and not (box.linked and self.kind is not Kind.ARTICLE)
                    and not box.parent.block.own_size
                )
                heading, lost = box if is_free else None, False
                number = box.after
            elif box.own_size or box.exhibits or (box.images and box.after == number):
                heading = None
        if heading is not None and lost:
            heading.is_dropped = True

    def lead(self) -> list[Box]:
        """The title, and the summary and pictures between it and the text."""
        title, root = self.title, self.root
        if title is None or title.number >= root.number or title.holds(root):
            return []
        kept = [title]
        number = title.after
        while number < root.number:
            box = self.boxes[number]
            if box.holds(root):
                number += 1
            elif is_never_lead(box):
                number = box.after
            elif self.is_lead(box):
                kept.append(box)
                number = box.after
            else:
                number += 1
        return kept

    def is_lead(self, box: Box) -> bool:
        if box.hints & OFFER and 0 < box.size < SENTENCE:
            return True
        if box.start._tag is FIGURE:
            return box.images == 1
        if box.start._tag is TABLE or box.in_code:
            return box.exhibits > 0
        if box.hints & CAPTION or box.parent.hints & CAPTION or box.own_size * 2 <= box.size:
            return False
        is_subtitle = box.start._tag.flags & HEADING != 0 and box.size > SENTENCE and not box.linked
        return (box.paragraphs > 0 or is_subtitle) and not self.is_stock_phrase(box)


def commonest_site(boxes: list[Box]) -> str:
    """Where most links lead, or "." if they are relative."""
    links = islice((box for box in boxes if box.start._tag is A), MOST_BOXES_READ)
    sites = Counter(site_of(link.start.get("href", "")) or "." for link in links)
    return sites.most_common(1)[0][0]


def is_within_sentence(box: Box) -> bool:
    block = box.block
    if (
        block is box
        or box.hints & CONCEALED
        or block.hints & CAPTION
        or not box.size
        or box.size > SENTENCE
    ):
        return False
    return block.own_size - block.own_linked > max(box.size * 2, SENTENCE // 2)


def is_never_lead(box: Box) -> bool:
    if box.is_clutter or box.hints & (HIDDEN | CONCEALED) or is_teaser(box):
        return True
    return box.hints & TRIMMING != 0 and not box.images and box.start.name != "header"


def is_row_of_buttons(box: Box) -> bool:
    return box.hints & TRIMMING != 0 and box.block is box and box.linked == box.size > 0


def is_example(box: Box) -> bool:
    """Mostly code or a table, in a wrapper that is named after what it shows."""
    return box.exhibits > 0 and box.linked * 4 < box.size
