"""The events that take a node's place, so that what a visitor answers stays where the node was."""

from __future__ import annotations

import re

from chowder._core.tags import BLOCK
from chowder._events import End, Event, Raw, Start, Text, tag_table
from chowder._visitor import preserving
from chowder._visitor.answers import PRESERVE, SKIP, Answer
from chowder._visitor.context import IS_LIST, VisitContext
from chowder._visitor.rendering import SPACE, Renderer, children
from chowder.filters._idioms import normalize
from chowder.filters._idioms.names import PLAYERS

EMBEDS = frozenset({"audio", "video", "iframe", *PLAYERS})
WHITE_SPACE = " \t\n\f\r"
# A line, with the delimiter row below it if the visitor wrote one.
_ROW = re.compile(r".+(?:\n[|: ]*-[-|: ]*$)?", re.M)

FREE, ITEM, ROWS, CELL = range(4)
# All but the free mean nothing outside their list or table.
ROLES = tag_table({"li": ITEM, "tr thead tbody tfoot": ROWS, "td th caption": CELL}, FREE)


class Replacer:
    def __init__(self, renderer: Renderer) -> None:
        self.renderer = renderer
        self.preserver = preserving.Preserver(renderer.policy, renderer.limits)
        policy = renderer.policy
        self.block = Start("div" if policy is None or "div" in policy.tags else "p")

    def replacement(
        self, answer: Answer, context: VisitContext, source: list[Event]
    ) -> list[Event]:
        """`source` is the element, or as much of it as had been read."""
        if answer is PRESERVE:
            return self.preserved(context, source)
        if not self.renderer.is_prose or context._in_code:
            return [Raw(answer.text)] if answer.text else []
        if answer is SKIP:
            # The words on either side of a block stay apart.
            is_free_block = not context.is_inline and ROLES[context._start._tag.id] == FREE
            return self.as_block([]) if is_free_block else []
        return self.custom(context, answer.text, source)

    def custom(self, context: VisitContext, text: str, source: list[Event]) -> list[Event]:
        if context.is_inline and not any(map(_is_block, source)):
            return _spaced(_inline(text), source)
        text = text.strip("\n")
        raw: list[Event] = [Raw(text)] if text else []
        start = context._start
        role = ROLES[start._tag.id]
        if role == CELL or (IS_LIST[start._tag.id] and context.parent_tag == "li" and raw):
            return [start, *raw, start._tag.end()]
        # Writers take custom text in a list or a table for a finished item or row.
        if role == ITEM and IS_LIST[context._above._tag.id]:
            return raw
        if role == ROWS and context.depth:
            return [Raw(row) for row in _ROW.findall(text)]
        return self.as_block(raw)

    def as_block(self, events: list[Event]) -> list[Event]:
        return [self.block, *events, self.block._tag.end()]

    def preserved(self, context: VisitContext, source: list[Event]) -> list[Event]:
        if not self.renderer.is_prose:
            events = self.preserver.sanitized(source)
            return [Raw(self.renderer.write(events))]
        if context._in_code:
            return source
        role = ROLES[context._start._tag.id]
        if role != FREE:
            return self.preserved_part(source)
        events = self.preserver.sanitized(source)
        if not events:
            return self.continued(context, source)
        return self.html(events, context)

    def preserved_part(self, part: list[Event]) -> list[Event]:
        """An item, a row or a cell keeps its place, and its content is kept as HTML."""
        start = part[0]
        if type(start) is not Start or ROLES[start._tag.id] == FREE:
            return part
        if ROLES[start._tag.id] == ROWS:
            # A section holds rows, and a row cells: this goes no deeper.
            rows = (child for child in children(part) if _may_be_in(start, child[0]))
            inside = [event for row in rows for event in self.preserved_part(row)]
        else:
            inside = self.html(self.preserver.sanitized(part[1:-1]), None)
        return [start, *inside, part[-1]]

    def html(self, events: list[Event], place: VisitContext | None) -> list[Event]:
        """Sanitized events as custom text. Without a `place`, they fill an item or a cell."""
        lead = next((i for i, event in enumerate(events) if type(event) is Start), None)
        if lead is None:
            return events
        raw: list[Event] = [Raw(self.spelled(events[lead:], place))]
        is_between_items = place is not None and place._between_items
        is_block = is_between_items or preserving.may_start_html_block(events[lead])
        return events[:lead] + (self.as_block(raw) if is_block else raw)

    def spelled(self, events: list[Event], place: VisitContext | None) -> str:
        if self.renderer.to == "text":
            return preserving.html_of(events)
        has_own_lines = place is not None and place._among_blocks and not place._between_items
        is_block = has_own_lines and preserving.starts_html_block(events[0])
        if self.renderer.to == "djot":
            return preserving.djot_raw(events, is_block=is_block)
        if place is None or not place._in_list:
            return (preserving.markdown_block if is_block else preserving.markdown_inline)(events)
        if is_block:
            return preserving.markdown_block(events) + "\n"  # A tight list has no blank line.
        line = preserving.markdown_inline(events)
        return preserving.line_in_list(line, events[0], is_between_items=place._between_items)

    def continued(self, context: VisitContext, element: list[Event]) -> list[Event]:
        """`normalize` left a player or a frame for its callback. Now it becomes the usual link."""
        if context.tag_name not in EMBEDS or not self.renderer.is_prose:
            return element
        around = Start("a", {"href": "#"}) if context._in_link else Start("span")
        events = [around, *element, End(around.name)]
        return [*list(normalize(events, limits=self.renderer.limits))[1:-1], SPACE]


def _may_be_in(rows: Start, child: Event) -> bool:
    names = ("td", "th") if rows.name == "tr" else ("tr",)
    return type(child) is Start and child.name in names


def _is_block(event: Event) -> bool:
    return type(event) is Start and bool(event._tag.flags & BLOCK)


def _inline(text: str) -> list[Event]:
    """Spaces at its edges merge with their neighbours, as those of the text it replaces did."""
    core = text.strip(" ")
    if not core:
        return [SPACE] if text else []
    before: list[Event] = [SPACE] if text[0] == " " and core[0] != "\n" else []
    after: list[Event] = [SPACE] if text[-1] == " " and core[-1] != "\n" else []
    text = text.lstrip(" ") if before else text
    return [*before, Raw(text.rstrip(" ") if after else text), *after]


def _spaced(events: list[Event], source: list[Event]) -> list[Event]:
    """In `a<b> b </b>c`, the element holds the only spaces between the words."""
    texts = [event.text for event in source if type(event) is Text and event._weight()]
    if texts and texts[0][:1] in WHITE_SPACE:
        events.insert(0, SPACE)
    if texts and texts[-1][-1:] in WHITE_SPACE:
        events.append(SPACE)
    return events
