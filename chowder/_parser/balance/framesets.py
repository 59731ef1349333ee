"""The insertion modes of framesets."""

from chowder._core.aliases import Index
from chowder._events import End, Start, Text
from chowder._parser.balance.builder import SPACE, Mode, with_text
from chowder._parser.balance.document import Trailing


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
