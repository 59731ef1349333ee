"""Resolving all the URLs of a page against one base."""

from __future__ import annotations

from chowder import urls


class Resolver:
    """`urls.resolver`, with short cuts for the three forms that nearly all links have."""

    def __init__(self, base: str) -> None:
        self.base = base
        self.general = urls.resolver(base)
        self.origin = self.general("/")[:-1]
        self.document = self.general("")

    def resolve(self, url: str) -> str:
        if not url or not is_tidy(url):
            return self.general(url)
        if not self.base or url.startswith("https://") or url.startswith("http://"):
            return url
        if url[0] == "#":
            return self.document + url
        if url[0] == "/" and not url.startswith("//"):
            return self.origin + url
        return self.general(url)


def is_tidy(url: str) -> bool:
    """Whether it has nothing that a browser would strip, turn round or take for a dot segment."""
    after_slash = False
    for character in url:
        if character <= " " or character == "\\" or (after_slash and character in ".%"):
            return False
        after_slash = character == "/"
    return True
