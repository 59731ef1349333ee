"""What a page says of itself in schema.org's terms, in any of the three syntaxes."""

from __future__ import annotations

import re
from collections.abc import Iterator
from html import unescape
from typing import Any

from chowder._metadata.shapes import Item

Node = dict[str, Any]

# Templates escape JSON strings as if they were markup.
_REFERENCE = re.compile(r"&#?\w{1,31};")
_ARTICLE_ENDINGS = ("Article", "Posting", "Report")
_OTHER_WORKS = frozenset(
    "Book ClaimReview Course CreativeWork Dataset Episode Event HowTo Movie PodcastEpisode Product "
    "Question Recipe Review SoftwareApplication SoftwareSourceCode Thesis VideoObject".split()
)


class Things:
    """The nodes of one syntax. The others are read as if they were JSON-LD."""

    def __init__(self, nodes: list[Node]) -> None:
        self.nodes = nodes
        self.by_id = {
            node["@id"]: node for node in nodes if isinstance(node.get("@id"), str) and node["@id"]
        }
        ranked = [(rank, node) for node in nodes if (rank := _rank(node))]
        # Of each kind only the first: later ones are teasers for other pages.
        firsts = dict(reversed(ranked))
        self.subjects = [firsts[rank] for rank in sorted(firsts, reverse=True)]

    def texts(self, key: str) -> list[str]:
        """A property's values, from the likeliest subject of the page that has it."""
        for subject in self.subjects:
            if texts := self.texts_of(subject, key):
                return texts
        return []

    def site_names(self) -> list[str]:
        sites = [node for node in self.nodes if "WebSite" in _types(node)]
        return (sites and self.texts_of(sites[0], "name")) or self.texts("publisher")

    def texts_of(self, node: Node, key: str) -> list[str]:
        if key not in node:
            return []
        texts = dict.fromkeys(map(self.text, _listed(node[key])))
        return [
            _REFERENCE.sub(lambda match: unescape(match[0]), text) for text in texts if text.strip()
        ]

    def text(self, value: Any) -> str:
        """A value itself, or the name of the thing that it is or points to."""
        if isinstance(value, dict) and isinstance(value.get("properties"), dict):  # Microdata.
            value = {"name": value["properties"].get("name") or value.get("value")}
        if isinstance(value, dict) and "name" not in value and isinstance(value.get("@id"), str):
            value = self.by_id.get(value["@id"], value)
        if isinstance(value, dict):
            value = _first(value.get("name") or value.get("@value"))
        if isinstance(value, dict):
            value = value.get("@value")
        return value if isinstance(value, str) else ""


def from_json_ld(items: list[Node]) -> Things:
    tops = [node for item in items for node in (item, *_objects(item.get("@graph")))]
    return Things([node for top in tops for node in (top, *_objects(top.get("mainEntity")))])


def from_microdata(items: list[Item]) -> Things:
    """The top-level items, and those directly inside a page or a blog."""
    nodes = []
    for item in items:
        nodes.append(_item_node(item))
        if any(kind.endswith(("Page", "Blog")) for kind in item.get("type", ())):
            for name in ("mainEntity", "mainContentOfPage", "blogPost", "blogPosts"):
                nodes.extend(map(_item_node, _items(item["properties"].get(name))))
    return Things(nodes)


def _item_node(item: Item) -> Node:
    return {**item["properties"], "@type": item.get("type")}


def _items(values: Any) -> Iterator[Item]:
    return (value for value in _listed(values) if isinstance(value, dict) and "properties" in value)  # type: ignore[misc]


def from_rdfa(nodes: list[Node]) -> Things:
    return Things(
        [{name.rpartition("schema.org/")[2]: node[name] for name in node} for node in nodes]
    )


def _rank(node: Node) -> int:
    """How likely it is to be what the page is about: 0 for a logo, a person or a breadcrumb."""
    rank = 0
    for kind in _types(node):
        if kind.endswith(_ARTICLE_ENDINGS):
            return 3
        rank = max(rank, 2 if kind in _OTHER_WORKS else 1 if kind.endswith("Page") else 0)
    return rank


def _types(node: Node) -> list[str]:
    kinds = _listed(node.get("@type"))
    return [kind.replace(":", "/").rpartition("/")[2] for kind in kinds if isinstance(kind, str)]


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def _first(value: Any) -> Any:
    return value[0] if isinstance(value, list) and value else value


def _objects(value: Any) -> list[Node]:
    return [node for node in _listed(value) if isinstance(node, dict)]
