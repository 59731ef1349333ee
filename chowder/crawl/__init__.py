"""Whole crawls: WARC, JSON Lines, Parquet and folders in; one record a page out."""

from typing import TYPE_CHECKING

from chowder._lazy import lazy_exports

if TYPE_CHECKING:
    from chowder.crawl._api import convert, read, write
    from chowder.crawl._pages import CrawlError, Page, RecordError
    from chowder.crawl._summary import Summary
else:
    __getattr__ = lazy_exports(
        __name__,
        {
            "_api": "convert read write",
            "_pages": "CrawlError Page RecordError",
            "_summary": "Summary",
        },
    )

__all__ = ["CrawlError", "Page", "RecordError", "Summary", "convert", "read", "write"]
