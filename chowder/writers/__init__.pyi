from chowder.writers._markdown import djot, markdown
from chowder.writers._markup.html import html
from chowder.writers._markup.pyx import pyx
from chowder.writers._markup.xml import xml
from chowder.writers._text.writer import text

_READING_FORMATS: tuple[str, ...]
_FORMATS: tuple[str, ...]
__all__ = ["djot", "html", "markdown", "pyx", "text", "xml"]
