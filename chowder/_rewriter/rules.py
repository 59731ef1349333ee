"""The kinds of row in a table of rules.

A selector is CSS that looks only at an element, its ancestors and the sibling before it. It ignores
case, and `.lang-*` matches a class by its prefix. A function may be named as "module:function", to
be imported at its first match; the module is in the `package` of its set.
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable
from functools import cache

from chowder._core.style import declared
from chowder._events import Event, Start, Text
from chowder._rewriter.rewriter import Rewriter, RuleTable, starts_in, text_of
from chowder.limits import DEFAULT_LIMITS, Limits

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from chowder.tree import Element, Node

TOO_LARGE = "window: an element is too large to be tidied, and is left as it is; raise the limit"


class RuleSet:
    """Rules for one job. Neighbouring sets share one loop, the lower `rank` first.

    judges: its rules also see what those of earlier sets write.
    computes_style: the loop gives each start its computed style, before any rule sees it.
    drops_unread: the loop drops comments and indentation.
    finish: called at the end of the events.
    """

    def __init__(
        self,
        rank: int,
        rules: list[Rule],
        *,
        package: str = "",
        judges: bool = False,
        computes_style: bool = False,
        drops_unread: bool = False,
        finish: Callable[[Rewriter], object] | None = None,
    ) -> None:
        self.rank = rank
        self.rules = rules
        for rule in rules:
            rule.package = package
        self.judges = judges
        self.computes_style = computes_style
        self.drops_unread = drops_unread
        self.finish = finish


@cache
def table_of(*rule_sets: RuleSet) -> RuleTable:
    return RuleTable(*rule_sets)


def rewritten(
    events: Iterable[Event],
    rules: RuleSet,
    limits: Limits | None,
    on_warning: Callable[[str], object] | None,
    spare: frozenset[str],
) -> Rewriter:
    """`events` by `rules`, in one loop with the rewriter before if that has not begun."""
    sets: tuple[RuleSet, ...] = (rules,)
    if (
        type(events) is Rewriter
        and not events.has_begun
        and events.table.sets[-1].rank < rules.rank
    ):
        is_alike = events.on_warning is on_warning and limits in (None, events.limits)
        if is_alike and (events.spare == spare or events.table.sets[-1].computes_style):
            sets, limits, events = (*events.table.sets, rules), events.limits, events.source
    return Rewriter(events, table_of(*sets), limits or DEFAULT_LIMITS, on_warning, spare)


class Rule:
    """`function(start, rewriter)`, for what must stream or see its surroundings.

    style: only if the computed style has one of these flags. With no selector, for any element.
    within, outside: only if the parent has one, or has none, of these flags of `context`.
    unless_empty: not for a small element with no words and no image.
    """

    is_for_text = False
    package = ""

    def __init__(
        self,
        selector: str,
        function: Any = None,
        *,
        style: int = 0,
        within: int = 0,
        outside: int = 0,
        unless_empty: int = False,
    ) -> None:
        self.selector = selector
        self.function = function
        self.style = style
        self.within = within
        self.outside = outside
        self.unless_empty = unless_empty

    def load(self) -> Callable[[Any, Rewriter], bool]:
        if isinstance(self.function, str):
            module, _, name = f"{self.package}.{self.function}".partition(":")
            __import__(module)
            self.function = getattr(sys.modules[module], name)
        action: Callable[[Any, Rewriter], bool] = getattr(self, "apply", self.function)
        return action


class TextRule(Rule):
    """`function(text, rewriter)`, for each text that has one of the flags of `style`."""

    is_for_text = True

    def __init__(
        self, style: int, function: str | Callable[[Text, Rewriter], bool], **where: int
    ) -> None:
        super().__init__("", function, style=style, **where)


class Edit(Rule):
    """`function(element)` gives the node that takes its place, or None to leave it as it was.

    The rules see that node next. The element is held within the window.
    """

    def __init__(
        self, selector: str, function: str | Callable[[Element], Node | None], **where: int
    ) -> None:
        super().__init__(selector, function, **where)

    def apply(self, start: Start, rewriter: Rewriter) -> bool:
        from chowder.tree._nodes import element_of

        held = rewriter.take_element(start)
        if held is None:
            rewriter.warn(TOO_LARGE)
            return False
        element = element_of(held)
        node = self.function(element)
        if node is None:
            rewriter.give_back(held[1:])
            return False
        events: list[Event] = list(node.events())
        is_kept = any(event is element._start for event in events)
        return rewriter.reread(events, element._start if is_kept else None)


class Drop(Rule):
    """Remove the element: a name is weak evidence, so say what its content must be like.

    most_text: in bytes. holding: a tag that it must contain. text: a pattern for all of its text.
    """

    def __init__(
        self, selector: str, *, most_text: int = -1, holding: str = "", text: str = "", **where: int
    ) -> None:
        super().__init__(selector, **where)
        self.most_text = most_text
        self.holding = holding
        self.text = text

    def apply(self, start: Start, rewriter: Rewriter) -> bool:
        if self.most_text < 0 and not self.holding and not self.text:
            return rewriter.skip()
        held = rewriter.take_element(start, self.most_text)
        if held is None:
            return False
        fits = not self.holding or bool(starts_in(held, self.holding))
        if fits and self.text:
            import re

            fits = re.fullmatch(self.text, text_of(held).strip()) is not None
        if not fits:
            rewriter.give_back(held[1:])
        return fits


class Unwrap(Rule):
    """Keep the content, without the element's own tags."""

    def apply(self, start: Start, rewriter: Rewriter) -> bool:
        return rewriter.unwrap()


class Rename(Rule):
    """Make it another element, and give it `attrs` too. The later rules get it so, but their
    selectors have matched the element as it was.
    """

    def __init__(
        self, selector: str, name: str | None, attrs: dict[str, str] | None = None, **where: int
    ) -> None:
        super().__init__(selector, **where)
        self.name = name
        self.attrs = attrs

    def apply(self, start: Start, rewriter: Rewriter) -> bool:
        attrs = {**start.attrs, **self.attrs} if self.attrs else None
        rewriter.current = start.replace(name=self.name, attrs=attrs)._with_style(start._style)
        return False


class WrapContent(Rule):
    """Put its content in another element."""

    def __init__(self, selector: str, name: str, **where: int) -> None:
        super().__init__(selector, **where)
        self.wrapper = Start(name)

    def apply(self, start: Start, rewriter: Rewriter) -> bool:
        rewriter.wrap_content(self.wrapper)
        return False


class Style(Rule):
    """What the generator's own style sheet, which is not at hand, is known to say."""

    def __init__(self, selector: str, css: str, **where: int) -> None:
        super().__init__(selector, **where)
        self.decided, self.flags = declared(css)

    def apply(self, start: Start, rewriter: Rewriter) -> bool:
        rewriter.current = start._with_style(start._style & ~self.decided | self.flags)
        return False


def classes(names: str, tags: str = "") -> str:
    """A selector for any of some classes, on any of some tags, each given with spaces between."""
    escaped = names.replace(":", "\\:").split()
    return ", ".join([f"{tag}.{name}" for tag in tags.split() or [""] for name in escaped])


def attributes(names: tuple[str, ...]) -> str:
    return ", ".join([f"[{name}]" for name in names])
