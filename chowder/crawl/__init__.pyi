from chowder.crawl._api import convert, read, write
from chowder.crawl._pages import CrawlError, Page, RecordError
from chowder.crawl._summary import Summary

__all__ = ["CrawlError", "Page", "RecordError", "Summary", "convert", "read", "write"]
