import gzip
import json
import subprocess
import sys
from pathlib import Path

import pytest

from chowder import extract_metadata
from chowder.cli import main
from tests.shared import PROJECT

PAGE = "<title>Café</title><body><a href=b>link</a>"


@pytest.fixture
def meta(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("page.html").write_text(PAGE, encoding="utf-8")
    return lambda *argv: (main(["meta", *argv]), *capsys.readouterr())


def test_it_prints_every_field(meta):
    status, out, err = meta("page.html", "--base-url", "https://example.com/a")
    assert (status, err) == (0, "")
    assert json.loads(out) == extract_metadata(PAGE, base_url="https://example.com/a").to_dict()


def test_standard_input():
    command = [sys.executable, "-m", "chowder", "meta"]
    done = subprocess.run(command, input=PAGE.encode(), capture_output=True, cwd=PROJECT)
    assert json.loads(done.stdout)["title"] == "Café"


def test_a_line_for_each_file(meta):
    Path("other.html.gz").write_bytes(gzip.compress(b"<title>Other</title>"))
    assert meta("page.html", "other.html.gz", "-o", "out.jsonl") == (0, "", "")
    lines = Path("out.jsonl").read_bytes().splitlines()
    assert [json.loads(line)["title"] for line in lines] == ["Café", "Other"]


def test_options(meta):
    out = meta("page.html", "--head-only", "--pretty", "--encoding=latin1")[1]
    assert out.startswith('{\n  "title": "CafÃ©",\n')
    assert json.loads(out)["links"] == []


def test_page_text_cannot_steer_the_terminal(meta):
    content = "\x1b[2J\x9b\x7f\u2028"
    Path("page.html").write_text(f"<meta name=a content='{content}'>", encoding="utf-8")
    out = meta("page.html")[1]
    assert out[:-1].isprintable()
    assert json.loads(out)["meta"] == {"a": [content]}


def test_a_warning_names_its_file(meta):
    Path("page.html").write_text("<script type=application/ld+json>{</script>")
    status, _, err = meta("page.html")
    assert status == 0
    assert err.startswith("chowder: page.html: warning: metadata: a JSON-LD block")


@pytest.mark.parametrize(
    ("argv", "message"),
    [
        ("absent.html", "absent.html"),
        ("page.html --encoding=nonsense", "nonsense"),
        ("page.html --limit size=10", "size limit"),
        ("page.html --limit size=0", "whole number"),
        ("page.html -o page.html", "also an input"),
        (".", "convert --metadata"),
    ],
)
def test_errors_are_one_line(meta, argv, message):
    status, out, err = meta(*argv.split())
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert message in err
