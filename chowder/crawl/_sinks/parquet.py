"""Parquet. Rows are gathered as JSON Lines, which can be resumed, and converted a shard at a time.

A Parquet file cannot be appended to, and its columns must be known before its first row.
"""

from __future__ import annotations

import json
import os
from base64 import b64decode
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import groupby
from typing import Any

from chowder._core.files import keep_permissions, replacing
from chowder._inputs.batches import ARROW_ERRORS, arrow, sliceable
from chowder._inputs.compression import Compression
from chowder._inputs.finding import local_file
from chowder._inputs.pages import Page
from chowder.crawl._migration import ArrowRows
from chowder.crawl._records import Converter, carried_name
from chowder.crawl._sinks.base import PARTIAL, STATE
from chowder.crawl._sinks.columns import Record, common_schema, conform, parquet, table_of
from chowder.crawl._sinks.encoding import as_json_lines
from chowder.crawl._sinks.lines import Lines

_ROW_GROUP = 8 << 20
_ARROW = "\0arrow"


def _as_rows(page: Page, records: list[Record]) -> bytes:
    """Each record as JSON, with the Arrow schema and values of its row's fields."""
    row = {_ARROW: page._arrow_row or (b"", b"")}
    return as_json_lines(page, [record | row for record in records])


class Parquet(Lines):
    keeps_arrow = True

    def __init__(self, name: str, shard_size: int | None, converter: Converter) -> None:
        super().__init__(name, shard_size, _as_rows)
        self._compression = Compression("zstd")
        self._own, self._html_field = converter.own, converter.options.html_field

    def _finished_path(self) -> str:
        return f"{self.name}{STATE}-rows"

    def _overfills(self, data: bytes, cap: int) -> bool:
        return self._content_size + len(data) > cap

    def _give_name(self, shard: int) -> None:
        rows = self._path(shard) + PARTIAL
        schema = common_schema(lambda: self._tables(rows))
        if shard == self._shard:
            schema = self._unify_shards(rows, schema)
        self._write(self._path(shard), schema, self._tables(rows))
        if shard == self._shard:
            os.replace(rows, self._finished_path())
        else:
            with suppress(FileNotFoundError):
                os.unlink(self._finished_path())
            os.unlink(rows)

    def _unify_shards(self, rows: str, schema: Any) -> Any:
        """Give the earlier shards one schema with the last, whose own is `schema`."""
        paths = filter(os.path.exists, map(self._path, range(self._shard)))
        schemas = {path: parquet.read_schema(path) for path in paths}
        if all(each == schema for each in schemas.values()):
            return schema

        def tables() -> Iterator[Any]:
            for path in schemas:
                yield from _row_groups(path)
            yield from self._tables(rows)

        schema = common_schema(tables)
        for path, own_schema in schemas.items():
            if own_schema != schema:
                self._write(path, schema, _row_groups(path))
        return schema

    def _write(self, path: str, schema: Any, tables: Iterable[Any]) -> None:
        with replacing(path, f"{self.name}{STATE}-draft") as file:
            if not os.path.exists(path):
                keep_permissions(path + PARTIAL, file.name)
            with parquet.ParquetWriter(file, schema, compression="zstd") as writer:
                for table in filter(len, tables):
                    writer.write_table(conform(table, schema))
            file.flush()
            os.fsync(file.fileno())

    def _tables(self, path: str) -> Iterator[Any]:
        """The gathered rows, with a new table wherever the input's schema changes."""
        read_again = ArrowRows(self._html_field).of
        for lines in _groups(path):
            rows = []
            for record in map(json.loads, lines):
                row = record.pop(_ARROW, None)
                rows.append((record, *(map(b64decode, row) if row else read_again(record))))
            for schema, run in groupby(rows, lambda row: row[1]):
                records, _, values = zip(*run, strict=True)
                yield table_of(records, self._own, self._columns(schema, values) if schema else {})
        yield table_of([], self._own, {})

    def _columns(self, stored_schema: bytes, values: Iterable[bytes]) -> dict[str, Any]:
        schema = arrow.ipc.read_schema(arrow.py_buffer(stored_schema))
        plain = arrow.schema({field.name: sliceable(field.type) for field in schema})
        batches = [arrow.ipc.read_record_batch(arrow.py_buffer(row), plain) for row in values]
        table, columns = arrow.Table.from_batches(batches).combine_chunks(), {}
        for field, column in zip(schema, table.columns, strict=True):
            with suppress(*ARROW_ERRORS):
                column = column.cast(field.type)
            columns[carried_name(field.name, schema.names, self._own - {"id"})] = column
        return columns

    def forget(self) -> None:
        os.unlink(self._finished_path())

    def _take_back(self) -> None:
        super()._take_back()
        with suppress(FileNotFoundError):
            os.unlink(self._path(self._shard))


def _row_groups(path: str) -> Iterator[Any]:
    with open(path, "rb") as file:
        table = parquet.ParquetFile(file)
        yield from map(table.read_row_group, range(table.num_row_groups))


def _groups(path: str) -> Iterator[list[bytes]]:
    lines, size, parts = [], 0, list[bytes]()
    for chunk in local_file(path).chunks():
        *whole, rest = chunk.split(b"\n")
        for end in whole:
            lines.append(b"".join([*parts, end]))
            size, parts = size + len(lines[-1]), []
            if size >= _ROW_GROUP:
                yield lines
                lines, size = [], 0
        parts.append(rest)
    yield lines
