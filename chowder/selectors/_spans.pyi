from typing import TypeVar, final

from chowder._events import Event, Start

_E = TypeVar("_E", bound=Event)

# When a value's ASCII case is ignored.
NEVER: int
ALWAYS: int
IN_HTML: int
IN_QUIRKS_MODE: int

@final
class AttributePattern:
    def __init__(
        self,
        html_names: list[str],
        foreign_names: list[str],
        xml_names: list[str],
        operator: str,
        value: str,
        folding: int,
    ) -> None:
        """The names to try on an element of HTML, of SVG or MathML, and of any other namespace.

        `operator` is the first character of CSS's, or empty to ask only for the name.
        """
    def matches(self, start: Start, quirks: bool) -> bool: ...

def ascii_lower(text: str) -> str: ...
def detached(event: _E) -> _E:
    """An equal event that does not keep the chunk of input around it alive."""
