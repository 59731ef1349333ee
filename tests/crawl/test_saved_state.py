"""What `--resume` takes for the same job, and the states that earlier releases saved."""

import json
import os
import sqlite3
import zlib
from contextlib import closing
from datetime import datetime
from functools import partial
from pathlib import Path

import pyarrow.parquet
import pytest

import chowder
from chowder import Limits, Policy, crawl, filters
from chowder.crawl import _migration
from chowder.tagsoup import Element, Schema
from tests.crawl.archives import lines, main, parquet, tree

ROWS = b'{"id":1,"html":"a"}\n{\n'
FIRST = b'{"id":1,"url":null,"text":"a\\n","source":"rows.jsonl","offset":0}\n'


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    policy = b'[extend]\ntags = ["video"]'
    tree(tmp_path, {"rows.jsonl": ROWS, "p.toml": policy, "same.py": b"def keep(e): return e"})


def command(*flags):
    # A glob may bring any format, so every flag is accepted.
    return main("rows.*", "-o", "pages.jsonl", "--resume", "-q", "-j1", *flags)


def write(**options):
    return crawl.write("rows.jsonl", "pages.jsonl", resume=True, **options)


def checkpoint(path="pages.jsonl.resume"):
    with closing(sqlite3.connect(path)) as state:
        return json.loads(state.execute("SELECT state FROM checkpoint").fetchone()[0])


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("", "--preset standard --to markdown --bullet - --status 2xx --html-field html --jsonl"),
        ("", "--limit depth=512 --heading-style atx --timeout 5"),
        ("--to html", "--to html --preset none"),
        ("--limit size=1kB --limit depth=99", "--limit depth=99 --limit SIZE=1000"),
        ("--drop a --drop b", "--drop a,b"),
        ("--keep-tags u,b --encoding utf8", "--keep-tags B,u --encoding UTF-8"),
        ("--status 404,2xx", "--status 2XX,200,404"),
        ("--filter same:keep", "--filter ./same.py:keep"),
        (
            "--save-images img --fetch-images",
            "--save-images ./img/ --fetch-images --max-images 200",
        ),
    ],
)
def test_spelling_does_not_count(first, second):
    assert (command(*first.split()), command(*second.split())) == (1, 1)


def test_python_resumes_what_the_command_began():
    import same

    assert command(*"--drop nav --policy p.toml --filter same:keep --limit depth=99".split()) == 1
    options = {"drop": chowder.selectors.compile("nav"), "limits": Limits(depth=99)}
    assert (
        write(sanitize=Policy.default().extend(tags="video"), filters=same.keep, **options).read
        == 2
    )


def test_no_private_module_is_named():
    write(filters=[filters.linkify, partial(filters.sanitize, policy=Policy.comments())])
    saved = json.dumps(checkpoint()["settings"])
    assert '"chowder.linkify"' in saved
    assert "._" not in saved


def test_a_schema_is_compared_by_its_content():
    def schema(contains):
        note = Element(contains=contains, member_of="block", parent="body")
        return Schema.named("tagsoup").extend(elements={"note": note})

    assert write(schema=schema("text")) == write(schema=schema("text"))
    with pytest.raises(crawl.CrawlError, match="schema was"):
        write(schema=schema("inline"))


@pytest.mark.parametrize(
    "make", [lambda base: base.extend(tags="video"), lambda base: base.replace(tags="p a video")]
)
def test_a_release_may_change_the_default_policy(monkeypatch, make):
    write(sanitize=make(Policy.default()))
    later = Policy.default().extend(tags="audio", url_schemes="gemini").replace(rename={})
    monkeypatch.setattr(Policy, "default", staticmethod(lambda: later))
    assert write(sanitize=make(later)).read == 2
    for other in (later, make(later).extend(tags="iframe"), make(later).replace(url_hosts=())):
        with pytest.raises(crawl.CrawlError, match="sanitize was"):
            write(sanitize=other)


SAVED_FILE = {"shard": 0, "published": 0, "size": 66, "content_size": 66, "last_frame": None}
SAVED_FILE |= {"checksum": 1061163512, "separator": ""}


def save_version_1(output, settings, saved=SAVED_FILE, *, version=1, tail=b"", **changes):
    """As chowder 0.1.0 left it after the first row."""
    counts = {"version": 1, "read": 1, "converted": 1, "skipped": 0, "failed": 0}
    state = {
        "settings": {"--status": "2xx"} | settings,
        "input": os.path.abspath("rows.jsonl"),
        "position": [0, 20, 1, 20],
        "finished": False,
        "summary": counts | {"skipped_by_reason": {}, "failed_by_reason": {}, "warnings": {}},
        "output": saved,
    } | changes
    names = {b"unfinished": 1, b"errors.jsonl": 1, b"rows": 0, b"rows/1.md": 1}
    data = Path(state["input"]).read_bytes()
    tables = {
        "checkpoint (state TEXT NOT NULL, tail BLOB NOT NULL)": [(json.dumps(state), tail)],
        "inputs (name BLOB PRIMARY KEY, fingerprint TEXT NOT NULL)": [
            (os.fsencode(state["input"]), f"{len(data)}:{zlib.crc32(data):08x}")
        ],
        "names (name BLOB PRIMARY KEY, uses INTEGER NOT NULL)": list(names.items()),
    }
    with closing(sqlite3.connect(f"{output}.resume")) as database, database:
        database.execute(f"PRAGMA user_version = {version}")
        for table, stored in tables.items():
            database.execute(f"CREATE TABLE {table}")
            database.executemany(f"INSERT INTO {table.split()[0]} VALUES (?, ?)", stored)
    Path("pages.jsonl.partial").write_bytes(FIRST + b'{"id":')


WITH_VIDEO = sorted([*_migration._POLICY["tags"], "video"])


@pytest.mark.parametrize(
    ("flags", "settings"),
    [
        ("", {}),
        ("--drop a --drop b --preset none", {"--drop": ["a", "b"], "--preset": "none"}),
        ("--from jsonl --limit size=1MB", {"--from": "jsonl", "--limit": ["size=1MB"]}),
        ("--no-autolinks --keep-tags u,b", {"--autolinks": False, "--keep-tags": "u,b"}),
        ("--filter ./same.py:keep --unsafe", {"--filter": ["./same.py:keep"], "--unsafe": True}),
        ("--filter chowder.filters:linkify", {"--filter": ["chowder.filters:linkify"]}),
        ("--policy p.toml", {"--policy": f"Policy(tags={WITH_VIDEO})"}),
        ("--allow-tags td,p", {"--allow-tags": "td,p"}),
        (
            "--save-images i --fetch-images --image-timeout 5",
            {"--save-images": "i", "--fetch-images": True, "--image-timeout": 5.0},
        ),
    ],
)
def test_the_command_resumes_version_1(flags, settings):
    save_version_1("pages.jsonl", {"--to": "markdown", "--jsonl": True} | settings)
    assert command(*flags.split(), "--main-content") == 2
    assert [command(*flags.split()) for _ in "12"] == [1, 1]
    assert [each["id"] for each in lines(Path("pages.jsonl"))] == [1, "rows.jsonl#2"]


def test_python_resumes_version_1():
    policy = _migration._POLICY | {"tags": WITH_VIDEO}
    settings = {
        "to": "markdown",
        "drop": "Selector('nav a')",
        "filters": [
            "chowder.filters._gone_since.linkify",
            ["chowder.filters._sanitize.elements.sanitize", [], {"policy": policy}],
        ],
        "limits": _migration._DEFAULTS["limits"] | {"depth": 99},
        "--jsonl": True,
    }
    save_version_1("pages.jsonl", settings)

    def resume(tags):
        sanitize = partial(filters.sanitize, policy=Policy.default().extend(tags=tags))
        return write(drop="nav a", filters=[filters.linkify, sanitize], limits=Limits(depth=99))

    with pytest.raises(crawl.CrawlError, match="filters was"):
        resume("audio")
    assert str(resume("video")) == "2 read = 1 converted + 0 skipped + 1 failed (json: 1)"


def test_a_folder_of_version_1_is_resumed():
    saved = {"root": os.getcwd(), "latest": "rows/1.md", "errors_size": 0, "finished": False}
    save_version_1("pages", {"--to": "markdown"}, saved)
    tree(Path(), {"pages/rows/1.md": b"left alone"})
    assert main("rows.jsonl", "-o", "pages", "--resume") == 1
    assert Path("pages/rows/1.md").read_bytes() == b"left alone"
    assert len(lines(Path("pages/errors.jsonl"))) == 1


def test_parquet_rows_of_version_1_keep_their_types():
    given = [{"html": name, "seen": datetime(2024, 5, 6), "digest": b"\xff"} for name in "ab"]
    tree(Path(), {"in.parquet": parquet(given), "out.parquet.partial": b""})
    row = {"id": "in.parquet#1", "url": None, "text": "a\n", "source": "in.parquet", "offset": 0}
    tail = json.dumps(row | {"seen": "2024-05-06T00:00:00", "digest": "/w=="}).encode() + b"\n"
    saved = SAVED_FILE | {"size": 0, "checksum": 0}
    place = {"input": os.path.abspath("in.parquet"), "position": [0, 1, 0, 0]}
    save_version_1("out.parquet", {"to": "markdown", "--jsonl": True}, saved, tail=tail, **place)
    crawl.write("in.parquet", "out.parquet", resume=True)
    found = pyarrow.parquet.read_table("out.parquet", columns=["text", "seen", "digest"])
    assert [tuple(each.values()) for each in found.to_pylist()] == [
        (text, datetime(2024, 5, 6), b"\xff") for text in ("a\n", "b\n")
    ]


def test_a_later_version_is_refused():
    save_version_1("pages.jsonl", {}, version=3)
    with pytest.raises(crawl.CrawlError, match=r"newer chowder \(state version 3\)"):
        write()
