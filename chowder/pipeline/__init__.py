"""The only place that assembles stages."""

from chowder.pipeline.chain import Pipeline
from chowder.pipeline.functions import (
    astream,
    convert,
    extract_metadata,
    parse,
    render,
    stream,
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
    "write",
]
