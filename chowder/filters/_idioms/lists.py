"""Lists that are written flat, as a run of siblings, and items that carry their own marker."""

import re
from itertools import pairwise

from chowder._core import style_flags as css
from chowder._core.numbering import first_and_step
from chowder._core.style import is_hidden, style_of
from chowder._core.words import TokenSet
from chowder._events import Comment, End, Event, Start, Text
from chowder._rewriter.rewriter import Rewriter, children_of, end_of, starts_in, text_of

MOST_BEFORE_TEXT = 48
DOCS_LISTS = TokenSet({1: "lst-kix_*"})
BULLETS = "•◦▪▫‣⁃·∙●○■□–"
_MARKER = re.compile(rf"\s*(?:([{BULLETS}]+)|(\(?(\d{{1,9}}|[a-zA-Z]|[ivxIVX]+)[.)]))(?:\s+|$)")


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
    events += lists.close()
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

    def close(self) -> list[Event]:
        return [event for _, _, closers in reversed(self.open) for event in closers]


def is_list_part(start: Start | None) -> bool:
    if start is None or start.namespace != "html" or is_hidden(start):
        return False
    if start.name == "p":
        return bool(style_of(start) & css.WORD_ITEM)
    return start.name in ("ul", "ol") and bool(DOCS_LISTS.in_class(start))


def _take_marker(held: list[Event]) -> str:
    """Take the bullet or number that opens a Word paragraph, and return its text."""
    marker = ""
    if found := _find_marker(held[:MOST_BEFORE_TEXT]):
        marker = "".join(text_of(held[found]).split())
        # "4.2", "(a)" or "Article IV" says more than a list's own number would.
        if len(marker) == 1 or re.fullmatch(r"\d+[.)]?|(?:[a-zA-Z]|[ivxIVX]+)\.", marker):
            del held[found]
        else:
            held[found] = [Text(" ".join(text_of(held[found]).split()) + " ")]
            marker = ""
    return marker


def _find_marker(held: list[Event]) -> slice | None:
    for index, event in enumerate(held):
        if type(event) is Start and style_of(event) & css.WORD_MARKER:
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


def nest_by_indent(start: Start, rewriter: Rewriter) -> bool:
    """Quill's lists, in which each item says its own kind and depth."""
    is_item = start.name == "li"
    held = rewriter.take_element(start)
    if held is None:
        return False
    if is_item:  # The rest of its list comes with it.
        held.insert(0, Start("ul"))
        if not rewriter.take_rest(held, -1):
            rewriter.give_back(held[2:])
            return False
    outer = (rewriter.ancestor(1) or Start("ul")) if is_item else start
    lists = FlatLists()
    if is_item:
        lists.open.append((0, f"{outer.name} ", [End(outer.name)]))
    events: list[Event] = []
    for item in children_of(held):
        first = starts_in(item[:1], "li") or [Start("li")]
        indent = re.search(r"ql-indent-(\d)", first[0].get("class", ""))
        state = {"true": "checked", "false": "unchecked"}.get(outer.get("data-checked", ""))
        kind = first[0].get("data-list") or state or {"ol": "ordered"}.get(outer.name)
        opener = Start("ol" if kind == "ordered" else "ul")
        box = checkbox(kind == "checked") if kind in ("checked", "unchecked") else []
        level = int(indent[1]) if indent else 0
        events += [*lists.enter(level, "", opener, [End("li")]), Start("li"), *box, *item[1:-1]]
        lists.open[-1] = (level, f"{opener.name} ", [End("li"), End(opener.name)])
    return rewriter.reread(events + lists.close())


def checkbox(is_checked: bool) -> list[Event]:
    return [
        Start("input", {"type": "checkbox", **({"checked": ""} if is_checked else {})}),
        End("input"),
    ]


def make_task(item: Start, rewriter: Rewriter) -> bool:
    """An item whose state is in one of its attributes."""
    states = [item.get(name, "") for name in ("aria-checked", "data-checked", "data-task-state")]
    is_checked = (
        not {"true", "DONE"}.isdisjoint(states) or "checked" in item.get("class", "").split()
    )
    is_checked = is_checked or "en-checked:true" in item.get("style", "").replace(" ", "")
    box = rewriter.next_start()  # Google Docs draws it as a picture.
    if box is not None and box.name == "img" and box._has("aria-roledescription"):
        rewriter.take_blanks()
        rewriter.read()
        if rewriter.take_element(box) is None:
            rewriter.unread(box)
    rewriter.give_back(checkbox(is_checked))
    return False


def make_checkbox(box: Start, rewriter: Rewriter) -> bool:
    """Notion and Asciidoctor draw one on an empty element."""
    is_checked = any(word in box.get("class", "") for word in ("checkbox-on", "fa-check"))
    return rewriter.take_element(box, 0) is not None and rewriter.reread(checkbox(is_checked))


def make_task_of_line(box: Start, rewriter: Rewriter) -> bool:
    """Evernote's older tasks are lines that begin with a box."""
    line: list[Event] = rewriter.take_element(box, 0) or []
    parent, count = rewriter.ancestor(1), len(line)
    if not line or parent is None:
        return False
    mark = checkbox(box.get("checked", "false") != "false")
    if (
        parent.name not in ("div", "p")
        or rewriter.line_has_text
        or not rewriter.take_rest(line, -1)
    ):
        return rewriter.reread([*mark, *line[count:]])
    task = [Start("ul", {"class": "continued"}), Start("li"), *mark, *line[count:-1]]
    return rewriter.reread([*task, End("li"), End("ul"), line[-1]])


def count_down(start: Start, rewriter: Rewriter) -> bool:
    """A reversed list begins at the number of its items."""
    if not start._has("start") and (held := rewriter.take_element(start)) is not None:
        count = sum(bool(starts_in(child[:1], "li")) for child in children_of(held))
        rewriter.current = start.replace(attrs={**start.attrs, "start": str(count)})
        rewriter.give_back(held[1:])
    return False


def use_own_markers(start: Start, rewriter: Rewriter) -> bool:
    """If every item begins with a marker, the list has those and no others."""
    held = rewriter.take_element(start)
    if held is None:
        return False
    places = _first_texts(held)
    markers = [_MARKER.match(text_of(held[at : at + 1])) for at in places]
    found = [marker for marker in markers if marker]
    first = starts_in(held, "li")[:1]
    has_none = any(style_of(each) & css.NO_MARKER for each in (start, *first))
    if not found or len(found) < len(markers):
        rewriter.give_back(held[1:])
        return False
    numbers = [int(marker[3]) for marker in found if (marker[3] or "").isdecimal()]
    is_count = numbers[:1] and numbers == list(range(numbers[0], numbers[0] + len(found)))
    is_apart = all(marker.end() == len(marker.string) for marker in found)
    repeats = start.name == "ol" and numbers[:1] == [first_and_step(start)[0]]
    attrs = {name: value for name, value in start.attrs.items() if name not in ("start", "type")}
    if all(marker[1] for marker in found) or (is_count and (has_none or is_apart or repeats)):
        for at, marker in zip(places, found, strict=True):
            held[at] = Text(marker.string[marker.end() :])
        attrs |= {"start": str(numbers[0])} if numbers and numbers[0] != 1 else {}
        rewriter.current = start.replace(name="ol" if numbers else "ul", attrs=attrs)
    elif has_none or (is_apart and start.name == "ol"):
        for at in reversed(places) if is_apart else ():
            _join_label(held, at)
        rewriter.current = start.replace(name="ul", attrs=attrs)
    rewriter.give_back(held[1:])
    return False


def _join_label(held: list[Event], at: int) -> None:
    """Move a label that has an element to itself into the paragraph that follows."""
    label, held[at] = Text(f"{text_of(held[at : at + 1]).strip()} "), Text("")
    for index in range(at + 1, min(at + MOST_BEFORE_TEXT, len(held))):
        event = held[index]
        if type(event) is Start and event.name in ("div", "p"):
            at = index
        elif type(event) is Start or _has_words(event) or event == End("li"):
            break
    if type(held[at]) is Start:
        held.insert(at + 1, label)
    else:
        held[at] = label


def _has_words(event: Event) -> bool:
    return type(event) is Text and not event._is_blank()


def _first_texts(held: list[Event]) -> list[int]:
    """For each item, the index of its first words."""
    places = []
    index = 1
    while index < len(held) - 1:
        stop = end_of(held, index)
        if type(held[index]) is Start:
            places.append(next((at for at in range(index, stop) if _has_words(held[at])), index))
        index = stop
    return places
