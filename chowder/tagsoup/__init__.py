"""Parsing by a schema: TagSoup's repair rules, or forgiving XML."""

from __future__ import annotations

from collections.abc import Callable

from chowder.errors import ParseError
from chowder.limits import Limits
from chowder.tagsoup._balancer import Balancer, XmlBalancer
from chowder.tagsoup._pyx import PyxScanner
from chowder.tagsoup._schema import Attribute, Element, Schema, TokenSource
from chowder.tagsoup._soup import SoupBalancer

__all__ = ["Attribute", "Element", "PyxScanner", "Schema", "TokenSource"]


def resolve_schema(schema: str | Schema) -> Schema:
    """For chowder's own use: the schema that a `schema=` other than "html" means."""
    if isinstance(schema, Schema):
        return schema
    if not isinstance(schema, str):
        hint = "; read a TSSL file with Schema.from_tssl" if hasattr(schema, "__fspath__") else ""
        raise TypeError(f"schema must be a name or a Schema, not {type(schema).__name__}{hint}")
    try:
        return Schema.named(schema)
    except ValueError:
        raise ValueError(
            f"unknown schema {schema!r}: choose from html, tagsoup, xml, xhtml, or give a Schema"
        ) from None


def make_balancer(
    schema: str | Schema,
    *,
    fragment: str | None,
    positions: bool,
    limits: Limits,
    on_warning: Callable[[str], object] | None,
    on_error: Callable[[ParseError], object] | None,
) -> Balancer:
    """For chowder's own use: a balancer for one document, with the scanner to feed."""
    schema = resolve_schema(schema)
    if fragment is not None and not (isinstance(fragment, str) and 0 < len(fragment.split()) <= 2):
        raise ValueError(
            f'fragment must name an element, such as "div" or "svg path", not {fragment!r}'
        )
    balancer = XmlBalancer if schema.xml else SoupBalancer
    return balancer(schema, fragment, bool(positions), limits, on_warning, on_error)
