"""No run changes a file that it reads, or any but its own outputs."""

import ntpath
import os
import random
import re
import shlex
import sqlite3
import stat
import subprocess
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

from chowder import cli, crawl
from chowder.filters._images.folder import url_prefix
from tests.command import COMMAND, environment
from tests.crawl.archives import contents, json_lines, main, parquet, rows, tree

SCRAPE = json_lines(rows([1]))
TSSL = b"""<schema xmlns="http://www.ccil.org/~cowan/XML/tagsoup/tssl" ns="urn:a" prefix="a">
<element name="a" type="mixed"><isRoot/></element></schema>"""
XSL = b'<stylesheet version="1.0" xmlns="http://www.w3.org/1999/XSL/Transform">%b</stylesheet>'


@pytest.fixture(autouse=True)
def in_tmp_path(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr("sys.dont_write_bytecode", True)
    monkeypatch.setattr(os, "fsync", os.fstat)


def everything():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    "line",
    [
        "convert data -o data/pages.jsonl",
        "convert data -o data/pages.jsonl --resume",
        "convert data -o data/../data/./pages.jsonl --from warc",
        "convert data/*.jsonl -o link/pages.jsonl",
        "convert data -o hard.jsonl",
        "convert data -o soft.jsonl",
        "convert file://HERE/data -o data/pages.jsonl",
        "convert zip://a.html::file://HERE/site.zip -o site.zip",
        "convert data -o data/rows.parquet",
        "convert data -o data/part.jsonl --shard-size 1MB",
        "convert a.html -o data/part.jsonl --shard-size 1MB",
        "convert data -o data/draft.jsonl",
        "convert a.html -o data/draft.jsonl",
        "convert data/state.jsonl.resume -o data/state.jsonl",
        "convert a.html -o notes.jsonl",
        "convert data -o out.jsonl --stats data/pages.jsonl",
        "convert data -o out.jsonl --stats data/package.json",
        "convert a.html -o out.jsonl --stats out.jsonl.partial",
        "convert a.html -o out.jsonl --stats out-00001.jsonl --shard-size 1MB",
        "convert a.html -o data/ --stats data/a.md",
        "convert a.html -o data/ --stats data/errors.jsonl",
        "convert a.html -o . --to html",
        "convert data -o link/ --to html",
        "convert data -o data/docs/ --to html",
        "convert a.html --policy policy.toml -o policy.toml",
        "convert a.html --schema a.tssl -o a.tssl",
        "convert a.html --filter overlaid:keep -o overlaid.py",
        "convert data --policy policy.toml -o out.jsonl --stats policy.toml",
        "meta data/*.html -o link/b.html",
        "xslt main.xsl a.html -o main.xsl",
        "xslt main.xsl a.html -o part.xsl",
        "xslt main.xsl a.html -o policy.xml",
        "xslt main.xsl a.html --schema a.tssl -o a.tssl",
        "tagsoup --files a.html data/b.html",
    ],
)
def test_a_run_that_would_harm_a_file_is_refused(tmp_path, capsys, line):
    names = "pages.jsonl part-00003.jsonl draft.jsonl.partial state.jsonl.resume".split()
    tree(tmp_path / "data", dict.fromkeys(names, SCRAPE) | {"rows.parquet": parquet(rows([2]))})
    tree(tmp_path / "data", {"b.html": b"b", "docs/b.html": b"mine", "package.json": b"{}"})
    reader = b"<template match='/'><copy-of select=\"document('policy.xml')\"/></template>"
    tree(tmp_path, {"main.xsl": XSL % b'<import href="part.xsl"/>', "part.xsl": XSL % reader})
    tree(tmp_path, {"a.html": b"a", "a.tssl": TSSL, "policy.toml": b" ", "policy.xml": b"<a/>"})
    tree(tmp_path, {"overlaid.py": b"def keep(events): return events"})
    with zipfile.ZipFile("site.zip", "w") as archive:
        archive.write("a.html")
    with closing(sqlite3.connect("notes.jsonl.resume")) as database:
        database.execute("CREATE TABLE mine (a)")
    os.link("data/pages.jsonl", "hard.jsonl")
    os.symlink("data/pages.jsonl", "soft.jsonl")
    os.symlink("data", "link")
    os.symlink("data/b.html", "a.xhtml")
    before = everything()
    assert cli.main(line.replace("HERE", str(tmp_path)).split()) == 2
    assert re.fullmatch(r".*(also an input|in the way|a file each).*\n", capsys.readouterr().err)
    assert everything() == before


@pytest.mark.parametrize(
    "line", ["convert -o a.html < a.html", "convert a.html >> a.html", "meta < a.html >> a.html"]
)
def test_redirections_count_as_files(line):
    Path("a.html").write_text("<p>a")
    shell = f"{shlex.join(COMMAND)} {line}"
    done = subprocess.run(shell, shell=True, env=environment(), capture_output=True)
    assert (done.returncode, Path("a.html").read_text()) == (2, "<p>a")


def test_an_open_file_counts_too():
    tree(Path(), {"data/a.jsonl": SCRAPE})
    with open("data/a.jsonl", "ab") as file, pytest.raises(crawl.CrawlError, match="also an"):
        crawl.write("data", file)
    with open("data/z.jsonl", "wb") as file:
        assert crawl.write("data", file).read == 1


@pytest.mark.parametrize("resume", ["", "--resume"])
@pytest.mark.parametrize("source", ["data", "data/**/*.jsonl", "file://HERE/data"])
@pytest.mark.parametrize(
    "output",
    [
        "o.jsonl",
        "o.parquet",
        "o.jsonl.zst --shard-size 1",
        "out/",
        "all.md",
        "o.jsonl --stats data/s.json",
    ],
)
def test_its_own_output_among_the_inputs_is_passed_over(tmp_path, source, output, resume):
    image = "<img alt=a src='data:image/gif;base64,R0lGODlhAQABAAAAADs='>"
    tree(tmp_path, {"data/a.jsonl": json_lines([*rows([1]), {"html": image}]) + b"{"})
    line = f"{source} -o data/{output} {resume} --save-images data/img -j1"
    results = []
    for _ in "12":
        assert main(*line.replace("HERE", str(tmp_path)).split()) == 1
        results.append(contents(tmp_path))
    assert results[0] == results[1]


def test_a_folder_leaves_the_files_of_others_alone():
    theirs = {"errors.jsonl": SCRAPE, "UNFINISHED": b"my list", ".partial": b"mine"}
    tree(Path(), theirs | {"a.html": b"a", "b.html": b"%PDF-"})
    for _ in "12":
        assert main("a.html", "b.html", "-o", ".") == 1
    found = contents(Path())
    assert found.items() >= theirs.items()
    assert found.keys() - theirs.keys() == {"a.html", "b.html", "a.md", "errors~2.jsonl"}


def test_a_page_whose_url_leads_to_an_input_takes_another_name():
    given = json_lines([{"url": "http://e.test/a", "html": "new"}])
    tree(Path(), {"rows.jsonl": given, "out/e.test/a.html": b"mine"})
    crawl.write(["rows.jsonl", "out/e.test/a.html"], "out/", to="html")
    assert Path("out/e.test/a.html").read_bytes() == b"mine"
    assert b"new" in Path("out/e.test/a~2.html").read_bytes()


def test_pages_inside_the_output_folder_are_still_inputs():
    tree(Path(), {"site/a.html": b"a", "site/docs/b.html": b"b"})
    assert crawl.write("site", "site/docs/").converted == 2


@pytest.mark.parametrize(
    ("output", "file"),
    [
        ("a.md", "a.md"),
        ("a.md.gz", "a.md.gz"),
        ("a.jsonl", "a.jsonl"),
        ("a.parquet", "a.parquet"),
        ("a.jsonl --shard-size 1MB", "a-00000.jsonl"),
        ("out/", "out/a.md"),
    ],
)
@pytest.mark.parametrize("mode", [0o600, 0o444])
def test_a_replaced_output_keeps_its_permissions(output, file, mode):
    Path("a.html").write_text("a")
    assert main("a.html", "-o", *output.split()) == 0
    os.chmod(file, mode)
    assert main("a.html", "-o", *output.split()) == 0
    assert stat.S_IMODE(os.stat(file).st_mode) == mode


def test_the_drafts_of_a_private_output_are_private():
    tree(Path(), {"rows.jsonl": SCRAPE + b"{"})
    Path("out.jsonl.zst").touch(0o600)
    assert main("rows.jsonl", "-o", "out.jsonl.zst", "--fail-fast") == 1
    assert [stat.S_IMODE(path.stat().st_mode) for path in Path().glob("out*")] == [0o600] * 3


def test_paths_on_two_drives(tmp_path, monkeypatch):
    """What Windows does when asked to relate them."""
    tree(tmp_path, {"c/a.html": b"a", "d/b.html": b"b"})
    monkeypatch.setattr(os.path, "commonpath", lambda paths: ntpath.commonpath(["C:/", "D:/"]))
    monkeypatch.setattr(os.path, "relpath", lambda *paths: ntpath.relpath("C:/", "D:/"))
    for more in ([], ["d"]):
        assert main("c", *more, "-o", "out/", "--stats", "s.json", "--resume") == 0
    assert main("c", "d", "-o", "both/", "--save-images", "img") == 0
    assert sorted(contents(Path("both")).values()) == [b"a\n", b"b\n"]
    assert url_prefix(Path("img"), "out") == f"{tmp_path}/img/"


FOLDERS = ["a", "a/b", "c"]
NAMES = "p.jsonl p-00000.jsonl p-00002.jsonl p.jsonl.partial p.jsonl.resume errors.jsonl".split()
NAMES += "p.html index.html p.md p.txt UNFINISHED".split()


@pytest.mark.parametrize("seed", range(int(os.environ.get("CHOWDER_OVERLAP_SEEDS", 1))))
def test_inputs_and_outputs_laid_over_each_other_at_random(tmp_path, monkeypatch, capsys, seed):
    chance, statuses = random.Random(seed), set()

    def anywhere(names=NAMES):
        return f"{chance.choice([*FOLDERS, 'link', 'a/b/..'])}/{chance.choice(names)}"

    for trial in range(80):
        monkeypatch.chdir(tree(tmp_path / str(trial), {f"{each}/.keep": b"" for each in FOLDERS}))
        os.symlink(chance.choice(FOLDERS), "link")
        files = sorted({os.path.realpath(anywhere()) for _ in range(6)})
        for number, path in enumerate(files):
            page = f"<p>only copy {number}"
            Path(path).write_bytes(
                json_lines([{"html": page}]) if "jsonl" in path else page.encode()
            )
        for link in (os.link, os.symlink):
            if not os.path.lexists(path := anywhere()):
                link(chance.choice(files), path)
        choices = [*FOLDERS, "link", ".", "**/*.jsonl", "*/*", "a/**", *files]
        inputs = chance.sample(choices, chance.randint(1, 2))
        flags = ["-o", chance.choice([anywhere(), anywhere(["p.jsonl"]), anywhere([""]), "."])]
        options = [["--shard-size", "1"], ["--stats", anywhere()], ["--resume"], ["--to", "html"]]
        flags += [word for option in options if chance.random() < 0.3 for word in option]
        try:
            read = {page.source for page in crawl.read(inputs)}
        except FileNotFoundError:
            continue
        before = {path: Path(path).read_bytes() for path in read}
        for _ in "12":
            statuses.add(main(*inputs, *flags, "-j1"))
            assert {path: Path(path).read_bytes() for path in read} == before, (inputs, flags)
    assert statuses >= {0, 2}
