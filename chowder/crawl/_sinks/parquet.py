"""Parquet. Rows are gathered as JSON Lines, which can be resumed, and converted a shard at a time.

A Parquet file cannot be appended to, and its columns must be known before its first row.
"""

from __future__ import annotations

import json
import os
from collections.abc import Iterator
from contextlib import suppress

from chowder._core.extras import require
from chowder.crawl._codecs import Packing, open_unpacked
from chowder.crawl._pages import Record
from chowder.crawl._sinks.base import PARTIAL, STATE
from chowder.crawl._sinks.columns import Columns
from chowder.crawl._sinks.encoding import as_json_lines
from chowder.crawl._sinks.lines import Lines

_ROW_GROUP = 8 << 20


class Parquet(Lines):
    def __init__(self, name: str, shard_size: int | None, own: frozenset[str]) -> None:
        require("pyarrow.parquet", "parquet")
        super().__init__(name, shard_size, as_json_lines)
        self._packing = Packing("zstd")
        self._own = own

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
        if shard == self._shard:
            os.replace(rows, self._finished_path())
        else:
            os.unlink(rows)

    def forget(self) -> None:
        os.unlink(self._finished_path())

    def _take_back(self) -> None:
        super()._take_back()
        with suppress(FileNotFoundError):
            os.unlink(self._path(self._shard))


def _convert(rows: str, target: str, own: frozenset[str]) -> None:
    columns = Columns(own)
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
