"""Pieces of the document in the output format, to hand to callbacks. The real writer makes them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any

from chowder import writers
from chowder._core.tags import BLOCK, HEADING, TABLE_CELL, TABLE_SECTION
from chowder._events import End, Event, Raw, Start, Text, tag_named
from chowder.filters._sanitize import Policy, sanitize
from chowder.limits import Limits

if TYPE_CHECKING:
    from chowder._visitor.context import VisitContext

SPACE = Text(" ")
# Put beside what a writer would spell otherwise, or not at all, at the edge of a line.
WORD = Raw("x")
BR = tag_named("br")
LI = tag_named("li")
PRE = tag_named("pre")
TR = tag_named("tr")
_SPACES = re.compile(r"[ \t\n\f\r]+")
_LINE_BREAK = re.compile(r"(?:(?<!\\)\\| +)?\n\s*")
_BARE_PIPE = re.compile(r"(?<!\\)\|")


class Renderer:
    """The writer that will follow the visitor, applied to one element at a time."""

    def __init__(
        self, to: str, options: Mapping[str, object], policy: Policy | None, limits: Limits
    ) -> None:
        if to not in writers._FORMATS:
            raise ValueError(f"unknown format {to!r}; use {', '.join(writers._FORMATS)}")
        self.to = to
        self.on_warning: Any = options.get("on_warning")
        self.is_prose = to in writers._READING_FORMATS
        self.policy = policy
        self.limits = limits
        self.writer = getattr(writers, to)
        # What belongs to the whole document (wrapping, link definitions, warnings) is left out.
        whole = ("on_warning", "pretty", "wrap")
        self.options = {name: value for name, value in options.items() if name not in whole}
        if self.options.get("links") == "reference":
            del self.options["links"]
        if to == "xml":
            self.options["root"] = "fragment"
        has_html = to == "markdown" and self.options.get("raw_html", True)
        self.one_line_break = "<br>" if has_html else " "
        self.writer((), **self.options)  # It checks its options.

    def warn(self, message: str) -> bool:
        """Once, and always False."""
        on_warning, self.on_warning = self.on_warning, None
        if on_warning is not None:
            on_warning(message)
        return False

    def render(self, events: Iterable[Event]) -> str:
        if self.policy is not None:
            events = sanitize(events, self.policy, limits=self.limits)
        return self.write(events)

    def write(self, events: Iterable[Event]) -> str:
        text = "".join(self.writer(events, **self.options))
        if self.to == "xml":
            inside = text.partition("<fragment")[2].partition(">")[2]
            return inside.rpartition("</fragment>")[0]
        return text.strip("\n") if self.is_prose else text

    def escape(self, text: str, in_code: bool) -> str:
        if self.to == "text" or (in_code and self.is_prose):
            return text
        if not self.is_prose:
            return self.render([Text(text)])
        text = collapse_spaces(text)
        if not text.strip(" "):
            return text
        return " " * text.startswith(" ") + self.render([Text(text)]) + " " * text.endswith(" ")

    def content(self, context: VisitContext, element: list[Event]) -> str:
        """What is inside `element`, without the marks of the element itself."""
        inside = element[1:-1]
        if not self.is_prose:
            return self.render(inside)
        if context._in_code:
            return plain_text(inside)
        tag = context._start._tag
        if tag is LI:
            return self.item_text(context, element)
        if tag.flags & HEADING and self.to != "text":
            # In the middle of a line, "1." and "#" need no escape.
            return self.render([WORD, SPACE, *without_blocks(inside)])[2:]
        return self.render(inside if tag.flags & BLOCK else without_blocks(inside))

    def output(self, context: VisitContext, element: list[Event]) -> str:
        """The whole of `element`."""
        if not self.is_prose:
            return self.render(element)
        if context._in_code:
            return plain_text(element)
        tag = context._start._tag
        if tag is LI:
            numbered = context._above.name == "ol"
            start = Start("ol", {"start": str(context._number)}) if numbered else Start("ul")
            return self.render([start, *element, End(start.name)])
        if tag is BR:
            return self.line_break(context, element)
        if tag.flags & TABLE_CELL:
            return self.cell(element)
        if tag is TR or tag.flags & TABLE_SECTION:
            rows = [element] if tag is TR else children(element)
            return "\n".join(map(self.row, rows))
        return self.render(element)

    def line_break(self, context: VisitContext, element: list[Event]) -> str:
        if context._on_one_line:
            return self.one_line_break
        return self.render([WORD, *element, WORD])[1:-1]

    def marker(self, item: VisitContext) -> str:
        if item._above.name == "ol":
            return f"{item._number}."
        return str(self.options.get("bullet", "-"))

    def item_text(self, context: VisitContext, item: list[Event]) -> str:
        """Its later lines keep their indent, so that the marker, a space and this are the item."""
        output = self.output(context, item)
        marker = self.marker(context)
        return output.removeprefix(marker).removeprefix(" ")

    def cells(self, row: list[Event]) -> list[str]:
        """The cells of `row`. One that a callback has replaced is still a cell."""
        return [self.cell(cell) for cell in children(row) if is_cell(cell[0])]

    def cell(self, cell: list[Event]) -> str:
        if not self.is_prose:
            return self.render(cell[1:-1])
        if self.to == "text":
            return collapse_spaces(self.render(cell[1:-1]))
        text = self.render([WORD, SPACE, *without_blocks(cell[1:-1], breaks=True)])[2:]
        return _BARE_PIPE.sub(r"\\|", _LINE_BREAK.sub(self.one_line_break, text).lstrip(" "))

    def row(self, row: list[Event]) -> str:
        if type(row[0]) is Raw:
            return row[0].text
        cells = self.cells(row)
        return "\t".join(cells) if self.to == "text" else f"| {' | '.join(cells)} |"


def is_cell(event: Event) -> bool:
    return type(event) is Start and bool(event._tag.flags & TABLE_CELL)


def children(element: list[Event]) -> Iterator[list[Event]]:
    """The events of each child that is an element or custom text."""
    depth = first = 0
    for index in range(1, len(element) - 1):
        event = element[index]
        if type(event) is Start:
            if not depth:
                first = index
            depth += 1
        elif type(event) is End:
            depth -= 1
            if not depth:
                yield element[first : index + 1]
        elif type(event) is Raw and not depth:
            yield [event]


def without_blocks(events: list[Event], *, breaks: bool = False) -> Iterator[Event]:
    """The events as one paragraph: a space, or a line break, stands where blocks met."""
    has_content = needs_gap = False
    for event in events:
        if isinstance(event, Start | End) and event._tag.flags & BLOCK:
            needs_gap = has_content
            if event._tag is not PRE:
                continue
            event = Start("code") if type(event) is Start else End("code")
        if type(event) is not End and not (type(event) is Text and event._is_blank()):
            if needs_gap:
                yield from (Start("br"), End("br")) if breaks else (SPACE,)
            has_content, needs_gap = True, False
        yield event


def plain_text(events: list[Event]) -> str:
    """The text as it stands, with custom text, and a newline for each `br`."""
    return "".join(
        [
            event.text if isinstance(event, Text | Raw) else "\n"
            for event in events
            if isinstance(event, Text | Raw) or (type(event) is Start and event.name == "br")
        ]
    )


def collapse_spaces(text: str) -> str:
    return _SPACES.sub(" ", text)
