"""A column of pages to a column of text, for any engine that speaks Arrow."""

from __future__ import annotations

from functools import partial
from typing import Any

from chowder._core.extras import require
from chowder._inputs.formats import is_web
from chowder._inputs.pages import describe
from chowder._pipeline import Pipeline

__all__ = ["convert"]

_ROWS_AT_ONCE = 128


def convert(html: Any, pipeline: Pipeline | None = None, *, urls: Any = None) -> Any:
    """Convert each page of a column of strings or bytes. `urls` is a column of their addresses.

    The result is a struct array with `text` and `error`, chunked if `html` is. A row that fails
    has only an `error`, and a null row stays null.
    """
    arrow = require("pyarrow")
    if pipeline is not None and not isinstance(pipeline, Pipeline):
        raise TypeError(f"pipeline must be a chowder.Pipeline, not {type(pipeline).__name__}")
    pipeline = pipeline or Pipeline()
    html = _column(arrow, "html", html)
    urls = arrow.nulls(len(html)) if urls is None else _column(arrow, "urls", urls)
    if len(urls) != len(html):
        raise ValueError(f"there are {len(html):,} pages but {len(urls):,} urls")
    if "string" in str(html.type):  # It is UTF-8 whatever its page declares, and needs no decoding.
        options: dict[str, Any] = {**pipeline.options, "encoding": "utf-8"}
        pipeline = Pipeline(pipeline.to, **options)
    parts = [_results(arrow, [])]
    for at in range(0, len(html), _ROWS_AT_ONCE):
        pages, bases = (
            each.slice(at, _ROWS_AT_ONCE).cast(arrow.large_binary()).to_pylist()
            for each in (html, urls)
        )
        parts.append(_results(arrow, list(map(partial(_row, pipeline), pages, bases))))
    result = arrow.concat_arrays(parts)
    return arrow.chunked_array([result]) if isinstance(html, arrow.ChunkedArray) else result


def _column(arrow: Any, name: str, given: Any) -> Any:
    if isinstance(given, str | bytes):
        raise TypeError(f"{name} must be a column, not one value")
    if not isinstance(given, arrow.Array | arrow.ChunkedArray):
        is_stream = hasattr(given, "__arrow_c_stream__")
        given = arrow.chunked_array(given) if is_stream else arrow.array(given)
    if arrow.types.is_dictionary(given.type):
        given = given.cast(given.type.value_type)
    plain = str(given.type).removeprefix("large_").removesuffix("_view")
    if plain not in ("string", "binary", "null"):
        raise TypeError(f"{name} must be a column of strings or bytes, not of {given.type}")
    return given


def _results(arrow: Any, rows: list[tuple[str | None, str | None]]) -> Any:
    # A column's text may well pass the 2 GB that a plain string array can hold.
    fields = [arrow.array([row[at] for row in rows], arrow.large_string()) for at in (0, 1)]
    nulls = arrow.array([row == (None, None) for row in rows], arrow.bool_())
    return arrow.StructArray.from_arrays(fields, ["text", "error"], mask=nulls)


def _row(
    pipeline: Pipeline, page: bytes | None, url: bytes | None
) -> tuple[str | None, str | None]:
    try:
        if page is not None and url and is_web(base := url.decode().strip()):
            return pipeline.convert(page, base_url=base), None
        return None if page is None else pipeline.convert(page), None
    except Exception as error:
        return None, describe(error)
