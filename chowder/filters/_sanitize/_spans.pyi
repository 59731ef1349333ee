from collections.abc import Mapping
from typing import Protocol, final

from chowder._events import Start, Tag

# What must be plain about a value for it to be kept without a call to `_Values.attribute`.
ANY_VALUE: int
WEB_URL: int  # It is relative, http or https.
WEB_URLS: int  # So is each one in a list.
NO_FUNCTION: int  # It has no CSS function or escape.
ASK: int  # Nothing is plain enough.

class _Values(Protocol):
    def attribute(self, start: Start, name: str, value: str) -> str | None: ...
    def refuse(self, kind: str, name: str, start: Start) -> None: ...

@final
class Rule:
    """What a policy says of one element. `rules` gives meaning to the numbers."""

    action: int
    refusal: int
    traits: int
    tag: Tag
    def __init__(self, tag: Tag, checks: Mapping[str, int]) -> None:
        """`checks` has the allowed attributes, in lower case. `data-*` is a prefix."""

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

def with_allowed_attributes(start: Start, rule: Rule, values: _Values, reports: bool) -> Start:
    """`start` itself, or a copy with fewer attributes that still shares its bytes."""
