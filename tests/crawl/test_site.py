"""A site that is written to a folder still works."""

import base64
import os
import re
import subprocess
import sys
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from urllib.parse import unquote

import pytest

import chowder
from tests.crawl.archives import HTML, contents, http, main, record, run, save, tree
from tests.inputs.containers import PNG, as_bytes, epub, tarred, xhtml, zipped
from tests.shared import heavy, program

LINKS = {
    "../index.html": "../index.md",
    "..": "../index.md",
    "/": "../index.md",
    "setup.html#_first_run": "setup.md#first-run",
    "setup.html?v=2#figure": "setup.md#first-run",
    "setup#in-code": "setup.md#later",
    "SETUP.HTML#none": "setup.md",
    "/guide/setup.html": "setup.md",
    "..\\guide\\setup.html": "setup.md",
    "./": "index.md",
    "../guide/": "index.md",
    "../guide": "../guide.md",
    "from.html#top": "#from",
    "#top": "#from",
    "caf%C3%A9%20(1).html#%C3%A9t%C3%A9": "cafe\u0301%20%281%29.md#été",
    "twin.html": "twin~2.md",
    "twin.htm": "twin.md",
    "list.php?page=2": "list.php_page=2.md",
    "../files/a.pdf#page=2": "../files/a.pdf#page=2",
    "gone.html": "gone.html",
    "../.env": "../.env",
    "../../outside.png": "../../outside.png",
    "https://e.test/setup.html": "https://e.test/setup.html",
}
IMAGES = {
    "../img/a%20b.png?v=1": "../img/a%20b.png",
    "/IMG/A B.PNG": "../img/a%20b.png",
    "../files/notes.txt": "../files/notes.txt",
    "../../outside.png": "../../outside.png",
}
SITE = {
    "index.html": "<h1>Home</h1>",
    "guide.html": "<h1>Guide</h1>",
    "guide/index.html": "<h1>Guides</h1>",
    "guide/from.html": "<h1 id=top>From</h1>"
    + "".join(f'<p><a href="{url}">a</a>' for url in LINKS)
    + "".join(f'<p><img src="{url}">' for url in IMAGES)
    + "<pre>[a](setup.html)</pre>",
    "guide/setup.html": "<h2 id=_first_run>First run</h2>a<p id=figure>b<h2 id=x>Later</h2>c"
    "<pre><b id=in-code>d</b></pre>",
    "guide/cafe\u0301 (1).html": "<h1 id=été>Été</h1>",
    "guide/twin.htm": "htm",
    "guide/twin.html": "html",
    "guide/list.php?page=2.html": "list",
    "img/a b.png": PNG,
    "img/unused.png": PNG,
    "files/a.pdf": "%PDF-1.7",
    "files/notes.txt": "no image",
    ".env": "secret",
}
SITE = {name: as_bytes(content) for name, content in SITE.items()}


@pytest.fixture(autouse=True)
def in_tmp_path(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    tree(tmp_path, {"outside.png": PNG})


def links(path):
    return re.findall(r"\]\(([^)]*)\)", Path(path).read_text())


def copies(folder):
    return sorted(name for name in contents(Path(folder)) if not name.endswith(".md"))


@pytest.mark.parametrize("jobs", ["-j1", "-j2"])
@pytest.mark.parametrize("pack", [None, zipped, tarred])
def test_links_and_images(pack, jobs, capsys):
    tree(Path("site"), SITE) if pack is None else Path("site").write_bytes(pack(SITE))
    assert main("site", "-o", "out/", jobs) == 0
    assert links("out/guide/from.md") == [*LINKS.values(), *IMAGES.values(), "setup.html"]
    assert copies("out") == ["files/a.pdf", "img/a b.png"]
    assert Path("out/img/a b.png").read_bytes() == PNG
    messages = capsys.readouterr().err
    assert "guide/from.md: warning: dead link: gone.html" in messages
    assert messages.endswith("warnings (dead links: 5)\n")


@pytest.mark.parametrize(
    ("options", "name", "expected"),
    [
        ("--links reference", "from.md", "]: setup.md#first-run\n"),
        ("--front-matter --wrap 20", "from.md", "(setup.md#first-run)"),
        ("--to djot", "from.dj", "(setup.dj#First-run)"),
        ("--to html --unsafe", "from.html", 'href="twin~2.html"'),
        ("--to xml", "from.xml", 'href="setup.xml#_first_run"'),
    ],
)
def test_every_format(options, name, expected):
    assert main(tree(Path("site"), SITE), "-o", "out/", *options.split()) == 0
    text = Path("out/guide", name).read_text()
    assert (expected in text, max(text) < "\U000e0000") == (True, True)


def test_a_page_whose_links_lead_elsewhere_is_as_it_would_be_alone():
    page = "<table><tr><th>a<th>b<tr><td><a href='x (1).html'>c</a><td>d</table><h2 id=e>F</h2>"
    page += "<a href=http://e.test/>http://e.test/</a> <a href=javascript:x>g</a> <a href=#e>h</a>"
    assert main(tree(Path("site"), {"a.html": page.encode()}), "-o", "out/") == 0
    assert Path("out/a.md").read_text() == chowder.convert(page)


def test_a_page_too_large_to_hold():
    page = b"<a href=#z>a</a><a href=b.html>b</a>" + b"<p>%b" % (b"word " * 2000) * 900
    tree(Path("site"), {"a.html": page + b"<h2 id=z>End</h2><a href=b>b</a>", "b.html": b"b"})
    assert main("site", "-o", "out/", "-j2") == 0
    assert links("out/a.md") == ["#end", "b.md", "b.md"]


def test_nothing_outside_the_input_is_copied():
    page = b"<img src=a.png><img src=out.png><img src=%b><a href=a.txt>a</a>"
    files = {"a.html": page % os.fsencode(os.path.abspath("outside.png")), "a.txt": b"a"}
    tree(Path("site"), files | {"a.png": PNG, "a.zip": zipped({"a.html": "<img src=../a.png>"})})
    Path("site/out.png").symlink_to("../outside.png")
    Path("site/a.eml").write_text("MIME-Version: 1.0\nContent-Type: text/html\n\n<img src=a.png>")
    for name, copied in {
        "": ["a.png", "a.txt"],
        "a.html": ["a.png"],
        "a.zip": [],
        "a.eml": [],
    }.items():
        assert main(f"site/{name}", "-o", f"out{name}/") == 0
        assert copies(f"out{name}") == copied


@pytest.mark.parametrize("output", ["site/", "site/md/"])
def test_an_output_among_the_inputs(output):
    tree(Path("site"), SITE)
    assert main("site", "-o", output) == 0
    first = contents(Path("site"))
    assert main("site", "-o", output) == 0
    assert contents(Path("site")) == first == first | SITE
    assert "../img/a%20b.png" in links(f"{output}guide/from.md")


def test_a_linked_file_never_replaces_another():
    tree(Path(), {"site/a.html": b"<a href=a.py>a</a>", "site/a.py": b"new", "out/a.py": b"mine"})
    assert main("site", "-o", "out/") == 0
    assert (Path("out/a.py").read_text(), links("out/a.md")) == ("mine", ["a~2.py"])


def test_a_books_images_go_beside_it():
    book = epub(["a.xhtml"], {"OPS/a.xhtml": xhtml('<img src="i/a.png"/>'), "OPS/i/a.png": PNG})
    assert main(tree(Path("in"), {"shelf/b.epub": book}), "-o", "out/", "-j2") == 0
    assert (links("out/shelf/b.md"), copies("out")) == (["b/a.png"], ["shelf/b/a.png"])


@pytest.mark.parametrize("moment", ["_write_page", "_rewrite"])
@pytest.mark.parametrize("name", ["site", "site.zip"])
def test_a_killed_run_ends_the_same(moment, name):
    files = SITE | {"z.html": b"<a href=guide/from.html>a</a><img src='img/a b.png'>"}
    tree(Path("site"), files)
    Path("site.zip").write_bytes(zipped(files))
    prelude = f"""if True:
        import os
        from chowder.crawl import _job
        from chowder.crawl._sinks import folder
        _job._CHECKPOINT_SECONDS, _job._CHECKPOINT_SHARE = 0, 1e9
        owner = folder.Folder if hasattr(folder.Folder, {moment!r}) else folder.Site
        def dying(*arguments, act=getattr(owner, {moment!r})):
            result = act(*arguments)
            return os._exit(9) if "from" in str(arguments[1]) else result
        setattr(owner, {moment!r}, dying)"""
    assert run(name, "-o", "out/", "-j1", prelude=prelude)[0] == 9
    status, _, messages = run(name, "-o", "out/", "--resume", "-j2")
    assert (status, "dead links: 5" in messages, main(name, "-o", "whole/")) == (0, True, 0)
    assert contents(Path("out")) == contents(Path("whole"))


def test_a_later_input_brings_dead_links_to_life(capsys):
    tree(Path("site"), {"a.html": b"<a href=a.html>a</a> <a href=b.html>b</a> <a href=c>c</a>"})
    for name, count in [("a", 2), ("b", 1), ("c", 0)]:
        Path(f"site/{name}.html").touch()
        assert main("site", "-o", "out/", "--resume") == 0
        assert re.findall(r"dead links: (\d)", capsys.readouterr().err) == [str(count)] * bool(
            count
        )
    assert links("out/a.md") == ["a.md", "b.md", "c.md"]


@pytest.mark.parametrize("jobs", ["-j1", "-j2"])
def test_a_crawl(jobs, capsys):
    urls = ["/old#x", "HTTPS://E.test:443/b?p=1", "//other.test", "/b?p=2", "http://far.test/"]
    page = "".join(f"<a href='{url}'>a</a> " for url in urls) + "<img src=pic.php><img src=a.svg>"
    svg = b"<svg xmlns='http://www.w3.org/2000/svg'><script/></svg>"
    records = [
        record(http(page.encode(), HTML), "http://e.test/a/"),
        record(http(b"", "Location: b?p=1", status=301), "http://e.test/old"),
        record(http(b"<h1 id=x>Bee</h1>", HTML), "https://e.test/b?p=1"),
        record(http(b"other", HTML), "http://other.test/"),
        record(http(PNG, "Content-Type: image/png"), "http://e.test/a/pic.php"),
        record(http(PNG, "Content-Type: image/png"), "http://e.test/unused.png"),
        record(http(svg, "Content-Type: image/svg+xml"), "http://e.test/a/a.svg"),
    ]
    assert main(save(Path(), records), "-o", "out/", jobs) == 0
    assert links("out/e.test/a/index.md") == [
        "../b@p=1.md#bee",
        "../b@p=1.md",
        "../../other.test/index.md",
        "http://e.test/b?p=2",
        "http://far.test/",
        "pic.php.png",
        "http://e.test/a/a.svg",
    ]
    assert copies("out") == ["e.test/a/pic.php.png"]
    assert "4 skipped (not HTML: 3, status 301: 1) + 0 failed; warnings (dead links: 2)" in (
        capsys.readouterr().err
    )


def assert_all_resolve(folder):
    """Gives the links, as paths from `folder`."""
    found = set()
    for page in Path(folder).rglob("*.md"):
        for url in links(page):
            path, _, fragment = unquote(url.split()[0]).partition("#")
            if not path.startswith("https:"):
                target = (page.parent / path if path else page).resolve()
                headings = re.findall(r"(?m)^#+ (.*)", target.read_text(errors="replace"))
                titles = (re.sub(r"\]\(.*?\)|[^\w -]", "", each) for each in headings)
                assert fragment in ("", *(each.lower().replace(" ", "-") for each in titles))
                found.add(f"{target.relative_to(Path(folder).resolve())}#{fragment}".rstrip("#"))
    return found


def test_a_sphinx_site_and_wgets_crawl_of_it(request, capsys):
    heavy("sphinx", request)
    roles = ":ref:`figure` :term:`ebb` :ref:`here <label>` :doc:`/index` :download:`a </conf.py>`"
    sources = {
        "conf.py": "",
        "index.rst": "Home\n====\n\n.. toctree::\n   :glob:\n\n   deep/*\n",
        "deep/a.rst": f"Links\n=====\n\n{roles} :py:func:`tide`\n",
        "deep/b.rst": "Top\n===\n\nFigures\n-------\n\nText.\n\n.. _figure:\n\n"
        ".. figure:: /a.png\n\n   Dot\n\nWords & signs\n-------------\n\n"
        ".. glossary::\n\n   ebb\n      Out.\n\n"
        "Labels\n------\n\nText.\n\n.. _label:\n\nMore.\n\n.. py:function:: tide()\n",
    }
    tree(Path("source"), {name: text.encode() for name, text in sources.items()} | {"a.png": PNG})
    subprocess.run([sys.executable, "-m", "sphinx", "-q", "source", "site"], check=True)
    handler = partial(SimpleHTTPRequestHandler, directory="site")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        command = [program("wget"), "-qrp", "--no-proxy", "--warc-file=crawl", "-P", "mirror"]
        subprocess.run([*command, f"http://127.0.0.1:{server.server_port}/"], check=False)
        server.shutdown()
    wanted = {"deep/b.md#figures", "deep/b.md#words--signs", "deep/b.md#labels", "_images/a.png"}
    assert main("site", "-o", "out/") == 0
    assert "dead link" not in capsys.readouterr().err
    assert wanted | {"_sources/index.rst.txt"} <= assert_all_resolve("out")
    assert main("crawl.warc.gz", "-o", "crawled/", "--drop", "[rel=nofollow], .download") == 0
    assert wanted <= assert_all_resolve(f"crawled/127.0.0.1_{server.server_port}")


def test_a_file_beside_its_page_is_replaced_only_if_chowder_wrote_it(capsys):
    tree(Path("site"), {"a.html": b"<p>Rendered", "a.md": b"The source"})
    assert main("site", "-o", "site/") == 2
    assert "a.md would be replaced" in capsys.readouterr().err
    assert Path("site/a.md").read_text() == "The source"
    Path("site/a.md").unlink()
    for text in ("First", "Second"):
        Path("site/a.html").write_text(text)
        assert main("site", "-o", "site/") == 0
        assert Path("site/a.md").read_text() == f"{text}\n"


def test_an_image_in_a_data_url_becomes_a_file():
    chart = PNG + bytes(300)
    urls = [f"data:image/png;base64,{base64.b64encode(each).decode()}" for each in (chart, PNG)]
    tree(Path("site"), {"a.html": "".join(f"<p><img src={url}>" for url in urls).encode()})
    assert main("site", "-o", "out/") == 0
    assert [Path("out", link).read_bytes() for link in links("out/a.md")] == [chart]
    assert main("site", "-o", "whole/", "--images", "data") == 0
    assert (links("whole/a.md"), copies("whole")) == (urls, [])


@pytest.mark.parametrize(("pack", "top"), [(None, "/"), (zipped, ""), (None, "/index.html")])
def test_the_base_url_of_a_folder_is_that_of_its_top(pack, top):
    site = {"guide/low tide.html": b"<a href=next.html>a</a> <a href=?p=2>b</a>"}
    tree(Path("site"), site) if pack is None else Path("site").write_bytes(pack(site))
    assert main("site", "--base-url", f"https://e.test/docs{top}", "-o", "out/") == 0
    guide = "https://e.test/docs/guide"
    assert links("out/guide/low tide.md") == [f"{guide}/next.html", f"{guide}/low%20tide.html?p=2"]


def test_a_link_may_lead_through_a_linked_folder():
    tree(Path("site"), {"index.html": b"<a href=latest/>a</a>", "v2/index.html": b"b"})
    Path("site/latest").symlink_to("v2")
    assert main("site", "-o", "out/") == 0
    assert links("out/index.md") == ["v2/index.md"]
