"""The events of the blocks that are kept."""

from __future__ import annotations

from chowder._core.aliases import Index
from chowder._core.style import is_hidden, revealed
from chowder._core.tags import TABLE_CELL, TABLE_PART
from chowder._events import End, Event, Start, Text, tag_table
from chowder._rewriter.rewriter import end_of, starts_in, text_of
from chowder.filters._boilerplate import BOILERPLATE, CONTROL, DIALOG, FOLD, HIDDEN, PROTECTED
from chowder.filters._main_content.choice import Choice
from chowder.filters._main_content.model import Block, hints_of

# Any other element needs its parent, or may be one that a preset drops.
STANDS_ALONE = tag_table(
    {"article section main div p h1 h2 h3 h4 h5 h6 figure blockquote table ul ol dl pre": True},
    False,
)
LEAST_PICTURE_WIDTH = 100
MOST_EVENTS = 500


def replayed(choice: Choice, explain: bool) -> list[Event]:
    events, blocks = choice.tree.events, choice.blocks
    root = choice.whole if explain else choice.root()
    while root.start is not None and root.start._tag.flags & TABLE_PART and root.parent.start:
        root = root.parent
    promote_title(choice)
    if root.start is not None and not STANDS_ALONE[root.start._tag.id]:
        rename(events, root.first, root.last, "div")
    kept: list[Event] = []
    copied = max(root.first, 0)
    number = root.number
    is_in_line = False  # What was kept last is a run of text.
    block: Block
    while number < root.after:
        block = blocks[number]
        number += 1
        if block.kept or block is root:
            is_in_line = block.start is None and block is not root
            prepare(events, block, block is root)
            if choice.bylines and block.number in choice.bylines:
                is_around = block.start is not None and block.start.name in ("td", "li", "dd")
                kept += events[copied : block.first + is_around]
                kept += byline_events(choice.bylines[block.number])
                copied = block.first + is_around
            if has_hover_card(block):
                kept += events[copied : block.first + 1]
                kept += without_hover_card(events[block.first + 1 : block.last])
                copied = block.last
        elif block.size or block.images or is_spare(choice, block):
            is_cell = block.start is not None and block.start._tag.flags & TABLE_CELL != 0
            edge = block.start is None or is_cell
            kept += events[copied : block.first + edge]
            if explain and (block.size or block.images):
                from chowder.filters._main_content.explanation import note_on

                kept += note_on(choice.tree, block)
            elif is_in_line and not edge:  # Or the words on either side would run together.
                kept += [Start("div"), End("div")]
            copied, number, is_in_line = block.last + 1 - edge, block.after, False
        else:
            number = block.after
    kept += events[copied : root.last + 1]
    return [shown(event) for event in kept] if choice.is_cloaked else kept


def is_spare(choice: Choice, empty: Block) -> bool:
    """An element with no text or picture, such as a rule, stays only within the content."""
    if empty.hints & BOILERPLATE:
        return True
    return empty.number < choice.first_kept.number or empty.number > choice.last_kept.number


def byline_events(byline: str) -> list[Event]:
    return [Start("h2"), Text(byline), End("h2")] if byline else [Start("hr"), End("hr")]


def shown(event: Event) -> Event:
    return revealed(event) if type(event) is Start and is_hidden(event) else event


def rename(events: list[Event], first: Index, last: Index, name: str) -> None:
    if last < len(events):
        events[first], events[last] = Start(name), End(name)


def promote_title(choice: Choice) -> None:
    """Some generators write the title as a `div`."""
    title = choice.title
    if title is None or title.start is not None or title.likeness < 0.5 or title.ends_sentence:
        return
    around = title.parent
    if around.after != around.number + 2 or around.start is None:
        return
    has_heading = any(passage.level == 1 and passage.kept for passage in choice.passages)
    if around.start.name in ("div", "p") and not has_heading:
        rename(choice.tree.events, around.first, around.last, "h1")


def prepare(events: list[Event], block: Block, is_root: bool) -> None:
    """Undo what would have a preset drop what is kept."""
    if block.start is not None and block.hints & HIDDEN:
        is_closed_tab = block.context & FOLD and not block.twin
        if is_root or is_closed_tab or block.inner & PROTECTED:
            events[block.first] = shown(events[block.first])
    is_leaf = block.after == block.number + 1
    if block.images and (block.inner & CONTROL if is_leaf else block.hints & CONTROL):
        for index in range(max(block.first, 0), block.last if is_leaf else block.first + 1):
            event = events[index]
            if type(event) is Start and event.name == "button":
                stop = end_of(events, index)
                if is_zoom_button(events[index:stop]):
                    rename(events, index, stop - 1, "span" if is_leaf else "div")


def has_hover_card(block: Block) -> bool:
    is_line = block.start is None and block.is_passage and block.last - block.first < MOST_EVENTS
    return is_line and block.links > 3 and block.inner & (DIALOG | PROTECTED) == DIALOG


def without_hover_card(line: list[Event]) -> list[Event]:
    """A pile of links within a sentence, which shows only under the pointer."""
    for index in range(len(line) - 1, -1, -1):
        event = line[index]
        if type(event) is Start and event.name == "span" and hints_of(event) & DIALOG:
            stop = end_of(line, index)
            if len(list(starts_in(line[index:stop], "a"))) > 2:
                del line[index:stop]
    return line


def is_zoom_button(button: list[Event]) -> bool:
    for image in starts_in(button, "img"):
        width = image.get("width", "")
        is_small = width.isdecimal() and len(width) < 4 and int(width) < LEAST_PICTURE_WIDTH
        if not is_small and ".svg" not in image.get("src", ".svg")[-200:]:
            return len(text_of(button).strip()) < 40
    return False
