"""The depth limit: past it, elements become siblings, as they do in browsers.

To make room, the innermost element is closed early. Its end tag is still to come, so such tags are
counted, and absorbed when they do. An element that hides its content is never closed early: tags
inside it are dropped instead, so that what is hidden stays hidden.
"""

from chowder._core.tags import FOREIGN, FOSTERS, MARKER, RAW_TEXT, TABLE_PART, UNRENDERED, VOID
from chowder._core.visibility import is_hidden
from chowder._events import End, Start
from chowder._parser.balance._node import Node
from chowder._parser.balance.builder import Builder
from chowder._parser.balance.reset import reset_insertion_mode

# The levels that a table takes: itself, a section, a row, a cell, and what is in the cell.
TABLE_LEVELS = 5
_MOST_COUNTED_NAMES = 1024


class DepthGuard:
    def __init__(self, builder: Builder) -> None:
        self.builder = builder
        self.limit = builder.limits.depth
        self.owed: dict[str, int] = {}  # End tags to absorb.
        self.base = 0  # The height of the stack under the elements that they belong to.
        self.dropped_table = False

    def admits(self, token: Start) -> bool:
        """Make room for a start tag. Return False if it is to be dropped."""
        stack, flags = self.builder.stack, token._tag.flags
        self.expire()
        if flags & TABLE_PART and not stack.current.flags & FOREIGN:
            if self.dropped_table and "table" in self.owed:
                return self.drop(token)
            return True  # Its table has reserved the room.
        levels = TABLE_LEVELS if token.name == "table" else 1
        height = len(stack.nodes)
        while height > 2 and (
            stack.nodes[height - 1].depth + levels > self.limit
            or (height < len(stack.nodes) and stack.nodes[height - 1].flags & FOSTERS)
        ):
            height -= 1
        if height == len(stack.nodes):
            return True
        self.builder.on_limit("depth")
        if any(map(_hides_content, stack.nodes[height:])):
            # Markup in a script must not be read as tags, so that goes one level over.
            is_text = flags & RAW_TEXT or token.name in ("textarea", "title")
            return bool(is_text and not stack.current.flags & FOREIGN) or self.drop(token)
        while len(stack.nodes) > height:
            self.owe(self.close_early().tag.name.lower())
        return True

    def absorbs(self, token: End) -> bool:
        """Whether an end tag belongs to an element that was closed early, or dropped."""
        self.expire()
        nodes, name = self.builder.stack.nodes, token.name
        if name not in self.owed or self.is_open_above_base(name):
            return False
        while len(nodes) > self.base:
            self.close_early()
        self.owed[name] -= 1
        if not self.owed[name]:
            del self.owed[name]
        return True

    def is_open_above_base(self, name: str) -> bool:
        node: Node
        for node in self.builder.stack.nodes[self.base :]:
            if node.tag.name.lower() == name:
                return True
        return False

    def expire(self) -> None:
        if len(self.builder.stack.nodes) < self.base:
            self.owed.clear()
            self.dropped_table = False

    def drop(self, token: Start) -> bool:
        self.dropped_table |= token.name == "table"
        if not token._tag.flags & VOID:
            self.owe(token.name)
        return False

    def owe(self, name: str) -> None:
        self.base = len(self.builder.stack.nodes)
        if name in self.owed or len(self.owed) < _MOST_COUNTED_NAMES:
            self.owed[name] = self.owed.get(name, 0) + 1

    def close_early(self) -> Node:
        builder = self.builder
        node = builder.stack.pop()
        builder.formatting.remove(node)
        if node is builder.form:
            builder.form = None
        if node.flags & MARKER:
            builder.formatting.clear_to_marker()
            if node.tag.name == "template":
                builder.template_modes.pop()
        if node.flags & (MARKER | FOSTERS | TABLE_PART):
            reset_insertion_mode(builder)
        return node


def _hides_content(node: Node) -> bool:
    return bool(node.flags & UNRENDERED) or is_hidden(node.start)
