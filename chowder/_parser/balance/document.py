"""The insertion modes before the html element, after the body, and for templates and framesets."""

from __future__ import annotations

from chowder._core.aliases import Index
from chowder._core.quirks import is_conforming, is_quirky
from chowder._events import Doctype, End, Event, Start, Text
from chowder._parser.balance._node import Node
from chowder._parser.balance.builder import SPACE, Mode, with_text
from chowder._parser.balance.head import HEAD_CONTENT, PassingMode
from chowder._parser.balance.reset import close_template


class Initial(PassingMode):
    def leave(self) -> Mode:
        self.builder.error("missing-doctype")
        self.builder.quirks = True
        return self.builder.switch("before html")

    def doctype(self, token: Doctype) -> None:
        builder = self.builder
        if builder.on_error is not None and not is_conforming(token):
            builder.error("non-conforming-doctype")
        builder.quirks = is_quirky(token)
        builder.insert_leaf(token)
        builder.switch("before html")

    def end(self, token: End) -> Index:
        return self.leave().end(token)


class BeforeHtml(PassingMode):
    def leave(self) -> Mode:
        self.builder.insert(self.builder.implied("html"))
        return self.builder.switch("before head")

    def start(self, token: Start) -> Index:
        if token.name != "html":
            return self.leave().start(token)
        self.builder.insert(token)
        self.builder.switch("before head")
        return 0

    def end(self, token: End) -> Index:
        return self.leave().end(token) if token.name == "head" else PassingMode.end(self, token)


class Trailing(Mode):
    """A mode whose comments come after elements that are still open, and so must wait."""

    def comment_parent(self) -> Node:
        return self.builder.window.document

    def comment(self, token: Event) -> Index:
        builder = self.builder
        if builder.window.has_room():
            return builder.window.add(self.comment_parent(), token)
        builder.on_limit("window")
        return builder.insert_leaf(token)

    def finish(self) -> bool:
        return True


class AfterAfterBody(Trailing):
    def back_in_body(self, code: str) -> Mode:
        self.builder.error(code)
        return self.builder.switch("in body")

    def start(self, token: Start) -> Index:
        if token.name == "html":
            return self.builder.in_body.start(token)
        return self.back_in_body("unexpected-start-tag").start(token)

    def end(self, token: End) -> Index:
        return self.back_in_body("unexpected-end-tag").end(token)

    def text(self, token: Text) -> Index:
        if token._is_blank():
            return self.builder.in_body.text(token)
        return self.back_in_body("unexpected-text").text(token)


class AfterBody(AfterAfterBody):
    def comment_parent(self) -> Node:
        return self.builder.stack.nodes[0]

    def end(self, token: End) -> Index:
        if token.name != "html":
            return AfterAfterBody.end(self, token)
        if self.builder.context is not None:
            return self.builder.error("unexpected-end-tag")
        self.builder.switch("after after body")
        return 0


class AfterFrameset(Mode):
    def start(self, token: Start) -> Index:
        if token.name in ("html", "noframes"):
            return self.builder.in_body.start(token)
        return self.builder.error("unexpected-start-tag")

    def end(self, token: End) -> Index:
        if token.name != "html":
            return self.builder.error("unexpected-end-tag")
        self.builder.switch("after after frameset")
        return 0

    def text(self, token: Text) -> Index:
        if not token._is_blank():
            self.builder.error("unexpected-text")
            token = with_text(token, "".join(filter(SPACE.__contains__, token.text)))
        return self.space(token) if token.text else 0

    def space(self, token: Text) -> Index:
        return self.builder.insert_leaf(token)

    def finish(self) -> bool:
        return True


class AfterAfterFrameset(Trailing, AfterFrameset):
    def end(self, token: End) -> Index:
        return self.builder.error("unexpected-end-tag")

    def space(self, token: Text) -> Index:
        return self.builder.in_body.text(token)


class InFrameset(AfterFrameset):
    def start(self, token: Start) -> Index:
        if token.name == "frame":
            return self.builder.insert_void(token)
        if token.name != "frameset":
            return super().start(token)
        self.builder.insert(token)
        return 0

    def end(self, token: End) -> Index:
        builder, stack = self.builder, self.builder.stack
        if token.name != "frameset" or len(stack.nodes) == 1:
            return builder.error("unexpected-end-tag")
        stack.pop()
        if builder.context is None and stack.current.tag.name != "frameset":
            builder.switch("after frameset")
        return 0

    def finish(self) -> bool:
        if len(self.builder.stack.nodes) > 1:
            self.builder.error("unclosed-element")
        return True


# The first tag in a template decides what it is a template for.
_TEMPLATE_MODES = {
    **dict.fromkeys(["caption", "colgroup", "tbody", "tfoot", "thead"], "in table"),
    "col": "in column group",
    "tr": "in table body",
    "td": "in row",
    "th": "in row",
}


class InTemplate(Mode):
    def start(self, token: Start) -> Index:
        builder = self.builder
        if token.name in HEAD_CONTENT:
            return builder.rules("in head").start(token)
        builder.template_modes[-1] = _TEMPLATE_MODES.get(token.name, "in body")
        return builder.switch(builder.template_modes[-1]).start(token)

    def end(self, token: End) -> Index:
        if token.name == "template":
            return self.builder.rules("in head").end(token)
        return self.builder.error("unexpected-end-tag")

    def finish(self) -> bool:
        if not self.builder.stack.has_template():
            return True
        self.builder.error("unclosed-element")
        close_template(self.builder)
        return False
