# cython: boundscheck=False, nonecheck=False
"""The state that the insertion modes share, and the standard's ways to insert and move nodes."""

from __future__ import annotations

from collections.abc import Callable

from chowder._core.aliases import Index
from chowder._core.tags import FOSTERS, HTML_INTEGRATION_POINT, SCOPE_BOUNDARY, SPECIAL
from chowder._events import End, Event, Start, Tag, Text, tag_named
from chowder._parser.balance._node import Node, new_node
from chowder._parser.balance.context import CELLS, FLOW, METADATA, ROWS, SECTIONS
from chowder._parser.balance.stacks import FormattingList, OpenElements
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
        self.content = _CONTENTS.get(name, 0)  # What the fast path may pass in this mode.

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
        self.mode = self.in_body = self.original_mode = None  # type: ignore[assignment]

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
        start = tag_named(name).start()
        return start if position is None else start._placed_like(position)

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
        self.mode = self.rules("text")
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


def insert_foreign(builder: Builder, token: Start, namespace: str) -> Index:
    name = token._tag.name
    token._make_foreign(token._tag.in_svg() if namespace == "svg" else tag_named(name, namespace))
    if token._self_closing:
        return builder.insert_void(token)
    node = builder.insert(token)
    if name == "annotation-xml" and namespace == "math":
        encoding = token.get("encoding", "").lower()
        if encoding in ("text/html", "application/xhtml+xml"):
            node.flags |= HTML_INTEGRATION_POINT
    return 0


def run_adoption_agency(builder: Builder, subject: Tag) -> bool:
    """Repair formatting that ends inside a block. Return False for "any other end tag"."""
    stack, formatting = builder.stack, builder.formatting
    current = stack.current
    # The standard's first step, and what the rest comes to when nothing is misnested.
    if current.tag is subject and (not current.is_active or formatting.entries[-1] is current):
        formatting.remove(stack.pop())
        return True
    for _ in range(8):
        element = formatting.find(subject)
        if element is None:
            return False
        if element is not stack.current:
            builder.error("misnested-formatting-element")
        if not element.is_open:
            formatting.remove(element)
            break
        index = stack.index(element)
        if not is_in_scope(stack.nodes, index):
            break
        block_index = index + 1
        while block_index < len(stack.nodes) and not stack.nodes[block_index].flags & SPECIAL:
            block_index += 1
        if block_index == len(stack.nodes):
            stack.pop_through(element)
            formatting.remove(element)
            break
        if stack.nodes[block_index].has_started:
            reopen_from(builder, block_index)
        adopt(builder, index, block_index)
    return True


def is_in_scope(nodes: list[Node], index: Index) -> bool:
    for below in range(index + 1, len(nodes)):
        if nodes[below].flags & SCOPE_BOUNDARY:
            return False
    return True


def adopt(builder: Builder, index: Index, block_index: Index) -> Index:
    """Move the furthest block out of the formatting element, and a copy of that into the block."""
    window, formatting, nodes = builder.window, builder.formatting, builder.stack.nodes
    element, block = nodes[index], nodes[block_index]
    window.detach(block)
    last = block
    bookmark = element  # The new element goes after this entry.
    for between in range(block_index - 1, index, -1):
        node = nodes[between]
        window.mark_closed(node)
        if block_index - between > 3:
            formatting.remove(node)
        if not node.is_active:
            del nodes[between]
            continue
        copy = formatting.copy(node)
        formatting.replace(formatting.index(node), copy)
        nodes[between] = copy
        if last is block:
            bookmark = copy
        window.attach(copy, last, None)
        last = copy
    builder.attach(nodes[index - 1], last)

    copy = formatting.copy(element)
    copy.pending, block.pending = block.pending, None
    for child in copy.pending or ():
        if type(child) is Node:
            moved: Node = child
            moved.parent = copy
    window.attach(block, copy, None)
    formatting.entries.insert(formatting.index(bookmark) + 1, copy)
    copy.is_active = True
    formatting.remove(element)
    window.mark_closed(element)
    del nodes[index]
    nodes.insert(builder.stack.index(block) + 1, copy)
    builder.stack.refresh(index)
    return window.flush()


def reopen_from(builder: Builder, first: Index) -> Index:
    """The block has gone out, so close through it and reopen it, as a copy that can move."""
    builder.on_limit("window")
    formatting, nodes = builder.formatting, builder.stack.nodes
    for index in range(first, len(nodes)):
        node = nodes[index]
        copy = formatting.copy(node)
        builder.window.mark_closed(node)
        builder.window.attach(nodes[index - 1], copy, None)
        nodes[index] = copy
        if node.is_active:
            formatting.replace(formatting.index(node), copy)
        if node is builder.form:
            builder.form = copy
    return 0
