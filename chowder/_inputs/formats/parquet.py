"""The pages of a Parquet input."""

from __future__ import annotations

from collections.abc import Iterator

from chowder._core.extras import require
from chowder._inputs.batches import ARROW_ERRORS, RowReader
from chowder._inputs.pages import Entry, InputError, Page, Position
from chowder._inputs.reading import InputFile

_ROWS_AT_ONCE = 32
_READ_SIZE = 1 << 20


def entries(file: InputFile, start: Position) -> Iterator[Entry]:
    """A position is a row group, and the number of rows before that place in the whole file."""
    parquet = require("pyarrow.parquet")
    name, done = file.name, start[1] if start else 0
    with file.seekable() as content:
        try:
            table = parquet.ParquetFile(
                content, buffer_size=_READ_SIZE, pre_buffer=False, page_checksum_verification=True
            )
        except ARROW_ERRORS as error:
            raise InputError(f"this Parquet file cannot be read ({error})") from error
        rows = RowReader(file, table.schema_arrow)
        share = (file.source.size or 0) / max(table.metadata.num_rows, 1)
        end = 0
        for group in range(table.num_row_groups):
            index, end = end, end + table.metadata.row_group(group).num_rows
            if end <= done:
                continue
            try:
                for batch in table.iter_batches(_ROWS_AT_ONCE, [group], use_threads=False):
                    for page in rows.pages(batch, index):
                        index += 1
                        if index > done:
                            yield Entry(page, (group, index), int(share * index))
            except ARROW_ERRORS as error:
                problem = f"damaged: rows {index + 1} to {end} cannot be read ({error})"
                yield Entry(
                    Page(f"{name}#{index + 1}", None, name, index, error=problem), (group, end)
                )
