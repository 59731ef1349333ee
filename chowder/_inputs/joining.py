"""One page made of several: a book's chapters, a mail's parts, or a page and its frames."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from chowder._events import Event
from chowder._parser.parser import Engine, Stream
from chowder.filters._absolute_urls import absolute_urls
from chowder.filters._from_xml import with_html_names
from chowder.limits import Limits
from chowder.tree import Document, Element, Node, build
from chowder.writers import html

_SHEETS = "style:not(template *), link[rel~=stylesheet i]:not(template *)"


def parse(
    content: bytes | str, limits: Limits, base: str | None = None, **options: Any
) -> Document:
    events: Iterator[Event] = Stream(content, Engine(limits=limits, **options))
    if options.get("schema") == "xhtml":
        events = with_html_names(events)
    document = build(absolute_urls(events, base) if base else events, limits=limits)
    assert isinstance(document, Document)
    return document


def take_sheets(document: Document) -> list[Element]:
    """Remove the page's style sheets, and give them after a mark that ends all earlier ones."""
    sheets = document.query(_SHEETS)
    for sheet in sheets:
        sheet.remove()
    return [Element("style", {"data-chowder-anew": ""}), *sheets]


def content_of(document: Document, name: str) -> Element:
    """The body, as an element called `name`."""
    body = document.query_one("body, frameset") or Element("body", document.children)
    for unwanted in body.query("head, base, title:not(svg *)"):
        unwanted.remove()
    return Element(name, dict(body.attrs), body.children)


def head_of(title: str, fields: Iterable[tuple[str, str]]) -> Element:
    tags = (Element("meta", {"name": name, "content": text}) for name, text in fields if text)
    return Element("head", [Element("title", title)] if title else [], tags)


def written(node: Node) -> str:
    return "".join(html(node.events()))
