from chowder.writers._html import html
from chowder.writers._markdown import djot, markdown
from chowder.writers._plain import text
from chowder.writers._pyx import pyx
from chowder.writers._xml import xml

_READING_FORMATS: tuple[str, ...]
_FORMATS: tuple[str, ...]
__all__ = ["djot", "html", "markdown", "pyx", "text", "xml"]
