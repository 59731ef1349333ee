"""Turn a Parquet file's `html` column into `text` and `error` columns, with Spark 4.1 or later.

    python examples/spark_function.py pages.parquet out.parquet

Every executor needs chowder installed.
"""

import sys

import pyarrow as pa
from pyspark.sql import SparkSession
from pyspark.sql.functions import arrow_udf

import chowder

spark = SparkSession.builder.getOrCreate()


@arrow_udf("text string, error string")
def markdown(html: pa.Array, url: pa.Array) -> pa.Array:
    return chowder.arrow.convert(html, urls=url)


pages = spark.read.parquet(sys.argv[1]).withColumn("result", markdown("html", "url"))
pages.select("url", "result.*").write.parquet(sys.argv[2])
spark.stop()
