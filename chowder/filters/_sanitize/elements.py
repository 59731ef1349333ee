# cython: boundscheck=False, wraparound=False, nonecheck=False
"""The sanitizer's walk through the events.

It trusts no context. Once it is done, every `<` that came from the page is in text or in a value,
where writers escape it; none is in raw text or a comment. So a parser that nests the output in
some other way, or with scripting on, still finds only the tags that were kept.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator

from chowder._core.aliases import Index
from chowder._core.stage import Stage, stage_of
from chowder._core.tags import FOREIGN, HTML_INTEGRATION_POINT, MATH_TEXT, TABLE_PART, VOID
from chowder._core.words import words_touch
from chowder._events import (
    Comment,
    Doctype,
    End,
    Event,
    Instruction,
    Raw,
    Start,
    Tag,
    Text,
    tag_named,
)
from chowder.filters._sanitize._spans import (
    Ancestors,
    Rule,
    with_allowed_attributes,
)
from chowder.filters._sanitize.policy import Policy
from chowder.filters._sanitize.removal import Removal, Report, reporter
from chowder.filters._sanitize.rules import (
    CONDITIONAL,
    DROP,
    ESCAPE,
    HOLLOW,
    KEEP,
    LINK,
    NEVER,
    RENAMED,
    SEPARATES,
    SHEET,
    SKELETON,
    UNWRAP,
    rules_of,
)
from chowder.filters._sanitize.values import ValueFilter
from chowder.limits import DEFAULT_LIMITS, Limits, limit_error

HEAD = tag_named("head")
META = tag_named("meta")
NEWLINE = Text("\n")

# Their tags reach past the SVG or MathML around them, or change how what follows is parsed.
_NEVER_INSIDE = frozenset("body frame frameset head html style template title".split())
_TABLE_PARENTS = {
    "td": ("tr",),
    "th": ("tr",),
    "tr": ("tbody", "thead", "tfoot"),
    "col": ("colgroup",),
}


def sanitize(
    events: Iterable[Event],
    policy: Policy | None = None,
    *,
    on_remove: Callable[[Removal], object] | None = None,
    strict: bool = False,
    limits: Limits = DEFAULT_LIMITS,
    on_warning: Callable[[str], object] | None = None,
) -> Iterator[Event]:
    """Keep only what `policy` allows; by default, `Policy.default()`.

    on_remove: called with a `Removal` for each thing taken out.
    strict: raise `PolicyError` at the first.

    `Raw` events pass, as they are the caller's own. Nothing is held but the text of a `style`
    element that the policy keeps, up to `limits.size`.
    """
    if policy is None:
        policy = Policy.default()
    if not isinstance(policy, Policy):
        raise TypeError(f"policy must be a Policy or None, not {type(policy).__name__}")
    if on_remove is not None and not callable(on_remove):
        raise TypeError(f"on_remove must be a function or None, not {type(on_remove).__name__}")
    if not isinstance(limits, Limits):
        raise TypeError(f"limits must be a Limits, not {type(limits).__name__}")
    report = reporter(on_remove, strict)
    sanitizer: Sanitizer = Sanitizer(stage_of(events), policy, report, limits, on_warning)
    sanitizer.marks = sanitizer.marks_text = True
    return sanitizer


def sanitize_last(
    events: Stage,
    policy: Policy,
    limits: Limits,
    on_warning: Callable[[str], object] | None,
    trusts_marks: bool,
) -> Stage:
    """A pipeline's last stage. What a `sanitize` among its filters let pass may stay as it is."""
    sanitizer: Sanitizer = Sanitizer(events, policy, None, limits, on_warning)
    sanitizer.trusts_marks = trusts_marks
    return sanitizer


class Sanitizer(Stage):
    """A method that takes an event returns the one to pass on, if any."""

    def __init__(
        self,
        events: Stage,
        policy: Policy,
        report: Report | None,
        limits: Limits,
        on_warning: Callable[[str], object] | None,
    ) -> None:
        self.follow(events)
        self.rules = rules_of(policy)
        self.by_id = self.rules.by_id
        self.values = ValueFilter(policy, report)
        self.report = report
        self.limits = limits
        self.on_warning = on_warning
        self.marks = self.marks_text = self.trusts_marks = False
        self.keeps_comments = policy.keep_comments
        self.open = Ancestors()
        self.foreign_depth = 0
        # Inside a dropped element, or inside `holder`, a kept one whose text is being collected.
        self.skipped_depth = 0
        self.holder: Start | None = None
        self.held: list[str] = []
        self.held_size = 0
        # Taking out a block must not join the words on either side of it.
        self.last_text: Text | None = None
        self.needs_gap = False

    def refill(self, most: Index) -> bool:
        batch = self.source.take(most)
        for event in batch:
            result = self.judge(event)
            if result is not None:
                self.out.append(result)
        return len(batch) > 0

    def judge(self, event: object) -> Event | None:
        if self.skipped_depth:
            return self.skip(event)
        if type(event) is Text:
            return self.text(event)
        if type(event) is Start:
            return self.start(event)
        if type(event) is End:
            return self.end(event)
        return self.other(event)

    def rule_for(self, tag: Tag) -> Rule:
        rule: Rule | None = self.by_id[tag.id]
        return rule if rule is not None else self.rules.rule_for(tag)

    def allows(self, start: Start, rule: Rule) -> bool:
        if rule.action != KEEP:
            return False
        if rule.traits & CONDITIONAL and not self.rules.meets_conditions(start):
            return False
        if self.foreign_depth or rule.tag.flags & FOREIGN:
            return fits(rule.tag, self.open)
        return True

    def start(self, start: Start) -> Event | None:
        rule = self.rule_for(start._tag)
        if start._is_sanitized and self.trusts_marks:
            self.enter(start, rule)
            return start
        if self.allows(start, rule):
            return self.keep(start, rule)
        return self.refuse(start, rule)

    def enter(self, start: Start, rule: Rule) -> Index:
        self.open.push(rule, start._tag)
        if rule.tag.flags & FOREIGN:
            self.foreign_depth += 1
        if rule.traits & SEPARATES:
            self.last_text = None
        elif self.needs_gap:
            self.out.append(NEWLINE)
            self.last_text = None
        self.needs_gap = False
        return 0

    def keep(self, start: Start, rule: Rule) -> Start:
        self.enter(start, rule)
        if rule.traits & (SHEET | HOLLOW):
            self.holder = start
            self.skipped_depth = 1
        if start._has_attributes():
            start = with_allowed_attributes(start, rule, self.values, self.report is not None)
            if rule.traits & LINK:
                start = self.values.with_rel(start)
        if self.marks:
            start = start._with_tag(start._tag)
            start._is_sanitized = True
            self.marks_text = False
        return start

    def refuse(self, start: Start, rule: Rule) -> Event | None:
        if rule.tag is META and start._attribute_count() == 1 and start.get("charset") == "utf-8":
            self.skipped_depth = 1  # The writers add it, so clean output must not count as unclean.
            return None
        action = rule.refusal
        if self.report is not None and (not rule.traits & SKELETON or start._has_attributes()):
            self.report("element", start.name, start)
        if rule.traits & NEVER and self.on_warning is not None:
            self.on_warning(
                f"sanitize: no policy can keep <{start.name.lower()}> safely, so it was removed; "
                "--unsafe or sanitize=False keeps everything"
            )
            self.on_warning = None
        if action == UNWRAP:
            if self.open.depth and self.open.rule().tag is HEAD:
                action = DROP
            elif rule.traits & RENAMED:
                stand_in: Start = self.rules.stand_in(start)
                new_rule = self.rule_for(stand_in._tag)
                if self.allows(stand_in, new_rule):
                    return self.keep(stand_in, new_rule)
        if rule.traits & SEPARATES and action != ESCAPE:
            self.lose_edge()
        if action == DROP:
            self.skipped_depth = 1
            return None
        self.open.push(rule, None)
        return self.text(_as_text(start)) if action == ESCAPE else None

    def end(self, end: End) -> Event | None:
        if not self.open.depth:
            return None
        rule = self.open.rule()
        tag = self.open.pop()
        if tag is None:
            if rule.refusal == ESCAPE:
                return None if rule.tag.flags & VOID else self.text(Text(f"</{end.name}>"))
            if rule.traits & SEPARATES:
                self.lose_edge()
            return None
        if rule.tag.flags & FOREIGN:
            self.foreign_depth -= 1
        if rule.traits & SEPARATES:
            self.last_text = None
            self.needs_gap = False
        if end._tag is tag and not end._has_attributes():
            return end
        if self.report is not None:
            for name in end.attrs:
                self.report("attribute", name, end)
        return tag.end()._placed_like(end)

    def text(self, text: Text) -> Event | None:
        if self.needs_gap:
            self.needs_gap = False
            if self.last_text is not None and words_touch(self.last_text, text):
                self.out.append(NEWLINE)
        if self.marks_text:  # A policy may keep no element, by which a pipeline could know it.
            text = Text(text.text)._placed_like(text)
            text._is_sanitized = True
        self.last_text = text
        return text

    def lose_edge(self) -> None:
        if self.last_text is not None:
            self.needs_gap = words_touch(self.last_text, None)

    def other(self, event: object) -> Event | None:
        if isinstance(event, Raw):
            return event
        if isinstance(event, Doctype):
            # Its identifiers could send an XML parser to fetch a DTD.
            return Doctype()._placed_like(event) if "html" in self.rules.policy.tags else None
        if isinstance(event, Comment):
            if event._is_sanitized and self.trusts_marks:
                return event
            if self.keeps_comments and "<" not in event.text and ">" not in event.text:
                comment: Comment = Comment(event.text)._placed_like(event)
                comment._is_sanitized = True
                return comment
            if self.report is not None:
                self.report("comment", event.text, event)
        elif not isinstance(event, Instruction):
            raise TypeError(f"sanitize takes events, not {type(event).__name__}")
        elif self.report is not None:
            self.report("instruction", event.target, event)
        return None

    def skip(self, event: object) -> Event | None:
        if type(event) is Start:
            self.skipped_depth += 1
        elif type(event) is End:
            self.skipped_depth -= 1
            if not self.skipped_depth and self.holder is not None:
                self.release()
                return self.end(event)
        elif type(event) is Text and self.holder is not None:
            self.hold(event)
        return None

    def hold(self, text: Text) -> int:
        if self.open.rule().traits & SHEET:
            self.held_size += text._weight()
            if self.held_size > self.limits.size:
                raise limit_error("a style sheet", "size", self.limits)
            self.held.append(text.text)
        elif not self.held and not text._is_blank():
            self.held.append(text.text)  # Enough for a report.
        return 0

    def release(self) -> int:
        assert self.holder is not None
        text = "".join(self.held)
        if self.open.rule().traits & SHEET:
            text = self.values.css(self.holder).sheet(text)
            if text:
                self.out.append(Text(text))
        elif text:
            self.values.refuse("content", text, self.holder)
        self.holder = None
        self.held = []
        self.held_size = 0
        return 0


def _as_text(start: Start) -> Text:
    attributes = "".join([f' {name}="{value}"' for name, value in start.attrs.items()])
    return Text(f"<{start.name}{attributes}>")


def fits(tag: Tag, ancestors: Ancestors) -> bool:
    """Whether an element in or around SVG and MathML will be parsed back into the same namespace.

    HTML has no syntax for namespaces: a parser infers each from the parent. Taking a parent away,
    or writing a nesting that a parser repairs, can therefore move what follows into another
    namespace, where the same name means something else. Such an element is refused.
    """
    parent = ancestors.parent()
    if (
        parent is not None
        and parent.flags & FOREIGN
        and not parent.flags & (HTML_INTEGRATION_POINT | MATH_TEXT)
    ):
        if parent.name == "annotation-xml":  # An attribute decides how it reads other children.
            return tag.namespace == tag.name == "svg"
        return tag.namespace == parent.namespace
    if tag.flags & FOREIGN:
        return tag.name == tag.namespace
    if tag.flags & TABLE_PART:
        return parent is not None and parent.name in _TABLE_PARENTS.get(tag.name, ("table",))
    if tag.name in ("a", "table"):
        # A stray `</a>` would close SVG's `a`, and `<table>` can close the table around it.
        return not ancestors.has_kept(tag.name)
    return tag.name not in _NEVER_INSIDE
