"""Pages from tables: a row of JSON Lines, Parquet or Arrow holds one, in the field named for it."""

from __future__ import annotations

from typing import Any

from chowder._inputs.pages import Page, ReadOptions
from chowder._parser.encoding.signatures import binary_kind

DEFAULT_HTML_FIELD = "html"


def missing_field(name: str, names: list[str]) -> str:
    shown = ", ".join(repr(other[:40]) for other in names[:12]) or "none"
    return f"there is no field {name!r} (the fields are {shown}); name it with --html-field"


def fill(page: Page, row: dict[str, Any], options: ReadOptions) -> Page:
    """Move the fields of `row` into `page`."""
    name = options.html_field or DEFAULT_HTML_FIELD
    problem = None if name in row else missing_field(name, list(row))
    html = row.pop(name, None)
    if (given_id := row.pop("id", None)) is not None:
        page.id = given_id
    if isinstance(row.get("url"), str | None):
        page.url = row.pop("url", None)
    page.fields = row
    if problem:
        return page._failed(f"field: {problem}")
    if not isinstance(html, str | bytes):
        held = "null" if html is None else f"a value of type {type(html).__name__}"
        return page._failed(f"field: {name!r} holds {held}, not HTML")
    if len(html) > options.limits.size:
        return page._failed(options.over_limit("the page"))
    if isinstance(html, bytes) and (kind := binary_kind(html)):
        return page._failed(f"binary: {name!r} holds {kind}, not HTML")
    page.html = html
    return page
