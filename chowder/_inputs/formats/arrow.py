"""The pages of an Arrow IPC file or stream, as Feather and Hugging Face's datasets save them."""

from __future__ import annotations

from collections.abc import Iterator

from chowder._inputs.batches import ARROW_ERRORS, RowReader, arrow
from chowder._inputs.pages import DamageError, Entry, Position
from chowder._inputs.reading import InputFile

_ROWS_AT_ONCE = 32


def entries(file: InputFile, start: Position) -> Iterator[Entry]:
    """A position is the number of rows before it."""
    index = 0
    with file.seekable() as content:
        try:
            if file.head.startswith(b"ARROW1"):
                reader = arrow.ipc.open_file(content)
                batches = map(reader.get_batch, range(reader.num_record_batches))
            else:
                batches = reader = arrow.ipc.open_stream(content)
            rows = RowReader(file, reader.schema)
            for batch in batches:
                for column in batch.columns:  # Arrow trusts the offsets in a file.
                    column.validate(full=not arrow.types.is_primitive(column.type))
                for at in range(0, len(batch), _ROWS_AT_ONCE):
                    for page in rows.pages(batch.slice(at, _ROWS_AT_ONCE), index):
                        index += 1
                        if (index,) > start:
                            yield Entry(page, (index,), content.tell())
        except ARROW_ERRORS as error:
            raise DamageError(f"rows from {index + 1} on cannot be read ({error})") from error
