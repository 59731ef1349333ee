"""What the sanitizer reports."""

from collections.abc import Callable
from typing import NamedTuple

from chowder._events import Event
from chowder.errors import PolicyError


class Removal(NamedTuple):
    """Something that the sanitizer took out.

    kind: "element", "attribute", "url", "css", "content", "comment" or "instruction".
    name: the element's or attribute's name, the URL, or the start of the text.
    element: the element that it was, or was part of; "" for a comment or an instruction.
    line, column: None unless the events have positions.
    """

    kind: str
    name: str
    element: str
    line: int | None = None
    column: int | None = None

    def __str__(self) -> str:
        where = f"line {self.line}, column {self.column}: " if self.line else ""
        owner = f" of {self.element[:80]!r}" if self.element and self.kind != "element" else ""
        return f"{where}the policy does not allow the {self.kind} {self.name[:80]!r}{owner}"


# Takes a kind, a name, and the event that held it.
Report = Callable[[str, str, Event], None]


def reporter(on_remove: Callable[[Removal], object] | None, strict: bool) -> Report | None:
    def report(kind: str, name: str, event: Event) -> None:
        element = getattr(event, "name", "")
        removal = Removal(kind, name, element, event.line, event.column)
        if on_remove is not None:
            on_remove(removal)
        if strict:
            raise PolicyError(removal)

    return report if on_remove is not None or strict else None
