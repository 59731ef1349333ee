import random
from html import escape

import pytest

import chowder
from tests.writers.markdown.generated import Generator
from tests.writers.markdown.reading import glyphs, render, render_djot, write

STACKED = """<table>
<tr><th rowspan=2>Town<th colspan=2>People
<tr><th>2000<th>2020
<tr><td rowspan=2>Ely<td>1<td>2
<tr><td colspan=2>3
</table>"""


def rows(html, **options):
    return write(html, **options).splitlines()


def test_cells_are_padded_by_display_width_and_aligned():
    html = """<table><tr><th align=center>Name<th>Size<th style="text-align: left">é
    <tr><td>日本語<td align=right>1<td>e\u0301"""
    assert rows(html) == [
        "|  Name  | Size | é   |",
        "| :----: | ---: | :-- |",
        "| 日本語 |    1 | e\u0301   |",
    ]


def test_a_long_cell_does_not_widen_the_others():
    assert rows(f"<table><tr><th>a<th>b<tr><td>c<td>{'d' * 101}")[0] == "| a   | b   |"
    assert rows(f"<table><tr><th>a<th>b<tr><td>{'c' * 101}<td>d")[0] == "| a | b |"


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("<tr><td>a<td>b", ["| | |", "| a | b |"]),
        ("<tr><td><th>a<tr><th>b<td>c", ["| | a |", "| b | c |"]),
        ("<tr><th>a<td>b<tr><th>c<td>d", ["| | |", "| a | b |", "| c | d |"]),
        ("<tr><td><b>a</b><td><b>b</b><tr><td>c<td>d", ["| **a** | **b** |", "| c | d |"]),
        ("<tr><th>a<tr><td>b<td>c<tr><td>d", ["| a | |", "| b | c |", "| d | |"]),
        ("<thead><td>a<tfoot><td>c<tbody><td>b", ["| a |", "| b |", "| c |"]),
        ("<th>a|b<th><code>c|d</code>", [r"| a\|b | `c\|d` |"]),
        ("<th><p>a<ul><li>b</ul><th><pre>c\n</pre>", ["| a<br>b | `c` |"]),
        ("<th>a<td><table><td>b<td>c<tr><td>d</table>", ["| | |", "| a | b c<br>d |"]),
        ("<th>a<th>b<tr><td colspan=99>c<tr><td colspan=2>", ["| a | b |", "| c | |"]),
        (
            "<th>a<th>b<tbody><td rowspan=0>c<td>d<tr><td>e<tbody><td>f",
            ["| a | b |", "| c | d |", "| | e |", "| f | |"],
        ),
    ],
)
def test_rows(html, expected):
    header, rule, *body = rows(f"<table>{html}</table>", compact_tables=True)
    assert [header, *body] == expected
    assert set(rule) == set("|- ")


def test_spans_leave_empty_cells():
    assert rows(STACKED, compact_tables=True) == [
        "| Town | People 2000 | People 2020 |",
        "| --- | --- | --- |",
        "| Ely | 1 | 2 |",
        "| | 3 | |",
    ]


def test_repeated_spans_fill_their_cells():
    assert rows(STACKED, compact_tables=True, spans="repeat") == [
        "| Town | People 2000 | People 2020 |",
        "| --- | --- | --- |",
        "| Ely | 1 | 2 |",
        "| Ely | 3 | 3 |",
    ]


def test_the_caption_comes_first():
    assert rows("<table><th>a<th>b</tr><caption>c</table>")[:3] == ["c", "", "| a   | b   |"]


def test_without_raw_html_a_cell_has_one_line():
    assert rows("<table><th>a<br>b<th>c", raw_html=False)[0] == "| a b | c   |"


@pytest.mark.parametrize(
    ("html", "markdown"),
    [
        ("<table role=presentation><td>a<td>b", "a\n\nb"),
        ("<table><td>a<tr><td>b", "a\n\nb"),
        ("<table><td><td>a<tr><td><td>b", "a\n\nb"),
        ("<table><td>a<td><h1>b</h1>", "a\n\n# b"),
        ("<table><td>a<td><table><th>b<th>c</table>", "a\n\n| b   | c   |\n| --- | --- |"),
    ],
)
def test_layout_becomes_blocks(html, markdown):
    assert write(html) == markdown + "\n"


def test_a_frame_around_a_long_table_leaves_it_a_table():
    inner = "<table>" + "<tr><th>a<td>b" * 4 + "</table>"
    assert write(f"<table><tr><th>Title<tr><td>{inner}</table>") == "Title\n\n" + write(inner)


@pytest.mark.parametrize(
    ("html", "header"),
    [
        ("<td>Boat<td>Fee<td>Crew<tr><td>a<td>1<td>2<tr><td>b<td>3<td>4", "Boat|Fee|Crew"),
        ("<td>Name<td>Ann<tr><td>Age<td>30<tr><td>Height<td>170", "|"),
        ("<td>a<td>b<td>n/a<tr><td>c<td>d<td>1<tr><td>e<td>f<td>2", "||"),
        ("<td><td>Free<td>Pro<tr><td>Export<td>no<td>yes", "|Free|Pro"),
        ("<tr style='font-weight: bold'><td>a<td>b<tr><td>c<td>d", "a|b"),
        ("<th colspan=2>Depth<tr><th>min<th>max<tr><td>1<td>2", "Depth min|Depth max"),
        ("<th colspan=2>Fleet<tr><th>Boat<th>Fee<tr><td>a<td>2", "Boat|Fee"),
        ("<thead><th>a<th>b<tr><th colspan=2>Section<tbody><td>c<td>d", "a|b"),
        ("<thead><th>a<th>b<tr><td>Mean<td>5<tbody><td>c<td>6", "a|b"),
        ("<th>a<th>b<tr><th>c<th>d<tr><th>e<th>f", "a|b"),
        ("<td><td><b>A</b><tr><td><b>x</b><td><b>y</b><tr><td>c<td>d", "|A"),
    ],
)
def test_which_rows_are_the_header(html, header):
    assert "|".join(chowder.tables(f"<table>{html}")[0].header) == header


@pytest.mark.parametrize(
    ("html", "first_row"),
    [
        ("<td>a<td>US$<td>(<td>5<td>)<td>%<tr><td>b<td><td><td>6", "| a | US$(5)% |"),
        ("<td>a<td>CHF<td>5<tr><td>b<td><td>6", "| a | CHF 5 |"),
        ("<td>a<td>$<td><i>5</i><tr><td>b<td>$<td>nil", "| a | *$5* |"),
        ("<td>$<td>1.0<tr><td>£<td>0.8", "| $ | 1.0 |"),
        ("<td>a<td>$<td>end<tr><td>b<td>%<td>rest", "| a | $ | end |"),
        ("<td>a<td>5<td>%<tr><td>b<td>6<td>7", "| a | 5 | % |"),
    ],
)
def test_only_a_column_of_signs_joins_its_figures(html, first_row):
    assert rows(f"<table>{html}", compact_tables=True)[2] == first_row


ACCOUNT = "<tr><td>a<td>&nbsp;<td>$<td>(5<td>)"


def test_rows_past_the_window_take_the_columns_of_those_before():
    warnings = []
    options = {"limits": chowder.Limits(window=40), "on_warning": warnings.append}
    assert rows(f"<table>{ACCOUNT * 50}", **options)[2:] == ["| a | $(5) |"] * 50
    assert warnings == []


@pytest.mark.parametrize("late", ["<td>b<td>kelp<td><td>6", "<td>b<td><td>kelp<td>6"])
def test_a_row_past_the_window_that_needs_another_column_begins_a_table(late):
    warnings = []
    options = {"limits": chowder.Limits(window=40), "on_warning": warnings.append}
    html = render(write(f"<table>{ACCOUNT * 50}<tr>{late}{ACCOUNT}", **options))
    assert html.count("<table>") >= 2 and "<td>kelp</td>" in html and html.count("(5") == 51
    assert [warning.partition(":")[0] for warning in warnings] == ["window"]


def test_code_and_tables_past_the_window_keep_their_lines():
    late = "<tr><td>e<td><pre>f\n  g</pre><td>h<tr><td><table><th>i<th>j<tr><td>k<td>l</table>"
    html = "<table><th>a<th>b<th>c" + "<tr><td>d<td>d<td>d" * 50 + late
    markdown = write(html, limits=chowder.Limits(window=40))
    assert "\n```\nf\n  g\n```\n" in markdown and "| | | h |" in markdown
    assert "| i   | j   |\n| --- | --- |\n| k   | l   |" in markdown


def test_a_header_over_an_empty_column_of_records_is_not_lost():
    assert "Notes" in write("<table><th>Code<th>Notes<tr><td><pre>a\nb</pre><td>")


@pytest.mark.parametrize("to", ["markdown", "djot"])
def test_text_stays_text_in_titles_stacked_headers_and_labels(to):
    def words(html):
        return "".join(glyph.text for glyph in glyphs(html))

    pages, wanted = [], []
    for seed in range(150):
        generator = Generator(seed)
        title, top, left, right = (generator.text().strip() + each for each in "TABC")
        title = escape(random.Random(seed).choice(["", "# ", "1. ", "> ", "- ", "| "])) + title
        head = f"<th colspan=3>{title}<tr><th><th colspan=2>{top}<tr><th><th>{left}<th>{right}"
        pages.append(f"<table>{head}<tr><td>x<td>y<td>z<tr><td>u<td><pre>v\nv</pre><td>w</table>")
        wanted.append(words(f"{title}{top}{left}{top}{right}xyzu{top}{left}:vv{top}{right}:w"))
    outputs = [write(page, to) for page in pages]
    rendered = render_djot(outputs) if to == "djot" else map(render, outputs)
    assert list(map(words, rendered)) == wanted


def test_what_no_writer_shows_cannot_change_what_is_layout():
    unseen = "<!-- note -->\n  <script>var a</script>\n  " * 30
    html = "<table>" + f"<tr><td>{unseen}a<td>b{unseen}" * 3
    options = {"limits": chowder.Limits(window=40), "compact_tables": True}
    for filters in ([], [lambda events: events]):
        output = chowder.convert(html, filters=filters, **options)
        assert output.splitlines()[2:] == ["| a | b |"] * 3
