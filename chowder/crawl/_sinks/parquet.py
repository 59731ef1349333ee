"""Parquet. Rows are gathered as JSON Lines, which can be resumed, and converted a shard at a time.

A Parquet file cannot be appended to, and its columns must be known before its first row.
"""

from __future__ import annotations

import base64
import json
import os
from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from chowder import _input_formats as formats
from chowder._extras import require
from chowder.crawl._codecs import Packing, open_unpacked
from chowder.crawl._pages import Record
from chowder.crawl._parquet import open_table
from chowder.crawl._records import carried_name
from chowder.crawl._sinks.base import PARTIAL, STATE
from chowder.crawl._sinks.encoding import as_json_lines
from chowder.crawl._sinks.lines import Lines
from chowder.crawl._sources import Source

if TYPE_CHECKING:
    from chowder.crawl._state import State

_ROW_GROUP = 8 << 20
# Objects whose keys are data, not names, would make a column of each key.
_LONGEST_TYPE = 4096


class Parquet(Lines):
    def __init__(self, name: str, shard_size: int | None, own: frozenset[str]) -> None:
        require("pyarrow.parquet", "parquet")
        super().__init__(name, shard_size, as_json_lines)
        self._packing = Packing("zstd")
        self._own = own

    def open(self, sources: list[Source], state: State | None, *, resumable: bool) -> None:
        self._resumable = resumable

    def _finished_path(self) -> str:
        return f"{self.name}{STATE}-rows"

    def _overfills(self, data: bytes, cap: int) -> bool:
        return self._content_size + len(data) > cap

    def _give_name(self, shard: int) -> None:
        rows, draft = self._path(shard) + PARTIAL, f"{self.name}{STATE}-draft"
        try:
            _convert(rows, draft, self._own)
            os.replace(draft, self._path(shard))
        finally:
            for leftover in (draft, self._finished_path()):
                with suppress(FileNotFoundError):
                    os.unlink(leftover)
        if self._resumable and shard == self._shard:
            os.replace(rows, self._finished_path())
        else:
            os.unlink(rows)

    def _take_back(self) -> None:
        super()._take_back()
        with suppress(FileNotFoundError):
            os.unlink(self._path(self._shard))


def _convert(rows: str, target: str, own: frozenset[str]) -> None:
    columns = _Columns(own)
    for group in _groups(rows):
        columns.admit(group)
    parquet = require("pyarrow.parquet", "parquet")
    with open(target, "wb") as file:
        with parquet.ParquetWriter(file, columns.schema(), compression="zstd") as writer:
            for group in _groups(rows):
                writer.write_table(columns.table(group))
        file.flush()
        os.fsync(file.fileno())


def _groups(path: str) -> Iterator[list[Record]]:
    with open(path, "rb") as stored, open_unpacked(stored, "zstd", path) as file:
        while lines := file.readlines(_ROW_GROUP):
            yield [json.loads(line) for line in lines]


class _Columns:
    """The type of each column: its Parquet input's, else what fits its values, else JSON text."""

    def __init__(self, own: frozenset[str]) -> None:
        self._own = own
        self._arrow = arrow = require("pyarrow", "parquet")
        self._errors = (arrow.ArrowException, OverflowError, TypeError, ValueError)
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
        if "binary" in str(kind) and not arrow.types.is_nested(kind):
            return arrow.array([v if v is None else base64.b64decode(v) for v in values], kind)
        if arrow.types.is_map(kind):
            return arrow.array([v and list(map(tuple, v)) for v in values], kind)
        try:
            return arrow.array(values, kind)
        except self._errors:
            # Times and decimals were written as text.
            return arrow.array(values).cast(kind)


def _as_text(value: Any) -> str | None:
    return value if isinstance(value, str | None) else json.dumps(value, ensure_ascii=False)
