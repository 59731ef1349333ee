# cython: boundscheck=False, nonecheck=False
"""The state that the insertion modes share, and the standard's ways of inserting a node."""

from __future__ import annotations

from collections.abc import Callable

from chowder._core.aliases import Index
from chowder._core.tags import FOSTERS
from chowder._events import End, Event, Start, Text, tag_named
from chowder._parser.balance._node import Node, new_node
from chowder._parser.balance.context import CELLS, FLOW, METADATA, ROWS, SECTIONS
from chowder._parser.balance.formatting import FormattingList
from chowder._parser.balance.open_elements import OpenElements
from chowder._parser.balance.window import Window
from chowder._scan import Scanner
from chowder.errors import ParseError
from chowder.limits import Limits

P, TABLE, TEMPLATE = map(tag_named, ("p", "table", "template"))
SPACE = "\t\n\f\r "
_CONTENTS = {
    "in head": METADATA,
    "in body": FLOW,
    "in table": SECTIONS,
    "in table body": ROWS,
    "in row": CELLS,
    "in cell": FLOW,
}


class Mode:
    """An insertion mode. What it does not override, it leaves to the rules for "in body"."""

    def __init__(self, builder: Builder, name: str) -> None:
        self.builder = builder
        self.content = _CONTENTS.get(name, 0)  # What the shortcut may pass in this mode.

    def start(self, token: Start) -> Index:
        return self.builder.in_body.start(token)

    def end(self, token: End) -> Index:
        return self.builder.in_body.end(token)

    def text(self, token: Text) -> Index:
        return self.builder.in_body.text(token)

    def comment(self, token: Event) -> Index:
        """A comment or a processing instruction."""
        return self.builder.insert_leaf(token)

    def finish(self) -> bool:
        """The end of the input. Return False to pass it on to the mode switched to."""
        return self.builder.in_body.finish()


class Builder:
    mode_classes: dict[str, type[Mode]]  # By the standard's names.
    modes: dict[str, Mode]  # Those used so far.
    mode: Mode
    in_body: Mode
    in_text: Mode
    original_mode: Mode
    template_modes: list[str]
    context: Node | None  # Of a fragment.
    head: Node | None
    body: Node | None
    form: Node | None

    def __init__(
        self,
        scanner: Scanner,
        scripting: bool,
        limits: Limits,
        on_limit: Callable[[str], object],
        on_error: Callable[[ParseError], object] | None,
    ) -> None:
        self.scanner = scanner
        self.window = Window(limits)
        self.stack = OpenElements(self.window)
        self.formatting = FormattingList(self.window, limits, on_limit)
        self.modes = {}
        self.template_modes = []
        self.context = self.head = self.body = self.form = None
        self.scripting = scripting
        self.frameset_ok = True
        self.quirks = self.awaits_body_tag = self.fosters = False
        self.skips_newline = self.self_closing_allowed = False
        self.is_catching_up = False  # With the scanner, which is past the tag at hand.
        self.limits = limits
        self.most_depth = limits.depth
        self.on_limit = on_limit
        self.on_error = on_error

    def release(self) -> None:
        """Break the cycles through the modes, so that the input is freed without the collector."""
        self.modes.clear()
        self.mode = self.in_body = self.in_text = self.original_mode = None  # type: ignore[assignment]

    def rules(self, name: str) -> Mode:
        mode = self.modes.get(name)
        if mode is None:
            mode = self.modes[name] = self.mode_classes[name](self, name)
        return mode

    def switch(self, name: str) -> Mode:
        self.mode = self.rules(name)
        return self.mode

    def error(self, code: str) -> Index:
        if self.on_error is not None:
            self.on_error(ParseError(code, self.scanner.line, self.scanner.column))
        return 0

    def implied(self, name: str) -> Start:
        """A start tag that the source left out."""
        position = self.window.position
        return Start(name) if position is None else Start(name)._placed_like(position)

    def insert(self, token: Start) -> Node:
        """Insert an element at the appropriate place, and make it the current node."""
        target = self.stack.current
        node = new_node(token)
        self.stack.push(node)
        if self.fosters and target.flags & FOSTERS:
            self.attach(target, node)
            self.window.flush()
        else:
            self.window.open(target, node)
        return node

    def insert_void(self, token: Start) -> Index:
        self.self_closing_allowed = True
        window = self.window
        if self.passes_through() and window.position is None:
            window.output.append(token)
            window.output.append(token._tag.end())
        else:
            self.insert(token)
            self.stack.pop()
        return 0

    def insert_leaf(self, event: Event) -> Index:
        target = self.stack.current
        if self.fosters and target.flags & FOSTERS:
            self.attach(target, event)
            return self.window.flush()
        return self.window.add(target, event)

    def insert_text(self, token: Text) -> Index:
        """Reconstruct the active formatting elements, and insert characters."""
        self.reconstruct_formatting()
        if not self.passes_through():
            return self.insert_leaf(token)
        self.window.output.append(token)
        return 0

    def passes_through(self) -> bool:
        """Whether what is inserted now can go straight out."""
        is_at_end = self.stack.current is self.window.cursor and self.window.cursor.pending is None
        return is_at_end and not self.fosters

    def insert_text_element(self, token: Start, kind: Index) -> Index:
        """The generic raw text and RCDATA element parsing algorithms."""
        self.insert(token)
        if not self.is_catching_up:
            self.scanner.read_text(kind, token._tag)
        self.original_mode = self.mode
        self.mode = self.in_text
        return 0

    def attach(self, target: Node, item: object) -> Index:
        """Put a node or an event in the window at the appropriate place, without flushing."""
        if not (self.fosters and target.flags & FOSTERS):
            return self.window.attach(target, item, None)
        nodes = self.stack.nodes
        index = self.stack.index(target)
        while index > 0 and nodes[index].tag is not TABLE and nodes[index].tag is not TEMPLATE:
            index -= 1
        found = nodes[index]
        if found.tag is not TABLE:
            # It follows the open rows, and so must wait for them.
            if self.window.has_room():
                return self.window.attach(found, item, None)
        elif not found.has_started and found.parent is not None:
            return self.window.attach(found.parent, item, found)
        self.on_limit("window")
        return self.window.attach(target, item, None)

    def reconstruct_formatting(self) -> Index:
        if self.formatting.entries and not self.formatting.entries[-1].is_open:
            self.reopen_formatting()
        return 0

    def reopen_formatting(self) -> Index:
        formatting = self.formatting
        index = formatting.first_to_reopen()
        while index < len(formatting.entries):
            entry = formatting.entries[index]
            if self.stack.current.depth >= self.most_depth - 1:
                self.on_limit("depth")
                formatting.remove(entry)
            elif formatting.affords(entry):
                formatting.replace(index, self.insert(entry.start))
                index += 1
            else:
                formatting.remove(entry)
        return 0

    def close(self, node: Node) -> Index:
        """Close an open element and all inside it. Only implied end tags may be missing."""
        if self.on_error is not None and self.stack.current is not node:
            self.stack.generate_implied_end_tags(node.tag)
            if self.stack.current is not node:
                self.error("unclosed-element")
        return self.stack.pop_through(node)

    def close_paragraph(self) -> Index:
        """If the stack has a p element in button scope, close it."""
        if self.stack.has_paragraph_in_button_scope():
            paragraph = self.stack.in_scope(P)
            if paragraph is not None:
                self.close(paragraph)
        return 0

    def forbid_frameset(self) -> Index:
        if self.frameset_ok:
            self.frameset_ok = False
            self.release_body()
        return 0

    def release_body(self) -> Index:
        """An implied body waits while a frameset could replace it, or its real tag could come."""
        body = self.body
        if body is not None and body.is_held and not (self.frameset_ok or self.awaits_body_tag):
            body.is_held = False
            self.window.flush()
        return 0

    def add_attributes(self, node: Node, token: Start) -> None:
        """For a repeated html or body tag. If the start has gone out, they ride on the end."""
        known = node.start.attrs
        late = (node.tag.end() if node.end is None else node.end).attrs
        room = self.limits.attributes - len(known) - len(late)
        added = [(k, v) for k, v in token.attrs.items() if k not in known and k not in late]
        if len(added) > room:
            self.on_limit("attributes")
            del added[room:]
        if added and node.has_started:
            node.end = End(node.tag.name, attrs={**late, **dict(added)})
        elif added:
            node.start = node.start.replace(attrs=[*known.items(), *added])


def split_space(token: Text) -> tuple[Text | None, Text | None]:
    """The white space that a text begins with, and the rest."""
    if token._is_blank():
        return token, None
    rest = token.text.lstrip(SPACE)
    if len(rest) == len(token.text):
        return None, token
    return with_text(token, token.text[: -len(rest)]), with_text(token, rest)


def with_text(token: Text, text: str) -> Text:
    return Text(text)._placed_like(token)
