"""Turn a Parquet file's `html` column into `text` and `error` columns, with Polars.

python examples/polars_column.py pages.parquet out.parquet
"""

import sys

import polars as pl

import chowder


def markdown(rows: pl.Series) -> pl.Series:
    return pl.Series(chowder.arrow.convert(rows.struct["html"], urls=rows.struct["url"]))


result = pl.Struct({"text": pl.String, "error": pl.String})
converted = pl.struct("html", "url").map_batches(markdown, result, is_elementwise=True)
pl.scan_parquet(sys.argv[1]).select("url", converted.struct.unnest()).sink_parquet(sys.argv[2])
