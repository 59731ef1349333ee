"""What a computed style means for the words: their emphasis, and what keeps them apart."""

from importlib import import_module

from chowder._core.numbering import is_note_mark
from chowder._core.style_flags import (
    BLOCKED,
    BOLD,
    CAPITALS,
    CENTER,
    FLEX_ITEM,
    FLOATS,
    FROM_GOOGLE_DOCS,
    IN_MONOSPACE,
    IN_PAGE,
    INLINE_BOX,
    ITALIC,
    KEEPS_LINES,
    LEFT,
    LETTERS,
    LOWERED,
    MONOSPACE,
    NOT_BOLD,
    NOT_ITALIC,
    RAISED,
    RIGHT,
    ROMAN,
    STRUCK,
    UNREAD_SHEETS,
    WRAPS_SPACES,
)
from chowder._core.tags import BLOCK, HEADING, TABLE_PART, VOID
from chowder._core.url_bytes import with_added
from chowder._core.words import TokenSet, first_word, value_contains, words_touch
from chowder._events import End, Event, Start, Text, tag_named, tag_table
from chowder._rewriter.context import IN_MENU, IN_TITLE
from chowder._rewriter.rewriter import Rewriter
from chowder.filters._idioms.names import IN_CODE_WRAPPER

# Each flag, and the start that says it.
ELEMENTS = (
    (BOLD, Start("strong")),
    (ITALIC, Start("em")),
    (STRUCK, Start("s")),
    (RAISED, Start("sup")),
    (LOWERED, Start("sub")),
    (MONOSPACE, Start("code")),
)
ALIGNMENTS = {LEFT: "left", CENTER: "center", RIGHT: "right"}
OTHER, PHRASE, STRONG, EMPHASIS, LINK, PARAGRAPH, DIVISION, ITEM = range(8)
KINDS = bytes(
    tag_table(
        {
            "span font u small label time": PHRASE,
            "b strong": STRONG,
            "i em cite": EMPHASIS,
            "a": LINK,
            "p": PARAGRAPH,
            "div": DIVISION,
            "li": ITEM,
        },
        OTHER,
    )
)
FARTHEST_MARKER = 6
FARTHEST_CLASS = 4
FOOTER = tag_named("footer")
SUP = tag_named("sup")
WIKI_MARKS = TokenSet({1: "reference mw-ref"})
FARTHEST_ANCHOR = 16
NOTES = "chowder.filters._idioms.notes"
LONGEST_MARKER = 6  # In bytes.
LISTS = "chowder.filters._idioms.lists"
FIELDS = TokenSet(
    {1: "author badge byline count credit date description price role subtitle tag timestamp"}
)
LI, OL, P = map(tag_named, ("li", "ol", "p"))
A, LABEL, TIME = map(tag_named, ("a", "label", "time"))
MAY_STAND_APART = bytes(tag_table({"span a label time strong em cite": 1}, 0))
SPACE = Text(" ")
BREAK: list[Event] = [Start("br"), End("br")]
DIV = Start("div")


def emphasize(start: Start, rewriter: Rewriter) -> bool:
    style = start._style
    kind = KINDS[start._tag.id]
    # A container's font is a look, unless it holds text of its own.
    if kind == OTHER or (kind == DIVISION and not begins_with_text(rewriter)):
        return False
    if kind == LINK or kind == ITEM:
        style &= STRUCK
    elif kind >= PARAGRAPH:
        style &= BOLD | ITALIC | STRUCK
    if (kind == STRONG and style & NOT_BOLD) or (kind == EMPHASIS and style & NOT_ITALIC):
        rewriter.current = start.replace(name="span")
    if kind == STRONG or rewriter.is_within(IN_TITLE):
        style &= ~BOLD
    if kind == EMPHASIS:
        style &= ~ITALIC
    # On the web a typewriter font is code only within a sentence. In Google Docs it always is.
    if style & MONOSPACE and not style & (WRAPS_SPACES | FROM_GOOGLE_DOCS):
        parent = rewriter.ancestor(1)
        is_in_prose = rewriter.line_has_text or (parent is not None and parent._tag is P)
        if start._style & IN_MONOSPACE or not is_in_prose:
            style &= ~MONOSPACE
    for flag, wrapper in ELEMENTS:
        if style & flag:
            rewriter.wrap_content(wrapper)
    return False


def begins_with_text(rewriter: Rewriter) -> bool:
    event = rewriter.peek()
    return type(event) is Text and not event._is_blank()


def lay_out(start: Start, rewriter: Rewriter) -> bool:
    """An inline element that is a block, or a box apart from the words beside it."""
    style = start._style
    if start._tag.flags & (BLOCK | VOID):
        return False
    if style & BLOCKED and not style & (FLOATS | FLEX_ITEM) and KINDS[start._tag.id] > OTHER:
        rewriter.wrap_content(DIV)
    else:
        rewriter.part_words()
    return False


def make_inline(start: Start, rewriter: Rewriter) -> bool:
    """A wrapper that begins with a block is no part of a line."""
    if start._tag is DIV._tag or start._tag is P:
        child = rewriter.next_start()
        if rewriter.line_has_text or child is None or not child._tag.flags & BLOCK:
            rewriter.current = start.replace(name="span")
    return False


class Citations:
    def __init__(self) -> None:
        self.marks: dict[str, str | None] = {}  # By the awaited ids. None if its marks differ.
        self.ids: set[str] = set()  # The references' own.
        self.count = 0  # Of the notes that stood in their sentences.


def cite_in_wiki(sup: Start, rewriter: Rewriter) -> bool:
    """Parsoid puts the page's own name in front of the fragment."""
    link = rewriter.next_start()
    if link is not None and value_contains(link, "href", "#") and not link._has("role"):
        blanks = rewriter.take_blanks()
        rewriter.read()
        link = with_added(link, "role", "doc-noteref")
        link._style |= IN_PAGE
        rewriter.unread(link)
        rewriter.give_back(blanks)
    return False


def note_in_wiki(item: Start, rewriter: Rewriter) -> bool:
    if not item._has("role"):
        rewriter.current = with_added(item, "role", "doc-footnote")
    back = rewriter.next_start()
    if back is not None and (
        value_contains(back, "class", "mw-cite-backlink")
        or value_contains(back, "rel", "mw:referencedby")
    ):
        rewriter.take_blanks()
        rewriter.read()
        if rewriter.take_element(back) is None:
            rewriter.unread(back)
    return False


def look_at_link(link: Start, rewriter: Rewriter) -> bool:
    """Most links within a page begin with a word, as no note's mark does."""
    if value_contains(link, "role", "noteref") or value_contains(link, "epub:type", "noteref"):
        parent = rewriter.ancestor(1)
        is_done = parent is not None and parent._tag is SUP and WIKI_MARKS.in_class(parent) != 0
        return not is_done and bool(import_module(NOTES).take_link(link, rewriter))
    for distance in range(FARTHEST_ANCHOR):
        event = rewriter.peek(distance)
        if type(event) is End and event._tag is A:
            break
        if type(event) is Text and not event._is_blank():
            text: str = event.text.lstrip()
            is_word = len(text) > 2 and text[:3].isalpha() and text[:3].strip("ivxlcIVXLC")
            if is_word or link.get("href") == "#" or not (text[:1] == "[" or is_note_mark(text)):
                break
            return bool(import_module(NOTES).take_link(link, rewriter))
    return False


def look_for_note(block: Start, rewriter: Rewriter) -> bool:
    """While a note is awaited, a glance at the ids before the next text tells."""
    citations: Citations = rewriter.state(Citations)
    event: object = block
    for distance in range(FARTHEST_ANCHOR):
        if type(event) is Text and not event._is_blank():
            break
        if type(event) is Start:
            start: Start = event
            if start.get("id") in citations.marks or start.get("name") in citations.marks:
                return bool(import_module(NOTES).take_awaited(block, start, rewriter))
        event = rewriter.peek(distance)
    return False


def make_heading(start: Start, rewriter: Rewriter) -> bool:
    level = start.get("aria-level", "2")
    if not start._tag.flags & HEADING and KINDS[start._tag.id] in (PHRASE, PARAGRAPH, DIVISION):
        name = (
            f"h{level}"
            if level in ("1", "2", "3", "4", "5")
            else "h6"
            if level.isdecimal()
            else "h2"
        )
        rewriter.current = start.replace(name=name)
    return False


def spell_date(time: Start, rewriter: Rewriter) -> bool:
    """Confluence stores only the attribute."""
    if time._self_closing:
        rewriter.unread(Text(time.get("datetime", "")))
    return False


def look_at_list(start: Start, rewriter: Rewriter) -> bool:
    """Few lists are an idiom, and a glance at the first item tells."""
    style = start._style
    if style & (LETTERS | ROMAN) and start._tag is OL:
        kind = "a" if style & LETTERS else "i"
        attrs = {**start.attrs, "type": kind.upper() if style & CAPITALS else kind}
        start = rewriter.current = start.replace(attrs=attrs)
    for distance in range(FARTHEST_MARKER):
        event = rewriter.peek(distance)
        if type(event) is Start and event._tag is LI and event._has("data-list"):
            return bool(import_module(LISTS).nest_by_indent(start, rewriter))
        if type(event) is Start and event._tag is A:
            break
        if type(event) is Text and not event._is_blank():
            word: str = first_word(event, LONGEST_MARKER)
            is_marker = word.endswith((".", ")")) or not (word.isascii() or word.isalnum())
            return is_marker and bool(import_module(LISTS).use_own_markers(start, rewriter))
    return False


def align(start: Start, rewriter: Rewriter) -> bool:
    """A row's or cell's alignment as an attribute, which outlasts a sanitizer."""
    if start._tag.flags & TABLE_PART and not rewriter.table.drops_unread:
        side = ALIGNMENTS.get(start._style & (LEFT | CENTER | RIGHT))
        if side is not None:
            rewriter.current = start.replace(attrs={**start.attrs, "align": side})
    return False


def part_words(start: Start, rewriter: Rewriter) -> bool:
    """Begin with a space an element that touches the last one, if it reads as a thing apart.

    A style sheet is then all that parts a caption from its credit, or one button from the next.
    """
    tag = start._tag
    before = rewriter.last_text
    if not MAY_STAND_APART[tag.id] or before is None or not words_touch(before, None):
        return False
    if start._style & INLINE_BOX or (tag is A and _is_another_link(start, before, rewriter)):
        rewriter.part_words()
    elif type(rewriter.peek()) is Text and (tag is TIME or start._has("class")):
        words: str = before.text
        if _reads_apart(words[-1:], start, rewriter):
            rewriter.unread(SPACE)
    return False


def _is_another_link(link: Start, before: Text, rewriter: Rewriter) -> bool:
    """A wiki's links to "Na" and "Cl" make one word, as do the parts of one link."""
    if value_contains(link, "rel", "tag") or value_contains(link, "class", "tag"):
        return True
    previous = rewriter.previous_sibling()
    if previous is None or previous._tag is not A or previous.get("href") == link.get("href"):
        return False
    words, parent = rewriter.peek_text(), rewriter.ancestor(1)
    if parent is not None and parent._tag is P and words.islower() and " " not in words:
        return False
    return (before._weight() > 2 or len(words) > 2) and _may_be_styled(link, rewriter)


def _may_be_styled(link: Start, rewriter: Rewriter) -> bool:
    """Whether a sheet that is not at hand may have something to select it by."""
    if link._style & UNREAD_SHEETS or link._has("class") or rewriter.is_within(IN_MENU):
        return True
    for distance in range(1, FARTHEST_CLASS):
        outer = rewriter.ancestor(distance)
        if outer is not None and (outer._has("class") or outer._has("id") or outer._tag is FOOTER):
            return True
    return False


def _reads_apart(last: str, start: Start, rewriter: Rewriter) -> bool:
    if not (last.isalnum() or last in ".:;!?"):
        return False
    words = rewriter.peek_text()
    if start._tag is TIME or FIELDS.in_parts(start, "class"):
        return words[:1].isalnum() or words[:1] == "@"
    if last.isupper() or not (words[:1].isupper() or words[:1] == "@"):
        return False
    # One word may be the rest of a name, as in "You" and "Tube".
    if " " not in words.rstrip():
        return (start._tag is A or start._tag is LABEL) and last.isalnum() and len(words) > 2
    # So may more, but in a paragraph, or with all of the style at hand, that is the likelier.
    parent = rewriter.ancestor(1)
    may_be_styled = start._style & UNREAD_SHEETS != 0 and (parent is None or parent._tag is not P)
    return may_be_styled or not last.isalpha()


def break_lines(text: Text, rewriter: Rewriter) -> bool:
    """Have `text` read again with a `br` for each line end."""
    events: list[Event] = []
    for line in text.text.split("\n"):
        if line:
            piece = Text(line)
            piece._style = text._style & ~KEEPS_LINES
            events.append(piece)
        events += BREAK
    return rewriter.reread(events[: -len(BREAK)])


def open_code_wrapper(start: Start, rewriter: Rewriter) -> bool:
    if start._tag.flags & BLOCK or start._tag.id == 0:
        rewriter.context |= IN_CODE_WRAPPER
    return False
