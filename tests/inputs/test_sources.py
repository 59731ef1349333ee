"""Every kind of input, however it is named, packed or saved."""

import gzip
import io
import json
import os

import pytest

import chowder
from chowder import crawl
from chowder._inputs.compression import zstd
from tests.crawl.archives import (
    LAYOUTS,
    converted,
    errors,
    json_lines,
    parquet,
    responses,
    rows,
    save,
    texts,
    tree,
    words,
)

PACKS = {"": bytes, ".gz": gzip.compress, ".zst": zstd.compress}
THREE = [words(n) for n in range(3)]
CONTENTS = {
    "html": lambda: f"<p>{words(0)}".encode(),
    "warc": lambda: b"".join(responses(range(3))),
    "jsonl": lambda: json_lines(rows(range(3))),
    "parquet": lambda: parquet(rows(range(3))),
}


def from_bytes(tmp_path, data, name="rows.jsonl", **options):
    (tmp_path / name).write_bytes(data)
    return converted(tmp_path / name, **options)


@pytest.mark.parametrize("packed", PACKS)
@pytest.mark.parametrize("kind", CONTENTS)
def test_content_is_recognized_under_any_name(tmp_path, kind, packed):
    data, expected = PACKS[packed](CONTENTS[kind]()), THREE[: 1 if kind == "html" else 3]
    for name in (f"a.{kind}{packed}", "unnamed", "misnamed.warc.gz"):
        assert texts(from_bytes(tmp_path, data, name)) == expected
    for jobs in (1, 2):
        assert texts(converted(io.BytesIO(data), jobs=jobs)) == expected


def test_a_named_format_wins(tmp_path):
    (found,) = from_bytes(tmp_path, b'{"html": "a"}', format="html")
    assert found["text"].strip() == '{"html": "a"}'
    (found,) = from_bytes(tmp_path, b"<p>a", format="warc")
    assert found["error"] == "input: this is not a WARC file"


def test_a_folder_gives_its_pages_in_order_of_name(tmp_path):
    files = {
        "b.html": b"b",
        "a.HTM": b"a",
        "c": b"<!DOCTYPE html><p>c",
        "d/e.html.gz": gzip.compress(b"e"),
        "d/f.warc.gz": LAYOUTS["warc.gz"](responses([0])),
        "d/g.jsonl": json_lines([{"html": "g"}]),
        "logo.png": b"\x89PNG\r\n",
        "logo.svg": b"<svg xmlns='http://www.w3.org/2000/svg'/>",
        "site.js": b"let a = '<p>'",
        "package.json": b'{"name": "site"}',
        ".git/x.html": b"hidden",
        "._a.HTM": b"\0\5\x16\7",
    }
    tree(tmp_path, files)
    (tmp_path / "loop").symlink_to(tmp_path)
    os.mkfifo(tmp_path / "pipe.html")
    summary = crawl.Summary()
    assert texts(converted(tmp_path, summary=summary)) == ["a", "b", "c", "e", words(0), "g"]
    assert (summary.skipped_by_reason, summary.failed) == ({"not HTML": 4}, 0)
    assert texts(converted(tmp_path, format="warc")) == [words(0)]


def test_a_bad_file_in_a_folder_fails_alone(tmp_path):
    files = {"a.html.gz": gzip.compress(b"<p>a")[:-9], "b.html": b"%PDF-1.4", "c.html": b"c"}
    tree(tmp_path, files)
    (tmp_path / "d.html").symlink_to("nowhere")
    found = converted(tmp_path)
    assert texts(found) == ["c"]
    assert [error.partition(":")[0] for error in errors(found)] == ["damaged", "binary", "input"]


def test_globs(tmp_path):
    tree(tmp_path, {"2.html": b"b", "1.html": b"a", "[1].html": b"c", "x/y/3.html": b"d"})
    assert texts(converted(str(tmp_path / "?.html"))) == ["a", "b"]
    assert texts(converted(str(tmp_path / "[1].html"))) == ["c"]
    assert texts(converted(str(tmp_path / "x/**"))) == ["d"]


@pytest.mark.parametrize("name", ["missing.warc", "*.warc"])
def test_a_missing_input_is_refused_before_any_work(tmp_path, name):
    with pytest.raises(FileNotFoundError) as refusal:
        crawl.convert([save(tmp_path, responses([0])), tmp_path / name])
    assert refusal.value.filename == str(tmp_path / name)


@pytest.mark.parametrize("name", ["a.warc", "a.warc.gz", "a.jsonl", "a.jsonl.zst"])
def test_an_empty_file_has_no_records(tmp_path, name):
    assert from_bytes(tmp_path, b"", name) == []


@pytest.mark.parametrize("store", [json_lines, parquet])
def test_other_fields_are_carried(tmp_path, store):
    row = {"id": 7, "url": "http://e.test/a/", "body": "<a href=b>b</a>", "tags": ["x"], "n": 1.5}
    row |= {"metadata": {"lang": "fr"}, "text": "old", "input_text": "older", "error": "theirs"}
    assert from_bytes(tmp_path, store([row]), "rows", html_field="body") == [
        {
            "id": 7,
            "url": "http://e.test/a/",
            "text": "[b](http://e.test/a/b)\n",
            "source": str(tmp_path / "rows"),
            "offset": 0,
            "tags": ["x"],
            "n": 1.5,
            "metadata": {"lang": "fr"},
            "input_input_text": "old",
            "input_text": "older",
            "input_error": "theirs",
        }
    ]
    (found,) = converted(tmp_path / "rows", html_field="body", metadata=True)
    assert found["input_metadata"] == {"lang": "fr"}


@pytest.mark.parametrize("url", ["", "not a url", "/a/b", "http://[", "http://a:b:c/", "\0", 5])
def test_a_bad_url_is_no_error(tmp_path, url):
    (found,) = from_bytes(tmp_path, json_lines([{"url": url, "html": "<a href=x>a</a>"}]))
    assert "error" not in found
    assert url in (found["url"], found.get("input_url"))


def test_text_is_not_decoded_again_but_bytes_are(tmp_path):
    page = "<meta charset=koi8-r>Да"
    assert texts(from_bytes(tmp_path, json_lines([{"html": page}]))) == ["Да"]
    assert texts(from_bytes(tmp_path, parquet([{"html": page.encode("koi8-r")}]))) == ["Да"]


def test_half_a_surrogate_pair_costs_one_character(tmp_path):
    assert texts(from_bytes(tmp_path, rb'{"html": "a\ud83d b"}')) == ["a\ufffd b"]


@pytest.mark.parametrize(
    "saved",
    [
        lambda data: b"\xef\xbb\xbf" + data,
        lambda data: data.replace(b"\n", b"\r\n"),
        lambda data: b"\n \n" + data.replace(b"\n", b" \n\n"),
        lambda data: data.rstrip(),
        lambda data: b"".join(b"\xef\xbb\xbf" + line for line in data.splitlines(True)),
    ],
)
def test_json_lines_as_people_save_them(tmp_path, saved):
    found = from_bytes(tmp_path, saved(CONTENTS["jsonl"]()), "unnamed")
    assert (texts(found), errors(found)) == (THREE, [])


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (json.dumps(rows([0, 1])).encode(), "one JSON array"),
        (json.dumps(rows([0])[0], indent=2).encode(), "indented"),
        (json_lines(rows([0])).decode().encode("utf-16"), "UTF-16"),
        (json_lines(rows([0, 1])).replace(b"\n", b"\r"), "CR alone"),
        (b'{"html": "caf\xe9"}', "line 1 is not UTF-8"),
        (b'{"body": "a"}', "no field 'html' (the fields are 'body'); name it with --html-field"),
        (parquet([{"body": "a"}]), "no field 'html' (the fields are 'body')"),
        (parquet(rows([0]))[:-9], "this Parquet file cannot be read"),
    ],
    ids=range(8),
)
def test_what_cannot_be_read_is_named(tmp_path, data, cause):
    (error,) = errors(from_bytes(tmp_path, data))
    assert cause in error


@pytest.mark.parametrize(
    "line",
    [b'{"html": "cut', b"[1]", b'{"html": null}', b'{"html": 5}', b"\0\0", b"[" * 100_000],
    ids=range(6),
)
def test_a_bad_line_fails_alone(tmp_path, line):
    first = json_lines(rows([0]))
    found = from_bytes(tmp_path, first + line + b"\n" + json_lines(rows([1, 2])))
    assert texts(found) == THREE
    assert (found[1]["id"], found[1]["offset"]) == (f"{tmp_path}/rows.jsonl#2", len(first))
    assert found[1]["error"].startswith(("json: line 2", "field: "))


@pytest.mark.parametrize("pack", [gzip.compress, zstd.compress])
def test_compressed_json_lines_go_on_after_a_cut_member(tmp_path, pack):
    members = [pack(json_lines(rows([number]))) for number in (0, 9, 1, 2, 9)]
    members[1], members[4] = members[1][:-50], members[4][:-50]
    found = from_bytes(tmp_path, b"".join(members))
    assert texts(found) == THREE
    # What gzip makes of the next member's bytes, before it sees the damage, fails as bad JSON.
    assert len([error for error in errors(found) if not error.startswith("json: ")]) == 2


def test_a_damaged_row_group_fails_alone(tmp_path):
    data = parquet(rows([0, 9, 1, 2]), row_group_size=1, compression="none", write_page_checksum=1)
    found = from_bytes(tmp_path, data.replace(b"page9", b"pageX"))
    assert texts(found) == THREE
    assert found[1]["error"].startswith("damaged: rows 2 to 2 cannot be read")


@pytest.mark.parametrize("store", [json_lines, parquet, None])
def test_a_page_over_the_size_limit_fails_alone(tmp_path, store):
    pages = ["a", "<p>" + "x " * 40_000, "b"]
    files = {f"{n}.html.gz": gzip.compress(page.encode()) for n, page in enumerate(pages)}
    tree(tmp_path, {"rows.jsonl": store([{"html": page} for page in pages])} if store else files)
    found = converted(tmp_path, chowder.Pipeline(limits=chowder.Limits(size=50_000)))
    assert texts(found) == ["a", "b"]
    assert "over the size limit of 50,000; raise it with --limit size=N" in found[1]["error"]


@pytest.fixture
def bucket():
    import fsspec

    system = fsspec.filesystem("memory")
    system.pipe("/bucket/a.warc.gz", LAYOUTS["warc.gz"](responses(range(100))))
    system.pipe("/bucket/b/c.parquet", parquet(rows([100])))
    system.pipe("/bucket/d.html", f"<p>{words(101)}".encode())
    yield system
    system.rm("/bucket", recursive=True)


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize("name", ["bucket", "bucket/*", "bucket/**"])
def test_urls_go_through_fsspec(bucket, name, jobs):
    last = [101, 100] if name == "bucket" else [100, 101]  # A folder's files, then its folders.
    assert texts(converted(f"memory://{name}", jobs=jobs)) == list(map(words, [*range(100), *last]))


def test_a_remote_failure_is_named(bucket, monkeypatch):
    def refuse(*arguments):
        raise RuntimeError("the token has expired")

    with pytest.raises(FileNotFoundError, match="memory://bucket/none"):
        crawl.read("memory://bucket/none")
    with pytest.raises(OSError, match="Protocol not known: nosuch"):
        crawl.read("nosuch://bucket")
    monkeypatch.setattr(type(bucket.open("/bucket/d.html")), "read", refuse)
    assert errors(converted("memory://bucket/a.warc.gz")) == ["input: the token has expired"]
