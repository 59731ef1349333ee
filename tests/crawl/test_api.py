"""`chowder.crawl`'s functions, and the options that add to a record."""

import io

import pytest

import chowder
from chowder import crawl
from tests.crawl.archives import (
    HTML,
    converted,
    http,
    json_lines,
    lines,
    main,
    record,
    responses,
    save,
    words,
)

ARTICLE = f"<title>Tides</title><h1>Sea</h1><p><a href=b>{words(1, 3)}</a><h2>Low</h2><p>{words(2)}"


@pytest.fixture
def article(tmp_path):
    return save(tmp_path, [record(http(ARTICLE.encode(), HTML), "http://e.test/a")])


def test_the_public_names():
    assert sorted(chowder.crawl.__all__) == [
        *("CrawlError", "Page", "RecordError", "Summary", "convert", "read", "write")
    ]
    assert all(hasattr(crawl, name) for name in crawl.__all__)


def test_read_gives_pages_and_failures_in_order():
    pages = crawl.read(io.BytesIO(b'{"body": "<p>a", "n": 1}\n{\n'), html_field="body")
    assert next(pages) == crawl.Page("-#1", None, "-", 0, "<p>a", fields={"n": 1})
    assert [page.error.partition(",")[0] for page in pages] == ["json: line 2"]


def test_a_page_converts_as_its_record_does(article):
    (page,) = crawl.read(article)
    text = chowder.convert(page.html, base_url=page.url, encoding=page.encoding, schema=page.schema)
    assert converted(article)[0]["text"] == text


def test_the_command_writes_what_convert_yields(tmp_path, article):
    output = tmp_path / "pages.jsonl"
    assert main(article, "-o", output, "--drop", "h2", "--metadata", "--chunk", "300", "-q") == 0
    assert lines(output) == converted(
        article, chowder.Pipeline(drop="h2"), metadata=True, chunk=300
    )


def test_metadata_is_of_the_whole_page(article):
    (found,) = converted(article, chowder.Pipeline(select="h2"), metadata=True)
    expected = chowder.extract_metadata(ARTICLE, base_url="http://e.test/a").to_dict()
    assert (found["text"], found["metadata"]) == ("## Low\n", expected)
    assert expected["title"] == "Tides"


def test_each_chunk_is_a_record(article):
    summary = crawl.Summary()
    found = converted(article, chunk=200, metadata=True, summary=summary)
    expected = list(chowder.Pipeline().chunks(ARTICLE, max_chars=200, base_url="http://e.test/a"))
    assert [(each["chunk"], each["text"], each["headings"]) for each in found] == [
        (number, chunk.text, list(chunk.headings)) for number, chunk in enumerate(expected)
    ]
    assert found[-1]["headings"] == ["Sea", "Low"]
    assert {(each["url"], each["metadata"]["title"]) for each in found} == {
        ("http://e.test/a", "Tides")
    }
    assert ["links" in each["metadata"] for each in found[:2]] == [True, False]
    assert summary.converted == 1


def test_what_chunks_repeat_is_bounded():
    row = {"html": "<h2>a</h2><p>b" * 100, "notes": "x" * 2000}
    pipeline = chowder.Pipeline(limits=chowder.Limits(size=100_000))
    (found,) = converted(io.BytesIO(json_lines([row])), pipeline, chunk=50)
    assert found["error"].startswith("limit: what its 100 chunks' records repeat is over the size")


def test_limits_that_cost_structure_are_warnings_unless_strict():
    given = json_lines([{"html": "<!doctype html>" + "<div>" * 600 + "deep"}])
    summary = crawl.Summary()
    (found,) = converted(io.BytesIO(given), summary=summary)
    assert (found["text"], summary.warnings) == ("deep\n", {"depth": 1})
    assert found["warnings"][0].startswith("depth: ")
    (found,) = converted(io.BytesIO(given), chowder.Pipeline(strict=True))
    assert found["error"].startswith("limit: depth: ")


@pytest.mark.parametrize("jobs", [1, 2])
def test_fail_fast_raises_after_the_records_before(tmp_path, jobs):
    first, cut, last = responses(range(3))
    source = save(tmp_path, [first, cut[:-30], last])
    records = crawl.convert(source, jobs=jobs, fail_fast=True)
    assert next(records)["text"].strip() == words(0)
    with pytest.raises(crawl.RecordError, match=r"\(http://example.com/1\): truncated") as failure:
        next(records)
    assert failure.value.record == converted(source)[1]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"jobs": 0}, "jobs must be 1 or more"),
        ({"chunk": True}, "chunk must be a number"),
        ({"chunk": 9, "pipeline": chowder.Pipeline("html")}, "chunks are Markdown"),
        ({"format": "csv"}, "format must be one of html, warc, jsonl, parquet"),
        ({"status": "ok"}, "a status is like 200"),
        ({"pipeline": "text"}, "pipeline must be a chowder.Pipeline"),
        ({"inputs": io.StringIO("<p>")}, "or a binary file, not StringIO"),
        ({"inputs": b"<p>"}, "or a binary file, not bytes"),
    ],
)
def test_wrong_arguments_are_refused_at_the_call(article, options, message):
    with pytest.raises((ValueError, TypeError), match=message):
        crawl.convert(**{"inputs": article} | options)
