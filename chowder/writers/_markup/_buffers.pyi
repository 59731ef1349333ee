from collections.abc import Iterator, Mapping
from typing import final

from chowder._core.buffer import Buffer
from chowder._events import Event, Start, Tag, Text

@final
class Escapes:
    """How characters are spelled.

    replacements: for ASCII characters and U+00A0.
    for_xml: U+FFFE and U+FFFF become U+FFFD.
    ascii_only: all but ASCII becomes decimal references.
    """

    def __init__(
        self, replacements: Mapping[str, str], *, for_xml: bool = False, ascii_only: bool = False
    ) -> None: ...

@final
class MarkupBuffer(Buffer):
    def __init__(self, text_escapes: Escapes, value_escapes: Escapes) -> None: ...
    def write_escaped(self, text: Text) -> int: ...
    def write_attribute(self, name: str, value: str) -> int:
        """The name goes out as it is."""
    def open_tag(self, tag: Tag) -> int:
        """Write `<name`. Here and below, a byte that would end a name in HTML becomes `_`."""
    def write_attributes(self, start: Start) -> int: ...
    def close_tag(self) -> int: ...
    def write_end_tag(self, tag: Tag) -> int: ...
    def begin_raw_text(self, tag: Tag) -> int: ...
    def write_raw_text(self, text: Text) -> int:
        """Copy text, but for a backslash in what would be read as the element's end tag."""
    def end_raw_text(self) -> int:
        """See to it that an end tag written next will count."""
    def insert(self, at: int, text: str) -> int: ...
    def take_utf8(self) -> bytes: ...
    def take_decided(self) -> str:
        """`take`, but for the last few bytes of raw text if they may still need that backslash."""

@final
class PyxBuffer(Buffer):
    def fill(self, events: Iterator[Event], size: int) -> bool:
        """Write events until it holds `size` bytes. Returns False if they ended first."""

def has_plain_names(start: Start) -> bool:
    """Whether its names are all ASCII XML names that have nothing to do with namespaces."""

def has_name_as_value(start: Start) -> bool: ...
def starts_with_newline(text: Text) -> bool: ...
