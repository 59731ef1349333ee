from collections.abc import Callable, Iterable
from typing import TypeVar, final

from chowder._core.stage import Stage
from chowder._events import Event, Start, Tag, Text
from chowder._rewriter.rules import RuleSet
from chowder.limits import Limits

_State = TypeVar("_State")

@final
class RuleTable:
    """Rules in the order in which they are tried, indexed by their selectors. It can be shared."""

    sets: tuple[RuleSet, ...]
    drops_unread: bool  # Only a writer for reading follows.

    def __init__(self, *rule_sets: RuleSet) -> None: ...

class Lookahead(Stage):
    """A stage that can read ahead of its place, within the window, and put back what it read."""

    window: int
    window_bytes: int
    limits: Limits

    def read(self) -> Event | None: ...
    def peek(self, distance: int = 0) -> Event | None: ...
    def unread(self, event: Event) -> int: ...
    def give_back(self, events: list[Event]) -> int:
        """Have `events` read next."""
    def peek_text(self) -> str:
        """The text that comes next, as far as the window reaches."""
    def take_blanks(self) -> list[Event]:
        """The comments and white space that come next."""
    def next_start(self) -> Start | None:
        """The start that comes next, but for comments and white space. Nothing is taken."""
    def take_element(self, start: Start, most_text: int = -1) -> list[Event] | None:
        """All the events of the element whose `start` was just read.

        None, with nothing taken, if it is over the window or has over `most_text` bytes of text.
        """
    def take_rest(self, held: list[Event], most_text: int) -> bool:
        """Add the events of the element just started to `held`; False if only some would fit."""

@final
class Rewriter(Lookahead):
    """Passes events on, but gives each start to the rules that match it.

    A rule returns True if it has dealt with the start: by `skip`, by `unwrap`, or by taking the
    whole element. Otherwise the next rule is tried, and in the end `current` is written.
    """

    current: Start  # A rule may change it. The end follows suit.
    context: int  # For the content of `current`. A muting flag drops the element.
    depth: int
    filled: int  # The open elements deeper than this have had no text yet.
    spare: frozenset[str]
    table: RuleTable
    facts: int  # Flags for the style of all that follows.
    delegate: (
        Callable[[], bool] | None
    )  # Reads and writes in the loop's place, until it says False.
    on_warning: Callable[[str], object] | None
    last_text: Text | None
    last_heading: Start | None
    line_has_text: bool
    kept: int  # Bytes of text written so far,
    kept_in_noscript: int
    lost: int  # and muted.

    def __init__(
        self,
        events: Iterable[Event],
        table: RuleTable,
        limits: Limits,
        on_warning: Callable[[str], object] | None,
        spare: frozenset[str],
    ) -> None: ...
    def ancestor(self, distance: int) -> Start | None:
        """The parent is at a distance of 1."""
    def previous_sibling(self, distance: int = 0) -> Start | None:
        """The element before `current`, or before one of its ancestors."""
    def is_within(self, context: int) -> bool:
        """Whether the parent has any of those flags."""
    def set_context(self, flag: int, is_on: bool) -> int:
        """For all that follows, at any depth."""
    def is_spared(self, start: Start) -> bool: ...
    def state(self, kind: type[_State]) -> _State:
        """The one instance of a class in which rules remember things about this document."""
    def replace(self, events: list[Event] | None) -> bool:
        """Write `events`, which only the rules that judge will see. False for None."""
    def reread(self, events: list[Event], again: Start | None = None) -> bool:
        """Have the rules see `events` next. For `again`, only the rules after this one count."""
    def unwrap(self) -> bool:
        """Write the content of `current` without its tags."""
    def skip(self) -> bool:
        """Drop `current` unread, at any size."""
    def wrap_content(self, wrapper: Start) -> int: ...
    def keep_words_apart(self, dropped: Start) -> int: ...
    def add_sheet(self, texts: list[Text], media: str, is_sure: bool) -> int:
        """Apply a style sheet from here on. Unless it `is_sure`, it may show but not hide."""
    def part_words(self) -> int:
        """`current` is a box of its own, which no word runs into or out of."""
    def ends_within(self, most_text: int) -> bool:
        """Whether `current` ends within the window and that many bytes of text."""
    def text_ahead(self, enough: int, share: int) -> tuple[int, int | None]:
        """The bytes of text in `current`, and those shown after it.

        The second stops once it is `enough` and over 1/`share` of the first. It is None if the
        window ends within `current`.
        """
    def forget_sheets(self) -> None: ...
    def warn(self, message: str) -> int:
        """Once a document."""

def is_plain(tag: Tag) -> bool:
    """Whether a rule finds it only by naming its tag, as for `body`, `td` or a shape."""

def end_of(events: list[Event], index: int) -> int:
    """The index after the element that starts at `index`, or the length if it is cut off."""

def text_of(events: list[Event]) -> str:
    """The text that would be rendered."""

def children_of(element: list[Event]) -> list[list[Event]]:
    """The events of each child element."""

def starts_in(events: list[Event], *names: str) -> list[Start]: ...
