# cython: boundscheck=False, nonecheck=False
"""The part of the tree that has not gone out as events yet.

The standard sometimes reaches back: it moves content in front of a table, or a block out of a
formatting element. So a node that could still change is *held*, and all that follows it waits as a
partial tree, which is flushed from the left. With nothing held, events pass straight through.

When too much waits, the first held node goes out as it is. The rules that would have changed it
see `has_started`, and fall back to something that keeps all the text.
"""

from __future__ import annotations

from chowder._core.aliases import Index
from chowder._events import End, Event, Start
from chowder._parser.balance._node import Node, new_node
from chowder.limits import Limits

_ROOT = Start("html")


class Stretch:
    """Balanced events that wait as one, since no repair can reach into them."""

    def __init__(self, events: list[Event]) -> None:
        self.events = events
        self.count = 0  # Of the nodes that they stand for.
        for event in events:
            self.count += type(event) is not End


class Window:
    output: list[Event]
    document: Node
    cursor: Node  # The innermost node whose start has gone out, and whose end has not.
    blocker: Node | None  # The held node that would go out next.
    count: Index  # Of the nodes that wait.
    offset: Index  # Of the current token.
    since: Index  # The offset at which waiting began.
    position: Event | None  # Gives its line and column to ends, if they are wanted.

    def __init__(self, limits: Limits) -> None:
        self.output = []
        self.document = self.cursor = new_node(_ROOT)
        self.document.has_started = True
        self.blocker = self.position = None
        self.count = self.offset = self.since = 0
        self.most_nodes = limits.window
        self.most_bytes = limits.window_bytes

    def __del__(self) -> None:
        """Nodes are hidden from the cycle collector, so part those that still wait."""
        node: Node | None = self.cursor
        while node is not None:
            if node.pending is not None:
                self.discard_children(node)
            node = node.parent

    def add(self, parent: Node, event: Event) -> Index:
        """Append text, a comment or the like."""
        if parent is self.cursor and parent.pending is None:
            self.output.append(event)
        else:
            self.attach(parent, event, None)
        return 0

    def hold(self, parent: Node, events: list[Event]) -> Index:
        """Make the events of some closed elements wait, with what stands between them."""
        if events:
            stretch: Stretch = Stretch(events)
            self.attach(parent, stretch, None)
            self.count += stretch.count - 1
        return 0

    def open(self, parent: Node, node: Node) -> Index:
        """Append an element."""
        if parent is not self.cursor or parent.pending is not None:
            self.attach(parent, node, None)
        elif node.is_held:
            self.attach(parent, node, None)
            self.blocker = node
        else:
            node.parent = parent
            node.has_started = True
            self.cursor = node
            self.output.append(node.start)
        return 0

    def close(self, node: Node) -> Index:
        """Nothing more will be added to the node, nor will it move."""
        node.is_open = node.is_held = False
        if self.position is not None:
            self.mark_closed(node)
        if node is self.cursor and node.pending is None:
            self.emit_end(node)
            if self.cursor.pending is not None or not self.cursor.is_open:
                self.flush()
        elif node is self.blocker:
            self.flush()
        return 0

    def mark_closed(self, node: Node) -> Index:
        """Like `close`, in a repair that calls `flush` when the tree is whole again."""
        node.is_open = node.is_held = False
        if self.position is not None:
            end: End = node.tag.end() if node.end is None else node.end
            node.end = end._placed_like(self.position)
        return 0

    def attach(self, parent: Node, item: object, before: Node | None) -> Index:
        """Make a node or an event wait in `parent`: last, or in front of another that waits."""
        if self.count == 0:
            self.since = self.offset
        self.count += 1
        if type(item) is Node:
            node: Node = item
            node.parent = parent
            node.offset = node.offset or self.offset
        if parent.pending is None:
            parent.pending = [item]
        elif before is None:
            parent.pending.append(item)
        else:
            parent.pending.insert(index_of(parent.pending, before), item)
        return 0

    def detach(self, node: Node) -> Index:
        """Take a node that has not started out of its parent."""
        parent = node.parent
        if parent is not None and parent.pending is not None:
            del parent.pending[index_of(parent.pending, node)]
            self.count -= 1
        node.parent = None
        return 0

    def discard_children(self, node: Node) -> None:
        """Forget what waits in a node."""
        todo = [node]
        while todo:
            node = todo.pop()
            children, node.pending = node.pending or [], None
            self.count -= sum([each.count if type(each) is Stretch else 1 for each in children])
            todo += [child for child in children if isinstance(child, Node)]

    def flush(self) -> Index:
        """Emit all that is final."""
        self.blocker = None
        while True:
            cursor = self.cursor
            pending = cursor.pending
            if pending is None or cursor.flushed == len(pending):
                cursor.pending = None
                cursor.flushed = 0
                if cursor.is_open:
                    return 0
                self.emit_end(cursor)
                continue
            item = pending[cursor.flushed]
            if type(item) is Node:
                node: Node = item
                if node.is_held:
                    del pending[: cursor.flushed]
                    cursor.flushed = 0
                    self.blocker = node
                    return 0
                node.has_started = True
                self.cursor = node
                self.output.append(node.start)
            elif type(item) is Stretch:
                stretch: Stretch = item
                self.output.extend(stretch.events)
                self.count -= stretch.count - 1
            else:
                self.output.append(item)  # type: ignore[arg-type]
            pending[cursor.flushed] = None
            cursor.flushed += 1
            self.count -= 1

    def emit_end(self, node: Node) -> Index:
        self.output.append(node.tag.end() if node.end is None else node.end)
        if node.parent is not None:
            self.cursor = node.parent
            node.parent = None
        return 0

    def has_room(self) -> bool:
        """Whether more may wait behind an element that is open, rather than held."""
        return self.count == 0 or (
            self.count < self.most_nodes and self.offset - self.since <= self.most_bytes
        )

    def nodes_left(self) -> Index:
        """How many more may wait."""
        return self.most_nodes - self.count

    def last_offset(self, offset: Index) -> Index:
        """Up to where in the input all may go on waiting that does, or begins to after `offset`."""
        return self.most_bytes + (offset if self.blocker is None else self.blocker.offset)

    def enforce_limits(self) -> Index:
        while self.blocker is not None and (
            self.count > self.most_nodes or self.offset - self.blocker.offset > self.most_bytes
        ):
            self.blocker.is_held = False
            self.flush()
        return 0


def waiting_events(node: Node) -> list[Event]:
    """The events of all a node's children, none of which may have gone out."""
    events: list[Event] = []
    todo = list(reversed(node.pending or ()))
    while todo:
        item = todo.pop()
        if isinstance(item, Node):
            events.append(item.start)
            todo.append(item.tag.end())
            todo += reversed(item.pending or ())
        elif isinstance(item, Stretch):
            events += item.events
        elif isinstance(item, Event):
            events.append(item)
    return events


def index_of(items: list[object], item: object) -> Index:
    """Search from the end, where the item nearly always is."""
    index = len(items) - 1
    while items[index] is not item:
        index -= 1
    return index
