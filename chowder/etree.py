"""Events to the trees of ElementTree and lxml, and back.

A tree is built by that library's parser from the XML writer's output, so it has exactly the names,
namespaces and root that `to="xml"` gives. Nothing here sanitizes.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any
from xml.etree import ElementTree

from chowder._core.extras import require
from chowder._events import Comment, Doctype, End, Event, Instruction, Start, Text
from chowder.limits import DEFAULT_LIMITS, Limits, limit_error
from chowder.tagsoup._names import event_namespace, invented_namespace
from chowder.writers._markup.dialect import Dialect
from chowder.writers._markup.names import XLINK, XML
from chowder.writers._markup.xml import xml_in_dialect

__all__ = ["from_etree", "to_etree", "to_lxml"]

_USUAL_PREFIXES = {XML: "xml", XLINK: "xlink"}


def to_etree(
    events: Iterable[Event], *, namespaces: bool = True, limits: Limits = DEFAULT_LIMITS
) -> ElementTree.Element:
    """The root of an ElementTree. Without `namespaces`, HTML's `p` is plain `p`, as is SVG's."""
    builder = ElementTree.TreeBuilder(insert_comments=True, insert_pis=True)
    parser = ElementTree.XMLParser(target=builder)
    root: ElementTree.Element = _build(parser, events, namespaces, limits)
    return root


def to_lxml(
    events: Iterable[Event], *, namespaces: bool = True, limits: Limits = DEFAULT_LIMITS
) -> Any:
    """The root of an lxml tree. See `to_etree`."""
    parser = require("lxml.etree").XMLParser(
        huge_tree=True, resolve_entities=False, no_network=True, load_dtd=False
    )
    return _build(parser, events, namespaces, limits)


def _build(parser: Any, events: Iterable[Event], namespaces: bool, limits: Limits) -> Any:
    size = 0
    for piece in xml_in_dialect(events, Dialect(namespaces=namespaces), limits):
        size += len(piece)
        if size > limits.size:
            raise limit_error("a document to hold as a tree", "size", limits)
        parser.feed(piece)
    return parser.close()


def from_etree(tree: Any, *, namespace: str | None = None) -> Iterator[Event]:
    """The events of an element, or a whole tree, of ElementTree or lxml.

    namespace: that of elements which have none. By default it is "html" if the root is named so or
        comes from `lxml.html`, and otherwise "".
    """
    root = tree.getroot() if hasattr(tree, "getroot") else tree
    if not ElementTree.iselement(root):
        raise TypeError(f"from_etree takes an element or a tree, not {type(root).__name__}")
    if namespace is None:
        is_html = root.tag == "html" or type(root).__module__ == "lxml.html"
        namespace = "html" if is_html else ""
    if root is tree or not hasattr(tree, "docinfo"):
        return _walk([root], namespace)
    return _walk_document(tree, namespace)


def _walk_document(tree: Any, namespace: str) -> Iterator[Event]:
    """Only lxml keeps what lies outside the root."""
    root, info = tree.getroot(), tree.docinfo
    before = reversed(list(root.itersiblings(preceding=True)))
    doctype = [Doctype(info.root_name, info.public_id, info.system_url)] if info.doctype else []
    return chain(doctype, _walk([*before, root, *root.itersiblings()], namespace))


def _walk(nodes: list[Any], namespace: str) -> Iterator[Event]:
    # For each open element: its children to come, its end, its tail, and its prefixes.
    stack: list[tuple[Iterator[Any], End | None, str | None, dict[str | None, str]]]
    stack = [(iter(nodes), None, None, {})]
    while stack:
        children, end, tail, outer = stack[-1]
        node = next(children, None)
        own_tail = node.tail if node is not None and len(stack) > 1 else None
        if node is None:
            stack.pop()
            if end is not None:
                yield end
        elif isinstance(node.tag, str | ElementTree.QName):
            scope = getattr(node, "nsmap", {})
            start = _start(node, namespace, scope, outer)
            stack.append((iter(node), start._tag.end(), own_tail, scope))
            yield start
            tail = node.text
        else:
            yield _leaf(node)
            tail = own_tail
        if tail:
            yield Text(tail)


def _start(
    node: Any, namespace: str, scope: dict[str | None, str], outer: dict[str | None, str]
) -> Start:
    declared = {prefix: uri for prefix, uri in scope.items() if prefix and outer.get(prefix) != uri}
    attrs = {}
    for name, value in node.items():
        uri, local = _split(name)
        if uri:
            prefix = _prefix_for(uri, {**scope, **declared})  # type: ignore[dict-item]
            if scope.get(prefix) != uri:
                declared[prefix] = uri
            local = f"{prefix}:{local}"
        attrs[local] = "" if value is None else str(value)
    for prefix, uri in declared.items():
        if uri != invented_namespace(prefix) and _USUAL_PREFIXES.get(uri) != prefix:
            attrs[f"xmlns:{prefix}"] = uri
    uri, local = _split(node.tag)
    prefix = getattr(node, "prefix", None) or _invented_prefix(uri)
    name = f"{prefix}:{local}" if prefix else local
    return Start(name, attrs, event_namespace(uri) if uri else namespace)


def _split(name: object) -> tuple[str, str]:
    text = str(name)
    uri, brace, local = text.partition("}")
    return (uri[1:], local) if brace and text.startswith("{") else ("", text)


def _invented_prefix(uri: str) -> str:
    prefix = "xml" if uri == XML else uri.rpartition(":")[2]
    return prefix if uri == invented_namespace(prefix) else ""


def _prefix_for(uri: str, scope: dict[str | None, str]) -> str:
    """ElementTree forgets prefixes, so one may have to be made up."""
    bound = next((prefix for prefix, known in scope.items() if prefix and known == uri), None)
    return bound or _USUAL_PREFIXES.get(uri) or _invented_prefix(uri) or f"ns{len(scope)}"


def _leaf(node: Any) -> Event:
    text = node.text or ""
    if node.tag.__name__ == "Comment":
        return Comment(text)
    if node.tag.__name__ == "Entity":
        return Text(text)
    if hasattr(node, "target"):
        return Instruction(node.target, text)
    target, _, text = text.partition(" ")
    return Instruction(target, text)
