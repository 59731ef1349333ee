"""Pages from tables: a row of JSON Lines or Parquet holds one, in the field named for it."""

from __future__ import annotations

from typing import Any

from chowder.crawl._pages import Page, Reading

DEFAULT_HTML_FIELD = "html"


def missing_field(name: str, names: list[str]) -> str:
    shown = ", ".join(repr(other[:40]) for other in names[:12]) or "none"
    return f"there is no field {name!r} (the fields are {shown}); name it with --html-field"


def fill(page: Page, row: dict[str, Any], reading: Reading) -> Page:
    """Move the fields of `row` into `page`."""
    name = reading.html_field or DEFAULT_HTML_FIELD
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
    if len(html) > reading.limits.size:
        return page._failed(reading.over_limit("the page"))
    page.html = html
    return page
