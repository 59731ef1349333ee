"""Zip and tar archives read as folders, WACZ as its WARCs, and ARC as WARC."""

import gzip
import io
import os
import random
import tarfile
import zipfile
from pathlib import Path

import pytest

import chowder
from chowder import crawl
from chowder._inputs.compression import zstd
from tests.crawl.archives import (
    HTML,
    LAYOUTS,
    converted,
    errors,
    http,
    lines,
    main,
    responses,
    texts,
    tree,
    words,
)
from tests.filters.images.samples import file_name
from tests.inputs.containers import PNG, tarred, zipped

FILES = {
    "sub/c.html": b"c",
    "b.html.gz": gzip.compress(b"b"),
    "a.html": b"a",
    "logo.png": PNG,
    "report.docx": zipped({"a.html": "no"}),
    "__MACOSX/._a.html": b"\0\5\x16\7",
    ".git/x.html": b"hidden",
}
PACKS = {
    "zip": zipped,
    "tar": lambda files: tarred(files, ""),
    "tgz": tarred,
    "tar.xz": lambda files: tarred(files, "xz"),
    "tar.bz2": lambda files: tarred(files, "bz2"),
    "tar.zst": lambda files: zstd.compress(tarred(files, "")),
}
SMALL = chowder.Pipeline(limits=chowder.Limits(size=100_000))


@pytest.fixture(autouse=True)
def in_tmp_path(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "tmp").mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "tmp"))


def from_bytes(data, *arguments, **options):
    return converted(io.BytesIO(data), *arguments, **options)


@pytest.mark.parametrize("suffix", PACKS)
def test_an_archive_is_a_folder(suffix):
    data, ours, theirs = PACKS[suffix](FILES), crawl.Summary(), crawl.Summary()
    tree(Path("in"), {f"a.{suffix}": data})
    found = converted("in", summary=ours, jobs=2)
    assert texts(found) == texts(converted(tree(Path("a"), FILES), summary=theirs)) == [*"abc"]
    assert (found[2]["id"], ours) == (f"in/a.{suffix}/sub/c.html", theirs)
    assert texts(from_bytes(data)) == texts(from_bytes(data, format="html")) == [*"abc"]
    assert os.listdir("tmp") == []


@pytest.mark.parametrize("suffix", ["zip", "tgz"])
@pytest.mark.parametrize("jobs", ["-j1", "-j2"])
def test_its_sheets_and_images_are_used(suffix, jobs):
    page = "<link rel=stylesheet href=/a.css?v=1><p class=x>no</p>yes <img src=../a%20b.png>"
    files = {"top/in/a.html": page, "top/a.css": ".x { display: none }", "top/a b.png": PNG}
    Path("a").write_bytes(PACKS[suffix](files))
    assert main("a", "-o", "out.jsonl", "--save-images", "img", jobs) == 0
    assert texts(lines(Path("out.jsonl"))) == [f"yes ![](img/{file_name(PNG, 'png')})"]


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Übersicht für Gäste", "utf-8"),
        ("Übersicht für Gäste", "cp437"),
        ("議事録とメモのまとめ", "cp932"),
        ("Список документов", "cp866"),
    ],
)
def test_names_that_are_not_marked_as_utf8(name, encoding):
    stored = f"a\\{name}.html".encode(encoding)
    data = zipped({"x" * len(stored): "a"}).replace(b"x" * len(stored), stored)
    assert from_bytes(data)[0]["id"] == f"-/a/{name}.html"


def test_links_in_a_tar_never_leave_it():
    Path("secret.html").write_text("secret")
    files = {
        "a/page.html": "a",
        "a/soft.html": (tarfile.SYMTYPE, "page.html"),
        "b/hard.html": (tarfile.LNKTYPE, "a/page.html"),
        "b/out.html": (tarfile.SYMTYPE, os.path.abspath("secret.html")),
        "b/loop.html": (tarfile.SYMTYPE, "loop.html"),
        "b/pipe.html": (tarfile.FIFOTYPE, ""),
    }
    assert texts(from_bytes(tarred(files))) == [*"aaa"]


@pytest.mark.parametrize("suffix", ["zip", "tgz"])
def test_a_name_never_leads_outside_the_output(suffix, tmp_path):
    names = ["../../a.html", f"{tmp_path}/b.html", "C:\\c.html", "x/../../d.html"]
    Path("in").write_bytes(PACKS[suffix](dict.fromkeys(names, "a")))
    assert main("in", "-o", "deep/out/") == 0
    assert len(list(tmp_path.rglob("*.md"))) == len(list(Path("deep/out").rglob("*.md"))) == 4


@pytest.mark.parametrize("jobs", ["-j1", "-j2"])
def test_nested_archives_and_their_crawls_resume(jobs):
    records = responses(range(9))
    records.insert(4, records[0][:-30])
    wacz = {"datapackage.json": "{}", "pages/pages.jsonl": '{"format": "json-pages-1.0"}'}
    wacz["archive/data.warc.gz"] = LAYOUTS["warc.gz"](records)
    Path("a.zip").write_bytes(
        zipped({"a.html": "a", "b.wacz": zipped(wacz), "Part-1.zip": zipped({"c.html": "c"})})
    )
    assert main("a.zip", "-o", "whole.jsonl") == 1
    assert main("a.zip", "-o", "out.jsonl", "--fail-fast", jobs) == 1
    assert main("a.zip", "-o", "out.jsonl", "--resume", jobs) == 1
    found = lines(Path("out.jsonl"))
    assert found == lines(Path("whole.jsonl"))
    assert (texts(found), len(errors(found))) == (["c", "a", *map(words, range(9))], 1)


@pytest.mark.parametrize("suffix", ["zip", "tgz"])
def test_bombs(suffix):
    pack = PACKS[suffix]
    found = from_bytes(pack({"a.html": "a" * 10**6, "b.html": "b"}), SMALL)
    assert (texts(found), errors(found)[0][:6]) == (["b"], "limit:")
    nested = pack({f"{n}.html": "a" * 90_000 for n in range(9)})
    found = from_bytes(pack({f"{n}.{suffix}": nested for n in range(200)}), SMALL)
    assert len(texts(found)) < 20
    assert all("what the archive inflates to" in each for each in errors(found))
    for _ in range(5):
        nested = pack({f"a.{suffix}": nested})
    assert "nested more than 4 deep" in errors(from_bytes(nested))[0]


NOISY = {f"{n}.html": words(n, 3000) for n in range(3)}
LOCKED = zipped({"a.html": "a"}).replace(b"\x14\0\0\0\x08", b"\x14\0\1\0\x08")


@pytest.mark.parametrize(
    ("data", "pages", "cause"),
    [
        (zipped(NOISY)[:-30], 0, "cut short or corrupt"),
        (zipped(NOISY, zipfile.ZIP_STORED).replace(b"page1", b"pageX"), 2, "Bad CRC-32"),
        (tarred(NOISY)[:-3000], 2, "cut short or corrupt"),
        (tarred(NOISY, "")[:40_000], 1, "cut short or corrupt"),
        (tarred(NOISY, "").replace(b"2.html", b"X.html"), 2, "no proper end"),
        (tarred(NOISY)[:-8] + bytes(8), 3, "CRC check failed"),
        (LOCKED, 0, "password"),
        (zipped({"[Content_Types].xml": "<Types/>"}), 0, "an office document"),
    ],
    ids=range(8),
)
def test_what_cannot_be_read_is_named(data, pages, cause):
    found = from_bytes(data)
    (error,) = errors(found)
    assert (len(texts(found)), cause in error) == (pages, True), error


@pytest.mark.parametrize("suffix", ["zip", "tar", "tgz"])
def test_damage_anywhere_is_never_a_crash(suffix):
    chance, whole = random.Random(1), PACKS[suffix](FILES).rstrip(b"\0") + bytes(1024)
    for _ in range(100):
        at = chance.randrange(len(whole) - 1024)
        Path(f"a.{suffix}").write_bytes(whole[:at] + chance.randbytes(2) + whole[at + 2 :])
        assert not any("exception" in each for each in errors(converted(f"a.{suffix}")))


def arc_record(url, block, kind="text/html", more=""):
    return f"{url} 192.0.2.1 20120102030405 {kind} {more}{len(block)}\n".encode() + block + b"\n"


@pytest.mark.parametrize("layout", ["warc", "warc.gz", "whole.warc.gz"])
def test_arc(layout):
    records = [
        arc_record("filedesc://a.arc", b"1 0 Test\nURL IP-address\n", "text/plain"),
        arc_record("dns:e.test", b"e.test. IN A 192.0.2.1", "text/dns"),
        arc_record("http://e.test/a b/", http(gzip.compress(b"<a href=c>a</a>"), HTML)),
        b"noise\n",
        arc_record("http://e.test/gone", http(b"gone", HTML, status=404)),
        arc_record("http://e.test/2", http(b"b", HTML), more="200 - - 0 a.arc "),
        arc_record("http://e.test/cut", http(b"cut", HTML))[:-3],
    ]
    Path("a").write_bytes(LAYOUTS[layout](records))
    assert main("a", "-o", "out.jsonl", "--fail-fast") == 1
    assert main("a", "-o", "out.jsonl", "--resume", "-j2") == 1
    found = lines(Path("out.jsonl"))
    assert texts(found) == ["[a](http://e.test/a%20b/c)", "b"]
    assert (found[0]["date"], found[0]["status"]) == ("2012-01-02T03:04:05Z", 200)
    assert [error.partition(":")[0] for error in errors(found)] == ["damaged", "truncated"]
