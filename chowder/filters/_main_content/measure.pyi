from typing import final

from chowder._core.words import TokenSet
from chowder._events import Start, Text

@final
class Ruler:
    """Measures text so that the same thresholds suit every script."""

    def measure(self, text: Text) -> int: ...
    @property
    def size(self) -> int:
        """The latest text's length in letters, without white space."""
    @property
    def stops(self) -> int:
        """Its full stops, commas and the like."""

def words_in_class(words: TokenSet, start: Start, cancels: int) -> int:
    """The flags of the words in each name: `mainNav_top` has `main`, `nav` and `top`.

    A word with a flag of `cancels` voids the rest of its name, as `has` does in `has-sidebar`.
    """

def words_in_id(words: TokenSet, start: Start, cancels: int) -> int: ...
