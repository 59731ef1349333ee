"""Parsing by a schema: TagSoup's repair rules, or forgiving XML.

Under TagSoup's rules each element is a member of some groups, and contains some groups. One element
can hold another if they share a group. Nothing is held back.

1. A start tag or text goes into the innermost open element that can hold it. If none can, it is
   wrapped in its default parent. Whatever was open inside that element is closed by force.
2. An end tag closes its element, and by force all that is open in it. If one of those is
   unclosable, such as a table, the end tag waits until that has ended.
3. A restartable element that was closed by force, such as `b`, is opened again as soon as it fits,
   without its `name` and `id`. Restarts stop once the XML would be 9 times the size of the input,
   plus 256 KiB, and at most `limits.formatting` elements wait for one.
4. White space is dropped from elements that hold no text.
5. An element that the schema lacks, a "bogon", fits anywhere and holds anything. TagSoup's schema
   is that of HTML 4, so `section` and `video` are bogons.

Under the schemas "xml" and "xhtml", which also knows HTML's entities and namespace:

- Case, prefixes and namespaces are kept. `<a/>` closes, CDATA is text, and nothing is implied.
- An end tag closes its element and all that is open in it. One that matches nothing is ignored.
- A stray `<` or `&` is text, values need no quotes, and the first of two like attributes counts.
- No DTD is read, so a reference to an entity that the schema lacks stays as text.
- An undeclared prefix `p` means `urn:x-prefix:p`. A namespace's URI is cut at 1,024 characters.
- `convert` reads a document in no namespace as HTML if its root is `html`, `div` or the like. In
  Markdown and text, the fields of an unknown element, such as a feed's item, stand apart.

`on_error` and `strict` see `unexpected-end-tag` and `unexpected-doctype` under any schema,
`misnested-tag` under TagSoup's rules, and `unclosed-element` and `content-outside-root` in XML.
They do not see faults of syntax.
"""

from __future__ import annotations

from collections.abc import Callable

from chowder.errors import ParseError
from chowder.limits import Limits
from chowder.tagsoup._balancer import Balancer, SoupBalancer, XmlBalancer
from chowder.tagsoup._pyx import PyxScanner
from chowder.tagsoup._schema import Attribute, Element, Schema, TokenSource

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
