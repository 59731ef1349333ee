"""The insertion modes around the body: before it, in the head, in raw text, and after it."""

from __future__ import annotations

from chowder._core.aliases import Index
from chowder._core.quirks import is_conforming, is_quirky
from chowder._events import Doctype, End, Event, Start, Text
from chowder._parser.balance._node import Node, new_node
from chowder._parser.balance.builder import Builder, Mode, split_space
from chowder._parser.balance.reset import close_template
from chowder._scan import RAWTEXT, RCDATA, SCRIPT

_VOID_IN_HEAD = frozenset(["base", "basefont", "bgsound", "link", "meta"])
HEAD_CONTENT = _VOID_IN_HEAD | {"noframes", "script", "style", "template", "title"}
_BEFORE_CONTENT = HEAD_CONTENT | {"body", "frameset", "head", "html", "noscript"}
_IN_NOSCRIPT = frozenset(["basefont", "bgsound", "link", "meta", "noframes", "style"])


class PassingMode(Mode):
    """A mode that most tokens only pass through: they make it `leave`, and are processed again."""

    def leave(self) -> Mode:
        raise NotImplementedError

    def space(self, token: Text) -> Index:
        """White space that comes before the mode is left."""
        return 0

    def start(self, token: Start) -> Index:
        return self.leave().start(token)

    def end(self, token: End) -> Index:
        if token.name in ("body", "br", "html"):
            return self.leave().end(token)
        return self.builder.error("unexpected-end-tag")

    def text(self, token: Text) -> Index:
        if token._is_blank():
            return self.space(token)
        space, rest = split_space(token)
        if space is not None:
            self.space(space)
        return 0 if rest is None else self.leave().text(rest)

    def finish(self) -> bool:
        self.leave()
        return False


class BeforeHead(PassingMode):
    def leave(self) -> Mode:
        return self.open_head(self.builder.implied("head"))

    def open_head(self, token: Start) -> Mode:
        self.builder.head = self.builder.insert(token)
        return self.builder.switch("in head")

    def start(self, token: Start) -> Index:
        if token.name == "html":
            return self.builder.in_body.start(token)
        if token.name != "head":
            return self.leave().start(token)
        self.builder.awaits_body_tag = True
        self.open_head(token)
        return 0

    def end(self, token: End) -> Index:
        return self.leave().end(token) if token.name == "head" else PassingMode.end(self, token)


class InHead(Mode):
    def leave(self) -> Mode:
        set_head_aside(self.builder)
        return self.builder.switch("after head")

    def start(self, token: Start) -> Index:
        builder = self.builder
        name = token._tag.name
        if name in _VOID_IN_HEAD:
            builder.insert_void(token)
        elif name == "script":
            builder.insert_text_element(token, SCRIPT)
        elif name == "title":
            builder.insert_text_element(token, RCDATA)
        elif name in ("style", "noframes") or (name == "noscript" and builder.scripting):
            builder.insert_text_element(token, RAWTEXT)
        elif name == "noscript":
            builder.insert(token)
            builder.switch("in head noscript")
        elif name == "template":
            builder.insert(token)
            builder.formatting.push_marker()
            builder.forbid_frameset()
            builder.template_modes.append("in template")
            builder.switch("in template")
        elif name == "html":
            builder.in_body.start(token)
        elif name == "head":
            builder.error("unexpected-start-tag")
        else:
            self.leave().start(token)
        return 0

    def end(self, token: End) -> Index:
        builder = self.builder
        if token.name == "head":
            self.leave()
        elif token.name in ("body", "br", "html"):
            self.leave().end(token)
        elif token.name == "template" and builder.stack.has_template():
            close_template(builder)
        else:
            builder.error("unexpected-end-tag")
        return 0

    def text(self, token: Text) -> Index:
        if token._is_blank():
            return self.builder.insert_leaf(token)
        space, rest = split_space(token)
        if space is not None:
            self.builder.insert_leaf(space)
        return self.leave().text(rest or token)

    def finish(self) -> bool:
        self.leave()
        return False


def set_head_aside(builder: Builder) -> None:
    """Take the head off the stack without ending it: elements that come after may yet join it."""
    stack = builder.stack
    if builder.head is not None and stack.index(builder.head) >= 0:
        del stack.nodes[1]
        stack.refresh(1)


class InHeadNoscript(PassingMode):
    def leave(self) -> Mode:
        self.builder.error("unclosed-element")
        self.builder.stack.pop()
        return self.builder.switch("in head")

    def space(self, token: Text) -> Index:
        return self.builder.insert_leaf(token)

    def start(self, token: Start) -> Index:
        if token.name in _IN_NOSCRIPT or token.name == "html":
            return self.builder.rules("in head").start(token)
        if token.name in ("head", "noscript"):
            return self.builder.error("unexpected-start-tag")
        return self.leave().start(token)

    def end(self, token: End) -> Index:
        if token.name == "br":
            return self.leave().end(token)
        if token.name != "noscript":
            return self.builder.error("unexpected-end-tag")
        self.builder.stack.pop()
        self.builder.switch("in head")
        return 0


class AfterHead(PassingMode):
    def leave(self) -> Mode:
        self.end_head()
        return imply_body(self.builder)

    def end_head(self) -> None:
        head = self.builder.head
        if head is not None and head.is_open:
            self.builder.window.close(head)

    def space(self, token: Text) -> Index:
        return self.comment(token)

    def comment(self, token: Event) -> Index:
        if not self.builder.window.has_room():
            self.end_head()
        return self.builder.insert_leaf(token)

    def start(self, token: Start) -> Index:
        builder = self.builder
        if token.name in ("body", "frameset"):
            self.end_head()
            node = builder.insert(token)
            if token.name == "body":
                builder.body = node
                builder.frameset_ok = builder.awaits_body_tag = False
            builder.switch(f"in {token.name}")
        elif token.name in HEAD_CONTENT:
            self.start_in_head(token)
        elif token.name in ("head", "html"):
            builder.rules("in head").start(token)
        else:
            self.leave().start(token)
        return 0

    def start_in_head(self, token: Start) -> None:
        builder, head = self.builder, self.builder.head
        builder.error("unexpected-start-tag")
        if head is not None and head.is_open:
            builder.stack.push(head)
        else:
            builder.on_limit("window")
        builder.rules("in head").start(token)
        set_head_aside(builder)

    def end(self, token: End) -> Index:
        if token.name == "template":
            return self.builder.rules("in head").end(token)
        return PassingMode.end(self, token)


def imply_body(builder: Builder) -> Mode:
    body = builder.body = new_node(builder.implied("body"))
    root = builder.stack.current
    builder.stack.push(body)
    builder.frameset_ok = body.is_held = True  # See `Builder.release_body`.
    builder.window.open(root, body)
    return builder.switch("in body")


class InText(Mode):
    def text(self, token: Text) -> Index:
        return self.builder.insert_leaf(token)

    def end(self, token: End) -> Index:
        self.builder.stack.pop()
        self.builder.mode = self.builder.original_mode
        return 0

    def finish(self) -> bool:
        self.builder.error("unclosed-element")
        self.end(self.builder.stack.current.tag.end())
        return False


class Initial(PassingMode):
    def leave(self) -> Mode:
        self.lack_doctype()
        return self.builder.switch("before html")

    def lack_doctype(self) -> None:
        self.builder.error("missing-doctype")
        self.builder.quirks = True

    def skip_to_body(self) -> Mode:
        """What the next four modes would do with content, with which a part of a page begins."""
        builder = self.builder
        self.lack_doctype()
        builder.insert(builder.implied("html"))
        builder.head = builder.insert(builder.implied("head"))
        builder.stack.pop()
        return imply_body(builder)

    def start(self, token: Start) -> Index:
        is_content = token._tag.name not in _BEFORE_CONTENT
        return (self.skip_to_body() if is_content else self.leave()).start(token)

    def text(self, token: Text) -> Index:
        rest = split_space(token)[1]
        return 0 if rest is None else self.skip_to_body().text(rest)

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
