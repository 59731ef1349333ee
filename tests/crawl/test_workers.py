"""Any number of jobs gives one output, whatever happens to a page or to a worker."""

import io
import multiprocessing
import os
import random
import signal
import sys
import tracemalloc
from functools import partial
from operator import truediv

import pytest

import chowder
from chowder import crawl
from chowder.crawl import _batches, _workers
from tests.crawl.archives import (
    LAYOUTS,
    contents,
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

COUNT = 150
ALL = [words(n) for n in range(COUNT)]


def trap(events, marks, action):
    for event in events:
        if isinstance(event, chowder.Text) and event.text.startswith(marks):
            action()
        yield event


def at_pages(numbers, action):
    """A pipeline whose filter calls `action` on meeting one of these pages."""
    marks = tuple(f"page{number} " for number in numbers)
    return chowder.Pipeline(filters=[partial(trap, marks=marks, action=action)])


def process_id(events):
    return [chowder.Text(str(os.getpid()))]


def die():
    os.kill(os.getpid(), signal.SIGKILL)


@pytest.fixture(params=["warc.gz", "whole.warc.zst", "jsonl", "folder", "pipe"])
def source(request, tmp_path):
    """A function that gives an input of `COUNT` pages."""
    if request.param == "pipe":
        return lambda: io.BytesIO(LAYOUTS["warc"](responses(range(COUNT))))
    if request.param == "jsonl":
        tree(tmp_path, {"rows.jsonl": json_lines(rows(range(COUNT)))})
    elif request.param == "folder":
        tree(tmp_path, {f"{n:03}.html": text.encode() for n, text in enumerate(ALL)})
    else:
        save(tmp_path, responses(range(COUNT)), request.param)
    return lambda: tmp_path


@pytest.mark.parametrize("name", ["a.jsonl.gz", "a.jsonl.zst", "a.parquet", "a/"])
def test_output_is_byte_identical_for_any_number_of_jobs(tmp_path, name):
    files = {f"a.{layout}": pack(responses(range(30))) for layout, pack in LAYOUTS.items()}
    files |= {"b.jsonl": json_lines(rows(range(30))) + b"{", "c.parquet": parquet(rows(range(30)))}
    tree(tmp_path / "in", files | {"d.html": b"d"})
    summaries = [crawl.write(tmp_path / "in", f"{tmp_path}/{n}/{name}", jobs=n) for n in (1, 2, 5)]
    assert (summaries[0].converted, summaries[0].failed) == (211, 1)
    assert summaries[0] == summaries[1] == summaries[2]
    assert contents(tmp_path / "1") == contents(tmp_path / "2") == contents(tmp_path / "5")


def test_one_file_is_shared_among_the_workers(source):
    pipeline = chowder.Pipeline(filters=[process_id])
    assert len(set(texts(converted(source(), pipeline, jobs=3))) - {str(os.getpid())}) == 3
    assert not multiprocessing.active_children()


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize(
    ("action", "error"),
    [
        (partial(truediv, 1, 0), "exception: ZeroDivisionError: division by zero"),
        (partial(sys.exit, 3), "exception: SystemExit: 3"),
        (partial(open, "", "rb"), "exception: FileNotFoundError: "),
    ],
)
def test_an_exception_in_a_filter_fails_its_record(tmp_path, jobs, action, error):
    found = converted(save(tmp_path, responses(range(5))), at_pages([2], action), jobs=jobs)
    assert texts(found) == ALL[:2] + ALL[3:5]
    assert found[2]["error"].startswith(error)


def test_a_page_that_kills_its_worker_fails_alone(source):
    victims = {0, COUNT - 1, *random.Random(3).sample(range(COUNT), 2)}
    summary = crawl.Summary()
    found = converted(source(), at_pages(victims, die), jobs=2, summary=summary)
    assert {number for number, each in enumerate(found) if "error" in each} == victims
    assert texts(found) == [text for number, text in enumerate(ALL) if number not in victims]
    assert set(errors(found)) == {"worker: the process converting this page died (signal 9)"}
    assert summary.failed_by_reason == {"worker": 4}


def test_workers_killed_from_outside_cost_nothing(source):
    chance, found, kills = random.Random(4), [], 0
    for each in crawl.convert(source(), jobs=2):
        found.append(each)
        if chance.random() < 0.04 and (workers := multiprocessing.active_children()):
            os.kill(chance.choice(workers).pid, signal.SIGKILL)
            kills += 1
    assert (texts(found), errors(found)) == (ALL, [])
    assert kills > 2


def test_a_batch_that_gives_much_is_handed_back_in_parts(source, monkeypatch):
    monkeypatch.setattr(_batches, "_LARGEST_OUTPUT", 2000)
    assert texts(converted(source(), jobs=2)) == ALL


def test_workers_need_not_be_forked(tmp_path, monkeypatch):
    monkeypatch.setattr(_workers, "_START_METHOD", "spawn")
    source = save(tmp_path, responses(range(20)))
    assert texts(converted(source, chowder.Pipeline(drop="nav"), jobs=2)) == ALL[:20]


def test_only_forked_workers_can_run_a_lambda(tmp_path, monkeypatch):
    source = save(tmp_path, responses(range(20)))
    pipeline = chowder.Pipeline(filters=[lambda events: events])
    if _workers._START_METHOD == "fork":
        assert texts(converted(source, pipeline, jobs=2)) == ALL[:20]
    monkeypatch.setattr(_workers, "_START_METHOD", "spawn")
    with pytest.raises(crawl.CrawlError, match=r"top level of a module, or use one job.*lambda"):
        converted(source, pipeline, jobs=2)


class Endless(io.RawIOBase):
    def __init__(self, unit, count=10**9):
        self.unit, self.size, self.given = unit, len(unit) * count, 0

    def read(self, size=-1):
        data = self.unit[self.given % len(self.unit) :][: min(size, self.size - self.given)]
        self.given += len(data)
        return data


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize("unit", [json_lines(rows([0], 9000)), *responses([0], 9000)], ids="jw")
def test_a_slow_reader_slows_the_run(unit, jobs):
    pipe = Endless(unit)
    records = crawl.convert(pipe, jobs=jobs)
    for taken, _ in zip(range(100), records, strict=False):
        assert pipe.given - taken * len(unit) < 20 << 20
    records.close()
    assert not multiprocessing.active_children()


@pytest.mark.parametrize("jobs", [1, 2])
def test_memory_does_not_grow_with_the_input(tmp_path, jobs):
    pipe = Endless(responses([0], 20_000)[0], 400)
    tracemalloc.start()
    summary = crawl.write(pipe, tmp_path / "pages.jsonl.zst", jobs=jobs)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert summary.converted == 400
    assert peak < 60 << 20 < pipe.given
