from chowder import arrow, crawl, etree, filters, sax, selectors, tagsoup, tree, writers
from chowder._chunks import Chunk, chunks
from chowder._events import Comment, Doctype, End, Event, Instruction, Raw, Start, Text
from chowder._inputs.web import fetch
from chowder._metadata import Metadata
from chowder._parser.parser import Parser
from chowder._pipeline import (
    Pipeline,
    astream,
    convert,
    extract_metadata,
    parse,
    render,
    stream,
    tables,
    write,
)
from chowder._tables import Table
from chowder.errors import (
    BalanceError,
    BinaryInputError,
    ChowderError,
    FetchError,
    LimitError,
    ParseError,
    PolicyError,
    SelectorError,
    VisitorError,
)
from chowder.filters._sanitize import Policy
from chowder.limits import Limits
from chowder.tagsoup import Schema

__version__: str
__all__ = [
    "BalanceError",
    "BinaryInputError",
    "ChowderError",
    "Chunk",
    "Comment",
    "Doctype",
    "End",
    "Event",
    "FetchError",
    "Instruction",
    "LimitError",
    "Limits",
    "Metadata",
    "ParseError",
    "Parser",
    "Pipeline",
    "Policy",
    "PolicyError",
    "Raw",
    "Schema",
    "SelectorError",
    "Start",
    "Table",
    "Text",
    "VisitorError",
    "arrow",
    "astream",
    "chunks",
    "convert",
    "crawl",
    "etree",
    "extract_metadata",
    "fetch",
    "filters",
    "parse",
    "render",
    "sax",
    "selectors",
    "stream",
    "tables",
    "tagsoup",
    "tree",
    "write",
    "writers",
]
