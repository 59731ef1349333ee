"""Emphasis and alignment that are given by a style, or taken away by one."""

from chowder._core.aliases import Index
from chowder._core.style import (
    BOLD,
    CENTER,
    ITALIC,
    LEFT,
    LOWERED,
    MONOSPACE,
    NOT_BOLD,
    NOT_ITALIC,
    RAISED,
    RIGHT,
    STRUCK,
    WRAPS_SPACES,
    style_of,
)
from chowder._core.words import TokenSet
from chowder._events import Event, Start
from chowder.filters._idioms.cursor import Cursor
from chowder.filters._idioms.idioms import FONT_CLASSES

# Each flag, and the start that says it.
ELEMENTS = (
    (BOLD, Start("strong")),
    (ITALIC, Start("em")),
    (STRUCK, Start("s")),
    (RAISED, Start("sup")),
    (LOWERED, Start("sub")),
    (MONOSPACE, Start("code")),
)
MEANINGFUL = BOLD | ITALIC | STRUCK | RAISED | LOWERED | MONOSPACE
ALIGNMENTS = {LEFT: "left", CENTER: "center", RIGHT: "right"}
FONTS = TokenSet(FONT_CLASSES)
MOST_RULES = 4096


def restyle(start: Start, sheet: TokenSet | None, cursor: Cursor) -> bool:
    style: Index = style_of(start) | FONTS.in_class(start)
    if sheet is not None:
        style |= sheet.in_class(start) & MEANINGFUL | WRAPS_SPACES
    name = start._tag.name
    is_bold = name == "b" or name == "strong"
    is_italic = name == "i" or name == "em" or name == "cite"
    undone = (is_bold and style & NOT_BOLD != 0) or (is_italic and style & NOT_ITALIC != 0)
    if is_bold or cursor.scope.heading is not None:
        style &= ~BOLD
    if is_italic:
        style &= ~ITALIC
    # On the web a typewriter font is mostly a look. In Google Docs it is all there is for code.
    if not style & WRAPS_SPACES:
        style &= ~MONOSPACE
    if not undone and not style & MEANINGFUL:
        return False
    opener: Start = start.replace(name="span") if undone else start
    openers: list[Event] = [opener]
    closers: list[Event] = [opener._tag.end()]
    for flag, opener in ELEMENTS:
        if style & flag:
            openers.append(opener)
            closers.insert(0, opener._tag.end())
    return cursor.rewrite(openers, closers.copy)


def realign(start: Start, cursor: Cursor) -> bool:
    """A row's or cell's alignment as an attribute, which outlasts a sanitizer."""
    side = ALIGNMENTS.get(style_of(start) & (LEFT | CENTER | RIGHT))
    if side is None:
        return False
    return cursor.rewrite([start.replace(attrs={**start.attrs, "align": side})], None)


def exported_styles(sheet: str) -> TokenSet:
    """The style flags of each class in the sheet of a document exported from Google Docs."""
    import re

    classes: dict[int, list[str]] = {}
    for name, declarations in re.findall(r"\.(c\d{1,6})\{([^{}]*)\}", sheet)[:MOST_RULES]:
        classes.setdefault(style_of(Start("span", {"style": declarations})), []).append(name)
    return TokenSet(classes)
