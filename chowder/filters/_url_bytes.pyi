"""Each call takes the index of an attribute, which must be below `start._attribute_count()`."""

from chowder._events import Start
from chowder._words import Words

# The first four count from 0, and need only a prefix: `//h/x`, `/x`, `x` and `#x`.
HOST: int
ROOT: int
FOLDER: int
DOCUMENT: int
ABSOLUTE: int
OTHER: int

def form_of(start: Start, index: int) -> int: ...
def has_absolute_candidates(start: Start, index: int) -> bool:
    """Whether a `srcset` surely has no URL to resolve."""

def name_flags(start: Start, index: int, names: Words) -> int: ...
def with_value(start: Start, index: int, text: str, as_prefix: bool) -> Start:
    """A copy with `text` in place of the value, or in front of it."""
