"""The link extractor, the ETL chain and the visitor in examples/, run as a user would."""

import os
import subprocess
import sys
from xml.etree import ElementTree

from tests.shared import PROJECT

PAGE = """<title>News</title>
<nav><a href=/>Home</a></nav>
<p>Read   <a href="story?id=1&utm_source=feed#top" onclick="track()">the
<span>whole</span> story</a> or www.example.com/?utm_medium=x.
<p><font> </font><div class=ad>Buy</div><script>track()</script><a name=end></a>
"""


def run(script, tmp_path, *arguments, page=PAGE):
    path = tmp_path / "page.html"
    path.write_text(page)
    command = [sys.executable, PROJECT / "examples" / script, path, *arguments]
    environment = {**os.environ, "PYTHONPATH": str(PROJECT)}
    return subprocess.run(command, env=environment, capture_output=True, check=True).stdout


def test_extract_links(tmp_path):
    assert run("extract_links.py", tmp_path, "https://example.org/news/").decode().splitlines() == [
        "https://example.org/\tHome",
        "https://example.org/news/story?id=1&utm_source=feed#top\tthe whole story",
    ]


def test_etl_chain(tmp_path):
    root = ElementTree.fromstring(run("etl_chain.py", tmp_path))
    assert "".join(root.itertext()) == "Read the whole story or www.example.com/?utm_medium=x."
    assert [link.attrib for link in root.findall(".//{*}a")] == [
        {"href": "story?id=1#top"},
        {"href": "http://www.example.com/"},
    ]


def test_obsidian(tmp_path):
    page = """<ul><li><a href="Salt%20cod.html">Salt cod</a>, <a href=../Clams.html><i>clams</i></a>
    and <a href=https://example.org/>more</a>
    <blockquote class="box tip"><p>Soak <mark>overnight</mark>.<p><img src=img/pot.png></blockquote>
    </ul>"""
    assert run("obsidian.py", tmp_path, page=page).decode().splitlines() == [
        "- [[Salt cod]], [[Clams|*clams*]] and [more](https://example.org/)",
        "",
        "  > [!tip]",
        "  > Soak ==overnight==.",
        "  >",
        "  > ![[pot.png]]",
    ]
