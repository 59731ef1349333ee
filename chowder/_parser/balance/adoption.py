"""The adoption agency algorithm, which repairs formatting that ends inside a block."""

from __future__ import annotations

from chowder._core.aliases import Index
from chowder._core.tags import SCOPE_BOUNDARY, SPECIAL
from chowder._events import Tag
from chowder._parser.balance._node import Node
from chowder._parser.balance.builder import Builder


def run_adoption_agency(builder: Builder, subject: Tag) -> bool:
    """Return False if the tag is to be treated as "any other end tag"."""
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
