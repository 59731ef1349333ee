"""Microdata items, in the JSON shape of the HTML standard's section 5.4.

It goes beyond the standard where pages rely on that. An item with an `itemprop` but no parent is
kept, `content` counts on any element, an `itemref` to an item borrows its properties, and an
`<input itemprop=query-input>` gives schema.org's `valueName` and `valueRequired`.
"""

from __future__ import annotations

from collections.abc import Callable
from operator import attrgetter
from typing import Any

from chowder._core.aliases import Index
from chowder._metadata._keeping import ID, ITEMPROP, ITEMSCOPE
from chowder._metadata.recorder import Collected, Element
from chowder._metadata.shapes import Item

# An item is three levels of JSON. Those nested deeper become top-level items.
MOST_NESTED = 32

_URL_ATTRIBUTES = {
    **dict.fromkeys(["audio", "embed", "iframe", "img", "source", "track", "video"], "src"),
    **dict.fromkeys(["a", "area", "link"], "href"),
    "object": "data",
}
_VALUE_ATTRIBUTES = {"meta": "content", "data": "value", "meter": "value", "time": "datetime"}
# About what one more value adds to the JSON, besides its name and its text.
_VALUE_COST = 16
_ORDER = attrgetter("order")


class _Node:
    """An element that is a property, an item, or both."""

    def __init__(self, element: Element, order: Index) -> None:
        self.element = element
        self.order = order
        self.names: list[str] = element.start.get("itemprop", "").split()
        if len(self.names) > 1:
            self.names = list(dict.fromkeys(self.names))
        self.is_item = element.marks & ITEMSCOPE != 0
        self.properties: list[_Node] = []
        self.value: Any = None
        self.seen = False


# What `itemref` borrows by naming an id: a run of one item's properties, or of the page's strays.
_Run = tuple[list[_Node], int, int]
# The depth and the id of an open element, and where its run begins.
_OpenId = tuple[int, str, list[_Node], int]


def microdata(page: Collected, warn: Callable[[str], object]) -> list[Item]:
    if not page.marks & ITEMSCOPE:
        return []
    items, runs = _index(page.annotated)
    return _Builder(page, runs, warn).top_level(items)


def _index(elements: list[Element]) -> tuple[list[_Node], dict[str, _Run]]:
    """The items with their own properties, and the properties under each id."""
    items: list[_Node] = []
    runs: dict[str, _Run] = {}
    scopes: list[tuple[int, list[_Node]]] = [(0, [])]
    open_ids: list[_OpenId] = []
    element: Element
    for order, element in enumerate(elements):
        _close_ids(open_ids, runs, element.depth)
        while scopes[-1][0] >= element.depth:
            scopes.pop()
        properties = scopes[-1][1]
        first = len(properties)
        if element.marks & (ITEMSCOPE | ITEMPROP):
            node: _Node = _Node(element, order)
            if node.names:
                properties.append(node)
            if node.is_item:
                items.append(node)
                scopes.append((element.depth, node.properties))
                if not node.names:
                    # By the standard it would lend nothing; its author means its properties.
                    properties, first = node.properties, 0
        name = element.start.get("id") if element.marks & ID else None
        if name and name not in runs:
            runs[name] = (properties, first, first)
            open_ids.append((element.depth, name, properties, first))
    _close_ids(open_ids, runs, 0)
    return items, runs


def _close_ids(open_ids: list[_OpenId], runs: dict[str, _Run], depth: Index) -> int:
    while open_ids and open_ids[-1][0] >= depth:
        _, name, properties, first = open_ids.pop()
        runs[name] = (properties, first, len(properties))
    return 0


class _Builder:
    """Writes out items. A property's first appearance is free; repeats share an allowance."""

    def __init__(
        self, page: Collected, runs: dict[str, _Run], warn: Callable[[str], object]
    ) -> None:
        self.page = page
        self.resolver = page.resolver()
        self.runs = runs
        self.warn = warn
        self.allowance = page.allowance()
        self.trail: list[_Node] = []

    def top_level(self, items: list[_Node]) -> list[Item]:
        """First the items that are nobody's property, then all that those did not reach."""
        built = {item.order: self.item(item) for item in items if not item.names}
        borrowed = self.borrowed_items(items)
        for last_resort in (False, True):
            for item in items:
                if not item.seen and (last_resort or item.order not in borrowed):
                    built[item.order] = self.item(item)
        return [built[order] for order in sorted(built)]

    def borrowed_items(self, items: list[_Node]) -> set[int]:
        """Those that wait for a parent which is itself a stray, and may come later in the page."""
        waiting = [item for item in items if not item.seen]
        return {node.order for item in waiting for node in self.properties_of(item) if node.is_item}

    def item(self, node: _Node) -> Item:
        start = node.element.start
        node.seen = True
        head: dict[str, Any] = {}
        if types := start.get("itemtype", "").split():
            head["type"] = types
        if identifier := start.get("itemid", "").strip():
            head["id"] = self.resolver.resolve(identifier)
        self.trail.append(node)
        head["properties"] = self.values(self.properties_of(node))
        self.trail.pop()
        if not head["properties"] and (value := self.plain_value(node.element)):
            head["value"] = value
        return head  # type: ignore[return-value]

    def properties_of(self, item: _Node) -> list[_Node]:
        references = item.element.start.get("itemref", "").split()
        if not references:
            return item.properties
        found = set(item.properties)
        for reference in references:
            properties, first, last = self.runs.get(reference, ([], 0, 0))
            if self.spend(_VALUE_COST * (last - first)):
                found.update(properties[first:last])
        found.discard(item)
        return sorted(found, key=_ORDER)

    def values(self, properties: list[_Node]) -> dict[str, list[Any]]:
        values: dict[str, list[Any]] = {}
        node: _Node
        for node in properties:
            if node.is_item and len(self.trail) == MOST_NESTED:
                self.warn(
                    f"metadata: microdata items nested more than {MOST_NESTED} deep "
                    "are listed at the top level"
                )
                continue
            for name in node.names:
                if node.seen and not self.spend(len(name) + self.cost(node)):
                    break
                values.setdefault(name, []).append(self.value(node))
        return values

    def value(self, node: _Node) -> Any:
        if node.is_item:
            return "ERROR" if node in self.trail else self.item(node)  # The standard's word.
        if not node.seen:
            node.seen = True
            node.value = self.plain_value(node.element)
        return node.value

    def cost(self, node: _Node) -> Index:
        element = node.element
        own = element.start._weight() + max(element.end - element.begin, len(element.label))
        return _VALUE_COST + own + len(self.resolver.url) + len(node.properties)

    def spend(self, cost: Index) -> bool:
        if cost > self.allowance:
            self.allowance = 0
            self.warn("metadata: microdata repeats its properties too often; repeats are left out")
            return False
        self.allowance -= cost
        return True

    def plain_value(self, element: Element) -> Any:
        start = element.start
        tag = start._tag
        if tag.namespace == "html":
            if tag.name in _URL_ATTRIBUTES:
                url = start.get(_URL_ATTRIBUTES[tag.name])
                return start.get("content", "") if url is None else self.resolver.resolve(url)
            if tag.name in _VALUE_ATTRIBUTES:
                value = start.get(_VALUE_ATTRIBUTES[tag.name])
                if value is not None:
                    return value
        # Not in the standard, but in schema.org's own examples, and so all over the web.
        if content := start.get("content"):
            return content
        if start._has("name") and start.get("itemprop", "").endswith(("-input", "-output")):
            required = {"valueRequired": True} if start._has("required") else {}
            return {**required, "valueName": start.get("name")}
        return self.page.text(element, True)
