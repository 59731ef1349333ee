"""HTML as found in the wild, as a stream of balanced events."""

from chowder._core.lazy import export_lazily

__version__ = "0.2.0"

export_lazily(
    __name__,
    {
        "_events": "Comment Doctype End Event Instruction Raw Start Text",
        "errors": "BalanceError BinaryInputError ChowderError FetchError LimitError ParseError "
        "PolicyError SelectorError VisitorError",
        "limits": "Limits",
        "_parser.parser": "Parser",
        "_inputs.web": "fetch",
        "_pipeline": "Pipeline astream convert extract_metadata parse render stream tables write",
        "_chunks": "Chunk chunks",
        "_tables": "Table",
        "_metadata": "Metadata",
        "filters._sanitize": "Policy",
        "tagsoup": "Schema tagsoup",
        "arrow": "arrow",
        "crawl": "crawl",
        "etree": "etree",
        "filters": "filters",
        "sax": "sax",
        "selectors": "selectors",
        "tree": "tree",
        "writers": "writers",
    },
)
