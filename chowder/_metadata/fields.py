"""The fields read straight from elements: `<meta>`, `<link>`, links, images and headings."""

from __future__ import annotations

import re
from typing import Any

from chowder._core.urls import (
    LAZY_SRC_ATTRIBUTES,
    LAZY_SRCSET_ATTRIBUTES,
    host_of,
    looks_like_url,
    parse_srcset,
)
from chowder._core.words import TokenSet, value_contains
from chowder._events import Start
from chowder._metadata.recorder import ICONS, Collected, Element
from chowder._metadata.shapes import Alternate, Feed, Heading, Icon, Image, Link

Declarations = list[tuple[str, str]]
Relations = list[tuple[list[str], Start]]

_OPEN_GRAPH = frozenset(["og", "article", "book", "music", "product", "profile", "video"])
# The properties that ogp.me gives parts, such as og:image:width.
_STRUCTURED = frozenset(
    ["og:image", "og:video", "og:audio", "music:album", "music:song", "video:actor"]
)
_DUBLIN_CORE = frozenset(["dc", "dcterms", "dct"])
_FEED_TYPES = frozenset(
    ["application/rss+xml", "application/atom+xml", "application/feed+json", "application/rdf+xml"]
)
# Each name of a `property` repeats its content.
_MOST_NAMES = 4

_PERMALINK_SIGNS = frozenset(["¶", "#", "§", "🔗", "\u200b", "\uf0c1"])
_LAZY_SOURCES = TokenSet({1: LAZY_SRC_ATTRIBUTES})
_MOST_DIGITS = 9
_TITLE, _ADDRESS, _TYPE, _DATE, _GENERATOR = 1, 2, 4, 8, 16
_ASKED = TokenSet(
    {
        _TITLE: "og:title",
        _ADDRESS: "og:url",
        _TYPE: "og:type",
        _DATE: "article:published_time",
        _GENERATOR: "generator",
    }
)
# Finding these costs a tenth of parsing the JSON.
_TYPES = re.compile(r'"@type"\s{0,9}:[\s\[]{0,40}"(\w{1,40})"')
# Copying a dict costs less than building one.
_BLANK_LINK: Link = {"url": "", "text": "", "title": None, "rel": None}


def declarations(page: Collected) -> Declarations:
    """Each name, in lower case, with its content. Sites mix up `name` and `property` freely."""
    found: list[tuple[str, str]] = []
    tag: Start
    for tag in page.metas:
        content = tag.get("content")
        if content is None:
            content = tag.get("value")
        if content is None:
            continue
        name: str = tag.get("name") or tag.get("http-equiv") or ""
        if name and (name := name.strip().lower()):
            found.append((name, content))
        properties: str | None = tag.get("property")
        if properties is not None:
            for other in properties.lower().split()[:_MOST_NAMES]:
                if other != name:
                    found.append((other, content))
    return found


def relations(page: Collected) -> Relations:
    """Each link that leads somewhere, after the words of its `rel`."""
    found: list[tuple[list[str], Start]] = []
    link: Start
    for link in page.head_links:
        if link.get("href", "").strip():
            found.append((link.get("rel", "").lower().split(), link))
    return found


def meta(declared: Declarations, prefix: str = "") -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    name: str
    for name, content in declared:
        if name.startswith(prefix):
            found.setdefault(name, []).append(content)
    return found


def opengraph(page: Collected, declared: Declarations) -> dict[str, list[Any]]:
    # A page declares the namespaces of its own object types with `prefix`.
    prefixes = _OPEN_GRAPH | {
        word[:-1] for word in " ".join(page.prefixes).lower().split() if word.endswith(":")
    }
    found: dict[str, list[Any]] = {}
    name: str
    for name, content in declared:
        colon = name.find(":")
        if colon < 0 or name[:colon] not in prefixes:
            continue
        colon = name.find(":", colon + 1)
        root = name if colon < 0 else name[:colon]
        if root in _STRUCTURED:
            _add_part(found.setdefault(root, []), name[len(root) + 1 :], content)
        else:
            found.setdefault(name, []).append(content)
    return found


def _add_part(objects: list[dict[str, str]], part: str, content: str) -> None:
    """A part belongs to the latest object, unless that has it already."""
    key = part or "url"
    if not objects or (key in objects[-1] and (not part or objects[-1][key] != content)):
        objects.append({})
    objects[-1][key] = content


def dublin_core(
    page: Collected, declared: Declarations, related: Relations
) -> dict[str, list[str]]:
    prefixes = _DUBLIN_CORE | {
        rels[0].removeprefix("schema.")
        for rels, link in related
        if rels[0].startswith("schema.") and "purl.org/dc/" in link.get("href", "")
    }
    found: dict[str, list[str]] = {}
    for name, content in declared:
        if term := _term(name, prefixes):
            found.setdefault(term, []).append(content)
    for rels, link in related:
        if term := _term(rels[0], prefixes):
            found.setdefault(term, []).append(_target(page, link))
    return found


def _term(name: str, prefixes: frozenset[str]) -> str:
    for index, character in enumerate(name):
        if character in ".:":
            return name[index + 1 :].replace(":", ".") if name[:index] in prefixes else ""
    return ""


def _target(page: Collected, link: Start) -> str:
    return page.resolver().resolve(link.get("href", ""))


def _is_feed(link: Start, rels: list[str]) -> bool:
    if "alternate" not in rels or "feed" in rels:
        return "feed" in rels
    return link.get("type", "").partition(";")[0].strip().lower() in _FEED_TYPES


def _is_alternate(link: Start, rels: list[str]) -> bool:
    if "alternate" not in rels or "amphtml" in rels:
        return "amphtml" in rels
    return "stylesheet" not in rels and "icon" not in rels and not _is_feed(link, rels)


def feeds(page: Collected, related: Relations) -> list[Feed]:
    return [
        {"url": _target(page, link), "type": link.get("type"), "title": link.get("title")}
        for rels, link in related
        if _is_feed(link, rels)
    ]


def alternates(page: Collected, related: Relations) -> list[Alternate]:
    return [
        {
            "url": _target(page, link),
            "rel": " ".join(rels),
            "hreflang": link.get("hreflang"),
            "type": link.get("type"),
            "media": link.get("media"),
            "title": link.get("title"),
        }
        for rels, link in related
        if _is_alternate(link, rels)
    ]


def icons(page: Collected, related: Relations) -> list[Icon]:
    return [
        {
            "url": _target(page, link),
            "rel": " ".join(rels),
            "type": link.get("type"),
            "sizes": link.get("sizes"),
        }
        for rels, link in related
        if not ICONS.isdisjoint(rels)
    ]


def links(page: Collected) -> list[Link]:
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


def author_links(page: Collected) -> list[str]:
    link: Element
    found: list[str] = []
    for link in page.links:
        if link.rel is not None and "author" in link.rel.lower().split():
            found.append(page.text(link, False))
    return found


def images(page: Collected) -> list[Image]:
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


def headings(page: Collected) -> list[Heading]:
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


def heading_text(page: Collected, heading: Element) -> str:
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


def _is_permalink(page: Collected, anchor: Element) -> bool:
    return "#" in anchor.start.get("href", "") and page.text(anchor, False) in _PERMALINK_SIGNS


def _id(page: Collected, heading: Element) -> str | None:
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


class Declared:
    """What main content asks of the head. `subjects` are its types, `@generator` and `/folders`."""

    def __init__(self, page: Collected) -> None:
        self.titles = [page.title or ""]
        address = ""
        self.subjects: list[str] = []
        tag: Start
        for tag in page.metas:
            asked = _ASKED.in_value(tag, "property") or _ASKED.in_value(tag, "name")
            content = tag.get("content", "") if asked else ""
            if asked == _TITLE:
                self.titles[1:] = [content]
            elif asked == _ADDRESS:
                address = address or content
            elif asked == _GENERATOR:
                self.subjects.append(f"@{content.lstrip()}".partition(" ")[0])
            elif asked and content != "article":  # Some software calls every page one.
                self.subjects.append(content if asked == _TYPE else "dated")
        for tag in page.head_links:
            if value_contains(tag, "rel", "canonical"):
                address = tag.get("href") or address
        host = host_of(address)
        self.site = host.removeprefix("www.")
        path = address[address.find(host) + len(host) :].partition("?")[0].split("/")
        parts = [host, *filter(None, path)]
        self.address_depth = min(len(parts), 9) if address else 0
        self.subjects += [f"/{part.partition('.')[0]}" for part in parts[:9]]
        for text in page.json_ld_texts:
            self.subjects += _TYPES.findall(text)
