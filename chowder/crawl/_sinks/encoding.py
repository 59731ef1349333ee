"""A page's records as the bytes of a sink. This runs in the workers."""

from __future__ import annotations

import base64
from datetime import timedelta
from typing import Any

import orjson

from chowder.crawl._pages import Record

_OPTIONS = orjson.OPT_APPEND_NEWLINE


def as_json_lines(records: list[Record]) -> bytes:
    return b"".join(map(_line, records))


def as_documents(records: list[Record]) -> bytes:
    return "".join(record["text"] for record in records).encode(errors="replace")


def as_named_document(records: list[Record]) -> tuple[Any, str | None, bytes]:
    (record,) = records
    return record["id"], record["url"], as_documents(records)


def _line(record: Record) -> bytes:
    try:
        return orjson.dumps(record, _spell, _OPTIONS)
    except TypeError:
        return orjson.dumps(_writable(record), _spell, _OPTIONS)


def _spell(value: object) -> str | float:
    """A Parquet value for which JSON has no type."""
    if isinstance(value, timedelta):
        return value.total_seconds()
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
