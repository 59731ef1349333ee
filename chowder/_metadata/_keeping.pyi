from typing import final

from chowder._core.buffer import Buffer
from chowder._events import Start

# Marks: what an element's attributes say of it.
ITEMSCOPE: int
ITEMPROP: int
PROPERTY: int
TYPEOF: int
VOCAB: int
RELATION: int  # `rel` or `rev`.
KNOWN_RELATION: int  # One that means something in RDFa without a `vocab`.
RESOURCE: int  # `about`, `resource`, `href` or `src`.
CONTENT: int
ID: int
PREFIX: int  # `prefix` or `xmlns:*`.

# Gaps: what parts an element's text from its neighbours'.
WORD_GAP: int
LINE_GAP: int
PARAGRAPH_GAP: int

def marks_of(start: Start) -> int: ...
def marks_if_annotated(start: Start) -> int:
    """The same, but it may give 0 for an element with no microdata, RDFa or relation of its own."""

def json_depth(text: str) -> int:
    """How deeply brackets nest, outside strings."""

@final
class Transcript(Buffer):
    """The text of the elements of interest, written once however they nest."""

    def write_gap(self, gap: int) -> int: ...
    def read(self, begin: int, end: int, lines: bool) -> str:
        """What was written between two sizes, with white space collapsed and trimmed.

        Gaps become line breaks if `lines`, else spaces.
        """
