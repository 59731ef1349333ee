"""What the caller gets."""

from typing import NamedTuple


class _Fields(NamedTuple):
    text: str
    headings: tuple[str, ...]


class Chunk(_Fields):
    """A piece of Markdown. It unpacks as `text, headings`.

    text: the Markdown, which is valid by itself.
    headings: the plain text of the headings that it is under, the outermost first. They do not
        count towards its size. A heading in a figure, an aside or an abstract ends with that.
    url: a link to the nearest of those headings that has an id, on the original page.
    """

    url: str | None = None
