"""Word and Google Docs: titles, tasks, and nested lists written as a run of siblings."""

import re
from itertools import pairwise

from chowder._core.style import is_hidden, style_of
from chowder._core.style_flags import WORD_ITEM, WORD_MARKER
from chowder._core.words import TokenSet
from chowder._events import Comment, End, Event, Start
from chowder._rewriter.context import IN_HEADING
from chowder._rewriter.rewriter import Rewriter, end_of, text_of

MOST_BEFORE_TEXT = 48
DOCS_LISTS = TokenSet({1: "lst-kix_*"})


def make_title(start: Start, rewriter: Rewriter) -> bool:
    rewriter.current = start.replace(name="h1")
    rewriter.context |= IN_HEADING
    return False


def make_task(item: Start, rewriter: Rewriter) -> bool:
    attrs = {"type": "checkbox"}
    if item.get("aria-checked") == "true":
        attrs["checked"] = ""
    box = rewriter.next_start()  # Google Docs draws it as a picture.
    if box is not None and box.name == "img" and box._has("aria-roledescription"):
        rewriter.take_blanks()
        rewriter.read()
        if rewriter.take_element(box) is None:
            rewriter.unread(box)
    rewriter.give_back([Start("input", attrs), End("input")])
    return False


def begin_list(start: Start, rewriter: Rewriter) -> bool:
    """Nest a run of siblings. One that is longer than the window becomes several lists."""
    lists = FlatLists()
    events: list[Event] = []
    part: Start | None = start
    while part is not None and is_list_part(part) and len(events) < rewriter.window:
        blanks = [*rewriter.take_blanks(), rewriter.read() or part] if events else []
        held = rewriter.take_element(part)
        if held is None:
            rewriter.give_back(blanks)
            break
        content = held[1:-1]
        events += [*lists.add(part, content), *content]
        part = rewriter.next_start()
    events += [event for _, _, closers in reversed(lists.open) for event in closers]
    return bool(events) and rewriter.reread(events)


class FlatLists:
    """The lists that a run of siblings has opened so far."""

    def __init__(self) -> None:
        # Each list's level, the name that its items share, and the events that close it.
        self.open: list[tuple[int, str, list[Event]]] = []

    def add(self, start: Start, content: list[Event]) -> list[Event]:
        """The events that stand for `start`, which `is_list_part`."""
        if start.name == "p":
            match = re.search(r"(\w{1,9})\s+level(\d)", start.get("style", ""), re.IGNORECASE)
            name, level = (match[1], int(match[2])) if match else ("", 1)
            opener = _list_for(_take_marker(content))
            return [*self.enter(level, name, opener, [End("li")]), Start("li")._placed_like(start)]
        match = re.search(r"lst-kix_(\w+)-(\d)", start.get("class", ""))
        name, level = (match[1], int(match[2])) if match else ("", 0)
        attrs = {key: value for key, value in start.attrs.items() if key != "class"}
        return self.enter(level, name, start.replace(attrs=attrs), [])

    def enter(self, level: int, name: str, opener: Start, item_end: list[Event]) -> list[Event]:
        events: list[Event] = []
        name = f"{opener.name} {name}"
        while self.open and self.open[-1][0] >= level:
            if self.open[-1][:2] == (level, name):
                return events + self.open[-1][2][:-1]
            events += self.open.pop()[2]
        self.open.append((level, name, [*item_end, opener._tag.end()]))
        return [*events, opener]


def is_list_part(start: Start | None) -> bool:
    if start is None or start.namespace != "html" or is_hidden(start):
        return False
    if start.name == "p":
        return bool(style_of(start) & WORD_ITEM)
    return start.name in ("ul", "ol") and bool(DOCS_LISTS.in_class(start))


def _take_marker(held: list[Event]) -> str:
    """Take the bullet or number that opens a Word paragraph, and return its text."""
    marker = ""
    if found := _find_marker(held[:MOST_BEFORE_TEXT]):
        marker = "".join(text_of(held[found]).split())
        # "Step 1:" or "Article IV" says more than a list's own number would.
        if len(marker) == 1 or re.fullmatch(r"\(?(?:[\d.]{1,20}|[a-zA-Z]|[ivxIVX]+)[.)]?", marker):
            del held[found]
        else:
            marker = ""
    return marker


def _find_marker(held: list[Event]) -> slice | None:
    for index, event in enumerate(held):
        if type(event) is Start and style_of(event) & WORD_MARKER:
            stop = end_of(held, index)
            return slice(index, stop) if _is_balanced(held[index:stop]) else None
    # Mail programs strip the styles and leave the conditional comments.
    comments = [index for index, event in enumerate(held) if type(event) is Comment]
    for first, last in pairwise(comments):
        inner = held[first:last]
        opening = held[first]
        if type(opening) is Comment and "!supportLists" in opening.text and _is_balanced(inner):
            return slice(first, last + 1)
    return None


def _is_balanced(events: list[Event]) -> bool:
    depth = 0
    for event in events:
        depth += (type(event) is Start) - (type(event) is End)
        if depth < 0:
            return False
    return depth == 0


def _list_for(marker: str) -> Start:
    count = marker.strip("().").rpartition(".")[2]
    if count.isdecimal() and len(count) < 10:
        return Start("ol", {"start": str(int(count))} if int(count) != 1 else None)
    if len(marker) < 2 or not count.isalpha():
        return Start("ul")
    if len(count) > 1 or count in "iI":
        return Start("ol", {"type": "i" if count.islower() else "I"})
    attrs = {"type": "a" if count.islower() else "A"}
    if count not in "aA":
        attrs["start"] = str(ord(count.lower()) - ord("a") + 1)
    return Start("ol", attrs)


def follow_redirect(link: Start, rewriter: Rewriter) -> bool:
    """An exported document's links all go through Google."""
    from urllib.parse import parse_qs

    targets = parse_qs(link.get("href", "").partition("?")[2]).get("q")
    if targets:
        rewriter.current = link.replace(attrs={**link.attrs, "href": targets[0]})
    return False
