"""The "in template" insertion mode."""

from chowder._core.aliases import Index
from chowder._events import End, Start
from chowder._parser.balance.builder import Mode
from chowder._parser.balance.document import HEAD_CONTENT
from chowder._parser.balance.reset import close_template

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
