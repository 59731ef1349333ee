"""Folders, globs and URLs choose files by one rule, and each file is read once."""

import os
import shutil
from pathlib import Path

import fsspec
import pytest

from chowder import crawl
from tests.crawl.archives import contents, converted, json_lines, main, texts, tree

KEPT = {"a.html": b"a", "z.html": b"z", "_modules/m.html": b"m", "b/c.html": b"c"}
PASSED_OVER = ".a.html .git/x.html b/.x/y.html _temporary/0/a.html b/_metadata _SUCCESS".split()
LINKS = '<a href="b.html">Next</a> <img src="map.png" alt="Map">'


@pytest.fixture(autouse=True)
def site(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    files = KEPT | dict.fromkeys(PASSED_OVER, b"<p>no")
    shutil.make_archive("site", "zip", tree(tmp_path / "site", files))
    memory = fsspec.filesystem("memory")
    memory.pipe({f"/site/{name}": data for name, data in files.items()})
    yield
    memory.rm("/site", recursive=True)


@pytest.mark.parametrize(
    "root",
    [
        "site/{}",
        "file://HERE/site/{}",
        "memory://site/{}",
        "simplecache::memory://site/{}",
        "zip://{}::file://HERE/site.zip",
    ],
)
@pytest.mark.parametrize(
    ("pattern", "expected"),
    [
        ("", "a z m c"),
        ("b", "c"),
        ("a.html", "a"),
        ("*.html", "a z"),
        ("*", "m a c z"),
        ("**", "m a c z"),
        ("**/*.html", "m a c z"),
        ("*/*.html", "m c"),
        (".*.html", "no"),
        ("_temporary/*/*.html", "no"),
    ],
)
def test_one_rule(tmp_path, root, pattern, expected):
    found = converted(root.format(pattern).replace("HERE", str(tmp_path)))
    assert [each["text"].strip() for each in found] == expected.split()
    assert [texts(converted(each["source"])) for each in found] == [[t] for t in texts(found)]


@pytest.mark.parametrize("url", ["memory://site", "zip://*::file://HERE/site.zip"])
def test_workers_and_folders_take_remote_pages(tmp_path, url):
    crawl.write(url.replace("HERE", str(tmp_path)), "out/", jobs=2)
    found = {Path(name).name: data for name, data in contents(Path("out")).items()}
    assert found == {f"{text}.md": f"{text}\n".encode() for text in "azmc"}


@pytest.mark.parametrize(
    "inputs",
    [
        ["site/**/*.html"],
        ["site/*/../**/*.html"],
        ["site/*"],
        ["site", "site/b", "site/latest/a.html", "./site/z.html"],
    ],
)
def test_each_file_is_read_once(inputs):
    os.symlink(".", "site/latest")
    os.symlink("..", "site/b/up")
    os.symlink("a.html", "site/soft.html")
    os.link("site/z.html", "site/hard.html")
    assert sorted(texts(converted(inputs))) == [*"acmz"]
    assert len(list(crawl.read(inputs))) == 4


def test_a_folder_of_documents_has_each_name_of_a_page():
    os.symlink("a.html", "site/index.html")
    crawl.write(["site", "site/a.html"], "out/")
    assert sorted(path.name for path in Path("out").glob("*.md")) == ["a.md", "index.md", "z.md"]


def test_a_page_that_is_named_twice_is_written_twice(capsys):
    assert main("site/a.html", "site/a.html") == 0
    assert capsys.readouterr().out == "a\n\na\n"


@pytest.mark.parametrize("base", [None, "https://example.com/"])
@pytest.mark.parametrize("name", ["memory://site/links.html", "file://HERE/site/links.html"])
def test_where_a_page_is_stored_is_not_the_base_of_its_links(tmp_path, name, base):
    Path("site/links.html").write_text(LINKS)
    fsspec.filesystem("memory").pipe("/site/links.html", LINKS.encode())
    (found,) = converted(name := name.replace("HERE", str(tmp_path)), base_url=base)
    assert found["text"] == f"[Next]({base or ''}b.html) ![Map]({base or ''}map.png)\n"
    assert found["url"] == name


@pytest.mark.parametrize(
    "url", ["N/A", "e.test/a/b", "//e.test/", "s3://b/a", "file:///a", "urn:a:b", "http://", " "]
)
def test_only_a_web_address_is_a_base(url):
    given = [{"url": each, "html": "<a href=y>y</a>"} for each in (url, "HTTP://e.test/")]
    Path("rows.jsonl").write_bytes(json_lines(given))
    found = texts(converted("rows.jsonl", base_url="https://example.com/"))
    assert [text.lower() for text in found] == [
        "[y](https://example.com/y)",
        "[y](http://e.test/y)",
    ]
