"""What no reader would want to lose with the model's choice, and what none would want in it.

The model is right on average, about labels that hold only running text. A loss is worse than a
leak, so most of these rules add to its choice.
"""

from __future__ import annotations

from chowder.filters._boilerplate import (
    ABOUT_TEXT,
    ADVERT,
    ARTICLE,
    AUTHOR,
    BODY,
    BOILERPLATE,
    CAPTION,
    CITATION,
    CODE,
    COMMENTS,
    CONCEALED,
    CONSENT,
    CONTROL,
    DESCRIPTION,
    DETAILS,
    FILTERS,
    FORM,
    FORUM,
    HEADER,
    HIDDEN,
    LIST,
    MAIN,
    NAVIGATION,
    NOTE,
    PRICE,
    PROMOTION,
    PROTECTED,
    QUOTE,
    RELATED,
    REVIEWS,
    SHARING,
    SIDEBAR,
    SIGNATURE,
    SIGNED,
    SITE_WIDE,
    SURE,
    SUSPECT,
    TABLE,
    TITLE,
    is_cookie_banner,
)
from chowder.filters._main_content import cues
from chowder.filters._main_content.choice import SENTENCE, Choice
from chowder.filters._main_content.citations import keep_cited_notes, leads_away
from chowder.filters._main_content.cues import (
    COMMENTS_LINE,
    OTHER_PAGES,
    RELATED_LINE,
    SOURCES_LINE,
    STOCK_LINE,
)
from chowder.filters._main_content.manuals import is_manual, keep_manual
from chowder.filters._main_content.model import Block, BlockTree

KINDS = ("article", "collection", "documentation", "forum", "listing", "product", "service")
LISTS = ("collection", "listing")
# For each kind of page, the hints and the cues of headings that make a passage doubtful.
_ALWAYS = ADVERT | SHARING | CONSENT | SIGNATURE
_AROUND = BOILERPLATE | FORM | SIGNATURE | REVIEWS
DOUBTS = {
    "article": (_AROUND | ABOUT_TEXT | CONTROL, OTHER_PAGES),
    "product": (_AROUND, OTHER_PAGES | cues.REVIEWS_LINE),
    "forum": (_ALWAYS | RELATED | FORM, RELATED_LINE),
}
# The probability that a passage needs when it is doubtful, at an end of a text, and within one.
DOUBTFUL, AT_END, WITHIN = 0.8, 0.5, 0.08


def choose(tree: BlockTree, odds: dict[str, float]) -> Choice:
    is_generated = tree.subjects & cues.GENERATED_MANUAL
    choice = Choice(tree, "documentation" if is_generated else likeliest(odds))
    choice.keep_likely()
    if not is_generated:
        keep_thread(choice, odds["forum"])
    if choice.kind == "documentation":
        drop_certain(choice)
    if not choice.bylines and is_manual(choice, odds["documentation"]):
        keep_manual(choice)
    elif not choice.bylines and tree.passages:
        revise(choice)
    if not choice.bylines and choice.whole.inner & ARTICLE:
        keep_entry_titles(choice)
    keep_pictures(choice)
    if choice.kind == "article" and choice.title is not None:
        keep_lead_picture(choice)
    if choice.whole.inner & CITATION:
        keep_cited_notes(choice)
    if choice.whole.inner & PROTECTED:
        keep_protected(choice)
    if not choice.whole.kept:
        choice.keep(choice.whole)
        choice.tally()
    return choice


def likeliest(odds: dict[str, float]) -> str:
    kind = max(KINDS, key=odds.__getitem__)
    # The two kinds of list split their votes, and to take either for an article loses entries.
    if kind == "article" and odds["collection"] + odds["listing"] > odds[kind] * 0.8:
        return "collection" if odds["collection"] > odds["listing"] else "listing"
    return kind


def revise(choice: Choice) -> None:
    drop_certain(choice)
    drop_doubtful(choice)
    if choice.kind in LISTS or (choice.kind == "forum" and choice.title is None):
        complete_series(choice)
    if choice.title is not None and not choice.title.context & SITE_WIDE & ~SIDEBAR:
        keep_facts(choice)
        keep_introduction(choice)
    complete_texts(choice)
    fill_gaps(choice)
    if choice.kind == "article":
        drop_teasers(choice)
    if choice.whole.links < 15 and not choice.whole.inner & NAVIGATION:
        keep_message(choice)
    settle_headings(choice)
    drop_twins(choice)


def keep_thread(choice: Choice, odds: float) -> None:
    root, hints = choice.root(), choice.whole.inner
    is_named = (hints | root.context) & FORUM and root.inner & AUTHOR
    is_signed = hints & AUTHOR and hints & SIGNATURE
    is_declared = choice.tree.subjects & cues.THREAD or (is_signed and odds > 0.04)
    is_untitled = choice.title is None and hints & COMMENTS
    if is_declared or is_untitled or odds > (0.01 if is_named or is_signed else 0.1):
        from chowder.filters._main_content.threads import keep_posts

        keep_posts(choice, 0 if is_declared else 0.1 if odds > 0.4 or is_untitled else 0.6)


def is_links(block: Block) -> bool:
    return block.linked * 2 > block.size


def is_entry(choice: Choice, passage: Block) -> bool:
    """A teaser or a comment has its link, and a section on "Related work" need not."""
    for place in range(passage.first_passage - 1, passage.after_passage + 1):
        block = choice.passage_at(place)
        if is_links(block) and block.section_cues == passage.section_cues:
            return True
    return passage.links > 0 and passage.hints & LIST != 0


# What goes.


def drop_certain(choice: Choice) -> None:
    """Comments and teasers, however many, so long as there is a text that they follow."""
    block: Block
    found: list[Block] = []
    number = choice.title.after if choice.title is not None else 1
    while number < choice.whole.after:
        block = choice.blocks[number]
        number = block.number + 1 if block.kept else block.after
        if block.kept and not block.inner & (BODY | MAIN) and is_certain(choice, block):
            found += choice.passages[block.first_passage : block.after_passage]
            number = block.after
    if found and likely_size(choice.passages) - likely_size(found) > 1.5 * SENTENCE:
        for block in found:
            block.probability = 0
        choice.keep_likely()  # They had raised the cut.


def likely_size(passages: list[Block]) -> float:
    passage: Block
    size = 0.0
    for passage in passages:
        size += passage.size * passage.probability
    return size


def is_certain(choice: Choice, block: Block) -> bool:
    hints = block.hints
    if hints & SURE and hints & (NAVIGATION | CONSENT):
        return block.kept < 10 * SENTENCE  # Else it was left open.
    if hints & CONSENT and block.start is not None:
        return is_cookie_banner(block.start)
    if choice.kind == "documentation":
        return False
    if hints & COMMENTS and not block.is_passage and choice.kind != "forum":
        return block.links > 0 or block.fields > 0 or block.inner & (SIGNED | COMMENTS) != 0
    if block.section_cues & COMMENTS_LINE:
        return choice.kind != "forum" and is_entry(choice, block)
    if not hints & RELATED or block.linked_headings < 2:
        return False
    title = choice.title
    is_after_story = title is not None and title.parent.hints & ARTICLE != 0
    return choice.kind == "article" or (is_after_story and not block.context & ARTICLE)


def drop_doubtful(choice: Choice) -> None:
    """A name or a heading is too weak to drop a text, but the model must then be surer of it."""
    block: Block
    named, sections = DOUBTS.get(choice.kind, (_ALWAYS, 0))
    doubted = 0  # Up to this number.
    for block in choice.blocks:
        if not block.kept:
            continue
        hints = block.hints
        if block.links == 1 and block.linked == block.size:  # A link may only look like a button.
            hints &= ~CONTROL
        is_named = hints & named or (hints & SURE and hints & SITE_WIDE)
        is_named = is_named or (hints & FILTERS and block.fields and not block.images)
        is_data = hints & NOTE or (block.is_passage and hints & (CODE | TABLE) and not block.links)
        if is_named and not is_data and not choice.is_over_title(block):
            most = choice.whole.kept * (0.95 if hints & named & REVIEWS else 0.475)
            doubted = max(doubted, block.after if block.kept < most else 0)
        if not block.is_passage or block is choice.title:
            continue
        if block.probability >= DOUBTFUL:
            is_label = block.hints & ADVERT or block.parent.hints & ADVERT
            is_stock = block.cues & STOCK_LINE or (is_label and not block.prose)
            is_notice = block.links and block.context & FORM and block.size < 2 * SENTENCE
            block.kept = 0 if block.number < doubted and (is_stock or is_notice) else block.kept
            continue
        is_menu = block.links > 2 and is_links(block) and choice.is_before_title(block)
        is_listed = block.section_cues & sections and is_entry(choice, block)
        if block.number < doubted or is_menu or is_listed:
            block.kept = 0
    choice.tally()


def drop_teasers(choice: Choice) -> None:
    """Within an article, a line that only leads to another of the site's pages."""
    line: Block
    for line in choice.passages:
        if line.kept and line.links == 1 and is_links(line) and not line.level:
            is_headline = line.linked > 40 and line.linked * 1.2 > line.size
            is_teaser = (is_headline or line.cues & RELATED_LINE) and not line.ends_sentence
            if is_teaser and line is not choice.title and not leads_away(choice.tree, line):
                line.kept = 0


def drop_twins(choice: Choice) -> None:
    """Text that is there again for another screen, or for a slider."""
    passage: Block
    twin: Block
    for passage in choice.passages:
        twin = choice.blocks[passage.twin]
        if passage.twin and twin.kept and passage.size > 50 and not passage.context & CODE:
            passage.kept = 0 if passage is not choice.title else passage.kept
    choice.tally()


# What stays.


def complete_series(choice: Choice) -> None:
    """What is kept of most entries is kept of all."""
    passage: Block
    votes: dict[int, int] = {}
    for passage in choice.passages:
        key = series_of(passage)
        votes[key] = votes.get(key, 0) + (1 if passage.kept else -1)
    for passage in choice.passages:
        is_possible = passage.probability > 0.15 and not choice.is_before_title(passage)
        if is_possible and votes[series_of(passage)] > 0:
            choice.keep(passage)
    choice.tally()


def series_of(passage: Block) -> int:
    return passage.look ^ passage.parent.look >> 1 ^ passage.context


def keep_facts(choice: Choice) -> None:
    """A summary, lists, tables and prices between the title and the text."""
    title = choice.title
    assert title is not None
    for place in range(title.after_passage, title.after_passage + 6):
        block = choice.passage_at(place)
        if block.kept:
            break
        hints = (block.context | block.inner) & ~title.context
        is_labelled = block.section_cues & cues.FACTS_LINE
        if block.links or hints & SUSPECT & ~(SIDEBAR if is_labelled else 0):
            continue
        is_summary = hints & DESCRIPTION and place == title.after_passage
        is_data = block.hints & (LIST | TABLE) or hints & PRICE
        if is_summary or (is_data and (is_labelled or block.probability > 0.1)):
            choice.keep(block)
    choice.tally()


def keep_introduction(choice: Choice) -> None:
    """What stands with the title is not given up for a longer text elsewhere."""
    block: Block
    title = choice.title
    assert title is not None
    section = title
    while section is not choice.whole and section.size - section.linked < title.size + 35:
        section = section.parent
    is_long_article = choice.kind == "article" and choice.whole.kept > 20 * SENTENCE
    is_header = is_long_article and section.kept < choice.whole.kept
    if section.kept * 2 > section.size or (is_header and not section.inner & (LIST | TABLE)):
        return
    number = title.after
    while number < section.after:
        block = choice.blocks[number]
        number += 1
        if block.hints & SUSPECT:
            number = block.after
        elif block.is_passage and (block.probability > 0.1 or block.start is not None):
            is_stock = (block.cues | block.section_cues) & STOCK_LINE
            if not is_stock and not is_links(block):
                choice.keep(block)
    choice.tally()


def complete_texts(choice: Choice) -> None:
    """In an element that is mostly kept, a passage stays unless something speaks against it."""
    block: Block
    number = 0
    while number < choice.whole.after:
        block = choice.blocks[number]
        is_text = block.kept > 0.6 * block.size and block.prose * 2 > block.kept
        number = block.after if is_text or not block.kept else number + 1
        if is_text and not block.is_passage:
            complete_text(choice, block)
    choice.tally()


def complete_text(choice: Choice, text: Block) -> None:
    block: Block
    first, last = text.after, text.number
    for place in range(text.first_passage, text.after_passage):
        block = choice.passages[place]
        if block.kept and block is not choice.title:
            first, last = min(first, block.number), block.number
    number = text.number + 1
    while number < text.after:
        block = choice.blocks[number]
        number += 1
        is_within = first < block.number < last
        if is_within and block.inner & QUOTE and block.hints & SUSPECT == SHARING:
            choice.keep(block)  # A post that the text quotes.
            number = block.after
        elif is_aside(block):
            number = block.after
        elif block.is_passage and not block.kept and not block.level:
            least = least_probability(choice, block, is_within)
            block.kept = block.size + block.images if block.probability >= least else 0


def is_bibliography(block: Block) -> bool:
    return block.hints & LIST != 0 and block.section_cues & SOURCES_LINE != 0


def is_aside(block: Block) -> bool:
    if block.hints & NOTE or is_bibliography(block):
        return False
    if block.hints & (SUSPECT | HIDDEN) and block.kept * 2 <= block.size:
        return True
    return not block.kept and (is_links(block) or block.linked_headings > 0 or block.fields > 0)


def least_probability(choice: Choice, passage: Block, is_within: bool) -> float:
    """What it needs within a text, or at one of its ends."""
    if passage.section_cues & OTHER_PAGES and is_entry(choice, passage):
        return 1
    previous = choice.passage_at(passage.first_passage - 1)
    if is_bibliography(passage):
        return WITHIN
    if passage.hints & (CODE | NOTE) and (passage.parent.kept or previous.kept):
        return 0
    if passage.context & FORUM and choice.kind == "forum" and passage.prose:
        return WITHIN  # An answer, where no names told the posts apart.
    if passage.cues & STOCK_LINE:
        return 0.2 if is_within and not passage.links else 1
    is_data = passage.hints & (CODE | TABLE) or passage.context & (NOTE | QUOTE)
    if is_within:
        return 0 if is_data or passage.prose > SENTENCE else WITHIN
    is_sequel = previous.kept and series_of(previous) == series_of(passage)
    if passage.prose * 2 < SENTENCE and not is_data:
        is_last_word = previous.kept and passage.context & BODY and not passage.links
        return 2 * WITHIN if is_last_word else 1
    return WITHIN if is_data or is_sequel else AT_END


def fill_gaps(choice: Choice) -> None:
    """What stands between kept siblings, or is like the one before it, is a part of their text."""
    block: Block
    previous = choice.whole  # The last passage that was kept.
    number = 1
    while number < choice.whole.after:
        block = choice.blocks[number]
        number = block.number + 1 if block.kept else block.after
        if block.kept:
            previous = block if block.is_passage else previous
        elif block.size and previous.is_passage and is_gap(choice, block, previous):
            choice.keep(block)
            previous = choice.passage_at(block.after_passage - 1)
    choice.tally()


def is_gap(choice: Choice, block: Block, previous: Block) -> bool:
    parent = block.parent
    if not parent.holds(previous):
        return False
    is_followed = False
    for place in range(block.after_passage, min(block.after_passage + 8, parent.after_passage)):
        is_followed = is_followed or choice.passage_at(place).kept > 0
    is_next = previous.after_passage == block.first_passage
    is_list = is_next and block.hints & LIST and not block.hints & SUSPECT and block.links
    if is_list and not previous.cues & STOCK_LINE and choice.tree.text_of(previous).endswith(":"):
        return True  # The text announces it.
    for _ in range(8):
        previous = previous if previous.parent is parent else previous.parent
    is_like = is_next and previous.look == block.look and previous.kept * 2 > previous.size
    if not is_like and parent.kept * 2 < parent.size - parent.linked:
        return False
    hints = block.hints | block.inner
    is_stock = (block.cues | choice.passage_at(block.first_passage).section_cues) & STOCK_LINE
    is_button = block.links == 1 and block.size < 30 and is_links(block)
    is_placed = is_followed or (is_button and is_next and best_probability(choice, block) > 0.4)
    if is_button and is_placed and choice.whole.kept < 30 * SENTENCE:  # As in mail.
        return not (is_stock or block.linked_headings or hints & SUSPECT & ~PROMOTION)
    if is_stock or hints & SUSPECT & ~CONCEALED:
        is_plain = block.prose * 2 > block.size and block.linked * 8 < block.size
        if not is_plain or block.fields or hints & (SIGNED | NAVIGATION | CONSENT):
            return False
        return is_followed or (is_like and block.headings > 0 and not block.linked)
    if is_links(block):
        if choice.kind in LISTS and (block.headings or (is_next and previous.level)):
            return is_followed or is_next  # Headlines under a heading of their own.
        is_placed = is_followed or (is_next and block.hints & LIST != 0)
        # Links to other sites are an author's sources.
        return is_placed and not block.linked_headings and leads_away(choice.tree, block)
    is_long = block.size > 10 * SENTENCE and block.size * 4 > choice.whole.kept
    if block.hints & CONCEALED or (is_long and not is_like):
        return False
    if is_followed or (is_like and (block.prose or block.start is None or block.headings)):
        return not block.linked_headings or is_like
    return is_next and not block.linked_headings and best_probability(choice, block) > 0.3


def keep_message(choice: Choice) -> None:
    """Mail has no menus, so the links amid its text are what it was sent for."""
    first, last = choice.first_kept, choice.last_kept
    for place in range(first.after_passage, last.first_passage):
        passage = choice.passage_at(place)
        if not passage.context & ~first.context & (SUSPECT & ~PROMOTION | HIDDEN):
            choice.keep(passage)
    choice.tally()


def best_probability(choice: Choice, block: Block) -> float:
    best = 0.0
    for place in range(block.first_passage, block.after_passage):
        best = max(best, choice.passage_at(place).probability)
    return best


def settle_headings(choice: Choice) -> None:
    """A heading goes with its section."""
    following = choice.whole
    is_article = choice.kind == "article"
    level = 0  # Text is kept before the next heading of this level.
    for place in range(len(choice.passages) - 1, -1, -1):
        passage = choice.passage_at(place)
        if not passage.level or passage is choice.title or passage.linked:
            level = 7 if passage.kept else level
        else:
            is_over_text = following.kept and following.is_passage and following is not choice.title
            is_stock = passage.cues & STOCK_LINE and passage.size < 30
            is_suspect = is_stock or passage.context & ~following.context & SUSPECT
            if is_over_text and level > passage.level and not is_suspect:
                choice.keep(passage)
            elif is_article and not is_over_text and level <= passage.level:
                passage.kept = 0
            level = 7 if passage.kept and not is_article else min(level, passage.level)
        following = passage


def keep_entry_titles(choice: Choice) -> None:
    """On a blog's front page, an entry's text stays under its title, which is a link."""
    block: Block
    for block in choice.blocks:
        if block.kept > SENTENCE // 4 and block.headings and not choice.is_over_title(block):
            first = choice.passage_at(block.first_passage)
            if first.level and block.start is not None and block.start.name == "article":
                choice.keep(first)
    choice.tally()


def keep_pictures(choice: Choice) -> None:
    """Those within the text or at its head, with their captions."""
    block: Block
    root = choice.root()
    first, last = choice.first_kept.first_passage, choice.last_kept.first_passage
    number = root.number + 1
    while number < root.after:
        block = choice.blocks[number]
        number = block.number + 1 if block.kept else block.after
        if block.kept or not block.images or block.hints & (SUSPECT | HIDDEN):
            continue
        if block.after_passage < first or block.first_passage > last + 1:
            continue
        if not block.size or is_figure(block):
            keep_figure(choice, block)
            last = max(last, block.after_passage - 1)
        elif block.first_passage <= last and not block.linked_headings:
            number = block.number + 1 if block.links <= block.images + 1 else number
    choice.tally()


def keep_lead_picture(choice: Choice) -> None:
    """Where none is kept before the text, the first by the title that is not of something else."""
    block: Block
    title = choice.title
    assert title is not None
    lead = None
    for number in range(max(title.number - 12, 1), min(title.number + 80, choice.whole.after)):
        block = choice.blocks[number]
        if block.after > number + 1:
            continue
        if block.kept and block.images:
            return
        if block.kept and block.prose > 2 * SENTENCE:
            break
        if lead is None and block.images == 1 and not block.size and is_lead(block, title):
            lead = block
    if lead is not None:
        choice.keep(lead)
        choice.tally()


def is_lead(picture: Block, title: Block) -> bool:
    hints = (picture.context | picture.inner) & ~title.context
    if hints & (SUSPECT & ~CONCEALED | HIDDEN):
        return False
    if picture.number > title.number:
        return True
    # Before the title, it may be a logo.
    is_near = picture.first_passage + 3 >= title.first_passage
    is_named = picture.context & (CAPTION | TITLE | ARTICLE)
    return bool(is_near and is_named) and not picture.links and not hints & HEADER


def is_figure(block: Block) -> bool:
    count = block.after_passage - block.first_passage
    if block.headings or is_links(block) or count > 2 * block.images + 1:
        return False
    return (block.hints | block.inner) & CAPTION != 0 and block.images <= 4


def keep_figure(choice: Choice, figure: Block) -> None:
    block: Block
    number = figure.number
    while number < figure.after:
        block = choice.blocks[number]
        number += 1
        is_picture = block.images and (block.hints | block.inner) & CAPTION
        is_credit = block.hints & DETAILS and not block.images and block.size < SENTENCE
        if is_credit or (block.hints & (BOILERPLATE | CONCEALED | AUTHOR) and not is_picture):
            number = block.after
        elif block.after == number and not block.twin:
            choice.keep(block)


def keep_protected(choice: Choice) -> None:
    block: Block
    for block in choice.blocks:
        if block.after == block.number + 1 and (block.context | block.inner) & PROTECTED:
            choice.keep(block)
    choice.tally()
