"""HTML's encoding rules: which encoding a page is in, and its bytes as valid UTF-8."""

from chowder._parser.encoding.labels import lookup

__all__ = ["lookup"]
