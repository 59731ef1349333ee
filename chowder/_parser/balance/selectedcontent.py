"""The rule for `selectedcontent`, which shows a copy of the chosen option of its select."""

from chowder._events import Start, tag_named
from chowder._parser.balance._node import Node, new_node
from chowder._parser.balance.builder import Builder
from chowder._parser.balance.window import waiting_events

OPTGROUP, OPTION, SELECT, SELECTEDCONTENT = map(
    tag_named, ("optgroup", "option", "select", "selectedcontent")
)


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
