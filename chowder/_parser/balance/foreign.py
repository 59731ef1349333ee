"""The rules for SVG and MathML, and for deciding when they apply."""

from __future__ import annotations

from chowder._core.aliases import Index
from chowder._core.tags import (
    FOREIGN,
    HTML_INTEGRATION_POINT,
    LEAVES_FOREIGN,
    MATH_TEXT,
    SVG_ELEMENT_CASE,
)
from chowder._events import End, Start, Text, tag_named
from chowder._parser.balance._node import Node
from chowder._parser.balance.builder import SPACE, Builder, Mode, with_text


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


def is_html_font(token: Start) -> bool:
    copy = token._with_tag(token._tag)  # `_make_foreign` needs the token's attributes unread.
    return copy._has("color") or copy._has("face") or copy._has("size")


class InForeignContent(Mode):
    """Gets each token while the adjusted current node is foreign, and passes on those for HTML."""

    def adjusted_current(self) -> Node:
        builder = self.builder
        if builder.context is not None and len(builder.stack.nodes) == 1:
            return builder.context
        return builder.stack.current

    def start(self, token: Start) -> Index:
        builder = self.builder
        node = self.adjusted_current()
        name = token._tag.name
        if (
            node.flags & HTML_INTEGRATION_POINT
            or (node.flags & MATH_TEXT and name not in ("mglyph", "malignmark"))
            or (name == "svg" and node.tag is tag_named("annotation-xml", "math"))
        ):
            return builder.mode.start(token)
        if token._tag.flags & LEAVES_FOREIGN or (name == "font" and is_html_font(token)):
            return self.break_out().start(token)
        return insert_foreign(builder, token, node.tag.namespace)

    def end(self, token: End) -> Index:
        builder = self.builder
        name = token._tag.name
        if name in ("br", "p"):
            return self.break_out().end(token)
        proper = SVG_ELEMENT_CASE.get(name, name)
        nodes = builder.stack.nodes
        index = len(nodes) - 1
        while index > 0 and nodes[index].flags & FOREIGN:
            node = nodes[index]
            if node.tag.name == (proper if node.tag.namespace == "svg" else name):
                return builder.stack.pop_through(node)
            if node is builder.stack.current:
                builder.error("unexpected-end-tag")
            index -= 1
        if len(nodes) == 1:
            return builder.error("unexpected-end-tag")
        return builder.mode.end(token)

    def text(self, token: Text) -> Index:
        builder = self.builder
        if self.adjusted_current().flags & (HTML_INTEGRATION_POINT | MATH_TEXT):
            return builder.mode.text(token)
        if builder.frameset_ok and token.text.strip(SPACE + "\0"):
            builder.forbid_frameset()
        if token._has_nul:
            builder.error("unexpected-text")
            token = with_text(token, token.text.replace("\0", "\ufffd"))
        return builder.insert_leaf(token)

    def break_out(self) -> Mode:
        stack = self.builder.stack
        self.builder.error("html-in-foreign-content")
        while stack.current.flags & (FOREIGN | HTML_INTEGRATION_POINT | MATH_TEXT) == FOREIGN:
            stack.pop()
        return self.builder.mode
