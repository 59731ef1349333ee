"""What `<meta>` and `<link>` declare, wherever in the page they stand."""

from __future__ import annotations

from typing import Any

from chowder._events import Start
from chowder.filters._metadata.page import Page
from chowder.filters._metadata.shapes import Alternate, Feed, Icon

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
_MOST_NAMES = 4


def declarations(page: Page) -> list[tuple[str, str]]:
    """Each name, in lower case, with its content. Sites mix up `name` and `property` freely."""
    found: list[tuple[str, str]] = []
    tag: Start
    for tag in page.metas:
        content = tag.get("content")
        if content is None:
            content = tag.get("value")
        if content is None:
            continue
        name = (tag.get("name") or tag.get("http-equiv") or "").strip().lower()
        if name:
            found.append((name, content))
        properties = tag.get("property")
        if properties is not None:
            for other in properties.lower().split()[:_MOST_NAMES]:
                if other != name:
                    found.append((other, content))
    return found


def meta(declared: list[tuple[str, str]]) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for name, content in declared:
        found.setdefault(name, []).append(content)
    return found


def twitter(declared: list[tuple[str, str]]) -> dict[str, list[str]]:
    return meta([pair for pair in declared if pair[0].startswith("twitter:")])


def opengraph(page: Page, declared: list[tuple[str, str]]) -> dict[str, list[Any]]:
    # A page declares the namespaces of its own object types with `prefix`.
    prefixes = _OPEN_GRAPH | {
        word[:-1] for word in " ".join(page.prefixes).lower().split() if word.endswith(":")
    }
    found: dict[str, list[Any]] = {}
    for name, content in declared:
        prefix, colon, rest = name.partition(":")
        if not colon or prefix not in prefixes:
            continue
        kind, _, part = rest.partition(":")
        root = f"{prefix}:{kind}"
        if root in _STRUCTURED:
            _add_part(found.setdefault(root, []), part, content)
        else:
            found.setdefault(name, []).append(content)
    return found


def _add_part(objects: list[dict[str, str]], part: str, content: str) -> None:
    """A part belongs to the latest object, unless that has it already."""
    key = part or "url"
    if not objects or (key in objects[-1] and (not part or objects[-1][key] != content)):
        objects.append({})
    objects[-1][key] = content


def dublin_core(page: Page, declared: list[tuple[str, str]]) -> dict[str, list[str]]:
    related = [(rel, link.get("href", "")) for link in page.head_links for rel in _rels(link)[:1]]
    prefixes = _DUBLIN_CORE | {
        rel.removeprefix("schema.")
        for rel, href in related
        if rel.startswith("schema.") and "purl.org/dc/" in href
    }
    resolve = page.resolver()
    found: dict[str, list[str]] = {}
    for pairs in (declared, related):
        for name, value in pairs:
            prefix, _, term = name.replace(":", ".").partition(".")
            if term and prefix in prefixes:
                found.setdefault(term, []).append(resolve(value) if pairs is related else value)
    return found


def _rels(link: Start) -> list[str]:
    """None at all for a link that leads nowhere."""
    return link.get("rel", "").lower().split() if link.get("href", "").strip() else []


def _is_feed(link: Start, rels: list[str]) -> bool:
    kind = link.get("type", "").partition(";")[0].strip().lower()
    return "feed" in rels or ("alternate" in rels and kind in _FEED_TYPES)


def feeds(page: Page) -> list[Feed]:
    resolve = page.resolver()
    return [
        {
            "url": resolve(link.get("href", "")),
            "type": link.get("type"),
            "title": link.get("title"),
        }
        for link in page.head_links
        if _is_feed(link, _rels(link))
    ]


def alternates(page: Page) -> list[Alternate]:
    resolve = page.resolver()
    found: list[Alternate] = []
    link: Start
    for link in page.head_links:
        rels = _rels(link)
        is_alternate = "alternate" in rels and "stylesheet" not in rels and "icon" not in rels
        if "amphtml" in rels or (is_alternate and not _is_feed(link, rels)):
            found.append(
                {
                    "url": resolve(link.get("href", "")),
                    "rel": " ".join(rels),
                    "hreflang": link.get("hreflang"),
                    "type": link.get("type"),
                    "media": link.get("media"),
                    "title": link.get("title"),
                }
            )
    return found


def icons(page: Page) -> list[Icon]:
    resolve = page.resolver()
    found: list[Icon] = []
    link: Start
    for link in page.head_links:
        rels = _rels(link)
        if not _ICONS.isdisjoint(rels):
            found.append(
                {
                    "url": resolve(link.get("href", "")),
                    "rel": " ".join(rels),
                    "type": link.get("type"),
                    "sizes": link.get("sizes"),
                }
            )
    return found


def canonical_hrefs(page: Page) -> list[str]:
    return [link.get("href", "") for link in page.head_links if "canonical" in _rels(link)]
