"""The rules "in body" for the tags of the outermost elements: html, body and frameset."""

from chowder._core.tags import FOREIGN, IMPLIED_END, TABLE_PARTS
from chowder._events import Start, Tag, tag_named
from chowder._parser.balance.builder import Builder

_MAY_STAY_OPEN = (TABLE_PARTS - {"caption", "col", "colgroup"}) | {"body", "html"}


def start_html(builder: Builder, token: Start) -> None:
    builder.error("unexpected-start-tag")
    if not builder.stack.has_template() and builder.context is None:
        builder.add_attributes(builder.stack.nodes[0], token)


def start_body(builder: Builder, token: Start) -> None:
    builder.error("unexpected-start-tag")
    if builder.body is not None and not builder.stack.has_template():
        builder.add_attributes(builder.body, token)
        builder.frameset_ok = builder.awaits_body_tag = False
        builder.release_body()


def start_frameset(builder: Builder, token: Start) -> None:
    builder.error("unexpected-start-tag")
    body, window = builder.body, builder.window
    if body is None or not builder.frameset_ok:
        return
    if body.has_started:
        builder.on_limit("window")
    else:
        window.detach(body)
        window.discard_children(body)
    builder.stack.pop_through(body)
    window.flush()
    builder.body = None
    builder.insert(token)
    builder.switch("in frameset")


def end_body(builder: Builder, tag: Tag) -> None:
    if builder.stack.in_scope(tag_named("body")) is None:
        builder.error("unexpected-end-tag")
        return
    check_all_closed(builder)
    after_body = builder.switch("after body")
    if tag.name == "html":
        after_body.end(tag.end())


def check_all_closed(builder: Builder) -> None:
    if builder.on_error is not None and any(
        node.flags & FOREIGN or not (node.flags & IMPLIED_END or node.tag.name in _MAY_STAY_OPEN)
        for node in builder.stack.nodes
    ):
        builder.error("unclosed-element")
