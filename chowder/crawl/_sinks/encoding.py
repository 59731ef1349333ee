"""A page's records as the bytes of a sink. This runs in the workers."""

from __future__ import annotations

import base64
from datetime import date, time, timedelta
from typing import Any

import orjson

from chowder._inputs.pages import Page

_OPTIONS = orjson.OPT_APPEND_NEWLINE


def as_json_lines(page: Page | None, records: list[dict[str, Any]]) -> bytes:
    return b"".join(map(_line, records))


def _line(record: dict[str, Any]) -> bytes:
    try:
        return orjson.dumps(record, spell, _OPTIONS)
    except TypeError:
        return orjson.dumps(_writable(record), spell, _OPTIONS)


def spell(value: object) -> str | float:
    """A Parquet value for which JSON has no type."""
    if isinstance(value, timedelta):
        return value.total_seconds()
    if isinstance(value, date | time):
        return value.isoformat()
    return base64.b64encode(value).decode() if isinstance(value, bytes) else str(value)


def _writable(value: Any) -> Any:
    """`value` without what input may hold and orjson refuses: half surrogates, huge numbers."""
    if isinstance(value, str):
        return value.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    if isinstance(value, dict):
        return {_writable(str(name)): _writable(item) for name, item in value.items()}
    if isinstance(value, list | tuple):
        return [_writable(item) for item in value]
    return orjson.Fragment(str(value)) if type(value) is int else value
