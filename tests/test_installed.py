"""The first things that a user does, with no extra, however chowder was installed.

This needs no other file of the project, so that it can be run beside a fresh install.
"""

import gzip
import json
import subprocess
import sys
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path

import pytest

import chowder

PAGE = "<meta charset=utf-8><h1>Café</h1><p>See the <a href=/tides><b>tides</a>".encode()
MARKDOWN = "# Café\n\nSee the [**tides**]({}/tides)\n"
STARTED_BY = """import sys, chowder.cli, chowder.crawl._workers as workers
workers._START_METHOD = sys.argv.pop(1)
sys.exit(chowder.cli.main())"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(chowder.__file__).parent.parent))
    monkeypatch.chdir(tmp_path)
    Path("page.html").write_bytes(PAGE)
    Path("crawl.warc.gz").write_bytes(b"".join(map(response, range(300))))


def response(number):
    block = b"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n" + PAGE
    head = (
        f"WARC/1.1\r\nWARC-Type: response\r\nWARC-Record-ID: <urn:page:{number}>\r\n"
        f"WARC-Target-URI: https://example.com/{number}\r\nContent-Length: {len(block)}\r\n\r\n"
    )
    return gzip.compress(head.encode() + block + b"\r\n\r\n")


def convert(*arguments, python=("-m", "chowder")):
    done = subprocess.run([sys.executable, *python, "convert", *arguments], capture_output=True)
    assert done.returncode == 0, done.stderr
    return done.stdout.decode()


def test_a_page():
    assert convert("page.html") == chowder.convert(PAGE) == MARKDOWN.format("")


def test_a_url():
    with HTTPServer(("127.0.0.1", 0), SimpleHTTPRequestHandler) as server:
        threading.Thread(target=partial(server.serve_forever, 0.01), daemon=True).start()
        site = f"http://127.0.0.1:{server.server_port}"
        try:
            assert convert(f"{site}/page.html") == MARKDOWN.format(site)
        finally:
            server.shutdown()


def test_a_warc_is_written_and_resumed():
    convert("crawl.warc.gz", "-o", "pages.jsonl.zst", "--resume", "-j2")
    convert("crawl.warc.gz", "page.html", "-o", "pages.jsonl.zst", "--resume", "-j2")
    texts = [page.html for page in chowder.crawl.read("pages.jsonl.zst", html_field="text")]
    assert texts == [MARKDOWN.format("https://example.com")] * 300 + [MARKDOWN.format("")]


@pytest.mark.parametrize("method", ["spawn", "forkserver"])
def test_workers_that_are_not_forked_get_every_option(method):
    if method == "forkserver" and sys.platform == "win32":
        pytest.skip("Windows can only spawn")
    for name in ("mine.py", "other.py"):
        Path(name).write_text("def same(events):\n    yield from events\n")
    flags = "--filter mine:same --filter ./other.py:same --drop h1"
    flags += " --allow-tags p,a --limit depth=99 --save-images images"
    line = f"crawl.warc.gz {flags} --metadata --chunk 500".split()
    output = convert(*line, "-j2", python=("-c", STARTED_BY, method))
    assert output == convert(*line, "-j1")
    texts = [json.loads(record)["text"].strip() for record in output.splitlines()]
    assert texts == ["See the [tides](https://example.com/tides)"] * 300
