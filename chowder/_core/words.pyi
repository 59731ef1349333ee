from collections.abc import Iterable, Mapping
from typing import final

from chowder._events import Start, Text

@final
class TokenSet:
    """Words, each with up to 63 flags. Matching ignores ASCII case and makes no `str`.

    Each `in_` method returns the flags of all the words that it finds, or 0.
    """

    def __init__(self, table: Mapping[int, str | Iterable[str]]) -> None:
        """`table` maps flags to words, listed or joined by spaces. `lang-*` is a prefix."""
    def in_class(self, start: Start) -> int: ...
    def in_value(self, start: Start, name: str) -> int:
        """Among the space-separated tokens of one attribute."""
    def in_parts(self, start: Start, name: str) -> int:
        """Among one attribute's runs of letters: `mainNav_top2` has `main`, `nav` and `top`."""
    def in_names(self, start: Start) -> int:
        """Among the names of the attributes."""
    def of(self, word: str) -> int: ...

@final
class SubstringSet:
    """Up to 32 strings of three bytes or more, looked for in one pass, in any ASCII case."""

    def __init__(self, needles: Iterable[str]) -> None: ...
    def in_value(self, start: Start, name: str) -> bool:
        """Whether one attribute holds any of them."""

def marks_of(start: Start, classes: TokenSet, names: TokenSet) -> int:
    """`classes.in_class(start) | names.in_names(start)`, at less cost."""

def value_contains(start: Start, name: str, lower: str) -> bool:
    """Whether one attribute holds `lower`, in any ASCII case."""

def value_starts_with(start: Start, name: str, lower: str) -> bool: ...
def opens_with(text: Text, wanted: str, within: int) -> bool:
    """Whether `wanted` starts in the first `within` bytes of a script or style sheet."""

def first_word(text: Text, longest: int) -> str:
    """Or "", if it has more bytes than `longest`."""

def words_touch(before: Text, after: Text | None) -> bool:
    """Whether no white space would part them, were all between them dropped."""

def trimmed_size(text: Text) -> int:
    """About its bytes, less the white space at either end: 0 exactly when it is blank."""

def shown_size(text: Text) -> int:
    """Its bytes, less spaces of any width at either end, such as the `&nbsp;` of an empty cell."""
