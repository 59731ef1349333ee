from typing import Any, final

from chowder._core.stage import Stage
from chowder._events import Event, Start
from chowder._metadata.fields import Declared
from chowder.limits import Limits

WIDTHS: tuple[int, int]  # How many features a passage has, and a page.

@final
class Block:
    """An element that is or holds a block, or a run of inline content between such elements.

    A passage is what is kept or dropped whole: a run with text, a heading, a block of code, or a
    plain list or table. It has no blocks within it.
    """

    start: Start | None  # A run has none, nor has the whole.
    parent: Block  # None for the whole.
    number: int  # Its place in `blocks`, which are in the page's order,
    after: int  # and the place after its descendants.
    first: int  # Its content is the events between these two.
    last: int
    first_passage: int
    after_passage: int
    is_passage: bool
    level: int  # Of a heading.
    look: int  # A hash of its tag and its first class.
    hints: int  # Its own, as in `_boilerplate`. A run has those of most of its text.
    context: int  # With its ancestors'.
    inner: int  # Its descendants'.
    cues: int  # Of its short lines.
    section_cues: int  # Of the headings over a passage.
    twin: int  # The number of an earlier, shown passage with its text, but not of its series.
    size: int  # In letters.
    linked: int
    prose: int
    links: int
    images: int
    fields: int
    headings: int
    linked_headings: int
    ends_sentence: bool
    likeness: float  # How much of the declared title it is.
    probability: float
    kept: int

    def holds(self, other: Block) -> bool: ...

@final
class BlockTree:
    events: list[Event]
    blocks: list[Block]  # The first stands for the whole.
    passages: list[Block]
    title: Block | None
    site: str
    subjects: int

    def __init__(self, events: list[Event], declared: Declared) -> None: ...
    def text_of(self, block: Block) -> str:
        """On one line."""

@final
class Model:
    def __init__(self, forests: dict[str, Any]) -> None: ...
    def judge(self, tree: BlockTree) -> list[float]:
        """Set each passage's `probability`. Returns that of each kind of page."""

def count_before_body(batch: list[Event], in_head: bool) -> tuple[int, bool]:
    """How many events only lead up to the content, and whether they end within the head."""

def read_body(source: Stage, limits: Limits) -> list[Event]:
    """The events up to the end of the element that they are in, less scripts and styles."""

def hints_of(start: Start) -> int: ...
