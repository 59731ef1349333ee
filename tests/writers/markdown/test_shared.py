"""The outside checks: CommonMark's examples, real pages, and other converters' bug reports."""

import chowder
from tests.shared import pages, shared_path, shared_tool
from tests.writers.markdown.reading import render


def test_commonmark_examples_come_back():
    tool = shared_tool("roundtrip")
    for name, html in tool.spec_cases():
        after = tool.read(tool.render(chowder.convert(f"<!doctype html><body>{html}")))
        assert tool.difference(tool.read(html), after, structure=True) is None, name


def test_reference_pages_come_back():
    tool = shared_tool("roundtrip")
    for name, html in tool.page_cases([shared_path("data/reference-pages")]):
        before = [g for g in tool.read(html) if len(g.text) == 1 or "pre" not in g.blocks]
        after = tool.read(tool.render(chowder.convert(f"<!doctype html><body>{html}")))
        assert tool.difference(before, after, structure=False) is None, name


def test_reports():
    tool = shared_tool("check_reports")
    for case in tool.load_cases(shared_path("data/reports/cases.jsonl")):
        assert tool.failures(case, chowder.convert(case["html"])) == [], case["id"]


def test_data_tables_keep_all_their_rows():
    selector = "table.wikitable, main table:not([class]), #article-contents table"
    tables = [
        table
        for page in pages("reference-pages").values()
        for table in chowder.parse(page).query(selector)
    ]
    assert len(tables) >= 5
    for table in tables:
        rendered = render(chowder.convert(table.to_html()))
        assert rendered.count("<table>") == 1
        assert rendered.count("<tr>") == len(table.query("tr"))
