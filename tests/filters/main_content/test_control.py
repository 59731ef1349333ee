"""How users see and overrule the choice: `keep`, `explain`, the kind and the confidence."""

import json
import os

import pytest

import chowder
from chowder import filters
from chowder.cli import main
from chowder.filters._main_content import MODEL_PATH
from chowder.filters._main_content.model import Model
from tests.filters.main_content import sites
from tests.filters.main_content.test_losses import ONE, TEXTS, THREE, TWO, markdown, page

PAGE = page(f"{ONE}<div class='share bar'><a href=/s>Share this</a></div>{TWO}{THREE}")


@pytest.mark.parametrize(
    ("part", "selector"),
    [
        ("<div class=comments><p>KEEP<p><a href=/u>KEEP</a></div>", ".comments"),
        ("<nav id=n><ul><li><a href=/a>KEEP</a><li>JUNK</ul></nav>", "#n li:has(a)"),
        ("<footer><p>JUNK<p><b>KEEP</b></footer>", "footer b"),
        ("<aside><img src=KEEP.png alt=''><p>JUNK</aside>", "aside img"),
        ("<div hidden><p class=price>KEEP</div>", ".price"),
    ],
)
def test_keep_spares_its_matches_alone(part, selector):
    assert "KEEP" not in markdown(PAGE + part)
    output = markdown(PAGE + part, keep=selector)
    assert (output.count("KEEP"), output.count("JUNK")) == (part.count("KEEP"), 0)
    assert TEXTS[0] in output


def test_keep_without_a_match_changes_nothing():
    assert markdown(PAGE, keep=".absent") == markdown(PAGE)


def test_keep_in_the_filter_and_the_strict_preset():
    events = filters.main_content(chowder.stream(PAGE), keep="footer")
    assert "All rights" in chowder.render(filters.checked(events), "text")
    output = chowder.convert(PAGE, preset="strict", keep="footer")
    assert ("All rights" in output, "section 0" in output) == (True, False)


def test_explain_puts_a_note_for_each_dropped_part():
    lines = markdown(PAGE, explain=True).splitlines()
    notes = [line for line in lines if line.startswith("~~Dropped ")]
    assert [note.partition(",")[0] for note in notes] == [
        "~~Dropped nav (marked as navigation",
        "~~Dropped div.share.bar (marked as sharing",
        "~~Dropped footer (marked as footer",
    ]
    assert notes[1].endswith("% likely): Share this~~")
    assert [line for line in lines if line and line not in notes] == [
        line for line in markdown(PAGE).splitlines() if line
    ]


def test_a_note_holds_page_text_as_text():
    html = PAGE + "<nav id='<b>'><a href=/>&lt;script&gt;</a></nav>"
    assert "nav#&lt;b&gt;" in chowder.convert(html, "html", main_content=True, explain=True)


@pytest.mark.parametrize("options", [{"keep": "p"}, {"explain": True}])
def test_they_need_main_content(options):
    with pytest.raises(ValueError, match="needs main_content"):
        chowder.Pipeline(**options)


def test_the_command_takes_both(tmp_path, capfd):
    (tmp_path / "a.html").write_text(PAGE)
    flags = ["--main-content", "--explain", "--keep", "footer", "--keep", ".share"]
    assert main(["convert", str(tmp_path / "a.html"), *flags]) == 0
    assert capfd.readouterr().out == markdown(PAGE, explain=True, keep="footer, .share")


def judged(html, **options):
    found = chowder.Metadata()
    chowder.convert(html, metadata=found, **options)
    return found.page_type, found.confidence


def test_the_metadata_has_the_kind_and_the_confidence():
    assert judged(PAGE) == (None, None)
    assert judged(sites.recipe(TEXTS[0]), main_content=True)[0] == "article"
    assert judged(sites.message_board(TEXTS[0], [2, 1]), main_content=True)[0] == "forum"
    assert 0.9 < judged(PAGE, main_content=True)[1] <= 1
    assert 0 <= judged(page(""), main_content=True)[1] < 0.8


def test_the_model_is_small_and_refuses_other_features():
    assert os.path.getsize(MODEL_PATH) < 500_000
    with open(MODEL_PATH, "rb") as file:
        forests = json.load(file)
    forests["passages"][0][0][0][1] = 1000
    with pytest.raises(ValueError, match="other features"):
        Model(forests)
