"""The rules "in body" for the start tags of the outermost elements: html, body and frameset."""

from chowder._events import Start
from chowder._parser.balance.builder import Builder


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
