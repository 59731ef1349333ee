"""Choose the insertion mode again, after a table or a template has closed."""

from chowder._core.tags import FOREIGN, IMPLIED_END, TABLE_PART
from chowder._events import tag_named
from chowder._parser.balance.builder import Builder

_MODES = {
    "td": "in cell",
    "th": "in cell",
    "tr": "in row",
    "tbody": "in table body",
    "tfoot": "in table body",
    "thead": "in table body",
    "caption": "in caption",
    "colgroup": "in column group",
    "table": "in table",
    "head": "in head",
    "body": "in body",
    "frameset": "in frameset",
}


def reset_insertion_mode(builder: Builder) -> None:
    builder.switch(_appropriate_mode(builder))


def _appropriate_mode(builder: Builder) -> str:
    root = builder.stack.nodes[0]
    for node in reversed(builder.stack.nodes):
        if node is root and builder.context is not None:
            node = builder.context
            if node.tag.name in ("head", "td", "th"):
                break
        name = "" if node.flags & FOREIGN else node.tag.name
        if name in _MODES:
            return _MODES[name]
        if name == "template":
            return builder.template_modes[-1]
        if name == "html":
            return "before head" if builder.head is None else "after head"
    return "in body"


def close_template(builder: Builder) -> None:
    stack, template = builder.stack, tag_named("template")
    while stack.current.flags & (IMPLIED_END | TABLE_PART):
        stack.pop()
    if stack.current.tag is not template:
        builder.error("unclosed-element")
    while stack.pop().tag is not template:
        pass
    builder.formatting.clear_to_marker()
    builder.template_modes.pop()
    reset_insertion_mode(builder)
