"""What a page's headings tell: which is its title, and whether it is laid out for reference."""

from __future__ import annotations

import re
from operator import attrgetter, itemgetter

from chowder._core.tags import HEADING
from chowder._events import Start, tag_named
from chowder.filters._main_content.box import Box
from chowder.filters._main_content.hints import ANCHORED, CLUTTER, COMMENTS, HIDDEN
from chowder.filters._main_content.outline import Outline
from chowder.filters._main_content.phrases import counts_comments

A = tag_named("a")
H1 = tag_named("h1")
P = tag_named("p")
LONGEST_HEADING = 400
_HOME = re.compile(r"(?:https?:)?//[^/]*/?|/")
_NOT_LETTERS = re.compile(r"[\W_]+")


def letters_of(text: str) -> str:
    return _NOT_LETTERS.sub("", text).lower()


def read_headings(outline: Outline, page_title: str) -> list[Box]:
    """Mark the anchored headings. Returns those that `page_title` repeats, the best first."""
    declared = letters_of(page_title)
    titles = []
    sections: list[Box] = []
    for box in outline.boxes:
        if not box.start._tag.flags & HEADING or not 0 < box.size < LONGEST_HEADING:
            continue
        text = outline.text_of(box)
        letters = letters_of(text)
        is_h1 = box.start._tag is H1
        if not is_h1 and not box.linked and counts_comments(text):
            mark_comments(outline, box)
        elif is_most_of(letters, declared, 5 if is_h1 else 3) and not is_logo(outline, box):
            titles.append((len(letters) * (2 if is_h1 else 1), box))
        if has_own_anchor(outline, box, letters):
            box.hints |= ANCHORED
        elif box.parent.read_before == box.read_before and is_slug(box.parent.start, letters):
            sections.append(box)
    mark_sections(sections)
    titles.sort(key=itemgetter(0), reverse=True)
    # A much shorter match is the site's name.
    return [box for _, box in titles if not is_outdone(box, titles[0][1])]


def is_most_of(part: str, whole: str, share: int) -> bool:
    return len(part) * share > len(whole) and part != "" and part in whole


def is_logo(outline: Outline, heading: Box) -> bool:
    """Whether it links to the site's home page."""
    for box in (
        heading.parent,
        *outline.boxes[heading.number : min(heading.after, heading.number + 4)],
    ):
        if box.start._tag is A and _HOME.fullmatch(box.start.get("href", "#")):
            return True
    return False


def is_outdone(heading: Box, best: Box) -> bool:
    return heading.number < best.number and heading.size * 2 < best.size


def mark_comments(outline: Outline, heading: Box) -> None:
    """What follows "12 comments", up to the first long block, is the comments."""
    top = heading
    while top.parent.size == top.size and top.parent is not top:
        top = top.parent
    top.hints |= COMMENTS
    number = top.after
    while number < top.parent.after:
        box = outline.boxes[number]
        if box.start._tag.flags & HEADING or box.hints & COMMENTS or box.start._tag is P:
            return
        box.hints |= COMMENTS
        number = box.after
        if box.size > top.size * 10:
            return


def is_slug(start: Start, letters: str) -> bool:
    name = start.get("id") or start.get("name")
    if not name:
        return False
    slug = letters_of(name[:LONGEST_HEADING])
    shorter, longer = (slug, letters) if len(slug) < len(letters) else (letters, slug)
    return len(shorter) * 2 > len(longer) and shorter in longer


def has_own_anchor(outline: Outline, heading: Box, letters: str) -> bool:
    for event in outline.events[heading.first : min(heading.last, heading.first + 6)]:
        if type(event) is Start and is_slug(event, letters):
            return True
    return False


def mark_sections(headings: list[Box]) -> None:
    """A section's id may well be "comments" or "menus". Its plainly named peers vouch for it."""
    kinds = {box.parent.kind() for box in headings if not box.parent.id_hints & CLUTTER}
    for heading in headings:
        if heading.parent.kind() in kinds:
            heading.hints |= ANCHORED
            heading.parent.id_hints = 0


def only_h1(boxes: list[Box]) -> Box | None:
    """The one `h1` that is neither a link, as a logo is, nor hidden."""
    found = [
        box
        for box in boxes
        if box.start._tag is H1 and box.size and not box.linked and not box.hints & HIDDEN
    ]
    return found[0] if len(found) == 1 else None


def title_of(boxes: list[Box], core: Box, named: list[Box]) -> Box | None:
    """The heading nearest before the text: one that the page's title repeats, or else an `h1`."""
    before = [box for box in named if box.number < core.after]
    before = [box for box in before if box.start._tag is H1] or before
    candidates = sorted(before, key=attrgetter("number")) or [
        box
        for box in boxes[: core.after]
        if box.start._tag is H1 and box.size and box.trust >= core.trust and not box.linked
    ]
    trusted = [box for box in candidates if box.trust >= core.trust] or candidates
    within = [box for box in trusted if core.holds(box)]
    return within[0] if within else trusted[-1] if trusted else None
