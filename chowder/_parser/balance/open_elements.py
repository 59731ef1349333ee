# cython: boundscheck=False, nonecheck=False
"""The stack of open elements, with methods named after the standard's phrases."""

from __future__ import annotations

from collections.abc import Callable

from chowder._core.aliases import Index
from chowder._core.tags import IMPLIED_END, SCOPE_BOUNDARY, SPECIAL
from chowder._events import Tag, tag_named
from chowder._parser.balance import context
from chowder._parser.balance._node import Node
from chowder._parser.balance.context import IN_FORMATTING, IN_PARAGRAPH, IN_SELECT, IN_TEMPLATE
from chowder._parser.balance.window import Window

OL, TABLE, TEMPLATE, UL = map(tag_named, ("ol", "table", "template", "ul"))
ADDS = context.ADDS
KEEPS = context.KEEPS


def inherit(node: Node, above: Node) -> Index:
    """Work out a node's context from the one above it on the stack, and whether to hold it."""
    node.context = above.context & KEEPS[node.tag.id] | ADDS[node.tag.id]
    node.depth = above.depth + 1
    if node.tag is TABLE:
        node.is_held = True  # Stray content moves in front of it.
    elif node.flags & (SPECIAL | SCOPE_BOUNDARY) == SPECIAL:
        node.is_held = node.context & IN_FORMATTING != 0  # The adoption agency may move it.
    return 0


class OpenElements:
    nodes: list[Node]
    current: Node
    on_pop: Callable[[Node], object] | None  # Takes over the closing of popped nodes.

    def __init__(self, window: Window) -> None:
        self.window = window
        self.nodes = []
        self.current = window.document
        self.on_pop = None

    def push(self, node: Node) -> Index:
        inherit(node, self.current)
        self.nodes.append(node)
        self.current = node
        return 0

    def pop(self) -> Node:
        node: Node = self.nodes.pop()
        self.current = self.nodes[-1] if self.nodes else self.window.document
        if self.on_pop is None:
            self.window.close(node)
        else:
            self.on_pop(node)
        return node

    def pop_through(self, node: Node) -> Index:
        while self.pop() is not node:
            pass
        return 0

    def remove(self, node: Node) -> Index:
        """Take a node from anywhere on the stack. It ends after its open descendants."""
        index = self.index(node)
        if index >= 0:
            del self.nodes[index]
            self.window.mark_closed(node)
            self.refresh(index)
            self.window.flush()
        return 0

    def refresh(self, first: Index) -> Index:
        """Bring the nodes from index `first` on up to date, after a change above them."""
        for index in range(first, len(self.nodes)):
            node = self.nodes[index]
            # Removing an ancestor from the stack does not make its descendants less deep.
            depth = 0 if node.parent is None else node.parent.depth + 1
            inherit(node, self.nodes[index - 1])
            node.depth = max(node.depth, depth)
        self.current = self.nodes[-1]
        return 0

    def index(self, node: Node) -> Index:
        """The node's place on the stack, or -1."""
        index = len(self.nodes) - 1
        while index >= 0 and self.nodes[index] is not node:
            index -= 1
        return index

    def in_scope(self, tag: Tag) -> Node | None:
        return self.find(tag, 0, SCOPE_BOUNDARY, None, None)

    def in_list_item_scope(self, tag: Tag) -> Node | None:
        return self.find(tag, 0, SCOPE_BOUNDARY, OL, UL)

    def in_table_scope(self, tag: Tag) -> Node | None:
        return self.find(tag, 0, 0, TABLE, TEMPLATE)

    def kind_in_scope(self, flag: Index) -> Node | None:
        return self.find(None, flag, SCOPE_BOUNDARY, None, None)

    def kind_in_table_scope(self, flag: Index) -> Node | None:
        return self.find(None, flag, 0, TABLE, TEMPLATE)

    def find(
        self,
        tag: Tag | None,
        flag: Index,
        boundary: Index,
        stop: Tag | None,
        other_stop: Tag | None,
    ) -> Node | None:
        """The innermost node with the tag or the flag, unless a boundary or a stop comes first."""
        for index in range(len(self.nodes) - 1, -1, -1):
            node = self.nodes[index]
            if node.tag is tag or node.flags & flag:
                return node
            if node.flags & boundary or node.tag is stop or node.tag is other_stop:
                break
        return None

    def has_paragraph_in_button_scope(self) -> bool:
        return self.current.context & IN_PARAGRAPH != 0

    def has_select_in_scope(self) -> bool:
        return self.current.context & IN_SELECT != 0

    def has_template(self) -> bool:
        return self.current.context & IN_TEMPLATE != 0

    def generate_implied_end_tags(self, spared: Tag | None) -> Index:
        while self.current.flags & IMPLIED_END and self.current.tag is not spared:
            self.pop()
        return 0
