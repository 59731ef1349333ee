"""What is kept of a page as it streams by. Each field of `Metadata` is read from this."""

from __future__ import annotations

from typing import Any

from chowder._core.aliases import Index
from chowder._core.urls import resolve
from chowder._events import Start
from chowder._metadata._keeping import Transcript
from chowder._metadata.resolver import Resolver

# A page can have one thing repeated without end: text in nested properties, an item through
# `itemref`, a prefix in every name. Each such feature may yield this much, plus a multiple of
# what was kept.
_FREE_ALLOWANCE = 1 << 20
_ALLOWANCE_FACTOR = 4


class Element:
    """A kept element. Its text lies from `begin` to `end` of the page's transcript."""

    start: Start
    depth: Index
    marks: Index  # 0 unless it is kept for microdata or RDFa.
    begin: Index
    end: Index
    label: str  # Stands in for missing text: a title's own, or an image's description.
    anchors: list[Element] | None  # Of a heading: the links and the ids inside it.
    # Of a link:
    href: str
    title: str | None
    rel: str | None


def new_element(start: Start, depth: Index, marks: Index) -> Element:
    element: Element = Element.__new__(Element)
    element.start = start
    element.depth = depth
    element.marks = marks
    element.begin = element.end = 0
    element.label = element.href = ""
    element.anchors = element.title = element.rel = None
    return element


class Page:
    def __init__(self, url: str | None) -> None:
        self.url = url or ""
        self.base_href: str | None = None
        self.title: str | None = None
        self.root_attrs: dict[str, str] = {}
        self.prefixes: list[str] = []  # As `html` and `head` declare them.
        self.metas: list[Start] = []
        self.head_links: list[Start] = []
        self.json_ld: list[dict[str, Any]] = []
        self.unread_json_ld: list[str] = []  # In its place, if nobody listens for warnings.
        self.links: list[Element] = []
        self.images: list[Start] = []
        self.headings: list[Element] = []
        # Those with microdata or RDFa attributes, and their ancestors, in document order.
        self.annotated: list[Element] = []
        self.marks: Index = 0  # All that those have.
        self.transcript = Transcript()
        self.markup_size: Index = 0
        self.finished = False
        self.final_resolver: Resolver | None = None

    def size(self) -> Index:
        return self.markup_size + self.transcript.size

    def allowance(self) -> Index:
        return _FREE_ALLOWANCE + _ALLOWANCE_FACTOR * self.size()

    def base_is_too_long(self) -> bool:
        """Whether `<base>`, put before every URL, would outweigh the page."""
        urls = len(self.links) + len(self.images) + len(self.head_links) + len(self.annotated)
        return urls * (len(self.base_href or "") - len(self.url)) > self.allowance()

    def base(self) -> str:
        """What relative URLs are resolved against: "" if nothing."""
        if self.base_href is None or self.base_is_too_long():
            return self.url
        base = resolve(self.url, self.base_href)
        return self.url if base[:11].lower().startswith(("data:", "javascript:")) else base

    def resolver(self) -> Resolver:
        if self.final_resolver is not None:
            return self.final_resolver
        resolver = Resolver(self.base())
        if self.finished:
            self.final_resolver = resolver
        return resolver

    def text(self, element: Element, lines: bool) -> str:
        return self.transcript.read(element.begin, element.end, lines) or element.label
