"""Threads: like texts, one after another, each under somebody's name."""

from __future__ import annotations

import re
from itertools import accumulate, pairwise

from chowder._core.tags import HEADING
from chowder._events import tag_named
from chowder.filters._main_content.box import Box
from chowder.filters._main_content.hints import BODY, COMMENTS, DATE, PERSON
from chowder.filters._main_content.outline import Outline
from chowder.filters._main_content.scoring import SENTENCE

A = tag_named("a")
FORM = tag_named("form")
LONGEST_NAME = 40
NEAREST_BOXES = 12
_PROFILE_ADDRESS = re.compile(
    r"(?:^|[/=?])(?:u|users?|showuser|members?|memberlist|profiles?|people|author)(?:[/.?=;]|$)|/@"
)


def posts_of(outline: Outline) -> list[Box]:
    """The texts of the posts, if there are any."""
    boxes = outline.boxes
    signs = [0, *accumulate([is_sign(box) for box in boxes])]
    series: dict[str, list[Box]] = {}
    for box in outline.shown(boxes[0]):
        if box.plain and box.block is box and box.start._has_attributes():
            like = series.setdefault(box.kind(), [])
            if not like or not like[-1].holds(box):
                like.append(box)
    best: list[Box] = []
    most = 0.0
    for like in series.values():
        signed = sum(signs[later.number] > signs[box.after] for box, later in pairwise(like))
        if signed and signed * 5 >= (len(like) - 1) * 4:
            # A name within it suggests that it is the post's frame and not its text.
            frames = sum(signs[box.after] > signs[box.number] for box in like)
            merit = sum(box.prose + box.plain / 2 - box.noise / 2 for box in like) / (
                1 + frames / len(like)
            )
            merit *= like[0].trust * (1.5 if like[0].hints & BODY else 1.0)
            if merit >= most:
                best, most = like, merit
    return best


def is_sign(box: Box) -> bool:
    if box.start._tag is A:
        return is_name(box) or box.hints & PERSON != 0
    return box.hints & PERSON != 0 and box.size < 2 * SENTENCE


def is_name(box: Box) -> bool:
    if not 0 < box.size < LONGEST_NAME:
        return False
    if box.start._tag is not A:
        return box.hints & PERSON != 0 and box.after == box.number + 1 and box.block is not box
    if box.hints & PERSON or (box.parent.hints & PERSON and box.parent.size == box.size):
        return True
    return _PROFILE_ADDRESS.search(box.start.get("href", "")) is not None


def trim_thread(outline: Outline, root: Box, posts: list[Box]) -> None:
    """Between posts, keep a name, a date and any prose. Ranks, counts and buttons go."""
    end = protect_posts(outline.boxes, root, posts)
    titles: set[str] = set()
    number = root.number + 1
    while number < root.after:
        box = outline.boxes[number]
        is_whole = box.is_whole
        if box.start._tag.flags & HEADING:
            # A post's own title is a link to it, and mostly repeats the thread's.
            title = outline.text_of(box).removeprefix("re: ")
            is_new = box.linked > 0 and number < end and title not in titles
            box.is_dropped = not (box.is_vital or is_new)
            titles.add(title)
            is_whole = True
        elif box.is_vital:
            pass
        elif (number >= end and not box.hints & COMMENTS) or box.start._tag is FORM:
            box.is_dropped = True
        elif box.block is box or not box.block.paragraphs:
            is_whole = box.own_size * 2 > box.size and box.paragraphs > 0
            box.is_dropped = not (box.paragraphs or box.headings)
        number = box.after if is_whole or box.is_dropped else number + 1


def protect_posts(boxes: list[Box], root: Box, posts: list[Box]) -> int:
    """Protect each text, name and date. Returns the place where the last post's frame ends."""
    frame = root
    for index, post in enumerate(posts):
        first = posts[index - 1].after if index else root.number + 1
        stop = posts[index + 1].number if index + 1 < len(posts) else root.after
        frame = post
        while frame.parent.number >= first and frame.parent.after <= stop:
            frame = frame.parent
        post.protect()
        beside = boxes[frame.number : post.number] + boxes[post.after : frame.after]
        protect_byline(beside + boxes[first : frame.number][::-1][:NEAREST_BOXES])
    return frame.after


def protect_byline(nearby: list[Box]) -> None:
    names = (box for box in nearby if is_name(box))
    dates = (box for box in nearby if box.hints & DATE and 0 < box.size < LONGEST_NAME)
    for found in (next(names, None), next(dates, None)):
        if found is not None:
            found.protect()
