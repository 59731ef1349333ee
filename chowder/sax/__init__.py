"""A SAX reader for any HTML: `xml.sax.make_parser(["chowder.sax"])`."""

from chowder.sax._reader import Reader

__all__ = ["Reader", "create_parser"]


def create_parser() -> Reader:
    """Make a `Reader`. `xml.sax.make_parser` calls this."""
    return Reader()
