"""What `<meta>` and `<link>` declare, wherever in the page they stand."""

from __future__ import annotations

from typing import Any

from chowder._core.words import TokenSet, value_contains
from chowder._events import Start
from chowder._metadata.page import Page
from chowder._metadata.shapes import Alternate, Feed, Icon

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
_ICONS = frozenset(
    ["icon", "apple-touch-icon", "apple-touch-icon-precomposed", "mask-icon", "fluid-icon"]
)
_WANTED_RELATIONS = TokenSet({1: [*_ICONS, "alternate", "amphtml", "canonical", "feed"]})
# Each name of a `property` repeats its content.
_MOST_NAMES = 4


def is_wanted_link(link: Start) -> bool:
    """Most are style sheets and hints. Those of Dublin Core have a prefix."""
    return (
        _WANTED_RELATIONS.in_value(link, "rel") != 0
        or value_contains(link, "rel", ".")
        or value_contains(link, "rel", ":")
    )


def declarations(page: Page) -> Declarations:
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


def relations(page: Page) -> Relations:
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


def opengraph(page: Page, declared: Declarations) -> dict[str, list[Any]]:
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


def dublin_core(page: Page, declared: Declarations, related: Relations) -> dict[str, list[str]]:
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


def _target(page: Page, link: Start) -> str:
    return page.resolver().resolve(link.get("href", ""))


def _is_feed(link: Start, rels: list[str]) -> bool:
    if "alternate" not in rels or "feed" in rels:
        return "feed" in rels
    return link.get("type", "").partition(";")[0].strip().lower() in _FEED_TYPES


def _is_alternate(link: Start, rels: list[str]) -> bool:
    if "alternate" not in rels or "amphtml" in rels:
        return "amphtml" in rels
    return "stylesheet" not in rels and "icon" not in rels and not _is_feed(link, rels)


def feeds(page: Page, related: Relations) -> list[Feed]:
    return [
        {"url": _target(page, link), "type": link.get("type"), "title": link.get("title")}
        for rels, link in related
        if _is_feed(link, rels)
    ]


def alternates(page: Page, related: Relations) -> list[Alternate]:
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


def icons(page: Page, related: Relations) -> list[Icon]:
    return [
        {
            "url": _target(page, link),
            "rel": " ".join(rels),
            "type": link.get("type"),
            "sizes": link.get("sizes"),
        }
        for rels, link in related
        if not _ICONS.isdisjoint(rels)
    ]
