"""Words and lines that only CSS keeps apart, which would run together without it."""

from chowder._core.aliases import Index
from chowder._core.words import value_contains
from chowder._events import End, Event, Start, Tag, Text, tag_named, tag_table
from chowder.filters._idioms.cursor import Cursor
from chowder.filters._idioms.reader import Reader

A, LABEL, TIME = map(tag_named, ("a", "label", "time"))
MAY_STAND_APART = bytes(tag_table({"span a label time strong em cite": 1}, 0))
SPACE = Text(" ")
BREAK: list[Event] = [Start("br"), End("br")]
BLOCK_START, BLOCK_END = Start("div"), End("div")


def part_words(before: Text, start: Start, reader: Reader) -> Index:
    """Begin with a space an element that touches the last one, if it reads as a thing apart.

    A style sheet is then all that parts a caption from its credit, or one button from the next.
    """
    tag = start._tag
    if not MAY_STAND_APART[tag.id] or before._is_blank():
        return 0
    if tag is A and (value_contains(start, "rel", "tag") or value_contains(start, "class", "tag")):
        is_apart = True
    elif type(reader.peek()) is Text and (tag is TIME or start._has("class")):
        words: str = before.text
        is_apart = _reads_apart(words[-1:], reader, tag)
    else:
        is_apart = False
    if is_apart:
        reader.unread(SPACE)
    return 0


def _reads_apart(last: str, reader: Reader, tag: Tag) -> bool:
    if not (last.isalnum() or last in ".:;!?"):
        return False
    words = reader.peek_text()
    if tag is TIME:
        return words[:1].isalnum()
    if last.isupper() or not (words[:1].isupper() or words[:1] == "@"):
        return False
    # One word may be the rest of a name: "You" and "Tube", or a wiki's links to "Na" and "Cl".
    is_control = tag is A or tag is LABEL
    return " " in words.rstrip() or (is_control and last.isalnum() and len(words) > 2)


def as_block(start: Start, is_rewritten: bool, cursor: Cursor) -> bool:
    """Put the content of an inline element in a `div`, inside what it was rewritten as."""
    closers = cursor.open_scope().closers
    ends: list[Event] = [start._tag.end()] if closers is None else closers()
    openers: list[Event] = [BLOCK_START] if is_rewritten else [start, BLOCK_START]
    return cursor.rewrite(openers, [BLOCK_END, *ends].copy)


def break_lines(text: Text, cursor: Cursor) -> bool:
    """Have `text` read again with a `br` for each line end, if it has any."""
    scope = cursor.scope
    if not scope.holds_text and scope.depth == cursor.depth - 1:
        return False
    lines: list[str] = text.text.split("\n")
    if len(lines) == 1:
        return False
    events: list[Event] = []
    for line in lines:
        if line:
            events.append(Text(line))
        events += BREAK
    cursor.reader.give_back(events[: -len(BREAK)])
    return True
