"""The HTML writer's `pretty`: line breaks and indentation, as a filter.

White space beside the edge of a block is never drawn, so that is the only place where any is
added or removed. What counts as a block is decided by a browser's own style sheet and the
element's attributes. A page's style sheets are not read: they may come last, or from elsewhere.
"""

import re
from collections.abc import Iterable, Iterator

from chowder._core.tags import BLOCKS, PREFORMATTED_ELEMENTS, RAW_TEXT_ELEMENTS
from chowder._events import End, Event, Raw, Start, Text, tag_table

# Past this the indentation stops growing, or a deep page would be mostly spaces.
_DEEPEST = 24
_LINES = [Text("\n" + "  " * level) for level in range(_DEEPEST + 1)]
# Nor may all indentation come to more than this, and so many bytes for each that has been read.
_FIRST_CREDIT = 32_768
_CREDIT_PER_BYTE = 4
# CSS does not collapse form feeds.
_SPACE = " \t\n"
_MOST_SPACE_HELD = 65_536

_INLINE, _BLOCK, _UNSEEN = range(3)
_LAYOUT = tag_table(
    {
        # A dialog is out of the flow, so the text on either side of it joins up.
        BLOCKS - {"dialog", "optgroup", "option"} | {"frame", "frameset", "head"}: _BLOCK,
        "base link meta noembed noframes script style template title": _UNSEEN,
    },
    _INLINE,
)
# Ruby lays blocks out inline, and the label of an option is its text alone.
_VERBATIM = tag_table(
    {
        PREFORMATTED_ELEMENTS | RAW_TEXT_ELEMENTS: True,
        "noscript option ruby select template title": True,
    },
    False,
)
_LEAVES_FLOW = re.compile(r"display|float|position|all\s*:|\\", re.IGNORECASE)
_KEEPS_SPACE = re.compile(r"white-space|ruby|\\", re.IGNORECASE)


def indent(events: Iterable[Event]) -> Iterator[Event]:
    layout = _Layout()
    ready = layout.ready
    for event in events:
        if layout.verbatim_depth:
            layout.verbatim(event)
        elif type(event) is Text:
            layout.text(event)
        elif type(event) is Start:
            layout.start(event)
        elif type(event) is End:
            layout.end(event)
        elif isinstance(event, Event):
            layout.place(event, _INLINE if type(event) is Raw else _UNSEEN)
        else:
            raise TypeError(f"the HTML writer takes events, not {type(event).__name__}")
        layout.credit += _CREDIT_PER_BYTE * event._weight()
        yield from ready
        ready.clear()
    if layout.space:
        yield Text(layout.space)
    elif layout.wants_line and not layout.verbatim_depth:
        yield _LINES[0]


class _Layout:
    def __init__(self) -> None:
        self.ready: list[Event] = []
        self.open: list[tuple[int, int]] = []  # Each element's kind, and `lines` at its start.
        self.level = 0
        self.lines = 0
        self.credit = _FIRST_CREDIT
        self.at_edge = False  # Nothing that is drawn has come since the edge of a block.
        self.wants_line = False  # The current line holds a finished block.
        self.is_empty = True
        self.space = ""  # Trailing white space, held in case an edge follows.
        self.verbatim_depth = 0

    def new_line(self) -> None:
        self.space = ""
        self.lines += 1
        if not self.is_empty:
            level = min(self.level, _DEEPEST, self.credit // 2)
            self.credit -= 2 * level
            self.ready.append(_LINES[level])

    def place(self, event: Event, kind: int) -> None:
        at_edge = kind == _BLOCK or (kind == _UNSEEN and self.at_edge)
        if at_edge or self.wants_line:
            self.new_line()
        elif self.space:
            self.ready.append(Text(self.space))
            self.space = ""
        self.ready.append(event)
        self.is_empty = False
        self.at_edge = at_edge
        self.wants_line = at_edge and kind == _UNSEEN

    def text(self, event: Text) -> None:
        text = event.text.lstrip(_SPACE) if self.at_edge else event.text
        words = text.rstrip(_SPACE)
        if words:
            self.place(Text(words), _INLINE)
        self.space += text[len(words) :]
        if len(self.space) > _MOST_SPACE_HELD:
            self.place(Text(""), _INLINE)

    def start(self, start: Start) -> None:
        kind = _LAYOUT[start._tag.id]
        style = start.get("style", "")
        if _leaves_flow(start, style):
            kind = _INLINE
        self.place(start, kind)
        self.open.append((kind, self.lines))
        self.level += kind == _BLOCK
        keeps_space = bool(style and _KEEPS_SPACE.search(style))
        if keeps_space and start.name in ("html", "body"):
            # White space after their end tags goes into the body too, so this never ends.
            self.verbatim_depth = len(self.open) + 1
        elif keeps_space or _VERBATIM[start._tag.id] or start.namespace != "html":
            self.verbatim_depth = 1

    def end(self, end: End) -> None:
        kind, lines = self.open.pop() if self.open else (_INLINE, 0)
        if kind == _INLINE:
            self.place(end, _INLINE)
            return
        if kind == _BLOCK:
            self.level -= 1
            self.space = ""
            if self.lines != lines:
                self.new_line()
            self.at_edge = self.wants_line = True
        self.ready.append(end)

    def verbatim(self, event: Event) -> None:
        self.verbatim_depth += (type(event) is Start) - (type(event) is End)
        if type(event) is End and not self.verbatim_depth:
            self.end(event)
        else:
            self.ready.append(event)


def _leaves_flow(start: Start, style: str) -> bool:
    """Whether attributes may hide the element, float it or change its `display`."""
    if not start._has_attributes() or start.name in ("html", "body"):
        return False
    return bool(
        (style and _LEAVES_FLOW.search(style))
        or start._has("hidden")
        or start._has("popover")
        or (start.name == "table" and start._has("align"))
    )
