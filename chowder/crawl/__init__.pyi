from chowder._inputs.pages import Page
from chowder.crawl._api import convert, read, write
from chowder.crawl._outcomes import CrawlError, RecordError, Summary

__all__ = ["CrawlError", "Page", "RecordError", "Summary", "convert", "read", "write"]
