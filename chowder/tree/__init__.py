"""An optional tree, built from events and replayed as events."""

from chowder.tree._nodes import (
    CommentNode,
    Document,
    Element,
    Fragment,
    Leaf,
    Node,
    Parent,
    TextNode,
    build,
)

__all__ = [
    "CommentNode",
    "Document",
    "Element",
    "Fragment",
    "Leaf",
    "Node",
    "Parent",
    "TextNode",
    "build",
]
