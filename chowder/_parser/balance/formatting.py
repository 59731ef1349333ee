# cython: boundscheck=False, nonecheck=False
"""The list of active formatting elements."""

from __future__ import annotations

from collections.abc import Callable

from chowder._core.aliases import Index
from chowder._core.tags import FORMATTING_ELEMENTS
from chowder._events import Tag
from chowder._parser.balance import context
from chowder._parser.balance._node import Node, new_node
from chowder._parser.balance.window import Window
from chowder.limits import Limits

# Each paragraph may re-open every unclosed element, which would make the output quadratic. So
# the bytes of all copies are budgeted against the bytes read.
COPIES_PER_BYTE = 3
FREE_COPIES = 64 * 1024
# Markers at the bottom change no rule, and save the list from shrinking and growing at each link.
FLOOR = 16
KINDS = len(FORMATTING_ELEMENTS)
ACTIVE = context.ACTIVE
ADDS = context.ADDS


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
