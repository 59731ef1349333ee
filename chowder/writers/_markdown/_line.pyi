from typing import final

from chowder._core.buffer import Buffer
from chowder._events import Start, Text

SPACE: int
PUNCTUATION: int
UNSURE: int
LETTER: int

LEADING_SPACE: int
WORDS: int

HAS_ID: int
HAS_NAME: int
HAS_ROLE: int

IN_PARAGRAPH: int
IN_HEADING: int
IN_CELL: int
IN_LABEL: int
IN_PART: int
CONTINUED: int
WITH_REFERENCES: int
WITH_WRAPPING: int  # Each space at which the line may be broken is written as U+001F.
WITH_SPACE_BREAKS: int

@final
class Line(Buffer):
    """The inline content of one paragraph, heading or cell. Offsets count its bytes."""

    gap: int  # The code point of the space that the next word will follow, or 0.
    indent: int  # How many spaces of that gap a browser would not collapse.
    is_continued: bool  # Part of it is written already, so it keeps a leading gap.
    @property
    def has_lines(self) -> bool:
        """Whether it may hold a line feed."""
    def read(self, text: Text) -> int:
        """Add its leading blanks to the gap. Returns `LEADING_SPACE` and `WORDS`, as flags."""
    def write_words(self) -> int:
        """Write the gap and the words just read, and return their size."""
    def write_plain(self, text: str) -> int:
        """Text that needs no collapsing."""
    def write_gap(self) -> int: ...
    def write_break(self) -> int: ...
    def write_markup(self, markup: str) -> int:
        """It will not be escaped."""
    def write_live_markup(self, markup: str) -> int:
        """Markup with delimiters that the same characters in the text could pair with."""
    def begin_code(self) -> int: ...
    def end_code(self, start: int, is_djot: bool) -> int:
        """Put backticks around the words since `begin_code`, which was called at `start`."""
    def begin_link(self) -> int: ...
    def end_link(self, url: Text, title: str, is_inline: bool) -> int:
        """Both are spelled already. A title goes inside the parentheses if a space begins it."""
    def end_plain_link(self, start: int, url: Text) -> bool:
        """As an inline link with no title, unless by its size the text may be the address."""
    def write_image(self, alt: str, url: Text, title: str, is_inline: bool) -> int: ...
    def copy(self, other: Line, start: int, end: int) -> int: ...
    def cut(self, size: int) -> int: ...
    def holds(self, start: int, text: Text) -> bool:
        """Whether `text` is all that it has from `start` on."""
    def echoes(self, start: int, title: str) -> bool:
        """Whether the text from `start` on is `title`, in any ASCII case."""
    def has_markup(self, start: int) -> bool: ...
    def text_from(self, start: int) -> str:
        """Without links' addresses, and with U+FFFC for other markup."""
    def add_shown_text(self, text: Strings) -> int:
        """What a reader gets, with code, maths and autolinks, but no images or addresses."""
    def before(self, at: int) -> int:
        """`SPACE`, `PUNCTUATION`, `UNSURE` or `LETTER`. The line's ends are `SPACE`."""
    def after(self, at: int) -> int: ...
    def skip_punctuation(self, at: int, limit: int) -> int:
        """Move towards `limit`, in either direction, until a letter or markup."""
    def link_end(self, start: int, end: int) -> int:
        """If one link fills that stretch, where its text ends. Otherwise -1."""
    def follows_digit(self, at: int) -> bool: ...
    def is_between_code(self, at: int) -> bool: ...
    def move_as_markdown(self, out: Buffer, place: int) -> int:
        """Write it escaped, as the `IN_` and `WITH_` flags require, and empty it."""
    def move_as_djot(self, out: Buffer, place: int) -> int: ...

@final
class Frames(Buffer):
    """A stack of roles. A list would be reallocated every few pushes, as it grows and shrinks."""

    def push(self, role: int) -> int: ...
    def pop(self) -> int: ...
    def top(self) -> int:
        """-1 if it is empty."""

@final
class Page(Buffer):
    """Output, with the prefix of its lines. Each `width` says how much of that prefix to use."""

    is_in_note: bool

    def write_marker(self, width: int, number: int, mark: int) -> int:
        """That of a quote, or of an item, with no number if -1. Returns the new prefix's width."""
    def indent(self, width: int, more: int) -> int: ...
    def end_line(self, width: int, leaves_blank: bool) -> int: ...
    def move_lines(self, lines: Buffer, width: int) -> int:
        """Write `lines` with the prefix after each line feed, and empty it."""

@final
class Strings(Buffer):
    """A list that makes no `str` until it is read. Each ends in a NUL, and goes by its offset."""

    def add_value(self, start: Start, is_name: bool) -> int:
        """Its `name` or its `id`."""
    def at(self, start: int) -> str: ...
    def since(self, start: int) -> list[str]: ...

@final
class KeyedText(Buffer):
    """Output with keys in it. Its first `done` bytes have gone to `ready`, spelled."""

    ready: Buffer
    done: int

    def add(self, more: Buffer) -> int:
        """And empty that."""
    def next_key(self) -> str | None:
        """All before it is then done."""
    def spell(self, text: str) -> int: ...
    def spell_reference(self, text: str, is_djot: bool) -> int:
        """With the bracket after it. What follows is kept from making a link or a note of it."""

def names_in(start: Start) -> int:
    """The `HAS_` flags of its attributes."""

def is_fragment(url: Text) -> bool: ...
def has_title(start: Start) -> bool: ...
def plain_url(start: Start, is_image: bool) -> Text | None:
    """Its `src` or `href`, if that is relative or of the web and can be written as it is."""

def needs_encoding(url: str) -> bool:
    """Whether it has a space, a control, or punctuation that either syntax may respell."""

def is_plain_phrase(text: str, is_djot: bool) -> bool:
    """Whether it has nothing to collapse, and nothing to escape as alt text."""

def display_width(text: str) -> int:
    """In the columns of a terminal."""

def code_text(buffer: Buffer) -> str:
    """Take its text, with line feeds for line ends and spaces for other controls but tabs."""

def ends_line(buffer: Buffer) -> bool: ...
def longest_run_of(text: str, character: str) -> int: ...
def count_lines(buffer: Buffer) -> int: ...
def cell_text(buffer: Buffer) -> str:
    """Take its text, with a backslash before each pipe."""

def write_row(out: Buffer, cells: list[str], columns: int) -> int:
    """Unpadded, with empty cells added up to `columns`."""

def write_padded_row(out: Buffer, cells: list[str], widths: list[int], aligns: list[int]) -> int:
    """An alignment of 2 is centred, one of 3 is to the right, and any less is to the left."""
