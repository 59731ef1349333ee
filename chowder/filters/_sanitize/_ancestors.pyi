from typing import final

from chowder._events import Tag
from chowder.filters._sanitize._spans import Rule

@final
class Ancestors:
    """The open elements of the input, whether kept or refused."""

    @property
    def depth(self) -> int: ...
    def push(self, rule: Rule, written: Tag | None) -> int:
        """`written` is the element as it went out, or None if it was refused."""

    def pop(self) -> Tag | None:
        """Close the innermost, and give its `written`."""

    def rule(self) -> Rule:
        """That of the innermost."""

    def parent(self) -> Tag | None:
        """The innermost that was kept, as a parser will read it."""

    def has_kept(self, name: str) -> bool: ...
