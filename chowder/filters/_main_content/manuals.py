"""Documentation, papers and exports, in which links, labels and short lines are all content."""

from chowder.filters import _boilerplate as hint
from chowder.filters._main_content.choice import Choice
from chowder.filters._main_content.cues import GENERATED_MANUAL
from chowder.filters._main_content.model import Block

NAMED = hint.BOILERPLATE | hint.FORM | hint.CONCEALED
SITE_HEADER = hint.HEADER | hint.SURE


def is_manual(choice: Choice, odds: float) -> bool:
    if choice.kind == "documentation" or odds > 0.3 or is_bare(choice):
        return True
    if odds < 0.02 or not choice.whole.inner & hint.CODE:
        return False
    # Code, under headings that links can point to.
    headings = [passage for passage in choice.passages if passage.level > 1 and passage.kept]
    anchored = sum(1 for heading in headings if heading.hints & hint.ANCHORED)
    return anchored > max(1, len(headings) / 2)


def is_bare(choice: Choice) -> bool:
    """A paper or an export begins with its title, and has no site around it."""
    title, whole = choice.title, choice.whole
    if not whole.links and not whole.inner & (NAMED | hint.HIDDEN):
        return True
    if title is None or title.first_passage or title.linked or title.likeness < 0.5:
        return False
    is_text = whole.kept * 3 > whole.size - whole.linked > whole.linked / 2
    return is_text and not whole.inner & (hint.COMMENTS | hint.RELATED)


def keep_manual(choice: Choice) -> None:
    """All of its main element, less what is plainly around the text."""
    whole = choice.whole
    root = block = choice.root()
    while block is not whole and not block.hints & hint.MAIN:
        block = block.parent
    if block is not whole or choice.tree.subjects & GENERATED_MANUAL or is_bare(choice):
        root = block
    number = root.number + 1
    has_begun = choice.title is None
    while number < root.after:
        block = choice.blocks[number]
        number += 1
        is_named = block.hints & NAMED or block.hints & SITE_HEADER == SITE_HEADER
        if is_named and is_around(choice, block):
            choice.drop(block)
            number = block.after
        elif block.after == number:
            is_first_heading = block.level == 1 and (
                root is not whole or block.context & hint.TITLE != 0
            )
            has_begun = has_begun or is_first_heading or not choice.is_before_title(block)
            is_masthead = (root is whole and whole.links) or block.linked == block.size
            if has_begun or not is_masthead:
                choice.keep(block)
    choice.tally()


def is_around(choice: Choice, named: Block) -> bool:
    """A name is not enough: `comment` may hold a function's, and `aside` a topic."""
    hints = named.hints
    if hints & hint.CONSENT and named.start and hint.is_cookie_banner(named.start):
        return not choice.is_over_title(named)
    if hints & hint.NOTE or named.kept * 3 >= choice.whole.kept or choice.is_over_title(named):
        return False
    if hints & hint.SURE and hints & (hint.NAVIGATION | hint.CONSENT):
        return True
    if not hints & hint.SURE:
        is_likely = named.kept and not hints & hint.COMMENTS
        if is_likely or (hints | named.inner) & (hint.CODE | hint.ANCHORED):
            return False
    is_within = named.kept or choice.first_kept.number <= named.number <= choice.last_kept.number
    if is_within and named.links == 1 and hints & NAMED == hint.PROMOTION:
        return False  # A link that only looks like a button.
    if hints & (hint.CONCEALED | hint.ADVERT) or named.inner & (hint.SIGNED | hint.CONTROL):
        return True
    return not is_within or named.fields > 0 or named.linked * 3 >= named.size
