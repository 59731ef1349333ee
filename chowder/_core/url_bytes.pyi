"""The index of an attribute must be below `start._attribute_count()`."""

from chowder._core.words import TokenSet
from chowder._events import Event, Start, Tag

# The first four count from 0, and need only a prefix: `//h/x`, `/x`, `x` and `#x`.
ROOT: int
FOLDER: int
DOCUMENT: int
ABSOLUTE: int
EMPTY: int
OTHER: int

def form_of(start: Start, index: int) -> int: ...
def has_absolute_candidates(start: Start, index: int) -> bool:
    """Whether a `srcset` surely has no URL to resolve."""

def name_flags(start: Start, index: int, names: TokenSet) -> int: ...
def with_value(start: Start, index: int, text: str) -> Start: ...
def with_added(start: Start, name: str, text: str) -> Start:
    """A copy with one more attribute, whose name it must not have yet."""

def with_prefix(start: Start, index: int, prefix: bytes) -> Start:
    """A copy with `prefix`, which is `encoded` text, in front of the value."""

def may_be_relative(start: Start, names: TokenSet, single: int) -> bool:
    """False if each attribute in `names` has the flag `single` and is surely `ABSOLUTE`.

    It decodes nothing, which spares most tags that cost.
    """

def has_either(events: list[Event], first: Tag, second: Tag) -> bool:
    """Whether any of the events has one of two tags."""

class BaseUrl:
    """What a page's URLs are resolved against. It may be relative, or empty."""

    url: str
    prefixes: list[bytes] | None  # What goes in front of each usual form.

    def __init__(self, url: str) -> None: ...
    def resolve(self, url: str) -> str: ...
    def after_base(self, href: str) -> BaseUrl:
        """The base from a `<base href>` on, which is this one if it is to be ignored."""
