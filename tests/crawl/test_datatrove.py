"""The datatrove steps and examples. Slurm and Ray are stood in for; neither is ever started."""

import gzip
import os
import pickle
import runpy
import subprocess
import sys
from types import SimpleNamespace

import dill
import pytest
from datatrove.data import Document
from datatrove.executor import RayPipelineExecutor, slurm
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
    tree,
    url,
)
from tests.shared import PROJECT, pages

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


def run_example(name, monkeypatch, *arguments):
    monkeypatch.syspath_prepend(EXAMPLES)
    monkeypatch.setattr(sys, "argv", [name, *map(str, arguments)])
    monkeypatch.setattr(os, "environ", dict(os.environ))  # The executors add to it.
    runpy.run_path(str(EXAMPLES / name), run_name="__main__")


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


def test_the_slurm_example_submits_a_job_that_runs(tmp_path, folder, monkeypatch):
    scripts, output = [], tmp_path / "out"
    monkeypatch.setattr(slurm, "launch_slurm_job", lambda script, *_: scripts.append(script) or "1")
    monkeypatch.setattr(slurm, "expand_slurm_nodelist", lambda nodes: [nodes])
    monkeypatch.setattr(slurm.signal, "signal", lambda *_: None)
    run_example("datatrove_slurm.py", monkeypatch, folder, output, "--partition", "cpu")
    assert "#SBATCH --array=0-1%2" in scripts[0]
    for task in "01":
        os.environ.update(SLURM_ARRAY_TASK_ID=task, SLURM_NODELIST="node")
        dill.loads((output / "logs/executor.pik").read_bytes()).run()
    assert_same_as_the_command(folder, output, 11)


def test_the_ray_example_makes_tasks_that_run(tmp_path, folder, monkeypatch):
    def run_tasks_here(executor):
        executor.save_executor_as_json()
        for rank in range(executor.world_size):
            pickle.loads(pickle.dumps(executor))._run_for_rank(rank)

    monkeypatch.setitem(sys.modules, "ray", SimpleNamespace(init=lambda address: None))
    monkeypatch.setattr(RayPipelineExecutor, "run", run_tasks_here)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    run_example("datatrove_ray.py", monkeypatch, folder, tmp_path / "out")
    assert_same_as_the_command(folder, tmp_path / "out", 11)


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
