"""The pages of a Parquet input."""

from __future__ import annotations

from collections.abc import Iterator
from typing import IO, Any

from chowder._core.extras import require
from chowder.crawl._pages import END, Entry, Page, Position, Reading, unreadable
from chowder.crawl._rows import DEFAULT_HTML_FIELD, fill, missing_field

_ROWS_AT_ONCE = 32
_READ_SIZE = 1 << 20


def open_table(file: IO[bytes]) -> Any:
    parquet = require("pyarrow.parquet", "parquet")
    return parquet.ParquetFile(
        file, buffer_size=_READ_SIZE, pre_buffer=False, page_checksum_verification=True
    )


def entries(
    name: str, file: IO[bytes], size: int, start: Position, reading: Reading
) -> Iterator[Entry]:
    arrow = require("pyarrow", "parquet")
    try:
        table = open_table(file)
    except (arrow.ArrowException, OSError) as error:
        yield Entry(unreadable(name, f"this Parquet file cannot be read ({error})"), END, 0)
        return
    field = reading.html_field or DEFAULT_HTML_FIELD
    if field not in table.schema_arrow.names:
        yield Entry(unreadable(name, missing_field(field, table.schema_arrow.names)), END, 0)
        return
    end = 0
    for group in range(table.num_row_groups):
        index, end = end, end + table.metadata.row_group(group).num_rows
        if end <= start.inner:
            continue
        try:
            for row in _rows(table, group):
                index += 1
                if index > start.inner:
                    page = fill(Page(f"{name}#{index}", None, name, index - 1), row, reading)
                    yield Entry(page, Position(0, index), size * index // table.metadata.num_rows)
        except (arrow.ArrowException, OSError, OverflowError, ValueError) as error:
            problem = f"damaged: rows {index + 1} to {end} cannot be read ({error})"
            page = Page(f"{name}#{index + 1}", None, name, index, error=problem)
            yield Entry(page, Position(0, end), size * end // table.metadata.num_rows)


def _rows(table: Any, group: int) -> Iterator[dict[str, Any]]:
    for batch in table.iter_batches(_ROWS_AT_ONCE, row_groups=[group], use_threads=False):
        for values in zip(*map(_values, batch.columns), strict=True):
            yield dict(zip(batch.schema.names, values, strict=True))


def _values(column: Any) -> Any:
    if getattr(column.type, "unit", None) == "ns":
        # Python's times stop at microseconds.
        column = column.cast("string")
    return column.to_pylist()
