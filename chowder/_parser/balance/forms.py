"""The rules for forms, and for select with its options."""

from chowder._events import Start, Tag, tag_named
from chowder._parser.balance._node import Node, new_node
from chowder._parser.balance.builder import Builder
from chowder._parser.balance.window import waiting_events

FORM, OPTGROUP, OPTION, SELECT, SELECTEDCONTENT = map(
    tag_named, ("form", "optgroup", "option", "select", "selectedcontent")
)


def is_in_template(builder: Builder) -> bool:
    """The standard's "parsing template contents", which a fragment's context counts for too."""
    return len(builder.template_modes) > 0


def start_form_in_table(builder: Builder, token: Start) -> None:
    builder.error("misplaced-in-table")
    if is_in_template(builder):
        builder.insert(token)
    elif builder.form is None:
        builder.form = builder.insert(token)
    else:
        return
    builder.stack.pop()


def start_form(builder: Builder, token: Start) -> None:
    in_template = is_in_template(builder)
    if builder.form is not None and not in_template:
        builder.error("unexpected-start-tag")
        return
    builder.close_paragraph()
    node = builder.insert(token)
    if not in_template:
        builder.form = node


def end_form(builder: Builder, tag: Tag) -> None:
    stack = builder.stack
    node = stack.in_scope(FORM)
    if not is_in_template(builder):
        node = node if node is builder.form else None
        builder.form = None
    if node is None:
        builder.error("unexpected-end-tag")
    elif is_in_template(builder):
        builder.close(node)
    else:
        stack.generate_implied_end_tags(None)
        if stack.current is not node:
            builder.error("unclosed-element")
        stack.remove(node)


def is_hidden_input(token: Start) -> bool:
    kind = token.get("type", "")
    return kind.isascii() and kind.lower() == "hidden"


def start_input(builder: Builder, token: Start) -> None:
    if _is_select_fragment(builder):
        builder.error("unexpected-start-tag")
        return
    _close_select(builder)
    builder.reconstruct_formatting()
    builder.insert_void(token)
    if builder.frameset_ok and not is_hidden_input(token):
        builder.forbid_frameset()


def start_select(builder: Builder, token: Start) -> None:
    if _is_select_fragment(builder):
        builder.error("unexpected-start-tag")
    elif not _close_select(builder):
        builder.reconstruct_formatting()
        builder.insert(token)
        builder.forbid_frameset()


def start_option(builder: Builder, token: Start) -> None:
    if builder.stack.has_select_in_scope():
        close_options(builder, OPTGROUP if token._tag is OPTION else None)
    elif builder.stack.current.tag is OPTION:
        builder.stack.pop()
    builder.reconstruct_formatting()
    builder.insert(token)


def close_options(builder: Builder, spared: Tag | None) -> None:
    stack = builder.stack
    stack.generate_implied_end_tags(spared)
    if builder.on_error is not None and (
        stack.in_scope(OPTION) or (spared is None and stack.in_scope(OPTGROUP))
    ):
        builder.error("unclosed-element")


def _is_select_fragment(builder: Builder) -> bool:
    return builder.context is not None and builder.context.tag is SELECT


def _close_select(builder: Builder) -> bool:
    select = builder.stack.in_scope(SELECT) if builder.stack.has_select_in_scope() else None
    if select is not None:
        builder.error("unclosed-element")
        builder.stack.pop_through(select)
    return select is not None


def start_selectedcontent(builder: Builder, token: Start) -> None:
    builder.reconstruct_formatting()
    stack = builder.stack
    around = [node for node in stack.nodes if node.tag in (SELECT, OPTION, SELECTEDCONTENT)]
    # It mirrors an option only if it is the first in a lone select that takes one choice.
    mirrors = len(around) == 1 and around[0].tag is SELECT and not around[0].start._has("multiple")
    if not mirrors or stack.on_pop is not None:
        builder.insert(token)
        return
    target, node = stack.current, new_node(token)
    stack.push(node)
    node.is_held = True
    builder.attach(target, node)
    builder.window.flush()
    stack.on_pop = _Mirror(builder, around[0], node).close


class _Mirror:
    """Holds a selectedcontent until its select ends, and copies the chosen option into it."""

    def __init__(self, builder: Builder, select: Node, mirror: Node) -> None:
        self.builder = builder
        self.select = select
        self.mirror = mirror
        size = select.start.get("size", "").strip()
        self.picks_first = not (size.isdecimal() and size.lstrip("0") not in ("", "1"))

    def close(self, node: Node) -> None:
        window = self.builder.window
        if node is self.mirror and not node.has_started:
            window.mark_closed(node)
            node.is_held = True
            return
        if node.tag is OPTION and self.is_chosen(node):
            self.picks_first = False
            self.copy(node)
        window.close(node)
        if node is self.select:
            self.builder.stack.on_pop = None
            self.mirror.is_held = False
            window.flush()

    def is_chosen(self, option: Node) -> bool:
        stack = self.builder.stack
        between = stack.nodes[stack.index(self.select) + 1 :]
        names = [node.tag.name for node in between]
        apart = {"datalist", "option", "select", "selectedcontent", "template"}
        if apart.intersection(names) or names.count("optgroup") > 1:
            return False
        if option.start._has("selected"):
            return True
        groups = [node for node in between if node.tag is OPTGROUP]
        return self.picks_first and not any(n.start._has("disabled") for n in [option, *groups])

    def copy(self, option: Node) -> None:
        window, mirror = self.builder.window, self.mirror
        if mirror.has_started or option.has_started:
            self.builder.on_limit("window")
            return
        window.discard_children(mirror)
        for event in waiting_events(option):
            window.attach(mirror, event, None)
