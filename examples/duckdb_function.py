"""Turn a Parquet file's `html` column into `text` and `error` columns, in DuckDB's SQL.

python examples/duckdb_function.py pages.parquet out.parquet
"""

import sys

import duckdb

import chowder

database = duckdb.connect()
database.create_function(
    "markdown",
    lambda html, url: chowder.arrow.convert(html, urls=url),
    ["VARCHAR", "VARCHAR"],
    "STRUCT(text VARCHAR, error VARCHAR)",
    type="arrow",
    null_handling="special",  # Or a page with no URL would give NULL.
)
pages = database.read_parquet(sys.argv[1])
pages.select("url, unnest(markdown(html, url))").write_parquet(sys.argv[2])
