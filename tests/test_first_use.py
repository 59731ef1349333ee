"""What a new user tries first either works, or says what to do."""

import enum
import io
from pathlib import Path

import pytest

import chowder
from chowder import Metadata, Pipeline, convert, filters

PAGE = "<title>Tides</title><nav>Menu</nav><table><tr><th>a<th>b<tr><td>1<td>2</table>"
TABLE = "| a   | b   |\n| --- | --- |\n| 1   | 2   |\n"


@pytest.mark.parametrize("source", [PAGE, PAGE.encode(), io.StringIO(PAGE), Path("page.html")])
@pytest.mark.parametrize(
    "stage",
    [
        chowder.chunks,
        filters.main_content,
        lambda events: filters.collect_metadata(events, Metadata()),
        lambda events: filters.rewrite_urls(events, str),
        lambda events: filters.save_images(events, "images"),
    ],
)
def test_markup_in_place_of_events_is_refused(stage, source):
    with pytest.raises(TypeError, match=r"chowder\.stream"):
        stage(source)


@pytest.mark.parametrize(
    ("source", "advice"),
    [
        (list(chowder.stream(PAGE)), "chowder.render"),
        (chowder.parse(PAGE).query("td"), "one node at a time"),
        ({"html": PAGE}, "not dict"),
    ],
)
def test_a_wrong_source_gets_advice(source, advice):
    with pytest.raises(TypeError, match=advice):
        convert(source)


@pytest.mark.parametrize("value", ["", {}, [], 0, "yes", chowder.Policy])
def test_only_false_turns_the_sanitizer_off(value):
    with pytest.raises(TypeError, match="sanitize must be"):
        convert(PAGE, "html", sanitize=value)


@pytest.mark.parametrize("to", ["markdown", "text", "html", "xml"])
def test_the_commands_spellings_work_in_python(to):
    page = "<a href=javascript:x>a</a><p hidden>b<script>c</script>"
    assert convert(page, to, unsafe=True) == convert(page, to, sanitize=False)
    assert convert(page, to, unsafe=False, filters=None) == convert(page, to)
    assert convert(page, to, preset="none") == convert(page, to, preset=None)
    with pytest.raises(ValueError, match="unsafe"):
        convert(page, to, unsafe=True, sanitize=True)


def test_options_may_be_subclasses_of_str():
    word = enum.StrEnum("Word", "strict py root")

    class Visitor:
        def visit_text(self, ctx, text):
            return {"custom": ctx.escape(word.py)}

    page = "<nav>a</nav><pre>b</pre>"
    assert convert(page, preset=word.strict, code_language=word.py) == "```py\nb\n```\n"
    assert "<root>" in chowder.render(chowder.stream(page), "xml", root=word.root)
    assert convert("a", visitor=Visitor()) == "py\n"


@pytest.mark.parametrize("to", ["markdown", "djot", "text"])
def test_a_title_that_is_asked_for_is_shown(to):
    assert convert(PAGE, to, select="title, nav").split() == ["Tides", "Menu"]
    assert convert(chowder.parse(PAGE).query_one("title"), to) == "Tides\n"
    assert "Tides" not in convert(PAGE, to, select="html")


def test_rows_of_a_tree_are_still_a_table():
    assert chowder.parse(PAGE).query_one("tbody").to_markdown() == TABLE


@pytest.mark.parametrize(
    ("markup", "tag", "expected"),
    [
        ("<video src=a.mp4 onplay=x></video>", "video", '<video src="a.mp4"></video>\n'),
        ("<x-note onclick=x>a</x-note>", "X-Note", "<x-note>a</x-note>\n"),
        ("<iframe src=https://a.example/></iframe>", "iframe", "<https://a.example/>\n"),
        ("<script>x</script><a href=javascript:x>a</a>", "script video", "a\n"),
    ],
)
def test_a_kept_tag_is_sanitized_but_never_lost(markup, tag, expected):
    assert convert(markup, keep_tags=tag) == expected


def test_a_crawl_takes_the_options_of_a_pipeline(tmp_path):
    page = tmp_path / "page.html"
    page.write_text(PAGE)
    (record,) = chowder.crawl.convert(page, to="text", select="nav")
    assert record["text"] == "Menu\n"
    chowder.crawl.write(page, tmp_path / "out.md", Pipeline(drop="nav"), compact_tables=True)
    assert (tmp_path / "out.md").read_text() == convert(PAGE, drop="nav", compact_tables=True)
    with pytest.raises(TypeError, match="main_content"):
        chowder.crawl.convert(page, maincontent=True)


@pytest.mark.parametrize("to", ["markdown", "html"])
def test_a_base_among_local_files_keeps_links_and_images(to):
    page = "<a href=b.html>b</a><img src=c.png><a href=javascript:x>d</a>"
    output = convert(page, to, base_url="file:///book/a.html")
    assert "file:///book/b.html" in output
    assert "file:///book/c.png" in output
    assert "javascript" not in output
    assert "file:" not in convert(f"<base href=file:///book/>{page}", to)


def test_code_that_is_selected_keeps_its_lines():
    page = "<pre><code class=language-py>if a:\n  <b>b</b>\n</code></pre><code>c</code>"
    block = "```py\nif a:\n  b\n```\n"
    assert convert(page, select="code") == f"{block}\n`c`\n"
    assert chowder.parse(page).query_one("code").to_markdown() == block


def test_the_name_of_a_path_chooses_xhtml(tmp_path):
    path = tmp_path / "chapter.xhtml"
    path.write_text("<html><head><script/><title>T</title></head><body><p>a</p></body></html>")
    assert convert(path) == "a\n"
    assert chowder.parse(path).query_one("p").text == "a"
    assert chowder.extract_metadata(path).title == "T"
    assert convert(path, schema="html") == ""
