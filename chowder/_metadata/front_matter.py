"""YAML front matter for the top of a Markdown document."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from chowder.limits import DEFAULT_LIMITS, Limits

if TYPE_CHECKING:
    from chowder._metadata import Metadata

_FIELDS = ("title", "description", "author", "published", "language", "canonical_url", "site_name")

_ESCAPED = (
    # What ends a string, what YAML does not print, and what it takes for a line break.
    r'["\\\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufeff\ufffe\uffff]'
    # A renderer that knows no front matter reads it as Markdown: no tag or link may open.
    r"|<(?! )|(?<=\])\("
)
_SHORT_ESCAPES = {'"': '\\"', "\\": "\\\\", "\n": "\\n"}


def front_matter(metadata: Metadata) -> str:
    """The block and a blank line, or "" if the page declares nothing.

    Every value is in double quotes, so that `no`, `1.0` and `a: b` stay strings.
    """
    values = ((name, getattr(metadata, name)) for name in _FIELDS)
    lines = "".join(f"{name}: {_quoted(value)}\n" for name, value in values if value)
    return lines and f"---\n{lines}---\n\n"


def _quoted(text: str) -> str:
    def escape(match: re.Match[str]) -> str:
        return _SHORT_ESCAPES.get(match[0]) or f"\\u{ord(match[0]):04X}"

    return f'"{re.sub(_ESCAPED, escape, text)}"'


def with_front_matter(
    pieces: Iterable[str], metadata: Metadata, limits: Limits = DEFAULT_LIMITS
) -> Iterator[str]:
    """Put front matter before the pieces, whose making fills `metadata`.

    Pages declare things as late as their last line, so the pieces wait, up to the window.
    """
    pieces = iter(pieces)
    held = []
    size = 0
    for piece in pieces:
        held.append(piece)
        size += len(piece)
        if size > limits.window_bytes:
            break
    top = front_matter(metadata)
    if not top and "".join(held).startswith("---"):
        top = "---\n---\n\n"  # Or the page's own text would be read as YAML.
    yield top if size else top.removesuffix("\n")
    yield from held
    held.clear()
    yield from pieces
