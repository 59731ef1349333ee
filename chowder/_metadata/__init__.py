"""A page's metadata, from the same pass that converts it."""

from chowder._metadata.collect import collect_metadata, collect_summary, read_metadata
from chowder._metadata.model import Metadata

__all__ = ["Metadata", "collect_metadata", "collect_summary", "read_metadata"]
