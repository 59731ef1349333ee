"""The walk over the events: which callback is asked when, and what is held until it has been."""

from __future__ import annotations

from collections.abc import Iterator

from chowder._core.aliases import Index
from chowder._core.tags import FOREIGN, UNRENDERED
from chowder._events import End, Event, Start, Tag, Text, tag_named
from chowder._visitor.answers import (
    CONTINUE,
    PRESERVE,
    SKIP,
    Answer,
    check_late_answer,
    understood,
)
from chowder._visitor.callbacks import (
    CUSTOM_ELEMENTS,
    Callbacks,
    Calls,
    Element,
    first_answer,
)
from chowder._visitor.context import (
    NO_ELEMENT,
    VisitContext,
    child_context,
    is_custom,
    top_context,
)
from chowder._visitor.rendering import Renderer, collapse_spaces
from chowder._visitor.replacing import WHITE_SPACE, Replacer
from chowder.limits import limit_error

HTML = tag_named("html")
HEAD = tag_named("head")
BODY = tag_named("body")
A = tag_named("a")
CODE = tag_named("code")
MATH = tag_named("math", "math")
LEAST_WEIGHT = 32  # However short its markup, a held event takes memory.
FREE_EVENTS, CREDIT_PER_EVENT, FIRST_CREDIT = 64, 48, 1 << 16
TOO_DEEP = (
    "visitor: large elements nest so deep, as unclosed tags do, that some inside others of their "
    "kind got no callback"
)


def walk(events: Iterator[Event], callbacks: Callbacks, renderer: Renderer) -> Iterator[Event]:
    state: Walk = Walk(callbacks, renderer)
    out = state.out
    for event in events:
        state.feed(event)
        if not state.holds:
            for ready in out:  # noqa: UP028 (compiled, this makes no iterator)
                yield ready
            del out[:]
    if state.in_text:
        state.end_text()
    yield from out


class Hold:
    """An open element that a callback may still replace, and where it starts in each list."""

    context: VisitContext
    calls: Calls
    out_from: Index
    source_from: Index


class Walk:
    def __init__(self, callbacks: Callbacks, renderer: Renderer) -> None:
        self.renderer = renderer
        self.replacer = Replacer(renderer)
        self.size_limit = renderer.limits.size
        self.text_limit = renderer.limits.window_bytes
        self.general = callbacks.general if any(callbacks.general) else None
        self.by_tag = callbacks.by_tag
        self.custom = callbacks.by_tag.get(CUSTOM_ELEMENTS)
        self.on_text = callbacks.text
        self.after_end = callbacks.after_end
        self.current = top_context(renderer)
        self.outer: list[VisitContext] = []
        self.out: list[Event] = []
        self.holds: list[Hold] = []
        self.source: list[Event] = []  # The input since the outermost hold began.
        self.weight = 0
        self.credit = FIRST_CREDIT
        self.texts: list[Text] = []  # Adjacent texts, which are one node.
        self.text_weight = 0
        self.in_text = False
        self.unvisited = 0  # Open elements, from one whose content gets no callbacks.
        self.fate = CONTINUE  # What becomes of that content.

    def feed(self, event: Event) -> int:
        if self.in_text and type(event) is not Text:
            self.end_text()
        if self.holds:
            self.keep(event)
        if self.unvisited:
            self.pass_unvisited(event)
        elif type(event) is Start:
            self.start(event)
        elif type(event) is End:
            self.end(event)
        elif type(event) is Text:
            self.text(event)
        else:
            self.out.append(event)
        return 0

    def keep(self, event: Event) -> int:
        self.source.append(event)
        self.credit += CREDIT_PER_EVENT
        self.weight += max(event._weight(), LEAST_WEIGHT)
        if self.weight > self.size_limit:
            outermost: Hold = self.holds[0]
            what = f"a <{outermost.context.tag_name}> held for a visitor's callback"
            raise limit_error(what, "size", self.renderer.limits)
        return 0

    def begin_hold(self, calls: Calls) -> int:
        hold = Hold()
        hold.context = self.current
        hold.calls = calls
        hold.out_from = len(self.out)
        self.holds.append(hold)
        if len(self.holds) == 1:
            self.keep(self.current._start)
        hold.source_from = len(self.source) - 1
        return 0

    def take_source(self) -> list[Event]:
        """End the innermost hold, and give its element as it came in."""
        hold: Hold = self.holds.pop()
        source = self.source[hold.source_from :]
        if not self.holds:
            del self.source[:]
            self.weight = 0
        return source

    def start(self, start: Start) -> int:
        tag = start._tag
        parent = self.current
        self.outer.append(parent)
        self.current = child_context(parent, start)
        if is_skeleton(tag):
            self.current.depth = parent.depth
        else:
            parent._children += 1
            calls = self.calls_for(start)
            if calls is not None and self.is_answered_at_start(calls):
                return 0
        self.out.append(start)
        if tag.flags & UNRENDERED or tag is MATH:
            self.stop_visiting(CONTINUE)
        return 0

    def calls_for(self, start: Start) -> Calls | None:
        tag = start._tag
        calls = None if tag.flags & FOREIGN else self.by_tag.get(tag.name)
        if calls is None:
            return self.custom if self.custom is not None and is_custom(start) else self.general
        if (tag is A and not start._has("href")) or (tag is CODE and self.current._in_code):
            return self.general
        return calls

    def is_answered_at_start(self, calls: Calls) -> bool:
        answer = CONTINUE
        if calls.at_start:
            answer = first_answer(calls.at_start, Element(self.current, self.renderer, [], []))
        if answer is CONTINUE:
            if calls.at_end:
                self.begin_hold(calls)
            return False
        if answer is PRESERVE:
            self.begin_hold(calls)
            self.stop_visiting(PRESERVE)
        else:
            self.out.extend(self.replacer.replacement(answer, self.current, []))
            self.stop_visiting(SKIP)
        return True

    def stop_visiting(self, fate: Answer) -> int:
        self.unvisited = 1
        self.fate = fate
        return 0

    def pass_unvisited(self, event: Event) -> int:
        if type(event) is Start:
            self.unvisited += 1
        elif type(event) is End:
            self.unvisited -= 1
        if self.unvisited:
            if self.fate is CONTINUE:
                self.out.append(event)
        elif self.fate is CONTINUE:
            self.end(event)
        else:
            if self.fate is PRESERVE:
                self.out.extend(self.replacer.preserved(self.current, self.take_source()))
            self.current = self.outer.pop()
        return 0

    def end(self, end: Event) -> int:
        self.out.append(end)
        if not self.outer:
            return 0  # A stray End is for `checked` to report.
        context = self.current
        self.current = self.outer.pop()
        if self.holds:
            hold: Hold = self.holds[-1]
            if hold.context is context:
                self.ask_at_end(hold)
        if self.after_end is not None and not is_skeleton(context._start._tag):
            check_late_answer(self.after_end(context))
        return 0

    def can_afford(self, hold: Hold) -> bool:
        """Each callback is given all that its element holds, so unclosed tags cost their square."""
        cost: Index = len(self.source) - hold.source_from
        if cost <= max(self.credit, FREE_EVENTS):
            self.credit -= cost if cost > FREE_EVENTS else 0
            return True
        other: Hold
        for other in self.holds:
            if other.calls is hold.calls:
                return other is hold or self.renderer.warn(TOO_DEEP)
        return True

    def ask_at_end(self, hold: Hold) -> int:
        context = hold.context
        if not self.can_afford(hold):
            self.holds.pop()
            return 0
        source = self.take_source()
        visited = self.out[hold.out_from :]
        if hold.calls is not self.general:
            visited = self.replacer.continued(context, visited)
        answer = first_answer(hold.calls.at_end, Element(context, self.renderer, visited, source))
        if answer is not CONTINUE:
            visited = self.replacer.replacement(answer, context, source)
        self.out[hold.out_from :] = visited
        return 0

    def text(self, text: Text) -> int:
        if self.on_text is None:
            self.out.append(text)
            self.in_text = self.in_text or not text._is_blank()
            return 0
        self.in_text = True
        self.texts.append(text)
        self.text_weight += text._weight()
        if self.text_weight > self.text_limit:
            self.visit_text()
        return 0

    def end_text(self) -> int:
        """White space alone is no node: it takes no index, and no callback outside code."""
        if self.on_text is None or self.visit_text():
            self.current._children += 1
        self.in_text = False
        return 0

    def visit_text(self) -> bool:
        """Returns whether there was more than white space."""
        texts, self.texts, self.text_weight = self.texts, [], 0
        text = "".join([piece.text for piece in texts])
        context = child_context(self.current, NO_ELEMENT)
        is_blank = not text.strip(WHITE_SPACE)
        answer = CONTINUE
        if self.on_text is not None and text and (context._in_code or not is_blank):
            if self.renderer.is_prose and not context._in_code:
                text = collapse_spaces(text)
            answer = understood("visit_text", self.on_text(context, text))
        if answer is CONTINUE or answer is PRESERVE:
            self.out.extend(texts)
        else:
            self.out.extend(self.replacer.replacement(answer, context, []))
        return not is_blank


def is_skeleton(tag: Tag) -> bool:
    """The parser gives these to every fragment, so they are no part of what a visitor walks."""
    return tag is HTML or tag is BODY or tag is HEAD
