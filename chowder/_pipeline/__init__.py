"""The only place that assembles stages."""

from chowder._pipeline.chain import Pipeline
from chowder._pipeline.functions import (
    astream,
    convert,
    extract_metadata,
    parse,
    render,
    stream,
    tables,
    write,
)

__all__ = [
    "Pipeline",
    "astream",
    "convert",
    "extract_metadata",
    "parse",
    "render",
    "stream",
    "tables",
    "write",
]
