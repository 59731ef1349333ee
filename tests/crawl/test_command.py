"""`chowder convert` on crawls, as a shell sees it."""

import fcntl
import gzip
import io
import json
import os
import pty
import re
import signal
import struct
import termios
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace

import pytest

from chowder import cli
from tests.crawl.archives import (
    HTML,
    LAYOUTS,
    contents,
    http,
    json_lines,
    lines,
    main,
    parquet,
    record,
    responses,
    rows,
    run,
    save,
    start,
    texts,
    tree,
    words,
)

FILTERS = b"""
import os, signal, chowder

def chatty(events):
    print("looking")
    return events

def fatal(events):
    for event in events:
        if isinstance(event, chowder.Text) and event.text.startswith("page70 "):
            if name := os.environ.get("STOP_WITH"):
                os.killpg(os.getpgid(0), signal.Signals[name])
        yield event
"""
THREE = [words(n) for n in range(3)]


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    good = responses(range(3))
    save(tmp_path, good, name="clean")
    save(tmp_path, [record(http(b"gone", HTML, status=404)), *good, good[0][:-30]], name="cut")
    pages = {"site/a.html": b"<p>a", "site/b.html": b"<p>b", "bad.html": b"%PDF-1.4"}
    tree(tmp_path, pages | {"rows.jsonl": json_lines(rows(range(3))), "traps.py": FILTERS})


def records(output):
    return [json.loads(line) for line in output.splitlines()]


def test_a_plain_page_loads_none_of_what_a_crawl_needs():
    prelude = "import atexit, sys\natexit.register(lambda: print(*sys.modules, file=sys.stderr))"
    status, output, modules = run("site/a.html", prelude=prelude)
    assert (status, output) == (0, b"a\n")
    heavy = (
        r"_schedule|_state|_sinks\.lines|fastwarc|isal|zstd|brotli|orjson|tqdm|sqlite|multiprocess"
    )
    assert re.findall(heavy, modules) == []


@pytest.mark.parametrize("jobs", [[], ["-j1"], ["-j2"]])
def test_pages_give_documents_and_crawls_give_records(capsys, jobs):
    def output(*arguments):
        assert main(*arguments, *jobs) == 0
        return capsys.readouterr().out

    assert output("site/a.html", "site/b.html") == output("site/*.html") == "a\n\nb\n"
    assert texts(records(output("site"))) == texts(records(output("site/*", "--jsonl"))) == [*"ab"]
    assert texts(records(output("rows.jsonl", "clean.warc.gz", "site/a.html"))) == [*THREE * 2, "a"]


@pytest.mark.parametrize("jobs", [[], ["-j1"], ["-j2", "-q"]])
def test_one_bad_page_does_not_stop_the_others(capsys, jobs):
    assert main("site/a.html", "bad.html", "site/b.html", *jobs) == 1
    output, messages = capsys.readouterr()
    assert output == "a\n\nb\n"
    assert re.search(r"bad\.html: .*a PDF file", messages)


@pytest.mark.parametrize(
    "given",
    [
        LAYOUTS["warc.gz"](responses(range(3))),
        LAYOUTS["whole.warc.zst"](responses(range(3))),
        gzip.compress(json_lines(rows(range(3)))),
        parquet(rows(range(3))),
    ],
    ids=["warc.gz", "warc.zst", "jsonl.gz", "parquet"],
)
def test_standard_input(given):
    status, output, messages = run(given=given)
    assert (status, texts(records(output))) == (0, THREE)
    assert messages == "chowder: 3 read = 3 converted + 0 skipped + 0 failed\n"


@pytest.mark.parametrize("layout", ["whole.warc.gz", "whole.warc.zst"])
@pytest.mark.parametrize("size", [1, 9000])
def test_a_compressed_crawl_is_recognized_however_it_arrives(monkeypatch, capsys, layout, size):
    stored = io.BytesIO(LAYOUTS[layout](responses(range(3 if size == 1 else 200))))

    class Slow(io.RawIOBase):
        def readable(self):
            return True

        def readinto(self, buffer):
            return stored.readinto(memoryview(buffer)[:size])

    pipe = io.BufferedReader(Slow())
    monkeypatch.setattr("sys.stdin", SimpleNamespace(buffer=pipe))
    assert main("-j1") == 0
    assert texts(records(capsys.readouterr().out))[:3] == THREE


def test_a_pipe_given_by_name():
    status, output, _ = run("/dev/stdin", given=LAYOUTS["whole.warc.zst"](responses(range(200))))
    assert (status, texts(records(output))[:3]) == (0, THREE)


def test_xhtml_files_are_read_as_xml_unless_a_schema_is_named(capsys):
    Path("a.xhtml").write_bytes(
        b"<html><body><textarea/><p>a<![CDATA[b]]>&eacute;</p></body></html>"
    )
    for flags in ([], ["--jsonl"]):
        assert main("a.xhtml", *flags) == 0
        assert "abé" in capsys.readouterr().out
        assert main("a.xhtml", "--schema", "html", *flags) == 0
        assert "abé" not in capsys.readouterr().out


@pytest.mark.parametrize(
    "arguments", [["--chunk", "site/a.html"], ["site/a.html", "--chunk"], ["--chunk=9", "site/a*"]]
)
def test_the_chunk_size_may_be_left_out(capsys, arguments):
    assert main(*arguments) == 0
    assert [(each["text"], each["chunk"]) for each in records(capsys.readouterr().out)] == [
        ("a", 0)
    ]


def test_the_summary_adds_up(capsys):
    assert main("cut.warc.gz", "-o", "out/pages.jsonl", "--stats", "out/stats.json") == 1
    failure, summary = capsys.readouterr().err.splitlines()
    assert re.match(r"chowder: cut.warc.gz at offset \d+ \(http://example.com/0\): trunc", failure)
    assert summary == (
        "chowder: 5 read = 3 converted + 1 skipped (status 404: 1) + 1 failed (truncated: 1)"
    )
    assert json.loads(Path("out/stats.json").read_bytes()) == {
        "version": 1,
        **{"read": 5, "converted": 3, "skipped": 1, "failed": 1},
        "skipped_by_reason": {"status 404": 1},
        "failed_by_reason": {"truncated": 1},
        "warnings": {},
    }


def test_failures_neither_flood_nor_steer_the_terminal(capsys):
    Path("bad.jsonl").write_bytes(json_lines([{"url": "\x1b[2J"}] * 50 + rows([0])))
    assert main("bad.jsonl", "-o", "out.jsonl") == 1
    messages = capsys.readouterr().err
    assert (messages.count("\n"), "\x1b" in messages) == (12, False)
    assert len(lines(Path("out.jsonl"))) == 51


def test_fail_fast(capsys):
    assert main("cut.warc.gz", "clean.warc.gz", "--fail-fast", "-q") == 1
    output, messages = capsys.readouterr()
    assert [each["text"].strip() for each in records(output)] == THREE
    assert messages.startswith("chowder: stopped at the first failure: cut.warc.gz at offset")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("clean.warc.gz none.warc", "none.warc: No such file"),
        ("rows.jsonl --html-field body", "nothing could be read: rows.jsonl"),
        ("rows.jsonl --html-field body -o out/", "there is no field 'body'"),
        ("bad.html --from warc", "this is not a WARC file"),
        ("rows.jsonl -o rows.jsonl", "also an input"),
        ("rows.jsonl --stats rows.jsonl", "also an input"),
        ("rows.jsonl --stats out.jsonl", "a file each"),
        ("rows.jsonl --stats nowhere/stats.json", "cannot be written"),
        ("rows.jsonl -o bad.html/out.jsonl", "bad.html: "),
        ("rows.jsonl -o - --resume", "--resume needs an output file"),
        ("rows.jsonl -o out/ --shard-size 1MB", "--shard-size needs"),
        ("rows.jsonl -o out/ --metadata", "is a folder"),
        ("rows.jsonl --shard-size big", "a size such as 500MB"),
        ("rows.jsonl --status fine", "a status is like 200"),
        ("rows.jsonl --chunk --to html", "chunks are Markdown"),
        ("rows.jsonl -j 0", "1 or more"),
    ],
)
def test_an_unusable_run_says_why_and_leaves_all_as_it_was(tmp_path, capsys, arguments, cause):
    Path("out.jsonl").write_bytes(b"earlier")
    before = contents(tmp_path), sorted(tmp_path.iterdir())
    output = [] if " -o " in arguments else ["-o", "out.jsonl"]
    assert main(*output, "-q", *arguments.split()) == 2
    (message,) = capsys.readouterr().err.splitlines()
    assert cause in message
    assert (contents(tmp_path), sorted(tmp_path.iterdir())) == before


@pytest.mark.parametrize(
    ("module", "arguments"),
    [("pyarrow", ["rows.jsonl", "-o", "out.parquet"]), ("fsspec", ["memory://a.warc"])],
)
def test_a_missing_extra_is_named(module, arguments):
    status, _, messages = run(*arguments, prelude=f"import sys; sys.modules[{module!r}] = None")
    assert (status, messages.count("\n")) == (2, 1)
    assert "pip install " in messages and f'"{module}>=' in messages


@pytest.mark.parametrize("jobs", ["-j1", "-j2"])
def test_what_a_filter_prints_stays_out_of_the_records(jobs):
    _, output, messages = run("clean.warc.gz", "--filter", "traps:chatty", jobs)
    assert (texts(records(output)), messages.count("looking")) == (THREE, 3)


def test_a_closed_pipe_ends_the_run_quietly(tmp_path):
    with start(save(tmp_path, responses([0], 5000) * 100), "-j2") as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


@pytest.mark.parametrize(("name", "status"), [("SIGKILL", -signal.SIGKILL), ("SIGINT", 130)])
def test_a_stopped_command_resumes(tmp_path, monkeypatch, name, status):
    command = [save(tmp_path, responses(range(200))), "--filter", "traps:fatal", "-j2", "-q"]
    monkeypatch.setenv("STOP_WITH", name)
    assert run(*command, "-o", "out/a.jsonl.zst", start_new_session=True) == (status, b"", "")
    assert not Path("out/a.jsonl.zst").exists()
    monkeypatch.delenv("STOP_WITH")
    assert run(*command, "-o", "out/a.jsonl.zst", "--resume")[0] == 0
    assert texts(lines(Path("out/a.jsonl.zst"))) == [words(n) for n in range(200)]


def test_workers_do_not_outlive_the_command(tmp_path):
    with start(save(tmp_path, responses([0], 5000) * 100), "-j2") as process:
        process.stdout.readline()
        process.kill()
        # Standard error ends only when the workers, which share it, have ended too.
        assert process.communicate(timeout=60)[1] == b""


def on_a_terminal(*arguments):
    screen, terminal = pty.openpty()
    fcntl.ioctl(terminal, termios.TIOCSWINSZ, struct.pack("4H", 24, 120, 0, 0))
    shown = b""
    with start(*arguments, stderr=terminal), open(screen, "rb", buffering=0) as file:
        os.close(terminal)
        with suppress(OSError):
            while data := file.read(4096):
                shown += data
    return shown.decode()


def test_progress_is_shown_on_a_terminal_unless_quiet():
    shown = on_a_terminal("cut.warc.gz", "-o", "out.jsonl")
    assert re.search(r"\d+%.*[\d.]+k?/[\d.]+k \[\d\d:\d\d<.*B/s, \d+ pages/s, \d failed\]", shown)
    assert shown.rstrip().endswith("1 failed (truncated: 1)")
    assert on_a_terminal("cut.warc.gz", "-o", "out.jsonl", "--quiet") == ""


@pytest.mark.parametrize("output", ["-", "all.md", "all.md.gz", "all.md --resume", "out/"])
@pytest.mark.parametrize("jobs", ["-j1", "-j2"])
def test_jobs_and_compression_do_not_change_which_pages_succeed(monkeypatch, capsys, output, jobs):
    monkeypatch.setattr("chowder.crawl._job._LARGEST_HELD", 3000)
    big = b"<p>tide</p>" * 2000
    files = {"a.html": big, "b.html.gz": gzip.compress(big), "c.html": b"<p>small"}
    files |= {"d.html.gz": gzip.compress(big)[:-4], "e.html": big + b"<a title='" + b"x" * 6000}
    tree(Path("in"), files | {"f.html": b"<p>last"})
    assert main("in/*", "-o", *output.split(), jobs, "--limit", "size=5000", "-q") == 1
    written = capsys.readouterr().out.encode()
    for path in filter(Path.is_file, [Path("all.md"), *sorted(Path().glob("out/*.md"))]):
        written += path.read_bytes()
    if output.endswith(".gz"):
        written = gzip.decompress(Path(output).read_bytes())
    assert written.split() == [b"tide"] * 4000 + [b"small", b"last"]


@pytest.mark.parametrize("jobs", [[], ["-j2"]])
@pytest.mark.parametrize("error", ["TimeoutError", "BrokenPipeError", "SystemExit"])
def test_a_filters_error_costs_one_page(capsys, jobs, error):
    code = f"""def f(events):
        for event in events:
            if getattr(event, "text", None) == "a":
                raise {error}
            yield event"""
    Path(f"raises_{error}.py").write_text(code)
    assert main("site/a.html", "site/b.html", "--filter", f"raises_{error}:f", *jobs) == 1
    output, messages = capsys.readouterr()
    assert (output, "site/a.html: " in messages, error in messages) == ("b\n", True, True)


@pytest.mark.parametrize("command", ["convert", "meta", "tagsoup"])
@pytest.mark.parametrize("bad", ["bad.html", "broken*", "cut.html.gz"])
def test_in_every_subcommand_a_bad_file_costs_itself_alone(capsys, command, bad):
    os.symlink("nowhere", "broken.html")
    tree(Path(), {"cut.html.gz": gzip.compress(b"<p>")[:-9], "z.html": b"<title>z</title>z"})
    assert cli.main([command, "site/a.html", bad, "z.html"]) == 1
    output, messages = capsys.readouterr()
    assert ("z" in output, messages.count("\n")) == (True, 1)
