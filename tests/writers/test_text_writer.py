import random
import re

import pytest

import chowder
from chowder import End, Raw, Start, Text, writers
from chowder.filters import sanitize
from tests.filters.sanitize.markup import ORDINARY, TABLES
from tests.shared import pages


def text(markup, **options):
    return "".join(writers.text(chowder.stream(markup), **options))


def table(*rows):
    return "<table>" + "".join(f"<tr>{row}" for row in rows) + "</table>"


LAYOUTS = {
    "  a \n\t b  <b> c </b> d<i>e</i> ": "a b c de",
    "<h1>a</h1>b<p>c<p>d</p>e<hr>f": "a\n\nb\n\nc\n\nd\n\ne\n\nf",
    "<div>a</div><div><div>b</div></div>c": "a\nb\nc",
    "<br>a <br> b<br><br><br>c<br>": "a\nb\n\n\nc",
    "<div>a<br></div><div>b</div><br>c": "a\nb\n\nc",
    "a&nbsp;&nbsp;b © é": "a\xa0\xa0b © é",
    "a<pre>\n  b\t c\n\n<b>d</b>  e\n</pre>f": "a\n\n  b\t c\n\nd  e\n\nf",
    "<title>t</title><style>s</style>a<script>s</script><template><p>t</template><!--c-->b": "ab",
    "a<svg><title>t</title><text>b</text><text>c</text></svg>": "a b c",
    "<select><option>a<option>b</select>": "a\nb",
    "<a href=/x>a</a> <img alt=b src=b.png> c": "a c",
    "<q>a</q> <ruby>漢<rp>(</rp><rt>kan</rt><rp>)</rp></ruby>": "“a” 漢(kan)",
    "10<sup>6</sup> 10<sup>−3</sup> 101<sub>2</sub>": "10^6 10^−3 101_2",
    "1<sup>st</sup> H<sub>2</sub>O 5<sup>[1]</sup> 1<sup></sup>2": "1st H2O 5[1] 12",
    "a <math class=tex>x^2</math>.": "a $x^2$.",
    "a<math class=tex display=block>y</math>b": "a\n\n$$y$$\n\nb",
    "<math><semantics><mi>x</mi><annotation>y</annotation></semantics></math>": "x",
    "a<blockquote>b<p>c<blockquote>d</blockquote></blockquote>e": "a\n\n  b\n\n  c\n\n    d\n\ne",
    "<dl><dt>a<dd>b<br>c<dt>d</dl>": "a\n  b\n  c\nd",
    "<details><summary>a</summary>b</details>": "a\nb",
}
LISTS = {
    "a<ul><li>b<li>c<br>d</ul>e": "a\n\n- b\n- c\n  d\n\ne",
    "<ol start=9><li>a<ul><li>b</ul><li>c<ol><li>d</ol></ol>": "9. a\n   - b\n10. c\n    1. d",
    "<ul><li>a</li><ul><li>b</ul><li>c</ul>": "- a\n  - b\n- c",
    "<ul><li>a</li><font><ul><li>b</ul></font></ul>": "- a\n  - b",
    "<ul><li><ul><li>a<li>b</ul></ul>": "- - a\n  - b",
    "<ol><li><li> <ul><li></ul>a<li></ol>b": "2. a\n\nb",
    "<ol><li><p>a<pre>b\n c</pre></ol>": "1. a\n\n   b\n    c",
    "<ol type=a start=26><li>a<li>b</ol>": "z. a\naa. b",
    "<ol type=I><li value=1994>a<li>b</ol>": "MCMXCIV. a\nMCMXCV. b",
    "<ol reversed start=' +1x'><li>a<li>b<li>c</ol>": "1. a\n0. b\n-1. c",
    "<ol reversed><li>a</ol><ol start=²><li>b</ol>": "- a\n\n1. b",
    f"<ol start={'9' * 5000}><li>a</ol>": "1. a",
    "<ul><li><input type=checkbox checked> a<li><input type=CHECKBOX>b</ul>": "- [x] a\n- [ ] b",
}
GRIDS = {
    "a<table><caption>b<tr><th>c<th> d <tr><td>e<td>f</table>g": "a\n\nb\nc\td\ne\tf\n\ng",
    table("<td><td>a<td>", "<td>b<td><td>c", "<td><td>", "<td>d"): "\ta\nb\t\tc\nd",
    table("<td><p>a<p>b<td><div>c<br>d</div>", "<td><p>e<td><p>f"): "a b\tc d\ne\tf",
    table("<td colspan=2>a<td rowspan=2>b<td>c", "<td>d<td>e<td>f"): "a\t\tb\tc\nd\te\t\tf",
    table("<td rowspan=0>a<td>b", "<td>c", "<td>d<tbody><td>e"): "a\tb\n\tc\n\td\ne",
    table("<td>a<br>b", "<td>c"): "a\nb\nc",
    table("<td>a<td><h1>b</h1><p>c<td>d<td>e"): "a\n\nb\n\nc\n\nd\te",
    table(f"<td>a<td>{table('<td>b<td>c')}<td>d"): "a\n\nb\tc\n\nd",
    table(f"<td>{'a' * 600}<br>b<td>c"): f"{'a' * 600}\nb\nc",
    table(f"<td>{'a' * 40_000}<td>c"): f"{'a' * 40_000}\tc",
    f"<ul><li>{table('<td>a<td>b', '<td>c<td>d')}": "- a\tb\n  c\td",
}
CASES = {**LAYOUTS, **LISTS, **GRIDS}


@pytest.mark.parametrize(("markup", "expected"), CASES.items(), ids=range(len(CASES)))
def test_layout(markup, expected):
    assert text(markup) == expected + "\n"


def test_no_text_gives_no_output():
    assert text("<p> <br><ul><li></ul><table><td><td></table>") == ""


def test_parts_selected_without_their_parents():
    page = table("<td>a<td>b", "<td>c<td>d") + "<ol><li>e<li>f"
    found = [chowder.convert(page, "text", select=name) for name in ("td", "tr", "li")]
    assert found == ["a\nb\nc\nd\n", "a\tb\nc\td\n", "- e\n- f\n"]


def test_a_separator_replaces_the_layout_and_splits_no_word():
    page = f"<h1>a<b>b</b> c</h1><ol><li>d<br>e</ol>{table('<td>f<td><td>g')}<pre>h\n\ni</pre>"
    assert text(page, separator=" | ") == "ab c | d | e | f | g | h | i\n"
    assert text(page, separator="") == "ab cdefghi\n"
    assert chowder.convert(page, "text", separator=" ") == "ab c d e f g h i\n"


def test_a_wrong_separator_or_event_is_refused():
    with pytest.raises(TypeError, match="separator must be a str"):
        writers.text([], separator=1)
    with pytest.raises(TypeError, match="got str, not an event"):
        list(writers.text(["a"]))


@pytest.mark.parametrize("element", ["p", "pre"])
def test_no_control_character_reaches_a_terminal(element):
    controls = "".join(map(chr, [*range(9), *range(14, 32), *range(0x7F, 0xA0)]))
    events = [Start(element), Text(f"a{controls}b\rc\vd\fe¡"), End(element)]
    assert "".join(writers.text(events)) == "ab c d e¡\n"


def test_raw_is_copied_and_keeps_its_place():
    item = [Start("li"), Text("a "), Raw("\x1b[1m  b\nc"), End("li")]
    events = [Start("ul"), *item, Raw("* d"), Raw("* e"), End("ul")]
    assert "".join(writers.text(events)) == "- a \x1b[1m  b\n  c\n* d\n* e\n"


def test_maths_comes_once_as_tex():
    page = "<p>Add <math><mfrac><mn>1</mn><mn>2</mn></mfrac></math> cup."
    assert chowder.convert(page, "text") == "Add $\\frac{1}{2}$ cup.\n"


def test_cells_are_joined_wherever_a_piece_of_output_ends():
    assert text(table(*["<td>a<td>bb<br>c<br>dd"] * 9000)) == "a\tbb c dd\n" * 9000


@pytest.mark.parametrize("opening", ["<p>", "<pre>", "<table><td>a<td>", "<ul><li>"])
def test_output_streams(opening):
    def chunks():
        yield opening
        yield from ["<b>kelp</b> " * 1000] * 50
        raise AssertionError("read to the end before writing")

    assert "kelp" in next(writers.text(chowder.stream(chunks())))


@pytest.mark.parametrize(
    "markup",
    [
        "<ul><li>" * 200 + "<pre>" + "a\n" * 20_000,
        "<ol start=999999999><li>" * 200 + "<li>a" * 5000,
        "<blockquote>" * 200 + "<p>a" * 5000,
        "<table><tr>" + "<td colspan=1000 rowspan=0>" * 99 + "<tr><td>a" * 5000,
        "<table><tr>" + "<td colspan=1000>a" * 5000,
    ],
    ids=range(5),
)
def test_output_is_at_most_ten_times_the_input(markup):
    assert len(text(markup)) <= 10 * len(markup)


def generated(generator):
    names = [*ORDINARY, *TABLES, "ol", "dd", "q", "sup", "form", "pre", "td", "li", "br"]
    parts = [*(f"<{name}>" for name in names), *(f"</{name}>" for name in names)]
    parts += ["kelp", " kelp  kelp", "1 ", " ", "\n", "é&nbsp;"] * 15
    return "".join(generator.choices(parts, k=generator.randrange(60)))


def test_generated_pages_keep_their_words_however_their_text_is_cut():
    generator = random.Random(3)
    for _ in range(500):
        markup = generated(generator)
        events = list(chowder.stream(markup))
        whole = "".join(writers.text(events))
        cut = [part for e in events for part in (map(Text, e.text) if type(e) is Text else [e])]
        assert "".join(writers.text(cut)) == whole, markup
        assert "".join(writers.text(sanitize(events))) == whole, markup
        assert whole.count("kelp") == markup.count("kelp"), markup
        if "<pre>" not in markup:
            assert not re.search(r"[ \t]\n|\A\n|\n\n\Z", whole), markup


def test_sanitizing_first_changes_nothing_on_real_pages():
    for name, page in pages().items():
        events = list(chowder.stream(page))
        assert "".join(writers.text(sanitize(events))) == "".join(writers.text(events)), name


@pytest.mark.parametrize(
    ("between", "expected"),
    [(" ", " "), ("   ", " "), (" \n", " "), ("\x7f", ""), ("\x85", ""), ("©é", "©é")],
)
def test_words_are_parted_alike_wherever_they_lie_in_a_run(between, expected):
    for before in range(1, 36):
        for after in (1, 14, 15, 16, 17):
            written = "".join(writers.text([Text("a" * before + between + "b" * after)]))
            assert written == "a" * before + expected + "b" * after + "\n"
