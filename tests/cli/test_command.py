"""`chowder convert` on single pages."""

import gzip
import os
import signal
from pathlib import Path

import pytest

import chowder
from chowder._core.sizes import read_size
from tests.command import run, start

PAGE = "<nav>Menu</nav><h1>Café</h1><p class=a>One <a href=javascript:x>link</a><p class=a>Two"
MARKDOWN = "Menu\n\n# Café\n\nOne link\n\nTwo\n"


@pytest.fixture(autouse=True)
def page(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("page.html").write_text(PAGE, "utf-8")


def output(*arguments, **options):
    result = run("convert", *arguments, **options)
    assert (result.returncode, result.stderr) == (0, b"")
    return result.stdout.decode()


def complaint(*arguments, **options):
    result = run(*arguments, **options)
    assert result.returncode == 2
    (line,) = result.stderr.decode().splitlines()
    return line


def test_a_file_standard_input_and_a_compressed_file():
    Path("page.html.gz").write_bytes(gzip.compress(PAGE.encode()))
    assert output("page.html") == output(stdin=PAGE.encode()) == output("page.html.gz") == MARKDOWN


def test_several_files_follow_one_another():
    assert output("page.html", "-", stdin=b"<p>Next") == MARKDOWN + "\nNext\n"


def test_empty_input_gives_empty_output():
    assert output() == ""


def test_output_is_utf8_in_any_locale():
    env = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    assert output("page.html", env=env) == MARKDOWN


@pytest.mark.parametrize(
    ("flags", "options"),
    [
        ("--to xml", {"to": "xml"}),
        ("--to html --unsafe --pretty", {"to": "html", "sanitize": False, "pretty": True}),
        ("--to html --fragment", {"to": "html", "fragment": "div"}),
        ("--encoding koi8-r", {"encoding": "koi8-r"}),
        ("--select .a --first", {"select": ".a", "first": True}),
        ("--drop nav --drop h1", {"drop": "nav, h1"}),
        ("--unwrap h1", {"unwrap": "h1"}),
        ("--preset strict", {"preset": "strict"}),
        ("--heading-style setext", {"heading_style": "setext"}),
    ],
)
def test_flags_are_the_options_of_convert(flags, options):
    expected = chowder.convert(PAGE.encode(), **options)
    assert output("page.html", *flags.split()) == expected != MARKDOWN


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("", "no command given"),
        ("covert", "unknown command 'covert'"),
        ("convert absent.html", "absent.html: No such file"),
        ("convert paper.html", "paper.html: the input is a PDF file"),
        ("convert page.html --bogus", "--bogus"),
        ("convert page.html --to pdf", "pdf"),
        ("convert page.html --encoding klingon", "unknown encoding 'klingon'"),
        ("convert page.html --strict", "page.html: line 1, column 1"),
        ("convert page.html --select a[", "position 2"),
        ("convert page.html --first", "--first has no effect without --select"),
        ("convert page.html --limit size=10", "size limit of 10"),
        ("convert page.html --limit size=0.01kB", "size limit of 10;"),
        ("convert page.html --limit depth=9.5", "needs a whole number"),
        ("convert page.html --limit height=3", "unknown limit 'height'"),
        ("convert page.html --filter absent:f", "cannot load filter absent:f"),
        ("convert page.html --policy absent.toml", "absent.toml: No such file"),
        ("convert page.html --to xml --bullet +", "--bullet is for markdown and djot output"),
        ("convert page.html --to text --no-autolinks", "--no-autolinks is for markdown"),
        ("page.html", "as in: chowder convert page.html"),
        ("convert --fragment page.html", "put the file first"),
        ("convert page.html -o absent/out.md", "absent/out.md: No such file"),
    ],
)
def test_a_fault_gets_one_line(arguments, cause):
    Path("paper.html").write_bytes(b"%PDF-1.7\n")
    assert cause in complaint(*arguments.split())


def test_help_takes_a_command():
    assert run("help", "meta").stdout.startswith(b"usage: chowder meta ")


def test_sizes():
    sizes = {
        "5000": 5000,
        "200MB": 200 * 10**6,
        "2 k": 2000,
        "1.5GiB": 3 << 29,
        "1.1tb": 11 * 10**11,
    }
    assert {text: read_size(text) for text in sizes} == sizes
    assert {read_size(text) for text in ["", "MB", "1.5", "-1", "1e3", "5ib", "9" * 5000]} == {None}


def test_a_limit_that_costs_structure_is_a_line_on_standard_error():
    result = run("convert", stdin=b"<div>" * 600 + b"deep")
    assert (result.returncode, result.stdout) == (0, b"deep\n")
    assert result.stderr.startswith(b"chowder: standard input: warning: depth: ")


def test_an_output_file():
    assert output("page.html", "-o", "page.md") == ""
    assert Path("page.md").read_text("utf-8") == MARKDOWN


def test_an_input_is_never_overwritten():
    os.symlink("page.html", "alias.html")
    assert "also an input" in complaint("convert", "page.html", "-o", "alias.html")
    assert Path("page.html").read_text("utf-8") == PAGE


def test_a_failure_leaves_the_old_output_and_no_part_of_the_new():
    Path("out.md").write_text("old")
    Path("paper.html").write_bytes(b"%PDF-1.7\n")
    complaint("convert", "page.html", "paper.html", "-o", "out.md", "--fail-fast")
    complaint("convert", "page.html", "absent.html", "-o", "out.md")
    complaint("convert", "paper.html", "-o", "out.md")
    assert Path("out.md").read_text() == "old"
    assert sorted(os.listdir()) == ["out.md", "page.html", "paper.html"]


def test_no_part_of_a_page_that_fails_is_left_among_the_others():
    Path("bad.html").write_text("<p>words" * 50_000 + "<a title='" + "x" * 2000)
    result = run("convert", "bad.html", "page.html", "-o", "out.md", "--limit", "size=1000")
    assert (result.returncode, result.stderr.count(b"\n")) == (1, 1)
    assert Path("out.md").read_text("utf-8") == MARKDOWN


def test_a_closed_pipe_ends_quietly():
    Path("long.html").write_text("<p>words" * 200_000)
    with start("convert", "long.html") as process:
        assert process.stdout.read(5) == b"words"
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


def test_output_flows_before_the_input_ends_and_an_interrupt_ends_quietly():
    with start("convert") as process:
        process.stdin.write(b"<p>" + b"words " * 10_000 + b"<p>words" * 2000)
        process.stdin.flush()
        assert process.stdout.read(5) == b"words"
        process.send_signal(signal.SIGINT)
        process.stdout.read()
        assert (process.stderr.read(), process.wait()) == (b"", 130)


def test_version_and_help():
    assert run("--version").stdout.decode() == f"chowder {chowder.__version__}\n"
    for command in ([], ["convert"], ["meta"], ["xslt"]):
        assert b"example" in run(*command, "--help").stdout


def test_a_plain_page_loads_no_slow_module():
    imports = run("convert", "page.html", env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr.decode()
    after_start_up = imports[imports.index("chowder") :]
    loaded = {line.rpartition("|")[2].strip() for line in after_start_up.splitlines()}
    assert "argparse" in loaded
    slow = "cchardet dataclasses inspect json pathlib shutil typing urllib.parse signal tempfile"
    assert loaded.isdisjoint(slow.split())
