"""Resolving all the URLs of a page against one base."""

from __future__ import annotations

from chowder._core import urls
from chowder._metadata._keeping import is_tidy_url


class Resolver:
    """`urls.resolver`, with fast paths for the three forms that nearly all links have."""

    def __init__(self, base: str) -> None:
        self.base = base
        self.general = urls.resolver(base)
        self.origin = self.general("/")[:-1]
        self.document = self.general("")

    def resolve(self, url: str) -> str:
        if not is_tidy_url(url):
            return self.general(url)
        if not self.base or url.startswith("https://") or url.startswith("http://"):
            return url
        if url[0] == "#":
            return self.document + url
        if url[0] == "/" and not url.startswith("//"):
            return self.origin + url
        return self.general(url)
