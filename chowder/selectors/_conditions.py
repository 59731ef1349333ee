"""What a selector asks of one element, and the logic that combines the answers."""

from __future__ import annotations

from chowder._core.tags import ELEMENTS, FOREIGN
from chowder._events import Start, tag_named
from chowder.selectors._spans import AttributePattern, ascii_lower
from chowder.selectors._verdicts import Circuit, Verdict, is_no, is_yes, known

# How far a condition looks. The nearer is the cheaper, and is asked first.
AT_ELEMENT = 0
BEHIND = 1
AHEAD = 2


class Context:
    """Where the matcher stands in one document."""

    def __init__(self) -> None:
        self.circuit = Circuit()
        self.trackers: list[Tracker] = []
        self.quirks = False
        self.at_root = False
        self.at_scope = False


class Condition:
    """Holds for every element. Subclasses ask more."""

    def __init__(self) -> None:
        self.reach = AT_ELEMENT
        self.height = 1

    def started(self, context: Context) -> Condition:
        """This condition, with state of its own for one document if it needs any."""
        return self

    def evaluate(self, start: Start, context: Context) -> Verdict:
        """Called at most once for an element, and not at all if the answer cannot matter."""
        return known(True)

    def depend_on(self, inner: Condition) -> int:
        self.reach = max(self.reach, inner.reach)
        self.height = max(self.height, inner.height + 1)
        return 0


class Tracker(Condition):
    """A condition on an element's relatives, which therefore watches every element go by.

    Trackers are listed outermost first, so each is evaluated before it is told to `enter`.
    """

    def enter(self, start: Start, context: Context) -> int:
        raise NotImplementedError

    def leave(self, context: Context) -> int:
        raise NotImplementedError

    def skip(self, context: Context) -> int:
        """Some children of the open element go unseen: what depends on them must stay pending."""
        raise NotImplementedError

    def see_text(self, context: Context) -> int:
        return 0

    def is_curious(self) -> bool:
        """Whether a pending verdict waits for more of the open element's content."""
        return False


class Named(Condition):
    """A type selector. Case matters only outside HTML, SVG and MathML."""

    def __init__(self, name: str) -> None:
        Condition.__init__(self)
        self.name = name
        self.lower = ascii_lower(name)
        self.html_tag = tag_named(self.lower)

    def evaluate(self, start: Start, context: Context) -> Verdict:
        tag = start._tag
        if tag is self.html_tag:
            return known(True)
        if (tag.id and not tag.flags & FOREIGN) or len(tag.name) != len(self.name):
            return known(False)
        if tag.namespace in ELEMENTS:
            return known(ascii_lower(tag.name) == self.lower)
        return known(tag.name == self.name)


class HasAttribute(Condition):
    """An attribute, class or id selector."""

    def __init__(self, pattern: AttributePattern) -> None:
        Condition.__init__(self)
        self.pattern = pattern

    def evaluate(self, start: Start, context: Context) -> Verdict:
        return known(self.pattern.matches(start, context.quirks))


class IsRoot(Condition):
    def evaluate(self, start: Start, context: Context) -> Verdict:
        return known(context.at_root)


class IsScope(Condition):
    def evaluate(self, start: Start, context: Context) -> Verdict:
        return known(context.at_scope)


class Not(Condition):
    def __init__(self, inner: Condition) -> None:
        Condition.__init__(self)
        self.depend_on(inner)
        self.inner = inner

    def started(self, context: Context) -> Condition:
        return self if self.reach == AT_ELEMENT else Not(self.inner.started(context))

    def evaluate(self, start: Start, context: Context) -> Verdict:
        return context.circuit.opposite(self.inner.evaluate(start, context))


class Group(Condition):
    def __init__(self, parts: list[Condition]) -> None:
        Condition.__init__(self)
        self.parts = parts
        for part in parts:
            self.depend_on(part)

    def started(self, context: Context) -> Condition:
        if self.reach == AT_ELEMENT:
            return self
        return type(self)([part.started(context) for part in self.parts])


class AllOf(Group):
    def evaluate(self, start: Start, context: Context) -> Verdict:
        verdict = known(True)
        for part in self.parts:
            answer = part.evaluate(start, context)
            if is_no(answer):
                return answer
            verdict = context.circuit.both(verdict, answer)
        return verdict


class AnyOf(Group):
    def evaluate(self, start: Start, context: Context) -> Verdict:
        verdict = known(False)
        for part in self.parts:
            answer = part.evaluate(start, context)
            if is_yes(answer):
                return answer
            if answer.pending:
                verdict = context.circuit.either(verdict, answer)
        return verdict
