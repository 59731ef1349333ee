"""CSS selectors, compiled once and matched over events. Filters and the tree share the matcher."""

from functools import lru_cache

from chowder.selectors._parse import parse_selector

__all__ = ["Selector", "compile"]


class Selector:
    """A compiled selector list. It holds no state, so threads and documents can share it."""

    __slots__ = ("_condition", "_text")

    def __init__(self, text: str) -> None:
        self._text = text
        self._condition = parse_selector(text)

    @property
    def text(self) -> str:
        """The selector as it was written."""
        return self._text

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Selector) and self._text == other._text

    def __hash__(self) -> int:
        return hash(self._text)

    def __reduce__(self) -> tuple[object, ...]:
        return compile, (self._text,)

    def __repr__(self) -> str:
        return f"Selector({self._text!r})"


_compile_cached = lru_cache(maxsize=256)(Selector)


def compile(selector: str | Selector) -> Selector:
    """Compile a selector list, or raise `SelectorError` with the position of the fault."""
    if isinstance(selector, Selector):
        return selector
    if not isinstance(selector, str):
        raise TypeError(
            f"a selector must be a str such as 'nav, .ad', not {type(selector).__name__}"
        )
    return _compile_cached(str.__str__(selector))  # Compiled code refuses a subclass.
