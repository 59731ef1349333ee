"""The shapes of the fields of `Metadata`: plain dicts, ready for JSON."""

from __future__ import annotations

from typing import Any, NotRequired, TypedDict


class Link(TypedDict):
    url: str
    text: str
    title: str | None
    rel: str | None


class Image(TypedDict):
    url: str
    alt: str | None
    title: str | None
    width: int | None
    height: int | None


class Heading(TypedDict):
    level: int
    text: str
    id: str | None
    children: list[Heading]


class Feed(TypedDict):
    url: str
    type: str | None
    title: str | None


class Alternate(TypedDict):
    url: str
    rel: str
    hreflang: str | None
    type: str | None
    media: str | None
    title: str | None


class Icon(TypedDict):
    url: str
    rel: str
    type: str | None
    sizes: str | None


class Item(TypedDict):
    """A microdata item. A property's values are strings and items."""

    type: NotRequired[list[str]]
    id: NotRequired[str]
    properties: dict[str, list[Any]]
    value: NotRequired[str]
