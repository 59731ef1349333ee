"""An optional tree, for jobs that move about in a document. `chowder.parse` makes one.

>>> import chowder
>>> document = chowder.parse("<ul><li><a href=/a>One</a><li class=ad>Buy</ul>")
>>> document.query_one(".ad").replace_with(Element("li", "<Two>"))
>>> document.query_one("ul").to_html()
'<ul><li><a href="/a">One</a></li><li>&lt;Two&gt;</li></ul>'

A tree holds the whole document, so one of over `limits.size` raises `LimitError`. For a larger one,
`filters.subtrees` and `filters.edit` give one small tree at a time. No operation recurses.

As in a browser, a query's selector sees the whole document, and `:scope` is the element that was
asked. `query` and `text` enter a `template` only when they are called on it or within it. HTML's
rules of nesting are not enforced, but putting a node inside itself raises `ValueError`. `copy` and
`pickle` work as `clone` does. A node is also a source, so `chowder.convert(node, "html")` gives
sanitized markup.
"""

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
