"""The bridge to data engines, and its examples, run on the engines themselves."""

import json
import subprocess
import sys

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import chowder
from tests.command import environment
from tests.shared import PROJECT, heavy

PAGES = ["<meta charset=koi8-r><a href=b>Да</a>", None, "%PDF-1.7", "", "<h1>e"]
URLS = ["http://e.test/a", "http://e.test/b", "http://e.test/c", "d", None]
TEXTS = ["[Да](http://e.test/b)\n", None, None, "", "# e\n"]
ERRORS = [None, None, "binary: the input is a PDF file, not HTML", None, None]
BYTES = [page and page.encode("koi8-r") for page in PAGES]


@pytest.mark.parametrize(
    "column",
    [
        *(pa.array(PAGES, kind) for kind in (pa.string(), pa.large_string(), pa.string_view())),
        *(pa.array(BYTES, kind) for kind in (pa.binary(), pa.large_binary(), pa.binary_view())),
        pa.chunked_array([PAGES[:1], [], PAGES[1:]], pa.string()),
        pa.array(["x", *PAGES])[1:],
        pa.array(PAGES).dictionary_encode(),
        PAGES,
    ],
    ids=range(10),
)
def test_every_kind_of_column(column):
    result = chowder.arrow.convert(column, urls=pa.chunked_array([URLS[:3], URLS[3:]]))
    assert isinstance(result, pa.ChunkedArray) == isinstance(column, pa.ChunkedArray)
    result = pa.chunked_array(result).combine_chunks()
    assert [result.field(name).to_pylist() for name in ("text", "error")] == [TEXTS, ERRORS]
    assert result.is_null().to_pylist() == [page is None for page in PAGES]


def test_a_pipeline_and_its_failures():
    def fussy(events):
        for event in events:
            yield event if event != chowder.Text("300") else 1 / 0

    pipeline = chowder.Pipeline("text", filters=[fussy])
    found = chowder.arrow.convert(pa.array(map(str, range(600))), pipeline).to_pylist()
    assert found.pop(300)["error"].startswith("exception: ZeroDivisionError")
    assert [row["text"] for row in found] == [f"{n}\n" for n in range(600) if n != 300]


def test_odd_arguments():
    assert chowder.arrow.convert(pa.nulls(1)).to_pylist() == [None]
    assert len(chowder.arrow.convert(pa.chunked_array([], pa.string()))) == 0
    for column in (pa.array([1]), "<p>"):
        with pytest.raises(TypeError, match="must be a column"):
            chowder.arrow.convert(column)
    with pytest.raises(ValueError, match="5 pages but 1 urls"):
        chowder.arrow.convert(PAGES, urls=["a"])


def run(example, folder, *arguments):
    settings = "--master local[1] -c spark.ui.enabled=false -c spark.driver.host=127.0.0.1"
    env = environment(
        SPARK_LOCAL_IP="127.0.0.1",
        PYSPARK_PYTHON=sys.executable,
        PYSPARK_SUBMIT_ARGS=f"{settings} pyspark-shell",
        LANGSMITH_TRACING="false",
    )
    command = [sys.executable, PROJECT / "examples" / example, *arguments]
    result = subprocess.run(command, cwd=folder, env=env, capture_output=True, timeout=300)
    assert result.returncode == 0, result.stderr.decode()
    return result.stdout


@pytest.mark.parametrize("example", ["polars_column.py", "duckdb_function.py", "spark_function.py"])
def test_an_engine_converts_a_column(example, tmp_path, request):
    if "spark" in example:
        heavy("pyspark", request)
    pq.write_table(pa.table({"url": URLS, "html": PAGES}), tmp_path / "pages.parquet")
    run(example, tmp_path, "pages.parquet", "out.parquet")
    found = pq.read_table(tmp_path / "out.parquet").to_pydict()
    assert found == {"url": URLS, "text": TEXTS, "error": ERRORS}


def test_the_langchain_loader(tmp_path, request):
    heavy("langchain_core", request)
    (tmp_path / "a.html").write_text("<h1>Tides</h1><p>Low at dawn")
    (found,) = map(json.loads, run("langchain_loader.py", tmp_path, "a.html").splitlines())
    assert (found["type"], found["page_content"]) == ("Document", "# Tides\n\nLow at dawn")
    assert (found["metadata"]["source"], found["metadata"]["headings"]) == ("a.html", ["Tides"])
