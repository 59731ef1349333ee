from collections.abc import Callable, Mapping
from typing import final

from chowder._core.stage import Stage
from chowder._events import Tag
from chowder.filters._sanitize.rules import Rules
from chowder.filters._sanitize.values import ValueFilter
from chowder.limits import Limits

# `Rule.action`, and `Rule.refusal` for when an element that is allowed cannot stay where it is.
KEEP: int
UNWRAP: int
DROP: int
ESCAPE: int

# `Rule.traits`.
SEPARATES: int  # The words on either side of it are apart.
SKELETON: int  # A parser makes one up if the page has none, so its loss is not news.
CONDITIONAL: int  # In `only_if`.
LINK: int  # Gets `link_rel`.
SHEET: int  # Holds CSS.
HOLLOW: int  # Holds raw text that nobody sees, which is dropped.
NEVER: int  # The policy names it in vain.
RENAMED: int  # Rather than being unwrapped, it gets a `stand_in`.

# What must be plain about a value for it to be kept without a call to `ValueFilter.attribute`.
ANY_VALUE: int
WEB_URL: int  # It is relative, http or https. Any host will do, so a scheme alone can decide.
WEB_URLS: int  # So is each one in a list.
NO_FUNCTION: int  # It has no CSS function or escape.
ASK: int  # Nothing is plain enough.

@final
class Rule:
    """What a policy says of one element."""

    action: int
    refusal: int
    traits: int
    tag: Tag  # The element that an HTML parser will take this one for.
    def __init__(self, tag: Tag, checks: Mapping[str, int]) -> None:
        """`checks` has the allowed attributes, in lower case. `data-*` is a prefix."""

@final
class Sanitizer(Stage):
    def __init__(
        self,
        events: Stage,
        rules: Rules,
        values: ValueFilter,
        limits: Limits,
        on_warning: Callable[[str], object] | None,
        marks: bool = False,
        trusts_marks: bool = False,
    ) -> None:
        """It `marks` what it keeps as sanitized, which one that `trusts_marks` then lets pass."""
