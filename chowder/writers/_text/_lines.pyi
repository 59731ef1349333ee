from typing import final

from chowder._core.buffer import Buffer
from chowder._events import Text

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
