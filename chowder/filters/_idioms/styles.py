"""What a computed style means for the words: their emphasis, and what keeps them apart."""

from chowder._core.style_flags import (
    BOLD,
    CENTER,
    FLOATS,
    FROM_GOOGLE_DOCS,
    ITALIC,
    KEEPS_LINES,
    LEFT,
    LOWERED,
    MONOSPACE,
    NOT_BOLD,
    NOT_ITALIC,
    RAISED,
    RIGHT,
    STRUCK,
    WRAPS_SPACES,
)
from chowder._core.tags import BLOCK, TABLE_PART
from chowder._core.words import value_contains
from chowder._events import End, Event, Start, Tag, Text, tag_named, tag_table
from chowder._rewriter.context import IN_HEADING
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
OTHER, PHRASE, STRONG, EMPHASIS, LINK, PARAGRAPH = range(6)
KINDS = bytes(
    tag_table(
        {
            "span font u": PHRASE,
            "b strong": STRONG,
            "i em cite": EMPHASIS,
            "a": LINK,
            "p": PARAGRAPH,
        },
        OTHER,
    )
)
A, LABEL, TIME = map(tag_named, ("a", "label", "time"))
MAY_STAND_APART = bytes(tag_table({"span a label time strong em cite": 1}, 0))
SPACE = Text(" ")
BREAK: list[Event] = [Start("br"), End("br")]
DIV = Start("div")


def emphasize(start: Start, rewriter: Rewriter) -> bool:
    style = start._style
    kind = KINDS[start._tag.id]
    if kind == OTHER or kind == LINK:
        return False
    if (
        kind == PARAGRAPH
        and not value_contains(start, "class", "n-title")
        and not value_contains(start, "class", "alert-title")
    ):
        return False
    if (kind == STRONG and style & NOT_BOLD) or (kind == EMPHASIS and style & NOT_ITALIC):
        rewriter.current = start.replace(name="span")
    if kind == STRONG or rewriter.is_within(IN_HEADING):
        style &= ~BOLD
    if kind == EMPHASIS:
        style &= ~ITALIC
    # On the web a typewriter font is mostly a look. In Google Docs it is all there is for code.
    if not style & (WRAPS_SPACES | FROM_GOOGLE_DOCS):
        style &= ~MONOSPACE
    for flag, wrapper in ELEMENTS:
        if style & flag:
            rewriter.wrap_content(wrapper)
    return False


def make_block(start: Start, rewriter: Rewriter) -> bool:
    """A letter that floats, as a drop cap does, is still a part of its word."""
    if OTHER < KINDS[start._tag.id] < PARAGRAPH and not start._style & FLOATS:
        rewriter.wrap_content(DIV)
    return False


def align(start: Start, rewriter: Rewriter) -> bool:
    """A row's or cell's alignment as an attribute, which outlasts a sanitizer."""
    if start._tag.flags & TABLE_PART:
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
    if not MAY_STAND_APART[tag.id] or before is None or before._is_blank():
        return False
    if tag is A and (value_contains(start, "rel", "tag") or value_contains(start, "class", "tag")):
        rewriter.unread(SPACE)
    elif type(rewriter.peek()) is Text and (tag is TIME or start._has("class")):
        words: str = before.text
        if _reads_apart(words[-1:], rewriter, tag):
            rewriter.unread(SPACE)
    return False


def _reads_apart(last: str, rewriter: Rewriter, tag: Tag) -> bool:
    if not (last.isalnum() or last in ".:;!?"):
        return False
    words = rewriter.peek_text()
    if tag is TIME:
        return words[:1].isalnum()
    if last.isupper() or not (words[:1].isupper() or words[:1] == "@"):
        return False
    # One word may be the rest of a name: "You" and "Tube", or a wiki's links to "Na" and "Cl".
    is_control = tag is A or tag is LABEL
    return " " in words.rstrip() or (is_control and last.isalnum() and len(words) > 2)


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
