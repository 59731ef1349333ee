from collections.abc import Callable
from typing import final

from chowder._events import Event, Tag
from chowder.errors import ParseError
from chowder.limits import Limits
from chowder.tagsoup._dialect import Dialect

DATA: int
RCDATA: int
RAWTEXT: int
SCRIPT: int
PLAINTEXT: int
CDATA: int

@final
class Scanner:
    expects_cdata: bool  # Outside foreign content too.
    allows_cdata: bool
    def __init__(
        self,
        limits: Limits,
        positions: bool = False,
        on_error: Callable[[ParseError], object] | None = None,
        on_limit: Callable[[str], object] | None = None,
        dialect: Dialect | None = None,
    ) -> None: ...
    @property
    def finished(self) -> bool:
        """Whether the input is closed and every token has been taken."""
    @property
    def line(self) -> int:
        """Where the last token began. Counted only with `positions` or `on_error`."""
    @property
    def column(self) -> int: ...
    def feed(self, data: bytes) -> int:
        """Add valid UTF-8."""
    def close(self) -> int: ...
    def read_text(self, kind: int, tag: Tag | None) -> int:
        """Read what follows as text of `kind`, up to the end tag of `tag`."""
    @property
    def offset(self) -> int:
        """The bytes that the tokens so far took."""
    def next_token(self) -> Event | None:
        """None means that more input is needed, or that the scanner has `finished`."""

def utf8_prefix(data: bytes) -> int: ...
def ascii_prefix(data: bytes) -> int: ...
def mentions_meta(data: bytes, start: int, stop: int) -> bool: ...
def to_utf8(text: str) -> bytes: ...
