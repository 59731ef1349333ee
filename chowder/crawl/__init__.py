"""Whole crawls: WARC, JSON Lines, Parquet and folders in; one record a page out."""

from chowder._core.lazy import export_lazily

export_lazily(
    __name__,
    {
        "_api": "convert read write",
        "_outcomes": "CrawlError RecordError Summary",
        "chowder._inputs.pages": "Page",
    },
)
