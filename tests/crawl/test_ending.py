"""A run always ends, and ends cleanly."""

import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from chowder import crawl
from chowder.crawl import _workers
from tests.crawl.archives import (
    converted,
    environment,
    errors,
    lines,
    main,
    responses,
    save,
    start,
    texts,
    tree,
    words,
)

FILTERS = b"""
import itertools, os, time

def stuck(action):
    def filter(events):
        for event in events:
            if getattr(event, "text", "").startswith("page2 "):
                action()
            yield event
    return filter

def stubborn():
    for _ in range(3):
        try:
            time.sleep(60)
        except BaseException:
            pass

def announced():
    os.write(2, b"stuck\\n")
    time.sleep(60)

def sleeps(events): return stuck(lambda: time.sleep(60))(events)
def spins(events): return stuck(lambda: any(False for _ in itertools.count()))(events)
def swallows(events): return stuck(stubborn)(events)
def in_c(events): return stuck(lambda: sum(itertools.repeat(0)))(events)
def tells(events): return stuck(announced)(events)
"""
OTHERS = [words(n) for n in (0, 1, 3, 4)]
TIMED_OUT = ["timeout: the page took over 0.4 seconds; allow more with --timeout"]


@pytest.fixture(autouse=True)
def stalls(tmp_path, monkeypatch):
    monkeypatch.chdir(tree(tmp_path, {"stalls.py": FILTERS}))
    monkeypatch.syspath_prepend(tmp_path)
    save(tmp_path, responses(range(5)))
    return __import__("stalls")


@pytest.mark.parametrize(("name", "jobs"), [("in_c", 1), ("swallows", 2)])
def test_a_stuck_page_becomes_an_error_record(name, jobs):
    flags = f"--filter stalls:{name} -j {jobs} --timeout 0.4".split()
    assert main("crawl.warc.gz", "-o", "out.jsonl", *flags) == 1
    found = lines(Path("out.jsonl"))
    assert (texts(found), errors(found)) == (OTHERS, TIMED_OUT)
    assert found[2]["url"] == "http://example.com/2"


@pytest.mark.parametrize("name", ["sleeps", "spins", "swallows"])
def test_without_a_worker(stalls, monkeypatch, name):
    monkeypatch.delattr(os, "fork")
    found = converted("crawl.warc.gz", filters=[getattr(stalls, name)], timeout=0.4)
    assert (texts(found), errors(found)) == (OTHERS, TIMED_OUT)
    assert signal.getsignal(signal.SIGALRM) == signal.SIG_DFL


@pytest.mark.parametrize("jobs", ["-j1", "-j2"])
def test_the_command_has_a_limit_by_default(monkeypatch, jobs):
    monkeypatch.setattr("chowder.cli.convert.DEFAULT_TIMEOUT", 0.4)
    assert main("crawl.warc.gz", "-o", "out.jsonl", "--filter", "stalls:sleeps", jobs) == 1
    assert errors(lines(Path("out.jsonl"))) == TIMED_OUT


@pytest.mark.parametrize("method", ["spawn", "forkserver"])
def test_however_workers_start(stalls, monkeypatch, method):
    monkeypatch.setattr(_workers, "_START_METHOD", method)
    found = converted("crawl.warc.gz", filters=[stalls.sleeps], timeout=1, jobs=2)
    assert (texts(found), len(errors(found))) == (OTHERS, 1)


def test_in_a_thread(stalls):
    with ThreadPoolExecutor() as threads:
        run = threads.submit(
            crawl.write, "crawl.warc.gz", "out/", filters=[stalls.sleeps], timeout=0.4
        )
    assert run.result().failed_by_reason == {"timeout": 1}


@pytest.mark.parametrize("jobs", [1, 2])
def test_the_callers_time_between_records_does_not_count(jobs):
    records = crawl.convert("crawl.warc.gz", timeout=0.4, jobs=jobs)
    next(records)
    time.sleep(0.5)
    assert errors(list(records)) == []


@pytest.mark.parametrize("jobs", ["-j1", "-j2"])
def test_sigterm_ends_a_crawl_and_its_workers(jobs):
    with start("crawl.warc.gz", "-o", "out/a.jsonl", "--filter", "stalls:tells", jobs) as process:
        assert process.stderr.readline() == b"stuck\n"
        process.terminate()
        # Standard error ends only when the workers, which share it, have ended too.
        assert process.communicate(timeout=20)[1] == b""
    assert process.returncode == -signal.SIGTERM
    assert sorted(os.listdir("out")) == ["a.jsonl.partial", "a.jsonl.resume"]


@pytest.mark.skipif(_workers._START_METHOD != "fork", reason="workers are not forked")
def test_sigterm_is_not_lost_while_a_worker_is_forked():
    prelude = "import os; os.register_at_fork(after_in_parent=lambda: os.kill(os.getpid(), 15))"
    with start("crawl.warc.gz", "-o", "a.jsonl", "-j2", prelude=prelude) as process:
        assert process.communicate(timeout=20)[1] == b""
    assert process.returncode == -signal.SIGTERM


@pytest.mark.parametrize("method", ["fork", "spawn", "forkserver"])
def test_a_busy_worker_ends_with_a_program_that_is_killed(method):
    program = f"""import chowder.crawl._workers, stalls
chowder.crawl._workers._START_METHOD = {method!r}
chowder.crawl.write("crawl.warc.gz", "a.jsonl", filters=[stalls.tells], jobs=2)"""
    command = [sys.executable, "-c", program]
    with subprocess.Popen(command, env=environment(), stderr=subprocess.PIPE) as process:
        assert process.stderr.readline() == b"stuck\n"
        process.kill()
        process.communicate(timeout=20)


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP])
def test_a_signal_leaves_no_draft(number):
    os.mkdir("out")
    prelude = "import signal; signal.signal(signal.SIGHUP, signal.SIG_DFL)"
    with start("-o", "out/a.md", prelude=prelude) as process:
        process.stdin.write(b"<p>words" * 50_000)  # More than a pipe holds, so it has begun.
        process.stdin.flush()
        assert os.listdir("out")
        process.send_signal(number)
        assert process.wait(20) == -number
    assert os.listdir("out") == []
