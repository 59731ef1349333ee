"""Arrow's record batches as pages. No value of a side column can cost a page."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any
from urllib.parse import unquote

from chowder._core.extras import require
from chowder._inputs.pages import InputError, Page
from chowder._inputs.reading import InputFile
from chowder._inputs.rows import DEFAULT_HTML_FIELD, fill, missing_field

arrow = require("pyarrow")
ARROW_ERRORS = (arrow.ArrowException, OSError, ArithmeticError, LookupError, TypeError, ValueError)
_PER_SECOND = {"s": 1, "ms": 10**3, "us": 10**6, "ns": 10**9}


class RowReader:
    def __init__(self, file: InputFile, schema: Any) -> None:
        self._name, self._options = file.name, file.options
        self._html = file.options.html_field or DEFAULT_HTML_FIELD
        if self._html not in schema.names:
            raise InputError(missing_field(self._html, schema.names))
        self._partitions = dict(filter(None, map(_partition, file.source.folders())))

    def pages(self, batch: Any, first: int) -> Iterator[Page]:
        """The page of each row. `first` is the number of rows before the batch."""
        columns = dict(zip(batch.schema.names, batch.columns, strict=True))
        passed = {name: each for name, each in columns.items() if self._is_passed_on(name, each)}
        unread = passed.keys() - {"id", "url"}
        values = {
            name: [None] * len(batch) if name in unread else python_values(column)
            for name, column in columns.items()
        }
        schema = arrow.schema({name: each.type for name, each in passed.items()})
        stored_schema = schema.serialize().to_pybytes()
        sides = arrow.record_batch([*map(_as_sliceable, passed.values())], list(passed))
        for at, row in enumerate(zip(*values.values(), strict=True)):
            page = Page(f"{self._name}#{first + at + 1}", None, self._name, first + at)
            if passed:
                page._arrow_row = stored_schema, sides.slice(at, 1).serialize().to_pybytes()
            fields = dict(zip(values, row, strict=True))
            yield fill(page, fields | self._partitions | fields, self._options)

    def _is_passed_on(self, name: str, column: Any) -> bool:
        if not self._options.keeps_arrow or name == self._html:
            return False
        if name == "url":
            return not all(isinstance(url, str | None) for url in python_values(column))
        return name != "id" or not column.null_count  # A missing one is replaced.


def _partition(folder: str) -> tuple[str, Any] | None:
    """The column that a folder such as `year=2024` stands for, in Hive's layout."""
    name, equals, value = map(unquote, folder.partition("="))
    if not (name and equals):
        return None
    if re.fullmatch(r"0|-?[1-9][0-9]{0,17}", value):
        return name, int(value)
    return name, None if value == "__HIVE_DEFAULT_PARTITION__" else value


def _as_sliceable(column: Any) -> Any:
    try:
        return column.cast(sliceable(column.type))
    except arrow.ArrowNotImplementedError:  # Polars' categories are a dictionary of views.
        return arrow.array(python_values(column), sliceable(column.type))


def sliceable(kind: Any) -> Any:
    """`kind` without dictionaries and views, of which one row would drag the whole along."""
    types = arrow.types
    if types.is_dictionary(kind):
        return sliceable(kind.value_type)
    if types.is_string_view(kind) or types.is_binary_view(kind):
        return arrow.large_string() if types.is_string_view(kind) else arrow.large_binary()
    if not re.search("dictionary<|_view", str(kind)):
        return kind
    if types.is_struct(kind):
        return arrow.struct([field.with_type(sliceable(field.type)) for field in kind])
    if types.is_map(kind):
        return arrow.map_(sliceable(kind.key_type), sliceable(kind.item_type))
    return arrow.large_list(sliceable(kind.value_type)) if hasattr(kind, "value_field") else kind


def python_values(column: Any) -> list[Any]:
    # What pyarrow makes of nanoseconds depends on whether pandas is installed.
    if "[ns" not in str(column.type):
        with suppress(*ARROW_ERRORS):
            return list(column.to_pylist())
    return [_value(scalar) for scalar in column]


def _value(scalar: Any) -> Any:
    """A value, or else the nearest that Python can hold."""
    kind = scalar.type
    if not scalar.is_valid:
        return None
    if arrow.types.is_struct(kind):
        return {field.name: _value(scalar[at]) for at, field in enumerate(kind)}
    if arrow.types.is_map(kind):
        return [(_value(pair[0]), _value(pair[1])) for pair in scalar.values]
    if hasattr(kind, "value_field"):
        return [_value(item) for item in scalar.values]
    if "[ns" not in str(kind):
        with suppress(*ARROW_ERRORS):
            return scalar.as_py()
    if hasattr(scalar, "as_buffer"):
        return scalar.as_buffer().to_pybytes().decode(errors="replace")
    if isinstance(scalar.value, arrow.Scalar):  # Of a dictionary, a union or an extension.
        return _value(scalar.value)
    if arrow.types.is_duration(kind):
        return scalar.value / _PER_SECOND[kind.unit]
    with suppress(*ARROW_ERRORS):
        if not (text := scalar.cast("string").as_py()).startswith("<"):  # "<value out of range".
            return text
    return str(scalar.value)
