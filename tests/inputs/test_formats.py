"""What is not one page is never taken for one, whichever way it comes in."""

import gzip
import io
import lzma
import pickle
import random
import re
import sys
from pathlib import Path
from types import ModuleType

import pyarrow
import pytest

import chowder
from chowder import cli
from chowder._inputs import formats
from chowder._inputs.compression import zstd
from tests.crawl.archives import (
    converted,
    errors,
    json_lines,
    lines,
    main,
    responses,
    rows,
    texts,
    words,
)
from tests.shared import PROJECT

NOISE = random.Random(1).randbytes(900)


@pytest.fixture(autouse=True)
def in_tmp_path(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a", b'url,html\r\nhttp://e.test/,"<p>a</p>"\r\n', "this is CSV"),
        ("a", b'\xef\xbb\xbf,"Page URL",Raw HTML\n0,e.test,<p>a', "this is CSV"),
        ("a.txt", b"id\tbody\n1\t<p>a\n", "this is CSV"),
        ("a", b'html\n"<html><p>a, b"\n', "this is CSV"),
        ("a", b'http://e.test/;"<!DOCTYPE html>"\n', "this is CSV"),
        ("a", b"From a@e.test Mon May  6 07:08:09 2024\nSubject: a\n\nb", "this is a mailbox"),
        ("a.csv", b"<p>a</p>,1\n", "this is CSV"),
        ("a.html", NOISE, "binary data"),
        ("a.html", b"\n%PDF-1.4", "a PDF file"),
    ],
    ids=range(9),
)
def test_what_cannot_be_read_is_refused_by_name(capsys, name, data, cause):
    Path(name).write_bytes(data)
    for command in ("convert", "meta", "tagsoup"):
        assert cli.main([command, name]) == 2
        assert cause in capsys.readouterr().err.splitlines()[-1]
    assert cause in errors(converted(name))[0]
    with pytest.raises(chowder.ChowderError, match=cause):
        chowder.convert(Path(name))


@pytest.mark.parametrize(
    "text",
    [
        "Dear Ann,\nthanks, <b>Bo</b>",
        "Price: 1,000\nor 2,000",
        "Hello,world\n<p>again",
        "Hello, world\nand <b>more",
        'He said, "<b>no</b>"',
        'Warning: x<br>\n<script>\n{"a": 1}\n</script>',
        "\0" * 3000 + "<p>late",
        "one\x01 odd\x02 byte",
    ],
    ids=range(8),
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_pages_may_start_oddly(text, encoding):
    (found,) = converted(io.BytesIO(text.encode(encoding)))
    assert found["text"] == chowder.convert(text.encode(encoding))


@pytest.mark.parametrize("first", [b"// exported", b"# a,b", b"INFO <main> 1\r\nINFO 2", b"a,b"])
def test_json_lines_after_a_comment(first):
    found = converted(io.BytesIO(first + b"\n" + json_lines(rows([0, 1]))))
    assert texts(found) == [words(0), words(1)]
    assert found[0]["error"].startswith("json: line 1")


@pytest.mark.parametrize("make", [pyarrow.ipc.new_file, pyarrow.ipc.new_stream])
def test_arrow(make):
    table = pyarrow.Table.from_pylist([row | {"n": 1} for row in rows(range(70))])
    with make("data", table.schema) as writer:
        writer.write_table(table, 50)
    found = converted("data", jobs=2)
    assert (texts(found), found[69]["n"]) == ([words(n) for n in range(70)], 1)
    data = Path("data").read_bytes()
    assert texts(converted(io.BytesIO(gzip.compress(data)))) == texts(found)
    assert errors(converted(io.BytesIO(data[:-900])))[0].startswith("damaged: rows from")


@pytest.mark.parametrize("pack", [gzip.compress, zstd.compress])
def test_a_path_may_be_compressed(pack):
    path = Path("a.xhtml.gz")
    path.write_bytes(pack(b"<html><head><script/><title>T</title></head><p>a</p></html>"))
    assert chowder.convert(path) == chowder.render(chowder.stream(path)) == "a\n"
    assert chowder.extract_metadata(path).title == "T"
    path.write_bytes(path.read_bytes()[:-5])
    with pytest.raises(chowder.ChowderError, match="cut short"):
        chowder.convert(path)


@pytest.mark.parametrize("function", [chowder.convert, chowder.parse, chowder.extract_metadata])
@pytest.mark.parametrize("data", [*responses([0]), json_lines(rows([0]))], ids=["warc", "jsonl"])
def test_a_path_to_a_crawl_says_what_to_use(function, data):
    Path("a").write_bytes(data)
    with pytest.raises(chowder.ChowderError, match=r"many pages; .* chowder\.crawl"):
        function(Path("a"))


def test_the_worked_example_of_a_new_format(monkeypatch):
    guide = (PROJECT / "docs/architecture.md").read_text("utf-8")
    section = guide.partition("## Adding an input format")[2].partition("\n## ")[0]
    code, row = re.findall(r"(?s)```py\n(.*?)```", section)
    module = ModuleType("chowder._inputs.formats.bundle")
    exec(code, vars(module))
    monkeypatch.setitem(sys.modules, module.__name__, module)
    monkeypatch.setattr(formats, "FORMATS", [*formats.FORMATS, eval(row, vars(formats))])
    Path("in").mkdir()
    Path("in/a.gz").write_bytes(gzip.compress(b"BUNDLE\f<h1>One\f%PDF-\f<h1>Three"))
    assert main("in", "-o", "out.jsonl", "--fail-fast", "--from", "bundle") == 1
    assert main("in", "-o", "out.jsonl", "--resume", "--from", "bundle", "-j2") == 1
    assert [(each["id"], each["text"]) for each in lines(Path("out.jsonl"))] == [
        ("in/a.gz#1", "# One\n"),
        ("in/a.gz#2", ""),
        ("in/a.gz#3", "# Three\n"),
    ]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (pickle.dumps([{"html": "<p>a</p>"}]), "this is a pickle"),
        (b"ORC\n\x06\x12\x04\x08<p>a</p>", "this is ORC"),
        (b"SQLite format 3\0<p>a</p>", "this is an SQLite database"),
        (lzma.compress(b"<p>a</p>"), "decompress this first"),
    ],
)
def test_other_data_files_are_named(content, cause, capsys):
    Path("data").write_bytes(content)
    assert main("data") != 0
    assert cause in capsys.readouterr().err
