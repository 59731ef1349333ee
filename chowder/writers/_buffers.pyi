from collections.abc import Callable, Iterator, Mapping
from typing import final

from chowder._core.buffer import Buffer
from chowder._core.stage import Stage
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
    def insert(self, at: int, text: str) -> int: ...
    def take_utf8(self) -> bytes: ...

@final
class HtmlBuffer(Buffer):
    def __init__(
        self, spell: Callable[[Event], str], relabel: Callable[[Start], Start], scripting: bool
    ) -> None:
        """`spell` is for all but tags and text, and `relabel` for a `meta` that `may_declare`."""
    def fill(self, events: Stage, size: int) -> bool:
        """Write batches until it holds `size` bytes. Returns False if they ended first."""
    def take(self) -> str:
        """All but the last few bytes of raw text, if they may yet need a backslash."""

@final
class PyxBuffer(Buffer):
    def fill(self, events: Iterator[Event], size: int) -> bool:
        """Write events until it holds `size` bytes. Returns False if they ended first."""

def read_head(events: Iterator[Event]) -> tuple[list[Event], list[int]]:
    """The events to the end of a document's head, or to the first sign that there is none.

    With them come the places of the first two starts, and of each `meta` that `may_declare`.
    """

def may_declare(meta: Start) -> bool:
    """Whether it has an attribute that can name an encoding."""

def has_plain_names(start: Start) -> bool:
    """Whether its names are all ASCII XML names that have nothing to do with namespaces."""

def has_name_as_value(start: Start) -> bool: ...

@final
class Lines(Buffer):
    """Plain text. White space is only owed until a character follows, so none is left dangling."""

    indent: int
    lead: str | None  # Written once, in place of the next line's indentation.
    digit_gap: str | None  # Written once, if the next text would continue a number.

    def __init__(self, separator: str | None) -> None:
        """A `separator` stands for all line breaks, tabs between cells and indentation."""
    @property
    def has_begun(self) -> bool: ...
    def write_words(self, text: Text) -> int:
        """Collapse white space, and leave out control characters."""
    def write_lines(self, text: Text, verbatim: bool) -> int:
        """Keep white space. Leave out other control characters, unless `verbatim`."""
    def add_space(self) -> None: ...
    def add_break(self) -> None: ...
    def need_breaks(self, count: int) -> None:
        """At least so many line breaks come next, except at the start of a cell."""
    def begin_cell(self, tabs: int) -> None: ...
    def end_cell(self) -> bool:
        """Join the lines of a short cell. Return whether the row can go on, on the same line."""
    def leave_row(self) -> None:
        """What has been written of the cell stays as it is, and a new line comes next."""
    def holds_cell(self) -> bool:
        """Whether `end_cell` may yet change the buffer, so that it must not be taken."""
