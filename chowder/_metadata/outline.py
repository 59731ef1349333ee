"""The links, images and headings of a page."""

from __future__ import annotations

from chowder._core.urls import (
    LAZY_SRC_ATTRIBUTES,
    LAZY_SRCSET_ATTRIBUTES,
    looks_like_url,
    parse_srcset,
)
from chowder._core.words import TokenSet
from chowder._events import Start
from chowder._metadata.page import Element, Page
from chowder._metadata.shapes import Heading, Image, Link

_PERMALINK_SIGNS = frozenset(["¶", "#", "§", "🔗", "\u200b", "\uf0c1"])
_LAZY_SOURCES = TokenSet({1: LAZY_SRC_ATTRIBUTES})
_MOST_DIGITS = 9
# Copying a dict costs less than building one.
_BLANK_LINK: Link = {"url": "", "text": "", "title": None, "rel": None}


def links(page: Page) -> list[Link]:
    resolver = page.resolver()
    found: list[Link] = []
    link: Element
    for link in page.links:
        entry = _BLANK_LINK.copy()
        entry["url"], entry["text"] = resolver.resolve(link.href), page.text(link, False)
        if link.title is not None or link.rel is not None:
            entry["title"], entry["rel"] = link.title, link.rel
        found.append(entry)
    return found


def author_links(page: Page) -> list[str]:
    link: Element
    found: list[str] = []
    for link in page.links:
        if link.rel is not None and "author" in link.rel.lower().split():
            found.append(page.text(link, False))
    return found


def images(page: Page) -> list[Image]:
    resolver = page.resolver()
    found: list[Image] = []
    image: Start
    for image in page.images:
        source = _source(image)
        if source:
            found.append(
                {
                    "url": resolver.resolve(source),
                    "alt": image.get("alt"),
                    "title": image.get("title"),
                    "width": _pixels(image.get("width")),
                    "height": _pixels(image.get("height")),
                }
            )
    return found


def _source(image: Start) -> str:
    """Where a script would load it from, if `src` is only a placeholder."""
    if _LAZY_SOURCES.in_names(image):
        for name in LAZY_SRC_ATTRIBUTES:
            lazy = image.get(name)
            if lazy is not None and looks_like_url(lazy):
                return lazy
    source: str = image.get("src", "")
    source = source.strip()
    if not source or source.startswith("data:"):
        for name in (*LAZY_SRCSET_ATTRIBUTES, "srcset"):
            if image._has(name) and (candidates := parse_srcset(image.get(name, ""))):
                return candidates[0][0]
    return source


def _pixels(value: str | None) -> int | None:
    if value is None:
        return None
    digits = value if value.isdecimal() else value.strip().removesuffix("px")
    return int(digits) if digits.isdecimal() and len(digits) <= _MOST_DIGITS else None


def headings(page: Page) -> list[Heading]:
    """Each heading holds the lower ones that follow it, so the outline is at most six deep."""
    outline: list[Heading] = []
    trail: list[Heading] = []
    element: Element
    for element in page.headings:
        text = heading_text(page, element)
        if not text:
            continue
        level = ord(element.start._tag.name[1]) - ord("0")
        while trail and trail[-1]["level"] >= level:
            trail.pop()
        heading: Heading = {"level": level, "text": text, "id": _id(page, element), "children": []}
        (trail[-1]["children"] if trail else outline).append(heading)
        trail.append(heading)
    return outline


def heading_text(page: Page, heading: Element) -> str:
    text = page.text(heading, False)
    if heading.anchors is None:
        return text
    anchor: Element
    for anchor in heading.anchors:
        if _is_permalink(page, anchor):
            if not page.transcript.read(anchor.end, heading.end, False):
                return page.transcript.read(heading.begin, anchor.begin, False)
            if not page.transcript.read(heading.begin, anchor.begin, False):
                return page.transcript.read(anchor.end, heading.end, False)
            break
    return text


def _is_permalink(page: Page, anchor: Element) -> bool:
    return "#" in anchor.start.get("href", "") and page.text(anchor, False) in _PERMALINK_SIGNS


def _id(page: Page, heading: Element) -> str | None:
    """Its own id, else one inside it, else the one that its permalink names."""
    own = heading.start.get("id")
    if own or heading.anchors is None:
        return own or None
    anchor: Element
    for anchor in heading.anchors:
        inner = anchor.start.get("id") or anchor.start.get("name")
        if inner:
            return inner
    for anchor in heading.anchors:
        if _is_permalink(page, anchor):
            return anchor.start.get("href", "").partition("#")[2] or None
    return None
