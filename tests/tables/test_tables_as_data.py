"""Tables as data, in Python and from the command."""

import csv
import gzip
import io
import json
import random

import pytest

import chowder
from chowder import Table
from tests.command import run
from tests.shared import PROJECT, pages
from tests.writers.markdown.reading import render

EXAMPLES = PROJECT / "tests/idioms/tables"
FEES = "<table><tr><th>Boat<th>Fee<tr><td>Skiff<td>-10</table>"


def test_spans_are_filled_and_short_rows_too():
    html = "<table><th>a<th>b<th>c<tr><td rowspan=2>d<td colspan=2>e<tr><td>f"
    assert chowder.tables(html) == [Table("", ["a", "b", "c"], [["d", "e", "e"], ["d", "f", ""]])]


def test_a_filing_is_read_as_it_looks():
    (table,) = chowder.tables(EXAMPLES / "filing-donnelley.html")
    assert table.header == ["", "Fair Value", "Margin"]
    assert table.rows == [
        ["Tugs", "$(1,204)", "(3.5)%"],
        ["Barges", "860 (a)", "12.0%"],
        ["Net", "$(344)", "—"],
    ]


def test_cells_are_plain_text_with_their_lines():
    cells = (
        "<td><a href=/a>*a*</a>&nbsp;|<br>b<td><pre>c\n  d</pre><td><img src=e alt=Yes><td>\x1bf"
    )
    assert chowder.tables(f"<table><th>1<th>2<th>3<th>4<tr>{cells}")[0].rows == [
        ["*a* |\nb", "c\n  d", "Yes", "f"]
    ]


def test_a_table_in_a_cell_follows_its_own_and_layout_is_passed_over():
    inner = (EXAMPLES / "tables-in-cells.html").read_text()
    assert chowder.tables(f"<table role=presentation><td>Menu<td>{inner}</table>") == [
        Table(
            "",
            ["Field", "Meaning"],
            [["hull", "What floats.\nAll are needed."], ["mast", "wood\tsteel"]],
        ),
        Table("", ["Key", "Unit"], [["beam", "m"]]),
    ]


def test_a_figure_gives_its_caption():
    html = f"<figure>{FEES}<figcaption>Table 1: <b>Fees</b></figcaption></figure>{FEES}"
    assert [table.caption for table in chowder.tables(html)] == ["Table 1: Fees", ""]


def test_the_options_are_those_of_a_pipeline():
    html = f"<div hidden>{FEES}</div><main>{FEES.replace('10', '5<sup>[1]</sup>')}</main>{FEES}"
    assert len(chowder.tables(html)) == 2
    assert chowder.tables(html, select="main", drop="sup")[0].rows == [["Skiff", "-5"]]
    with pytest.raises(TypeError, match="unknown option 'selct'"):
        chowder.tables(html, selct="main")


def test_a_table_past_the_window_is_whole_and_one_past_the_size_is_refused():
    html = "<table><th>a<th><th>b" + "<tr><td>c<td><td>d" * 99 + "<tr><td>e<td>f<td>g"
    (table,) = chowder.tables(html, limits=chowder.Limits(window=20))
    assert table.rows == [["c", "", "d"]] * 99 + [["e", "f", "g"]]
    with pytest.raises(chowder.LimitError, match="tables is over the size limit"):
        chowder.tables(html, limits=chowder.Limits(size=500))


def test_spans_cannot_outgrow_the_page():
    warnings = []
    html = "<table><th>a<th>b" + f"<tr><td colspan=1000>{'c' * 900}" * 50
    (table,) = chowder.tables(html, on_warning=warnings.append)
    assert len(table.rows) == 50 and len(warnings) == 1


def test_they_are_the_tables_that_markdown_and_text_have():
    contents = ["", "", "&nbsp;", "$", ")", "%", "5", "(7", "2030", "word", "<b>name</b>"]
    for seed in range(300):
        chance = random.Random(seed)
        html = "<table><caption></caption>"
        for _ in range(chance.randint(2, 5)):
            tag = chance.choice(["td", "td", "th"])
            spans = ["", "", "", "", " colspan=2", " rowspan=2"]
            cells = [f"<{tag}{chance.choice(spans)}>{chance.choice(contents)}" for _ in range(5)]
            html += "<tr>" + "".join(cells)
        written = chowder.parse(render(chowder.convert(html, spans="repeat")))
        found = [[cell.text for cell in row.query("th, td")] for row in written.query("tr")]
        assert found == [row for each in chowder.tables(html) for row in [each.header, *each.rows]]
        lines = chowder.convert(html, "text").splitlines()
        assert all(line.count("\t") < len(found[0]) for line in lines), html


def test_the_list_of_countries():
    page = next(page for name, page in pages("reference-pages").items() if "countries" in name)
    table = max(chowder.tables(page), key=lambda each: len(each.rows))
    assert table.header[0] == "Country or territory" and len(table.rows) > 200
    assert {len(row) for row in table.rows} == {len(table.header)}


def test_csv_has_an_empty_line_between_tables():
    result = run("tables", stdin=(FEES + "<table><td>é<td>a,b<tr><td>c<td>d</table>").encode())
    assert result.stdout.decode() == 'Boat,Fee\r\nSkiff,-10\r\n\r\né,"a,b"\r\nc,d\r\n'


def test_csv_has_no_formula_but_keeps_numbers():
    formulas = ["=1+1", "+A1", "-2+3", "@SUM(A1)", "-cmd|' /C calc'!A0", "＝1", "-1-1"]
    inert = ["-5", "-1,234.5", "+3.2%", "-$4", "-1e-3", "-", "a=b"]
    html = "<table><th>=a<th>b" + "".join(f"<tr><td>{each}<td>c" for each in formulas + inert)
    rows = csv.reader(io.StringIO(run("tables", stdin=html.encode()).stdout.decode()))
    assert [row[0] for row in rows] == [f"'{each}" for each in ["=a", *formulas]] + inert


def test_a_bad_file_costs_only_itself(tmp_path):
    (tmp_path / "a.html.gz").write_bytes(gzip.compress(FEES.encode() * 999)[:-30])
    (tmp_path / "b.html").write_text(FEES + FEES.replace("Skiff", "Ketch"))
    result = run("tables", "a.html.gz", "b.html", "--index", 1, "-o", "out.jsonl", cwd=tmp_path)
    assert result.returncode == 1 and b"a.html.gz" in result.stderr
    assert json.loads((tmp_path / "out.jsonl").read_text()) == {
        "source": "b.html",
        "index": 1,
        "caption": "",
        "header": ["Boat", "Fee"],
        "rows": [["Ketch", "-10"]],
    }


def test_no_output_replaces_an_input(tmp_path):
    (page := tmp_path / "a.html").write_text(FEES)
    assert run("tables", page, "-o", page).returncode == 2
    assert page.read_text() == FEES


def test_a_page_without_the_table_says_so():
    result = run("tables", "--index", 3, stdin=FEES.encode())
    assert (result.stdout, result.returncode) == (b"", 0)
    assert b"no table 3, only 1" in result.stderr
