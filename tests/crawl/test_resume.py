"""However a run is stopped, running it again gives the output of an unbroken one."""

import errno
import os
import random
import resource
import shutil
import signal
import sqlite3
import sys
import traceback
from contextlib import suppress
from itertools import count
from multiprocessing import forkserver
from pathlib import Path

import pytest

import chowder
from chowder import crawl
from chowder.crawl import _job
from chowder.crawl._sinks import lines as line_sink
from tests.crawl.archives import (
    LAYOUTS,
    contents,
    json_lines,
    lines,
    main,
    parquet,
    responses,
    rows,
    save,
    texts,
    tree,
    words,
)

OUTPUTS = {
    "plain": {"output": "pages.jsonl"},
    "gzip": {"output": "pages.jsonl.gz"},
    "shards": {"output": "pages.jsonl.zst", "shard_size": 4000},
    "parquet": {"output": "pages.parquet"},
    "parquet shards": {"output": "pages.parquet", "shard_size": 8000},
    "documents": {"output": "pages.md"},
    "folder": {"output": "pages/"},
}
any_output = pytest.mark.parametrize("sink", OUTPUTS.values(), ids=OUTPUTS)
DISK_FULL = 28


@pytest.fixture(autouse=True)
def small_steps(tmp_path, monkeypatch):
    """A checkpoint after each record, and frames of a few, so that small runs meet every case."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(_job, "_CHECKPOINT_SECONDS", 0)
    monkeypatch.setattr(_job, "_CHECKPOINT_SHARE", float("inf"))
    monkeypatch.setattr(line_sink, "_FRAME", 2000)

    def connect(*arguments, connect=sqlite3.connect, **options):
        database = connect(*arguments, **options)
        with suppress(sqlite3.Error):
            database.execute("PRAGMA synchronous = OFF")
        return database

    # Waiting for the disk matters only when the machine stops.
    monkeypatch.setattr(sqlite3, "connect", connect)
    monkeypatch.setattr(os, "fsync", os.fstat)


@pytest.fixture(autouse=True)
def inputs(tmp_path):
    files = {
        "a.warc.gz": LAYOUTS["warc.gz"](responses(range(5))),
        "b.warc.zst": LAYOUTS["whole.warc.zst"](responses(range(5, 9))),
        "c.jsonl": json_lines(rows([9, 10])) + b"{\n" + json_lines(rows([11, 0])),
        "d.parquet": parquet(rows(range(12, 16)), row_group_size=3),
        "e.html": words(16).encode(),
        "f.png": b"\x89PNG\r\n",
    }
    return tree(tmp_path / "in", files)


def write(folder, output, source="in", **options):
    return crawl.write(source, f"{folder}/{output}", **{"resume": True} | options)


def in_child(action):
    """Call `action` in a process group of its own, and give the exit status."""
    if child := os.fork():
        return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    status = 1
    try:
        os.setpgid(0, 0)
        forkserver._forkserver.__init__()  # A server that pytest began is no child of this process.
        action()
        status = 0
    except (OSError, crawl.CrawlError) as error:
        is_full = getattr(error, "errno", 0) in (errno.ENOSPC, errno.EFBIG) or "disk" in str(error)
        status = DISK_FULL if is_full else traceback.print_exc() or 1
    except BaseException:
        traceback.print_exc()
    finally:
        os._exit(status)


def kill_the_run():
    os.killpg(os.getpid(), signal.SIGKILL)


def fill_the_disk():
    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


def stopped(moment, stop, **options):
    """Run until the `moment`th call that may change the disk. Give the exit status."""
    changes = {"write", "replace", "unlink", "truncate", "mkdir", "fstat", "execute"}
    calls = count()

    def watch(frame, event, function):
        if event != "c_call" or function.__name__ not in changes:
            return
        is_ours = frame.f_globals["__name__"].startswith(
            ("chowder.crawl._sinks", "chowder.crawl._state", "chowder._core.files")
        )
        if is_ours and not isinstance(function.__self__, str) and next(calls) == moment:
            stop()

    def run():
        sys.setprofile(watch)
        write("out", **options)
        assert next(calls) <= moment, "the error was swallowed"

    return in_child(run)


def assert_nothing_looks_finished(expected):
    """What has its final name is whole, and a set of such files that is not has a sign on it."""
    found = contents(Path("out"))
    signs = [name for name in found if name.endswith((".partial", "UNFINISHED"))]
    named = {name: data for name, data in found.items() if name not in signs}
    whole = {name for name, data in named.items() if expected.get(name) == data}
    assert named.keys() - whole <= {"pages/errors.jsonl"}
    assert signs or named in ({}, expected)


def sweep(sink, stop, status, stride):
    """Stop runs at seeded moments from first to last; resume each, stop that too, and resume."""
    summary, expected = write("unbroken", **sink), contents(Path("unbroken"))
    chance, moment, stops = random.Random(str(sink)), 0, 0
    while True:
        options = sink | {"jobs": chance.choice([1, 1, 2]), "resume": chance.random() < 0.7}
        if (ending := stopped(moment, stop, **options)) == 0:
            break
        assert ending == status
        assert_nothing_looks_finished(expected)
        assert stopped(chance.randrange(25), stop, **sink) in (0, status)
        assert_nothing_looks_finished(expected)
        assert write("out", **sink) == summary, moment
        assert contents(Path("out")) == expected, moment
        shutil.rmtree("out")
        moment, stops = moment + chance.randint(1, stride), stops + 1
    assert stops > 1


@pytest.mark.parametrize("resume", [False, True])
@pytest.mark.parametrize("output", ["pages.jsonl.zst", "pages.parquet", "pages/"])
def test_a_kill_as_a_run_finishes(output, resume):
    options = {"output": output, "source": "in/e.html"}
    write("unbroken", **options)
    for moment in count(18):
        ending = stopped(moment, kill_the_run, resume=resume, **options)
        write("out", **options)
        assert contents(Path("out")) == contents(Path("unbroken")), moment
        shutil.rmtree("out")
        if ending == 0:
            break
    assert moment > 25


STRIDE = int(os.environ.get("CHOWDER_KILL_STRIDE", 60))  # 1 tries every moment.


@any_output
def test_a_kill_at_any_moment(sink):
    sweep(sink, kill_the_run, -signal.SIGKILL, STRIDE)


@any_output
def test_a_full_disk_at_any_moment(sink):
    sweep(sink, fill_the_disk, DISK_FULL, 2 * STRIDE)


@pytest.mark.parametrize("output", ["pages.jsonl", "pages.jsonl.zst"])
@pytest.mark.parametrize("room", [100, 50_000, 77_777])
def test_a_write_that_is_cut_short(tmp_path, output, room):
    source = save(tmp_path, responses(range(20), 1000))

    def run():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))
        write("out", output, source)

    assert in_child(run) == DISK_FULL
    assert not Path("out", output).exists()
    assert write("out", output, source) == write("unbroken", output, source)
    assert contents(Path("out")) == contents(Path("unbroken"))


def saving(events):
    if os.path.exists("full"):
        fill_the_disk()
    return events


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_filter_that_meets_a_full_disk_stops_the_run(jobs):
    Path("full").touch()
    options = {"pipeline": chowder.Pipeline(filters=[saving]), "jobs": jobs}
    with pytest.raises(OSError, match="No space left"):
        write("out", "pages.jsonl", **options)
    os.unlink("full")
    assert write("out", "pages.jsonl", **options).converted == 18


class Counting:
    """A filter that counts the pages it sees, and is interrupted after `limit`."""

    def __init__(self, limit=None):
        self.pages, self.limit = 0, limit

    def __call__(self, events):
        if self.pages == self.limit:
            raise KeyboardInterrupt
        self.pages += 1
        return events


def pages_converted(limit=None, output="pages.jsonl.zst", **options):
    counting = Counting(limit)
    try:
        write("out", output, pipeline=chowder.Pipeline(filters=[counting]), **options)
    except KeyboardInterrupt:
        assert counting.pages == limit
    return counting.pages


@any_output
def test_finished_work_is_not_redone(sink):
    assert [pages_converted(4, **sink) for _ in range(6)] == [4, 4, 4, 4, 2, 0]


@any_output
def test_inputs_added_since_are_appended(inputs, sink):
    before = sorted(inputs.iterdir())
    write("out", **sink)
    added = [save(inputs, responses(range(20, 30)), name=name) for name in ("0", "z")]
    assert stopped(30, kill_the_run, **sink) == -signal.SIGKILL
    summary = write("out", **sink)
    in_order = [path.relative_to(Path.cwd()) for path in before[:-1] + added]
    assert write("unbroken", source=in_order, **sink).converted == summary.converted == 38
    assert contents(Path("out")) == contents(Path("unbroken"))


def test_an_input_that_is_done_need_not_be_named_again():
    write("out", "pages.jsonl", "in/e.html")
    write("out", "pages.jsonl", ["in/a.warc.gz"])
    write("out", "pages.jsonl", ["./in/../in/e.html"])
    assert texts(lines(Path("out/pages.jsonl"))) == [words(n) for n in (16, 0, 1, 2, 3, 4)]


@pytest.mark.parametrize(
    "flags",
    [
        ["--to", "html"],
        ["--select", "p"],
        ["--preset", "none"],
        ["--heading-style", "setext"],
        ["--limit", "depth=99"],
        ["--status", "all"],
        ["--html-field", "body"],
        ["--from", "warc"],
        ["--shard-size", "1MB"],
        ["--chunk", "99"],
        ["--metadata"],
        ["--main-content"],
        ["--unsafe"],
    ],
    ids=lambda flags: flags[0],
)
def test_changed_options_are_refused_by_name(capsys, flags):
    command = ["in/a.warc.gz", "-o", "out/pages.jsonl", "--resume", "-q"]
    assert main(*command, "-j1") == 0
    before = contents(Path("out"))
    assert main(*command, *flags) == 2
    assert f"cannot resume with other options: {flags[0]} was " in capsys.readouterr().err
    assert main(*command, "-j2", "--fail-fast", "--stats", "stats.json") == 0
    assert contents(Path("out")) == before


def test_a_pipeline_is_compared_by_its_options():
    def resume(selector="nav", tags="p", depth=99):
        pipeline = chowder.Pipeline(
            drop=chowder.selectors.compile(selector),
            sanitize=chowder.Policy.default().replace(tags=tags),
            limits=chowder.Limits(depth=depth),
        )
        return write("out", "pages.jsonl", pipeline=pipeline)

    assert resume() == resume()
    changes = {"drop": {"selector": "p"}, "sanitize": {"tags": "a"}, "limits": {"depth": 50}}
    for name, change in changes.items():
        with pytest.raises(crawl.CrawlError, match=f"other options: {name} was "):
            resume(**change)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda: save(Path("in"), responses([7]), name="a"), "a.warc.gz has changed"),
        (lambda: os.unlink("in/b.warc.zst"), "b.warc.zst is partly converted"),
        (lambda: os.truncate("out/pages.jsonl.zst.partial", 9), "not as the last run left it"),
        (
            lambda: Path("out/pages.jsonl.zst.resume").write_bytes(b"x" * 999),
            "remove it to start again",
        ),
    ],
)
def test_what_cannot_be_resumed_is_refused(change, cause):
    pages_converted(7)
    change()
    with pytest.raises(crawl.CrawlError, match=cause):
        pages_converted()
    os.unlink("out/pages.jsonl.zst.resume")
    if "left it" in cause:
        os.unlink("out/pages.jsonl.zst.partial")
    assert pages_converted(resume=False) > 10


def test_a_deleted_output_is_made_again():
    pages_converted()
    os.unlink("out/pages.jsonl.zst")
    assert pages_converted() == 18


def test_going_on_past_the_failure_that_stopped_a_run():
    with pytest.raises(crawl.RecordError, match=r"c\.jsonl at offset \d+: json: line 3"):
        pages_converted(fail_fast=True)
    assert not Path("out/pages.jsonl.zst").exists()
    assert pages_converted() == 7


def test_two_runs_cannot_share_an_output():
    def second_run(events):
        write("out", "pages.jsonl")

    write("out", "pages.jsonl", "in/e.html", pipeline=chowder.Pipeline(filters=[second_run]))
    assert "another run is writing this output" in lines(Path("out/pages.jsonl"))[0]["error"]


def test_pipes_cannot_be_resumed():
    with open("in/c.jsonl", "rb") as file, pytest.raises(crawl.CrawlError, match="read again"):
        write("out", "pages.jsonl", file)


@any_output
def test_unfinished_work_is_kept_when_resume_is_forgotten(sink):
    pages_converted(7, resume=False, **sink)
    before = contents(Path("out"))
    with pytest.raises(crawl.CrawlError, match="unfinished; add --resume"):
        pages_converted(resume=False, **sink)
    assert contents(Path("out")) == before
    assert pages_converted(**sink) == 11
    assert pages_converted(resume=False, **sink) == 18


def test_what_came_from_a_pipe_is_started_again():
    for limit in (2, None):
        with open("in/a.warc.gz", "rb") as file:
            assert pages_converted(limit, source=file, resume=False) == (limit or 5)


MOVES = {
    "moved": lambda: os.rename("job", "there"),
    "copied": lambda: shutil.copytree("job", "there"),
    "linked": lambda: os.symlink("job", "there"),
}


@pytest.mark.parametrize("move", MOVES)
@pytest.mark.parametrize("output", ["pages.jsonl", "pages/"])
@pytest.mark.parametrize("stop", [7, None])
def test_a_job_resumes_in_another_place(move, output, stop):
    def convert(home, limit=None):
        counting = Counting(limit)
        with suppress(KeyboardInterrupt):
            crawl.write(f"{home}/in", f"{home}/out/{output}", resume=True, filters=[counting])
        return counting.pages

    shutil.copytree("in", "job/in")
    first = convert("job", stop)
    MOVES[move]()
    assert (first + convert("there"), convert("there")) == (18, 0)
    assert output != "pages/" or Path("there/out/pages/e.md").exists()


@pytest.mark.parametrize("change", [os.rename, os.symlink, shutil.copytree])
def test_inputs_alone_may_move(change):
    pages_converted(7, source="in/*.*[zlt]")
    change("in", "elsewhere")
    assert pages_converted(source="elsewhere/*.*[zlt]") == 11


def test_a_moved_input_that_has_changed_is_refused():
    shutil.copytree("in", "job/in")
    write("job", "pages.jsonl", "job/in/c.jsonl")
    os.rename("job", "there")
    Path("there/in/c.jsonl").write_bytes(json_lines(rows([9, 10, 20])))
    with pytest.raises(crawl.CrawlError, match=r"c\.jsonl has changed"):
        write("there", "pages.jsonl", "there/in/c.jsonl")


def test_a_page_like_one_that_is_done_is_still_new():
    tree(Path(), {"monday/index.html": b"closed", "tuesday/index.html": b"closed"})
    assert [write("out", "a.jsonl", day).converted for day in ("monday", "tuesday")] == [1, 2]
