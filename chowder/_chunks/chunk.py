"""What the caller gets."""

from typing import NamedTuple


class _Fields(NamedTuple):
    text: str
    headings: tuple[str, ...]


class Chunk(_Fields):
    """A piece of Markdown, and the text of the headings that it is under, the outermost first.

    `url` leads to its section on the original page. It is no part of the tuple.
    """

    url: str | None = None
