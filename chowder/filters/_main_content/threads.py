"""Threads: like texts, one after another, each under somebody's name."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise

from chowder._events import Start
from chowder._metadata.bylines import find_date
from chowder._rewriter.rewriter import end_of, text_of
from chowder.filters._boilerplate import (
    AUTHOR,
    BODY,
    BOILERPLATE,
    CODE,
    COMMENTS,
    CONTENT,
    CONTROL,
    DATE,
    FORM,
    HIDDEN,
    QUOTE,
    SCORE,
    SIGNATURE,
    SIGNED,
    SITE_WIDE,
)
from chowder.filters._main_content.choice import Choice
from chowder.filters._main_content.model import Block, BlockTree, hints_of

AFTER_THREAD = BOILERPLATE & ~COMMENTS | FORM
LONGEST_FIELD = 40
LONGEST_BYLINE = 200
MOST_EVENTS = 100
_PROFILE_ADDRESS = re.compile(
    r"(?:^|[/=?])(?:u|users?|showuser|members?|memberlist|profiles?|people|author)(?:[/.?=;]|$)|/[@~]"
)
_NUMBERED_ID = re.compile(r"(\D{1,30})\d+")
_SCORE = re.compile(r"([-+−]?\d[\d.,]*k?)(?: \w+)?")
_NO_NAME = re.compile(r"(?i) ago$|^(?:reply|quote|join date|joined)\b| o(?:n|ff)line$")
_EDITED = re.compile(r"(?i)(?:last )?edited|bearbeitet|modifié|editad")
_MEMBER_SINCE = re.compile(r"(?i)join|regist|since|seit")


def keep_posts(choice: Choice, least_share: float) -> None:
    """Keep each post under a line of its author, date and score. Ranks and signatures go.

    It is no thread unless the posts have `least_share` of what is kept so far.
    """
    tree = choice.tree
    names = {
        passage.first_passage: name
        for passage in tree.passages
        if passage.links or (passage.context | passage.inner) & AUTHOR
        if passage.size < LONGEST_BYLINE and (name := name_in(tree, passage))
    }
    posts = posts_of(tree, list(names))
    if not posts or sum(post.kept for post in posts) < choice.whole.kept * least_share:
        return
    if sum(has_headline(tree, post, names) for post in posts) * 2 > len(posts):
        return
    first = 0
    for post, following in zip(posts, [*posts[1:], None], strict=True):
        frame = post
        stop = following.number if following else len(tree.blocks)
        while frame.parent.number >= first and frame.parent.after <= stop:
            if choice.is_over_title(frame.parent):
                break
            frame = frame.parent
        first = post.after
        keep_post(choice, post, frame, names)
    for passage in tree.passages[frame.after_passage :]:
        if passage.linked * 5 > passage.size or passage.context & ~frame.context & AFTER_THREAD:
            choice.drop(passage)
    choice.kind = "forum"
    choice.tally()


def keep_post(choice: Choice, post: Block, frame: Block, names: dict[int, str]) -> None:
    """Its `frame` is the largest element that holds no other post."""
    passages = choice.passages
    beside = passages[frame.first_passage : post.first_passage]
    beside += passages[post.after_passage : frame.after_passage]
    inside = passages[post.first_passage : post.after_passage]
    inside = [each for each in inside if len(inside) > 1 and is_about_post(each, post, names)]
    if not any(passage.first_passage in names for passage in beside + inside):
        beside += passages[max(frame.first_passage - 1, 0) : frame.first_passage]
        beside = [each for each in beside if each is not choice.title]
    choice.bylines[post.number] = byline_of(choice.tree, post, beside + inside, names)
    choice.keep(post)
    for passage in beside:
        hints = passage.context & ~frame.context
        is_label = passage.prose * 2 < passage.size and not hints & CODE
        is_text = hints & BODY and not hints & (SIGNED | CONTROL) and not passage.links
        if hints & SIGNATURE or passage.first_passage in names or (is_label and not is_text):
            choice.drop(passage)
    for passage in inside:
        choice.drop(passage)


def has_headline(tree: BlockTree, post: Block, names: dict[int, str]) -> bool:
    """A blog's index has authors too, but each entry leads to a page of its own."""
    near = tree.passages[max(post.first_passage - 3, 0) : post.first_passage + 1]
    return any(
        each.linked_headings and each.size > 15 and each.first_passage not in names for each in near
    )


def is_about_post(passage: Block, post: Block, names: dict[int, str]) -> bool:
    hints = passage.context & ~post.context
    if hints & (QUOTE | CODE):
        return False
    is_button = hints & CONTROL and passage.linked == passage.size
    is_byline = hints & AUTHOR and passage.first_passage in names
    return bool(hints & SIGNATURE or is_button or is_byline)


def posts_of(tree: BlockTree, signs: list[int]) -> list[Block]:
    """The series of like blocks with the most text, if a name stands between each and the next."""

    def is_signed(first: int, after: int) -> bool:
        return bisect_left(signs, first) < bisect_left(signs, after)

    series: dict[tuple[int, str], list[Block]] = {}
    for block in tree.blocks if len(signs) > 1 else ():
        if block.size > block.linked and block.start and block.start._has_attributes():
            numbered = _NUMBERED_ID.fullmatch(block.start.get("id", ""))
            like = series.setdefault((block.look, numbered[1] if numbered else ""), [])
            is_apart = block.context & (HIDDEN | SIGNATURE) or block.hints & SITE_WIDE
            if not is_apart and not (like and like[-1].holds(block)):
                like.append(block)
    best: list[Block] = []
    most = 0.0
    for like in series.values():
        signed = sum(is_signed(one.after_passage, two.first_passage) for one, two in pairwise(like))
        if signed and signed * 5 >= (len(like) - 1) * 4:
            # A name within it suggests that it is the post's frame and not its text.
            frames = sum(is_signed(block.first_passage, block.after_passage) for block in like)
            merit = sum(block.kept + block.prose + 20 - block.linked / 2 for block in like)
            merit *= 2 if like[0].hints & BODY else 0.5 if like[0].context & COMMENTS else 1
            merit /= 1 + frames / len(like)
            if merit >= most:
                best, most = like, merit
    return best


def fields_in(tree: BlockTree, passage: Block, wanted: int) -> Iterator[str]:
    """The short texts with a hint: the innermost elements first, and then the whole."""
    if passage.inner & wanted or (wanted == AUTHOR and passage.links):
        events = tree.events[passage.first + 1 : min(passage.last, passage.first + MOST_EVENTS)]
        starts = [(index, event) for index, event in enumerate(events) if type(event) is Start]
        links = [each for each in starts if wanted == AUTHOR and is_profile_link(each[1])]
        for index, start in links + [each for each in starts[::-1] if hints_of(each[1]) & wanted]:
            text = " ".join(text_of(events[index : end_of(events, index)]).split())
            if wanted == DATE and not find_date(text):  # Such as "1 yr" or "Tuesday".
                text = find_date(start.get("datetime", "")[:LONGEST_FIELD]) or text
            if 0 < len(text) < LONGEST_FIELD:
                yield text
    block = passage
    while block.parent is not None and block.size == passage.size and not block.hints & wanted:
        block = block.parent
    is_text = wanted == AUTHOR and block.hints & CONTENT  # Such as `user-content`.
    if block.hints & wanted and not is_text and block.size < LONGEST_FIELD:
        yield tree.text_of(passage)


def is_profile_link(start: Start) -> bool:
    return start.name == "a" and _PROFILE_ADDRESS.search(start.get("href", "")[:200]) is not None


def name_in(tree: BlockTree, passage: Block) -> str:
    names = fields_in(tree, passage, AUTHOR)
    return next((name for name in names if len(name) > 1 and is_name(name)), "")


def is_name(text: str) -> bool:
    return any(map(str.isalpha, text)) and not find_date(text) and not _NO_NAME.search(text)


def byline_of(tree: BlockTree, post: Block, passages: list[Block], names: dict[int, str]) -> str:
    lines = {each: tree.text_of(each) for each in passages if each.size < LONGEST_BYLINE}
    edits = [passage.first_passage for passage, line in lines.items() if _EDITED.match(line)]

    def is_secondary(passage: Block) -> bool:
        """It is of an edit, whose editor's name follows it, or of a comment on the post."""
        is_edit = any(0 <= passage.first_passage - place <= 1 for place in edits[:3])
        return is_edit or is_in_comment(passage, post)

    passages = sorted(lines, key=is_secondary)
    signed = [passage for passage in passages if passage.first_passage in names]
    # A link is more surely a name than a label is, and a comment's is not the post's.
    signed.sort(key=lambda passage: (is_in_comment(passage, post), not passage.links))
    dated = [passage for passage in passages if not _MEMBER_SINCE.search(lines[passage])]
    dates = [date for passage in dated for date in fields_in(tree, passage, DATE)]
    dates = [date for date in dates if any(map(str.isdigit, date))]
    dates += [date for passage in dated if (date := find_date(lines[passage]))]
    # A number by a name is its owner's reputation.
    voted = [each for each in passages if not each.context & ~post.context & (AUTHOR | COMMENTS)]
    scores = [_SCORE.fullmatch(text) for each in voted for text in fields_in(tree, each, SCORE)]
    fields = [names[passage.first_passage] for passage in signed[:1]] + dates[:1]
    return " · ".join(fields + [f"▲ {score[1]}" for score in scores if score][:1])


def is_in_comment(passage: Block, post: Block) -> bool:
    return passage.context & ~post.context & COMMENTS != 0
