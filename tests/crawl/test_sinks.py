"""Every kind of output. The record's format is a promise, and is pinned here."""

import base64
import datetime
import decimal
import gzip
import io
import json
import random

import pyarrow
import pyarrow.parquet
import pytest

import chowder
from chowder import crawl
from tests.crawl.archives import (
    HTML,
    contents,
    converted,
    http,
    json_lines,
    lines,
    main,
    record,
    responses,
    rows,
    save,
    tree,
    url,
)


@pytest.fixture(autouse=True)
def in_tmp_path(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def table(path):
    return pyarrow.parquet.read_table(path).to_pylist()


def stored_records(path):
    if path.suffix != ".parquet":
        return lines(path)
    return [{name: v for name, v in row.items() if v is not None} for row in table(path)]


def test_the_record_format(tmp_path):
    records = [
        record(http("<h1>Café</h1>".encode(), HTML), url(1)),
        record(http(b"<p>cut", HTML), url(2), headers={"WARC-Truncated": "length"}),
        record(http(b"<p>short", HTML), url(3))[:-9],
    ]
    save(tmp_path, records, "warc")
    tree(tmp_path, {"a.html": b"a", "b.jsonl": b'{"html": "b", "lang": "en"}\n'})
    output = io.BytesIO()
    crawl.write(["crawl.warc", "a.html", "b.jsonl"], output)
    assert output.getvalue().decode().splitlines() == [
        '{"id":"<urn:test:http://example.com/1>","url":"http://example.com/1","text":"# Café\\n",'
        '"source":"crawl.warc","offset":0,"date":"2024-05-06T07:08:09Z","status":200}',
        '{"id":"<urn:test:http://example.com/2>","url":"http://example.com/2","text":"cut\\n",'
        f'"source":"crawl.warc","offset":{len(records[0])},"date":"2024-05-06T07:08:09Z",'
        '"status":200,"warnings":["truncated: the crawler stored only part of the page (length)"]}',
        '{"id":"<urn:test:http://example.com/3>","url":"http://example.com/3","text":"",'
        f'"source":"crawl.warc","offset":{len(records[0] + records[1])},'
        '"date":"2024-05-06T07:08:09Z","status":200,'
        '"error":"truncated: the record ends before the 66 bytes that it declares"}',
        '{"id":"a.html","url":null,"text":"a\\n","source":"a.html","offset":0}',
        '{"id":"b.jsonl#1","url":null,"text":"b\\n","source":"b.jsonl","offset":0,"lang":"en"}',
    ]


@pytest.mark.parametrize("suffix", [".jsonl", ".jsonl.gz", ".jsonl.zst", ".ndjson", ".parquet"])
@pytest.mark.parametrize("count", [0, 20])
def test_the_name_picks_the_sink(tmp_path, suffix, count):
    source = save(tmp_path, responses(range(count), 10_000 if suffix == ".jsonl.gz" else 9))
    output = tmp_path / "new" / f"pages{suffix}"
    assert crawl.write(source, output).converted == count
    assert stored_records(output) == converted(source)
    assert list(output.parent.iterdir()) == [output]


@pytest.mark.parametrize("name", ["pages.csv", "pages.jsonl.bz2", "a.parquet.gz", "s3://b/a.jsonl"])
@pytest.mark.parametrize("metadata", [False, True])
def test_a_name_that_picks_none_is_refused(tmp_path, name, metadata):
    with pytest.raises(crawl.CrawlError, match=name):
        crawl.write(save(tmp_path, responses([0])), name, metadata=metadata)


def test_a_document_name_gives_the_documents(tmp_path):
    crawl.write(io.BytesIO(json_lines([{"html": "a"}, {"html": ""}, {"html": "b"}])), "all.md.gz")
    assert gzip.decompress((tmp_path / "all.md.gz").read_bytes()) == b"a\n\nb\n"


def test_values_that_json_libraries_bend_stay_exact(tmp_path):
    row = {"html": "a\u2028b", "id": 2**70, "n": [-(2**64), 0.1], "s": "\ud800"}
    crawl.write(io.BytesIO(json_lines([row])), "out.jsonl")
    (found,) = lines(tmp_path / "out.jsonl")
    assert (found["id"], found["n"], found["s"]) == (2**70, [-(2**64), 0.1], "\ufffd")


@pytest.mark.parametrize("name", ["out.jsonl", "out.parquet"])
def test_a_field_too_deep_to_write_fails_alone(tmp_path, name):
    deep = b'{"html": "a", "x": %b}\n' % (b"[" * 400 + b"]" * 400)
    summary = crawl.write(io.BytesIO(deep + json_lines(rows([0]))), name)
    assert (summary.converted, summary.failed) == (1, 1)
    assert ["error" in each for each in stored_records(tmp_path / name)] == [True, False]


@pytest.mark.parametrize("suffix", [".jsonl", ".jsonl.gz", ".jsonl.zst", ".parquet"])
def test_shards_are_capped_and_together_hold_everything(tmp_path, suffix):
    source = save(tmp_path, responses(range(150)))
    crawl.write(source, f"out/pages{suffix}", shard_size=5_000)
    crawl.write(source, f"out/pages{suffix}", shard_size=20_000)  # Fewer: none of those may stay.
    shards = sorted((tmp_path / "out").iterdir())
    assert [path.name for path in shards] == [f"pages-{n:05}{suffix}" for n in range(len(shards))]
    assert 2 < len(shards) < 9
    assert all(path.stat().st_size <= 20_000 for path in shards)
    assert [each for path in shards for each in stored_records(path)] == converted(source)


def test_a_record_over_the_cap_has_a_shard_to_itself(tmp_path):
    crawl.write(save(tmp_path, responses(range(3))), "out/pages.jsonl", shard_size=10)
    assert [data.count(b"\n") for data in contents(tmp_path / "out").values()] == [1, 1, 1]


def test_parquet_keeps_the_types_of_a_parquet_input(tmp_path):
    columns = {
        "id": pyarrow.array([1, 2], pyarrow.int16()),
        "blob": [b"\xff\0", None],
        "blobs": [[b"\xff"], []],
        "day": [datetime.date(2024, 5, 6), None],
        "seen": pyarrow.array([1_700_000_000_123_456_789, 0], pyarrow.timestamp("ns", "UTC")),
        "at": [datetime.time(1, 2, 3), None],
        "took": [datetime.timedelta(days=1, seconds=2), None],
        "price": [decimal.Decimal("1.10"), None],
        "score": pyarrow.array([0.1, None], pyarrow.float32()),
        "labels": pyarrow.array([[("a", 1)], None], pyarrow.map_("string", "int8")),
        "metadata": [{"lang": "fr", "when": datetime.datetime(2024, 5, 6)}, None],
        "kind": pyarrow.array(["a", "b"]).dictionary_encode(),
    }
    pyarrow.parquet.write_table(pyarrow.table({"html": ["a", "b"], **columns}), "in.parquet")
    crawl.write("in.parquet", "out.parquet")
    before, after = map(pyarrow.parquet.read_table, ("in.parquet", "out.parquet"))
    assert [name for name in columns if not after[name].equals(before[name])] == []
    crawl.write("in.parquet", "out.jsonl")
    first = lines(tmp_path / "out.jsonl")[0]
    assert (first["blob"], first["day"], first["price"]) == ("/wA=", "2024-05-06", "1.10")


def test_parquet_columns_fit_rows_that_differ(tmp_path):
    given = [{"html": "a", "n": 1, "any": 1}, {"html": "b", "n": 0.5, "any": {"a": 1}, "late": [1]}]
    crawl.write(io.BytesIO(json_lines(given)), "out.parquet", metadata=True)
    found = table("out.parquet")
    assert [(row["n"], row["any"], row["late"]) for row in found] == [
        (1, "1", None),
        (0.5, '{"a": 1}', [1]),
    ]
    assert json.loads(found[0]["metadata"])["title"] is None


def test_a_folder_mirrors_the_input(tmp_path):
    files = {"a.html": b"a", "a.htm": b"b", "x/y/é f.html.gz": gzip.compress(b"c"), "z.png": b""}
    tree(tmp_path / "site", files | {"bad.html": b"%PDF-", "rows.jsonl": b'{"html": "d"}'})
    assert crawl.write("site", "out").failed == 1
    found = contents(tmp_path / "out")
    assert json.loads(found.pop("errors.jsonl"))["source"] == "site/bad.html"
    assert found == {"a.md": b"b\n", "a~2.md": b"a\n", "x/y/é f.md": b"c\n", "rows/1.md": b"d\n"}
    assert sorted(path.name for path in tmp_path.iterdir()) == ["out", "site"]


def names_for(tmp_path, urls):
    given = [{"url": address, "html": f"p{number}"} for number, address in enumerate(urls)]
    assert crawl.write(io.BytesIO(json_lines(given)), "out/").converted == len(urls)
    assert [path.name for path in tmp_path.iterdir()] == ["out"]
    by_text = {data: name for name, data in contents(tmp_path / "out").items()}
    return [by_text[b"p%d\n" % number] for number in range(len(urls))]


def test_names_made_from_urls(tmp_path):
    expected = {
        "http://e.test": "e.test/index.md",
        "https://e.test/": "e.test/index~2.md",
        "http://e.test/index~2": "e.test/index~2~2.md",
        "http://user:secret@e.test:81/a%20b.html?q=1#f": "e.test_81/a b@q=1.md",
        "http://e.test/INDEX": "e.test/INDEX~3.md",
        "http://e.test/index.md/b": "e.test/index.md_/b.md",
        "http://e.test/../%2e%2e/a%2f..%5cb": "e.test/__/__/a_.._b.md",
        "file:///notes/nul.html": "notes/_nul.md",
        "http://errors.jsonl/a": "errors.jsonl_/a.md",
    }
    assert names_for(tmp_path, list(expected)) == list(expected.values())


def test_any_urls_stay_inside_and_apart(tmp_path):
    chance = random.Random(5)
    parts = [
        *"/////..?#\\:~\0 aAé",
        "e\u0301",
        "..",
        "%2e",
        "%2F",
        "~2",
        ".md",
        "語" * 150,
        "a/" * 60,
    ]
    urls = ["http://" + "".join(chance.choices(parts, k=chance.randrange(9))) for _ in range(400)]
    assert len({name.casefold() for name in names_for(tmp_path, urls)}) == len(urls)


def test_a_folder_never_overwrites_its_input(tmp_path):
    tree(tmp_path / "site", {"a.html": b"<p>mine"})
    with pytest.raises(crawl.CrawlError, match=r"a\.html is also an input"):
        crawl.write("site", "site", chowder.Pipeline("html"))
    assert contents(tmp_path / "site") == {"a.html": b"<p>mine"}


@pytest.mark.parametrize("output", ["site/out/", "site/out.jsonl"])
def test_an_output_inside_the_input_is_not_read(tmp_path, output):
    tree(tmp_path / "site", {"a.html": b"<p>a"})
    pipeline = chowder.Pipeline("html")
    assert [crawl.write("site", output, pipeline, resume=True).read for _ in "12"] == [1, 1]


def test_an_input_is_not_the_output(tmp_path):
    tree(tmp_path, {"rows.jsonl": json_lines(rows([0]))})
    with pytest.raises(crawl.CrawlError, match="also an input"):
        crawl.write("*.jsonl", "./rows.jsonl")


@pytest.mark.parametrize("images", ["out/img", "img", "out"])
def test_links_to_saved_images_lead_from_each_page(tmp_path, images):
    gif, own = b"GIF89a\1\0\1\0\0\0\0;", f"img/{'0' * 32}.gif"
    page = b'<img alt=a src="data:image/gif;base64,%b"><p><img alt=b src=%b>'
    page %= (base64.b64encode(gif), own.encode())
    tree(tmp_path / "site", {"a.html": page, "x/y/b.html": page})
    assert main("site", "-o", "out/", "--save-images", images, "-q") == 0
    for path in (tmp_path / "out/a.md", tmp_path / "out/x/y/b.md"):
        saved, kept = (line[5:-1] for line in path.read_text().split())
        assert ((path.parent / saved).read_bytes(), kept) == (gif, own)
