# cython: boundscheck=False, nonecheck=False
"""The stack of open elements, and the list of active formatting elements.

Their methods are named after the standard's phrases.
"""

from __future__ import annotations

from collections.abc import Callable

from chowder._core.aliases import Index
from chowder._core.tags import FORMATTING_ELEMENTS, IMPLIED_END, SCOPE_BOUNDARY, SPECIAL
from chowder._events import Tag, tag_named
from chowder._parser.balance import context
from chowder._parser.balance._node import Node, new_node
from chowder._parser.balance.context import IN_FORMATTING, IN_PARAGRAPH, IN_SELECT, IN_TEMPLATE
from chowder._parser.balance.window import Window
from chowder.limits import Limits

OL, TABLE, TEMPLATE, UL = map(tag_named, ("ol", "table", "template", "ul"))
ADDS = context.ADDS
KEEPS = context.KEEPS

# Each paragraph may re-open every unclosed element, which would make the output quadratic. So
# the bytes of all copies are budgeted against the bytes read.
COPIES_PER_BYTE = 3
FREE_COPIES = 64 * 1024
# Markers at the bottom change no rule, and save the list from shrinking and growing at each link.
FLOOR = 16
KINDS = len(FORMATTING_ELEMENTS)
ACTIVE = context.ACTIVE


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


class FormattingList:
    entries: list[Node]

    def __init__(self, window: Window, limits: Limits, on_limit: Callable[[str], object]) -> None:
        self.marker = window.document  # Never closed, and never a formatting element.
        self.entries = [self.marker] * FLOOR
        self.window = window
        self.on_limit = on_limit
        self.most = limits.formatting
        # Markers outlive elements that an outer end tag closes, so they need a bound too.
        self.most_in_all = FLOOR + limits.formatting + 2 * limits.depth
        self.copied = 0

    def push(self, node: Node) -> Index:
        first = len(self.entries)
        twins = 0
        while first > 0 and self.entries[first - 1] is not self.marker:
            first -= 1
            twins += self.entries[first].tag is node.tag
        if twins >= 3:
            self.forget_third_twin(node, first)
        if len(self.entries) - first >= self.most:
            self.on_limit("formatting")
            self.remove(self.entries[first])
        self.entries.append(node)
        node.is_active = True
        return 0

    def forget_third_twin(self, node: Node, first: Index) -> Index:
        """The standard's Noah's Ark clause."""
        attrs = node.start.attrs
        twins = 0
        for index in range(len(self.entries) - 1, first - 1, -1):
            entry = self.entries[index]
            if entry.tag is node.tag and entry.start.attrs == attrs:
                twins += 1
                if twins == 3:
                    return self.remove(entry)
        return 0

    def push_marker(self) -> Index:
        while len(self.entries) >= self.most_in_all:
            self.entries.pop(0).is_active = False
        self.entries.append(self.marker)
        return 0

    def clear_to_marker(self) -> Index:
        while self.entries:
            entry: Node = self.entries.pop()
            if entry is self.marker:
                break
            entry.is_active = False
        return 0

    def find(self, tag: Tag) -> Node | None:
        """The last element with the tag, after the last marker."""
        for index in range(len(self.entries) - 1, -1, -1):
            entry = self.entries[index]
            if entry is self.marker:
                break
            if entry.tag is tag:
                return entry
        return None

    def open_kinds(self) -> Index:
        """The `ACTIVE` bits of the entries after the last marker.

        It is -1 if any has been closed, or if one more of each kind could meet a limit.
        """
        index = len(self.entries) - 1
        if index + KINDS >= self.most:
            return -1
        kinds = 0
        while index >= 0 and self.entries[index] is not self.marker:
            entry = self.entries[index]
            if not entry.is_open:
                return -1
            kinds |= ADDS[entry.tag.id]
            index -= 1
        return kinds & ACTIVE

    def index(self, node: Node) -> Index:
        index = len(self.entries) - 1
        while self.entries[index] is not node:
            index -= 1
        return index

    def remove(self, node: Node) -> Index:
        if node.is_active:
            node.is_active = False
            self.entries.pop(self.index(node))
        return 0

    def replace(self, index: Index, node: Node) -> Index:
        self.entries[index].is_active = False
        self.entries[index] = node
        node.is_active = True
        return 0

    def first_to_reopen(self) -> Index:
        """The index from which all entries have been closed."""
        first = len(self.entries)
        while first > 0 and not self.entries[first - 1].is_open:
            first -= 1
        return first

    def affords(self, node: Node) -> bool:
        """Charge a copy of the node to the budget, if that allows it."""
        weight = node.start._weight()
        if self.copied + weight > FREE_COPIES + COPIES_PER_BYTE * self.window.offset:
            self.on_limit("formatting")
            return False
        self.copied += weight
        return True

    def copy(self, node: Node) -> Node:
        """A copy that a repair cannot do without. Past the budget it has no attributes."""
        if self.affords(node):
            return new_node(node.start)
        return new_node(node.start.replace(attrs={}))
