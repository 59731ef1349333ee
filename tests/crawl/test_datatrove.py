"""The datatrove steps and examples."""

import gzip
import subprocess
import sys
from pathlib import Path

import pytest
from datatrove.data import Document
from datatrove.pipeline.writers import JsonlWriter

import chowder
from chowder.crawl.datatrove import ChowderConverter, ChowderReader
from tests.crawl.archives import (
    HTML,
    LAYOUTS,
    converted,
    environment,
    http,
    json_lines,
    lines,
    main,
    parquet,
    record,
    responses,
    rows,
    save,
    tree,
    url,
)
from tests.shared import PROJECT, heavy, pages

EXAMPLES = PROJECT / "examples"


@pytest.fixture
def folder(tmp_path):
    odd = [
        ("<a href=x>Да</a>".encode("koi8-r"), "Content-Type: text/html; charset=koi8-r"),
        (gzip.compress(b"<meta charset=latin1><p>caf\xe9"), "Content-Type: text/html"),
        (b"<html><title/><p>a<![CDATA[b]]></p></html>", "Content-Type: application/xhtml+xml"),
        (b"var a = function () { return 1 };\n" * 9 + b"<p>Not a script", HTML),
        (b"\x89PNG\r\n", "Content-Type: image/png"),
    ]
    records = [record(http(*parts), url(10 + n)) for n, parts in enumerate(odd)]
    files = {
        "a.warc.gz": LAYOUTS["warc.gz"]([*records, records[0][:-20], *responses(range(3))]),
        "b.jsonl": json_lines([row | {"media": "print"} for row in rows([3, 4])]),
        "c.parquet": parquet(rows([5])),
        "d/e.html": b"<h1>e</h1>",
    }
    return tree(tmp_path / "crawl", files)


def assert_same_as_the_command(folder, output, count):
    main(folder, "-o", output / "command.jsonl", "-q")
    expected = {
        each["id"]: each["text"] for each in lines(output / "command.jsonl") if each["text"]
    }
    found = [each for path in (output / "data").iterdir() for each in lines(path)]
    assert {each["id"]: each["text"] for each in found} == expected
    assert len(found) == count


def run_local_example(folder, output):
    command = [sys.executable, EXAMPLES / "datatrove_local.py", folder, output, "--workers", "2"]
    result = subprocess.run(command, env=environment(), capture_output=True, text=True)
    assert result.returncode == 0, result.stderr


def test_the_local_example_gives_the_commands_text(tmp_path, folder):
    run_local_example(folder, tmp_path / "out")
    assert len(list((tmp_path / "out/data").iterdir())) == 2
    assert_same_as_the_command(folder, tmp_path / "out", 11)


def test_real_pages_give_the_commands_text(tmp_path):
    real = list(pages("articles").values())[::4]
    records = [record(http(page, "Content-Type: text/html"), url(n)) for n, page in enumerate(real)]
    folder = tree(tmp_path, {"real.warc": b"".join(records)})
    documents = ChowderConverter()(ChowderReader(str(folder))())
    assert [each.text for each in documents] == [each["text"] for each in converted(folder)]


def test_a_ray_cluster_that_loses_a_worker_gives_the_local_records(tmp_path, request):
    heavy("ray", request)
    (folder := tmp_path / "crawl").mkdir()
    for part in range(2):
        save(folder, responses(range(300 * part, 300 * part + 300)), name=str(part))
    command = [sys.executable, Path(__file__).with_name("ray_cluster.py"), folder, tmp_path / "ray"]
    result = subprocess.run(
        command, cwd=tmp_path, env=environment(), capture_output=True, text=True, timeout=400
    )
    assert result.returncode == 0, result.stderr
    attempts = [path.name.split() for path in (tmp_path / "attempts").iterdir()]
    assert sorted(rank for rank, _, _ in attempts) == ["0", "1", "1"]
    assert len({node for _, node, _ in attempts}) == 2
    assert_same_as_the_command(folder, tmp_path / "ray", 600)
    run_local_example(folder, tmp_path / "local")
    for name in ("00000.jsonl.gz", "00001.jsonl.gz"):
        assert lines(tmp_path / "ray/data" / name) == lines(tmp_path / "local/data" / name)


def test_the_reader_counts_what_it_leaves_out(folder):
    reader = ChowderReader(str(folder), glob_pattern="*.warc.gz")
    first, *others = reader()
    assert (first.text, first.metadata["url"], len(others)) == ("<a href=x>Да</a>", url(10), 6)
    assert reader.stats["skipped: not HTML"].total == reader.stats["failed: truncated"].total == 1


def test_the_reader_reads_remote_folders(folder):
    import fsspec

    system = fsspec.filesystem("memory")
    system.put(str(folder), "/remote", recursive=True)
    remote, local = ([d.text for d in ChowderReader(f)()] for f in ("memory://remote", str(folder)))
    system.rm("/remote", recursive=True)
    assert remote == local


def test_the_converter_follows_any_reader(tmp_path):
    documents = [
        Document("<!doctype html><title>T</title><h1>a</h1><h2>b</h2>c<h2>d</h2>e", "good"),
        Document("<p>no doctype", "bad"),
    ]
    excluded = JsonlWriter(str(tmp_path))
    pipeline = chowder.Pipeline(strict=True)
    step = ChowderConverter(pipeline, metadata=True, chunk=99, exclusion_writer=excluded)
    *_, last = found = list(step(documents))
    assert [each.id for each in found] == [f"good#{n}" for n in range(len(found))]
    assert (last.metadata["headings"], last.metadata["metadata"]["title"]) == (["a", "d"], "T")
    (failed,) = lines(tmp_path / "00000.jsonl.gz")
    assert (failed["text"], failed["metadata"]["error"][:7]) == ("<p>no doctype", "strict:")
