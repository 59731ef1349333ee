"""Lists that are written flat, as a run of siblings, and items that carry their own marker."""

import re
from itertools import pairwise

from chowder._core import style_flags as css
from chowder._core.numbering import first_and_step
from chowder._core.style import is_hidden, style_of
from chowder._core.words import TokenSet
from chowder._events import Comment, End, Event, Start, Text
from chowder._rewriter.rewriter import Rewriter, children_of, end_of, starts_in, text_of
from chowder.filters._page import Page

MOST_BEFORE_TEXT = 48
DOCS_LIST, WORD_ITEM, WORD_WRAPPER = 1, 2, 4
CLASSES = TokenSet(
    {DOCS_LIST: "lst-kix_*", WORD_ITEM: "msolist*", WORD_WRAPPER: "listcontainerwrapper"}
)
POINTS = {"pt": 1, "in": 72, "cm": 28.35, "mm": 2.835}
WORDS_INDENT = 36  # In points.
TYPES = {"lower-latin": "a", "upper-latin": "A", "lower-roman": "i", "upper-roman": "I"}
_DOCS_LEVEL = re.compile(r"kix_(\w+)-(\d)")
_DOCS_COUNTER = re.compile(r"counter\(lst-ctn-kix_(\w{1,32}-\d),([a-z-]{1,16})\)")
BULLETS = "•◦▪▫‣⁃·∙●○■□–"
_MARKER = re.compile(rf"\s*(?:([{BULLETS}]+)|(\(?(\d{{1,9}}|[a-zA-Z]|[ivxIVX]+)[.)]))(?:\s+|$)")


class Counters(dict[str, str]):
    """The `type` of each list of Google Docs."""

    sheet: list[Text] | None = None


def add_docs_type(start: Start, rewriter: Rewriter) -> bool:
    """Google Docs numbers its lists by counters in its style sheet."""
    counters, sheet = rewriter.state(Counters), rewriter.state(Page).docs_sheet
    if sheet is not None and sheet is not counters.sheet:
        found = _DOCS_COUNTER.findall("".join(each.text for each in sheet))
        counters.sheet = sheet
        counters.update({name: TYPES[kind] for name, kind in found if kind in TYPES})
    match = _DOCS_LEVEL.search(start.get("class", ""))
    if match and (kind := counters.get(f"{match[1]}-{match[2]}")):
        rewriter.current = start.replace(attrs={**start.attrs, "type": kind})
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
    events += lists.close()
    return bool(events) and rewriter.reread(events)


class FlatLists:
    """The lists that a run of siblings has opened so far."""

    def __init__(self) -> None:
        # Each list's level, the name that its items share, and the events that close it.
        self.open: list[tuple[int, str, list[Event]]] = []

    def add(self, start: Start, content: list[Event]) -> list[Event]:
        """The events that stand for `start`, which `is_list_part`."""
        if start.name == "div":
            return self.add_wrapped(content)
        if start.name == "p":
            match = re.search(r"(\w{1,9})\s+level(\d)", start.get("style", ""), re.IGNORECASE)
            name, level = (match[1], int(match[2])) if match else ("", _level_by_margin(start))
            opener = _list_for(_take_marker(content))
            return [*self.enter(level, name, opener, [End("li")]), Start("li")._placed_like(start)]
        match = _DOCS_LEVEL.search(start.get("class", ""))
        name, level = (match[1], int(match[2])) if match else ("", 0)
        attrs = {key: value for key, value in start.attrs.items() if key != "class"}
        if match and start.name == "ol":  # `add_docs_type` may not have seen it yet.
            attrs["class"] = match[0]
        return self.enter(level, name, start.replace(attrs=attrs), [])

    def add_wrapped(self, content: list[Event]) -> list[Event]:
        """Word for the web has a list in a wrapper for each item."""
        box = [Start("div"), *content, End("div")]
        parts, items = children_of(box), starts_in(content, "li")
        openers = starts_in(parts[0][:1], "ul", "ol") if len(parts) == 1 else []
        if not (openers and items and text_of(content).strip() == text_of(parts[0]).strip()):
            content[:] = box
            return self.close()
        content[:], depth = parts[0][1:-1], items[0].get("data-aria-level", "")[:2]
        return self.enter(int(depth) if depth.isdecimal() else 1, "", openers[0], [])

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
        closed, self.open = self.open, []
        return [event for _, _, closers in reversed(closed) for event in closers]


def is_list_part(start: Start | None) -> bool:
    if start is None or start.namespace != "html" or is_hidden(start):
        return False
    marks = CLASSES.in_class(start)
    if start.name == "p":  # Word's filtered HTML leaves only a class and a hanging indent.
        hangs = marks & WORD_ITEM and re.search(r"text-indent:\s*-", start.get("style", ""))
        return bool(hangs or style_of(start) & css.WORD_ITEM)
    return bool(marks & {"ul": DOCS_LIST, "ol": DOCS_LIST, "div": WORD_WRAPPER}.get(start.name, 0))


def _level_by_margin(item: Start) -> int:
    margin = re.search(r"margin-left:\s*(\d{0,4}\.?\d{1,4})(pt|in|cm|mm)", item.get("style", ""))
    return round(float(margin[1]) * POINTS[margin[2]]) if margin else WORDS_INDENT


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
    # In filtered HTML the marker is what comes before some tiny spaces.
    for index, event in enumerate(held):
        if type(event) is Start and event.get("style", "").startswith("font:7.0pt"):
            stops = range(end_of(held, index), len(held) + 1)
            stop = next((stop for stop in stops if _is_balanced(held[:stop])), 0)
            is_alone = stop and not text_of(held[index:stop]).strip()
            return slice(0, stop) if is_alone and len(text_of(held[:index])) < 16 else None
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
