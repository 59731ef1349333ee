"""The columns of a Parquet output, worked out from its rows as JSON holds them."""

from __future__ import annotations

import base64
import json
from collections.abc import Callable
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from typing import Any

from chowder import _input_formats as formats
from chowder._core.extras import require
from chowder.crawl._pages import Record
from chowder.crawl._parquet import open_table
from chowder.crawl._records import carried_name
from chowder.crawl._sources import Source

_Reader = Callable[[Any], Any]  # From a value in JSON to one of a column's type.

# Objects whose keys are data, not names, would make a column of each key.
_LONGEST_TYPE = 4096
# The inverse of how `encoding` spells each kind of value, by the name of its test in pyarrow.types.
_READERS: dict[str, _Reader] = {
    "is_binary": base64.b64decode,
    "is_large_binary": base64.b64decode,
    "is_binary_view": base64.b64decode,
    "is_fixed_size_binary": base64.b64decode,
    "is_date": date.fromisoformat,
    "is_time": time.fromisoformat,
    "is_timestamp": datetime.fromisoformat,
    "is_duration": lambda seconds: timedelta(seconds=seconds),
    "is_decimal": Decimal,
}


class Columns:
    """The type of each column: its Parquet input's, else what fits its values, else JSON text."""

    def __init__(self, own: frozenset[str]) -> None:
        self._own = own
        self._arrow = arrow = require("pyarrow", "parquet")
        self._errors = (arrow.ArrowException, ArithmeticError, LookupError, TypeError, ValueError)
        text, texts = arrow.string(), arrow.list_(arrow.string())
        # None stands for JSON text.
        self._types: dict[str, Any] = {"id": arrow.null(), "url": text, "text": text}
        self._types |= {"source": text, "offset": arrow.int64(), "warnings": texts, "error": text}
        self._declared: dict[str, Any] = {"headings": texts} if "headings" in own else {}
        if "metadata" in own:
            self._types["metadata"] = None
        self._sources: set[str] = set()

    def admit(self, rows: list[Record]) -> None:
        for source in dict.fromkeys(row["source"] for row in rows):
            if formats.format_by_name(source) == "parquet" and source not in self._sources:
                self._sources.add(source)
                self._declare(source)
        for name in dict.fromkeys(name for row in rows for name in row):
            values = [row.get(name) for row in rows]
            if name in self._declared:
                try:
                    self._array(values, self._declared[name])
                except self._errors:
                    del self._declared[name]
            self._types[name] = self._widen(name, values)

    def _declare(self, source: str) -> None:
        with suppress(OSError, *self._errors), Source(source).open_file() as file:
            schema = open_table(file).schema_arrow
            for field in schema:
                name = carried_name(field.name, schema.names, self._own - {"id"})
                if name not in self._types or self._types[name] == self._arrow.null():
                    self._declared.setdefault(name, field.type)

    def _widen(self, name: str, values: list[Any]) -> Any:
        arrow = self._arrow
        known = self._types.get(name, arrow.null())
        if known is None:
            return None
        try:
            schemas = [arrow.schema({name: each}) for each in (known, arrow.array(values).type)]
            wider = arrow.unify_schemas(schemas, promote_options="permissive").field(0).type
        except self._errors:
            return None
        return None if "struct<>" in str(wider) or len(str(wider)) > _LONGEST_TYPE else wider

    def _type(self, name: str) -> Any:
        return self._declared.get(name, self._types[name])

    def schema(self) -> Any:
        text, null = self._arrow.string(), self._arrow.null()
        types = {name: self._type(name) for name in self._types}
        return self._arrow.schema(
            {name: text if each is None or each == null else each for name, each in types.items()}
        )

    def table(self, rows: list[Record]) -> Any:
        columns = [self._array([row.get(n) for row in rows], self._type(n)) for n in self._types]
        return self._arrow.table(columns, schema=self.schema())

    def _array(self, values: list[Any], kind: Any) -> Any:
        arrow = self._arrow
        if kind is None or kind == arrow.null():
            return arrow.array(map(_as_text, values), arrow.string())
        if arrow.types.is_timestamp(kind) and kind.unit == "ns":
            return arrow.array(values, arrow.string()).cast(kind)
        return arrow.array(map(self._reader(kind), values), kind)

    def _reader(self, kind: Any) -> _Reader:
        read = self._nested_reader(kind) or next(
            (read for test, read in _READERS.items() if getattr(self._arrow.types, test)(kind)),
            None,
        )
        return lambda value: value if read is None or value is None else read(value)

    def _nested_reader(self, kind: Any) -> _Reader | None:
        types = self._arrow.types
        if types.is_struct(kind):
            fields = {field.name: self._reader(field.type) for field in kind}
            return lambda struct: {name: fields[name](struct[name]) for name in struct}
        if types.is_map(kind):
            read_key, read_item = self._reader(kind.key_type), self._reader(kind.item_type)
            return lambda pairs: [(read_key(key), read_item(item)) for key, item in pairs]
        if hasattr(kind, "value_field"):
            read = self._reader(kind.value_type)
            return lambda items: [read(item) for item in items] if type(items) is list else items
        return None


def _as_text(value: Any) -> str | None:
    return value if isinstance(value, str | None) else json.dumps(value, ensure_ascii=False)
