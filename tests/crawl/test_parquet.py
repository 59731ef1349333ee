"""Parquet output is one dataset, and a row's other fields pass through it whole."""

import decimal
import io
import json
import uuid
from datetime import datetime
from pathlib import Path

import duckdb
import polars
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from chowder import crawl
from tests.crawl.archives import converted, json_lines, lines, main, parquet, texts, tree

NANOSECONDS = 1_700_000_000_123_456_789
ODD = {
    "never": pa.array([2**63 - 1, 0], pa.timestamp("ms")),
    "day": pa.array([2**31 - 1, None], pa.date32()),
    "zone": pa.array([1, 2], pa.timestamp("ms", "Mars/Olympus")),
    "nested": pa.array(
        [[{"at": NANOSECONDS}], []], pa.list_(pa.struct({"at": pa.timestamp("ns")}))
    ),
    "took": pa.array([1_500_000_001, None], pa.duration("ns")),
    "long": pa.array([2**63 - 1, 1], pa.duration("s")),
    "clock": pa.array([1, None], pa.time64("ns")),
    "bytes": pa.array([b"\xff", b"a"]).view(pa.string()),
    "huge": pa.array([2**64 - 1, 0], pa.uint64()),
    "infinite": pa.array([float("inf"), -0.0]),
    "wide": pa.array([decimal.Decimal("1" * 50), None], pa.decimal256(60, 0)),
    "times": pa.array([[("a", NANOSECONDS)], None], pa.map_(pa.string(), pa.timestamp("ns"))),
    "vector": pa.array([[1, 2], [3, 4]], pa.list_(pa.float32(), 2)),
    "late": pa.array([10**15, 1], pa.time64("us")),
    "view": pa.array(["a" * 40, None], pa.string_view()),
    "tags": pa.array([["a"], ["b"]], pa.list_(pa.dictionary(pa.int32(), pa.string()))),
    "uuid": pa.array([uuid.UUID(int=1).bytes, None], pa.uuid()),
    "url": pa.array([1, 2], pa.int8()),
    "text": pa.array([1, 2], pa.int8()),
}


@pytest.fixture(autouse=True)
def in_tmp_path(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def dataset(column):
    """A column of all the shards, which each engine must read alike."""
    shards = sorted(Path("out").glob("*.parquet"))
    assert len({pq.read_schema(shard) for shard in shards}) == 1 < len(shards)
    values = pq.read_table(shards)[column].to_pylist()
    assert polars.read_parquet("out/*.parquet")[column].to_list() == values
    assert [
        row[0] for row in duckdb.sql(f"SELECT {column} FROM 'out/*.parquet'").fetchall()
    ] == values
    return values


@pytest.mark.parametrize("way", ["in.parquet", "000000_0", "pipe"])
def test_odd_values_cost_no_page_and_keep_their_types(way):
    pq.write_table(pa.table({"html": ["a", "b"], **ODD}), way)
    with open(way, "rb") as file:
        assert crawl.write(file if way == "pipe" else way, "out.parquet", jobs=2).converted == 2
    before, after = pq.read_table(way), pq.read_table("out.parquet")
    carried = {name: f"input_{name}" if name in ("url", "text") else name for name in ODD}
    assert [name for name in ODD if not after[carried[name]].equals(before[name])] == []


def test_odd_values_in_json():
    pq.write_table(pa.table({"html": ["a", "b"], **ODD}), "in.parquet")
    assert crawl.write("in.parquet", "out.jsonl").converted == 2
    first = lines(Path("out.jsonl"))[0]
    assert first["nested"] == [{"at": "2023-11-14 22:13:20.123456789"}]
    assert (first["never"], first["took"], first["bytes"]) == (
        str(2**63 - 1),
        1.500000001,
        "\ufffd",
    )


@pytest.mark.parametrize("appended", [False, True])
@pytest.mark.parametrize(
    ("values", "expected"),
    [
        ([None, 5], [None, 5]),
        ([1, 0.5], [1.0, 0.5]),
        ([2**53 + 1, 0.5], [str(2**53 + 1), "0.5"]),
        ([1, "a"], ["1", "a"]),
        ([True, 0.5], ["true", "0.5"]),
        ([2**70, 1], [str(2**70), "1"]),
        ([[], [1]], [[], [1]]),
        ([{}, {"a": 1}], ["{}", '{"a": 1}']),
        ([{"a": 1}, {"b": "c"}], [{"a": 1, "b": None}, {"a": None, "b": "c"}]),
        ([[1], {"a": 1}], ["[1]", '{"a": 1}']),
    ],
)
def test_shards_are_one_dataset(values, expected, appended):
    first, second = ({"html": "a", "n": value} for value in values)
    tree(Path(), {"a.jsonl": json_lines([first]) + b"{\n", "b.jsonl": json_lines([second])})
    for inputs in [["a.jsonl"]] * appended + [["a.jsonl", "b.jsonl"]]:
        crawl.write(inputs, "out/pages.parquet", shard_size=1, resume=True)
    assert dataset("n") == [expected[0], None, expected[1]]
    assert [bool(error) for error in dataset("error")] == [False, True, False]


def test_inputs_of_several_kinds_share_their_columns():
    first = {"id": 1, "html": "a", "seen": datetime(2024, 5, 6), "n": 1}
    files = {"a.parquet": parquet([first, first | {"html": None}]), "c.html": b"c"}
    tree(Path("in"), files | {"b.jsonl": json_lines([{"html": "b", "n": 2.5}])})
    crawl.write("in", "out/pages.parquet", shard_size=1, chunk=99, metadata=True)
    assert dataset("seen") == [first["seen"]] * 2 + [None] * 2
    assert dataset("n") == [1, 1, 2.5, None]
    assert dataset("id") == ["1", "1", "in/b.jsonl#1", "in/c.html"]
    assert dataset("headings") == [[], None, [], []]


def test_true_among_fractions_is_not_a_number():
    crawl.write(io.BytesIO(json_lines({"html": "a", "n": [n]} for n in (0.5, True))), "a.parquet")
    assert list(map(json.loads, pq.read_table("a.parquet")["n"].to_pylist())) == [[0.5], [True]]


def test_what_parquet_cannot_hold_is_text():
    gap = pa.array([(1, 2, 3)], pa.month_day_nano_interval())
    table = pa.table({"html": ["a"], "gap": gap, "empty": pa.array([{}])})
    with pa.ipc.new_stream("in.arrow", table.schema) as writer:
        writer.write_table(table)
    assert crawl.write("in.arrow", "out.parquet").converted == 1
    assert pq.read_table("out.parquet")["empty"].to_pylist() == ["{}"]


@pytest.mark.parametrize("name", ["run=1/set", "run=1/set/*/*/*.parquet"])
def test_a_partitioned_dataset(name):
    columns = {"html": ["a", "b"], "year": [2023, 2024], "site": ["x/y", None]}
    pq.write_to_dataset(pa.table(columns), "run=1/set", partition_cols=["year", "site"])
    tree(Path("run=1/set"), {"_common_metadata": b"PAR1", "_temporary/a.parquet": b"PAR1"})
    found = converted(name)
    assert (texts(found), len(found), "run" in found[0]) == (["a", "b"], 2, "*" in name)
    crawl.write(name, "out/pages.parquet", shard_size=1)
    assert (dataset("year"), dataset("site")) == (columns["year"], columns["site"])


def test_the_categories_of_polars():
    kinds = polars.Series(["en", "fr"], dtype=polars.Categorical)
    polars.DataFrame({"html": ["a", "b"], "language": kinds}).write_ipc("in.arrow")
    assert main("in.arrow", "-o", "out.parquet") == 0
    assert pq.read_table("out.parquet")["language"].to_pylist() == ["en", "fr"]
