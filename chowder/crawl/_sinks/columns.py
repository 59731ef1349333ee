"""The columns of a Parquet output. Each has the type that fits all its values, or else is text."""

from __future__ import annotations

import io
import json
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any

from chowder._core.extras import require
from chowder._inputs.batches import ARROW_ERRORS, arrow, python_values
from chowder.crawl._sinks.encoding import spell

parquet = require("pyarrow.parquet")
Record = dict[str, Any]

_TEXT, _NULL = arrow.string(), arrow.null()
_JSON = (str, int, float, list, dict, type(None))
_ALWAYS = ("id", "url", "text", "source", "offset", "warnings", "error")
_OWN_TYPES = {"offset": arrow.int64(), "metadata": _TEXT, "section_url": _TEXT} | dict.fromkeys(
    ("warnings", "headings"), arrow.list_(_TEXT)
)
# Objects whose keys are data, not names, would make a column of each key.
_LONGEST_TYPE = 4096


def table_of(records: Sequence[Record], own: frozenset[str], ready: dict[str, Any]) -> Any:
    """`ready` has the columns that came as Arrow."""
    names = dict.fromkeys([*_ALWAYS, *(name for record in records for name in record), *ready])
    for name in names.keys() - ready.keys():
        kind = _OWN_TYPES.get(name) if name in own else None
        ready[name] = _array([record.get(name) for record in records], kind)
    return arrow.table({name: ready[name] for name in names})


def _array(values: list[Any], kind: Any) -> Any:
    with suppress(*ARROW_ERRORS):
        array = arrow.array(values, kind)
        # Among fractions, pyarrow takes true for 1.0.
        if "double" not in str(array.type) or _truths(values) == _truths(array.to_pylist()):
            return array
    return _as_text(values)


def _truths(values: list[Any]) -> int:
    return sum(map(repr(values).count, ("True", "False")))


def _as_text(values: Iterable[Any]) -> Any:
    plain = (each if isinstance(each, _JSON) else spell(each) for each in values)
    texts = [
        each
        if isinstance(each, str | None)
        else json.dumps(each, ensure_ascii=False, default=spell)
        for each in plain
    ]
    return arrow.array(texts, _TEXT)


def common_schema(tables: Callable[[], Iterable[Any]]) -> Any:
    """The schema to which all of `tables()` can be made to `conform`."""
    seen: dict[str, dict[Any, None]] = {}
    for table in tables():
        for name, column in zip(table.column_names, table.columns, strict=True):
            kinds = seen.setdefault(name, {})
            # An earlier shard's column is text if it had no values.
            if column.null_count < len(column) or column.type not in (_TEXT, _NULL):
                kinds[column.type] = None
    types = {name: _widest(*kinds) for name, kinds in seen.items()}
    doubtful = {name for name in seen if types[name] != _TEXT and list(seen[name]) != [types[name]]}
    for table in tables() if doubtful else ():
        for name in doubtful.intersection(table.column_names):
            try:
                _cast(table[name], types[name])
            except ARROW_ERRORS:  # Such as a large integer among fractions.
                types[name] = _TEXT
    return arrow.schema(types)


@lru_cache(maxsize=1024)
def _widest(*kinds: Any) -> Any:
    """The type that holds them all, as Parquet gives it back."""
    with suppress(*ARROW_ERRORS):
        schemas = [arrow.schema({"": kind}) for kind in kinds or [_TEXT]]
        schema = arrow.unify_schemas(schemas, promote_options="permissive")
        if len(str(schema.types[0])) <= _LONGEST_TYPE:
            parquet.ParquetWriter(trial := io.BytesIO(), schema).close()
            return parquet.read_schema(trial).types[0]
    return _TEXT


def conform(table: Any, schema: Any) -> Any:
    empty = arrow.nulls(len(table))
    given = dict(zip(table.column_names, table.columns, strict=True))
    columns = [_cast(given.get(field.name, empty), field.type) for field in schema]
    return arrow.table(columns, schema=schema)


def _cast(column: Any, kind: Any) -> Any:
    if column.type == kind:
        return column
    if column.null_count == len(column):
        return arrow.nulls(len(column), kind)
    return _as_text(python_values(column)) if kind == _TEXT else column.cast(kind)
