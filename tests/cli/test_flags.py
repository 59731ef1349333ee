"""The help, and the refusal of a flag that would have no effect."""

import re
import shlex
from importlib import import_module
from pathlib import Path

import pytest

from chowder.cli import _COMMANDS, combinations
from tests.crawl.archives import responses, save
from tests.tagsoup.running import command

SHEET = """<stylesheet version="1.0" xmlns="http://www.w3.org/1999/XSL/Transform">{}</stylesheet>"""


@pytest.fixture(autouse=True)
def inputs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("site").mkdir()
    for name in ("page.html", "site/page.html"):
        Path(name).write_text("<p>Tides")
    Path("rows.jsonl").write_text('{"html": "<p>a", "body": "<p>b"}\n')
    Path(save(tmp_path, responses(range(2)))).rename("pages.warc.gz")
    uses = '<param name="declared"/><template match="/"><value-of select="$used"/></template>'
    Path("base.xsl").write_text(SHEET.format(uses))
    Path("a.xsl").write_text(SHEET.format('<import href="base.xsl"/>'))


def help_of(capsys, name, flag):
    with pytest.raises(SystemExit, match="0"):
        import_module(f"chowder.cli.{name}").main([flag])
    return capsys.readouterr().out


@pytest.mark.parametrize("name", _COMMANDS)
def test_help_fits_a_screen_and_names_every_flag(name, capsys):
    text = help_of(capsys, name, "--help")
    screen = text.partition("\nmore flags")[0]
    assert "examples:" in screen
    assert screen.count("\n") <= 24 and text.count("\n") <= 40
    assert max(map(len, text.splitlines())) <= 80
    parser = import_module(f"chowder.cli.{name}").make_parser()
    flags = {each.option_strings[-1] for each in parser._actions if each.option_strings}
    assert flags - set(re.findall(r"--[\w-]+", text)) <= {"--help", "--version"}
    for example in re.findall(rf"(?m)^  chowder {name} (.*?)(?:  |$)", text):
        parser.parse_intermixed_args(shlex.split(example))


def test_the_full_help_explains_the_other_flags(capsys):
    assert re.search(r"--no-raw-html +never", help_of(capsys, "convert", "--help-all"))


@pytest.mark.parametrize(
    ("line", "ignored"),
    [
        ("convert page.html", "--first"),
        ("convert page.html", "--chunk-overlap 0"),
        ("convert page.html", "--tokenizer tokenizer.json"),
        ("convert page.html --chunk 500", "--front-matter"),
        ("convert page.html --chunk 500 -o a.jsonl --resume", "--front-matter"),
        ("convert page.html --to text", "--unsafe"),
        ("convert page.html --links text", "--no-autolinks"),
        ("convert page.html --code-style indented", "--code-language sh"),
        ("convert page.html --to xml --unsafe --schema tagsoup", "--scripting"),
        ("convert page.html -o a.parquet", "--jsonl"),
        ("convert page.html rows.jsonl", "--status all"),
        ("convert site --from html", "--status all"),
        ("convert page.html pages.warc.gz", "--html-field body"),
        ("convert rows.jsonl", "--encoding latin1"),
        ("convert page.html --to html", "--to xml"),
        ("convert page.html --keep-tags sub", "--keep-tags sup"),
        ("convert page.html --limit depth=9", "--limit depth=99"),
        ("meta page.html -o a.json", "-o b.json"),
        ("tables page.html --index 0", "--index 1"),
        ("tagsoup page.html --html", "--standalone no"),
        ("tagsoup page.html --omit-xml-declaration", "--version=1.1"),
        ("tagsoup page.html --pyx", "--standalone yes"),
        ("xslt a.xsl page.html --param used=1", "--param use=1"),
        ("xslt a.xsl page.html --param used=1", "--param used=2"),
    ],
)
def test_a_flag_with_no_effect_is_refused(line, ignored):
    before = set(Path().iterdir())
    status, output, errors = command(*line.split(), *ignored.split())
    assert (status, output, errors.count("\n")) == (2, b"", 1)
    assert errors.startswith("chowder: " + re.split("[ =]", ignored)[0]) and "no effect" in errors
    assert set(Path().iterdir()) == before
    assert command(*line.split()).status == 0


@pytest.mark.parametrize(
    "line",
    [
        "convert page.html --to html --to html --drop a --drop b",
        "convert page.html --chunk --jsonl --compact-tables",
        "convert page.html pages.warc.gz rows.jsonl --status all --html-field body --encoding utf8",
        "convert site --status all --html-field body",
        "convert p*.html --status all",
        "convert - --status all",
        "convert rows.jsonl --status 2xx",
        "xslt a.xsl page.html --param used=1 --param declared=2",
    ],
)
def test_a_flag_that_holds_or_may_apply_is_accepted(line):
    assert command(*line.split()).status == 0


def test_a_saved_run_goes_on_with_the_flags_that_it_began_with(monkeypatch):
    line = "convert -o a.jsonl --resume --chunk 500 --front-matter page.html".split()
    with monkeypatch.context() as as_the_first_release:
        as_the_first_release.setattr(combinations, "complaints", lambda *_: iter(()))
        assert command(*line).status == 0
    assert command(*line, "rows.jsonl").status == 0
    assert Path("a.jsonl").read_text().count("\n") == 2


def test_a_name_that_promises_compression_is_not_given_plain_text():
    status, _, errors = command("tables", "page.html", "-o", "tables.csv.gz")
    assert (status, "pipe it to gzip" in errors, Path("tables.csv.gz").exists()) == (2, True, False)
