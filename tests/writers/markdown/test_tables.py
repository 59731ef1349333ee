import pytest

from tests.writers.markdown.reading import write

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
        ("<th><p>a<ul><li>b</ul><th><pre>c\nd</pre>", ["| a<br>b | `c`<br>`d` |"]),
        ("<th>a<th><table><td>b<td>c<tr><td>d</table>", ["| a | b c<br>d |"]),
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
        "| Town | People | |",
        "| --- | --- | --- |",
        "| | 2000 | 2020 |",
        "| Ely | 1 | 2 |",
        "| | 3 | |",
    ]


def test_repeated_spans_merge_the_headers():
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
