"""URLs, against servers of the tests' own on the loopback interface."""

import base64
import gzip
import json
import os
import socket
import ssl
import time
import warnings
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Event, Thread

import brotli
import pytest
import trustme

import chowder
from chowder import cli
from chowder._inputs import web
from chowder._inputs.compression import zstd
from tests.crawl.archives import (
    LAYOUTS,
    converted,
    lines,
    main,
    parquet,
    responses,
    rows,
    texts,
    words,
)

HTML = {"Content-Type": "text/html"}
PAGE = "<title>T</title><meta charset=utf-8><a href=b>Да</a>".encode("koi8-r")
KOI8 = {"Content-Type": 'text/html; charset="KOI8-R"'}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append((self.path, self.headers))
        reply = self.server.replies.get(self.path, (404, HTML, b"<p>Gone"))
        status, headers, body = reply.pop(0) if isinstance(reply, list) else reply
        if isinstance(body, bytes):
            if "Accept-Ranges" in headers and (wanted := self.headers["Range"]):
                status, body = 206, body[int(wanted[6:-1]) :]
            headers, body = {"Content-Length": len(body), **headers}, [body]
        with suppress(OSError):
            self.send_response_only(status)
            for header in headers.items():
                self.send_header(*header)
            self.end_headers()
            self.wfile.writelines(body)


@contextmanager
def serving(tls=None):
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        server.asked, server.replies = [], {"/a/page": (200, KOI8, PAGE)}
        server.url = f"http{'s' * bool(tls)}://127.0.0.1:{server.server_port}"
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


@pytest.fixture
def server(monkeypatch, tmp_path):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    monkeypatch.setattr(web, "_RETRY", web._RETRY.new(backoff_factor=0))
    monkeypatch.chdir(tmp_path)
    with serving() as running:
        yield running


def test_the_charset_and_the_base_come_from_the_last_response(server, capsys):
    server.replies["/old?x=1"] = (302, {"Location": "a/page"}, b"")
    url, expected = f"{server.url}/old?x=1", f"[Да]({server.url}/a/b)\n"
    assert main(url) == 0
    assert capsys.readouterr() == (expected, "")
    assert [path for path, _ in server.asked] == ["/old?x=1", "/a/page"]
    assert cli.main(["meta", url]) == 0
    assert json.loads(capsys.readouterr().out)["links"][0]["url"] == f"{server.url}/a/b"
    page = chowder.fetch(url)
    assert (page.url, page.encoding) == (f"{server.url}/a/page", "KOI8-R")
    assert chowder.convert(page) == expected
    assert len(server.asked) == 6
    assert chowder.parse(page).query_one("a").text == "Да"
    assert chowder.convert(page, base_url="http://e.test/") == "[Да](http://e.test/b)\n"
    assert [(each["source"], each["url"]) for each in converted(url)] == [(url, page.url)]


@pytest.mark.parametrize(
    ("coding", "pack"), [("gzip", gzip.compress), ("br", brotli.compress), ("zstd", zstd.compress)]
)
def test_compressed_responses_and_bombs(server, coding, pack):
    headers = HTML | {"Content-Encoding": coding}
    server.replies |= {"/": (200, headers, pack(b"<p>a")), "/b": (200, headers, pack(b" " * 10**6))}
    assert chowder.convert(chowder.fetch(server.url)) == "a\n"
    assert server.asked[0][1]["Accept-Encoding"] == "gzip, zstd"
    with pytest.raises(chowder.LimitError):
        chowder.convert(chowder.fetch(f"{server.url}/b"), limits=chowder.Limits(size=10**5))


@pytest.mark.parametrize(
    ("reply", "cause", "requests"),
    [
        ((404, HTML, b"<p>Gone"), "answered 404 Not Found", 1),
        ((503, HTML, b""), "answered 503", 4),
        ((429, {"Retry-After": "3600"}, b""), "429 Too Many Requests, with Retry-After: 3600", 1),
        ((302, {"Location": "/x"}, b""), "redirected more than 20 times", 21),
        ((302, {"Location": "file:///a.html"}, b""), "not on the web", 1),
        ((200, HTML, b"%PDF-1.7"), "a PDF file", 1),
        ((200, {"Content-Type": "application/pdf"}, b"%PDF-1.7"), "a PDF file", 1),
        ((200, {"Content-Type": "application/json"}, b'{"a": 1}'), "sent application/json", 1),
        ((200, {"Content-Type": "image/svg+xml"}, b"<svg/>"), "sent image/svg+xml", 1),
        ((200, HTML | {"Content-Length": 99}, b"<p>a"), "IncompleteRead", 1),
    ],
    ids=range(10),
)
def test_what_is_no_page_is_named_and_costs_only_itself(server, capsys, reply, cause, requests):
    server.replies["/x"] = reply
    assert main(f"{server.url}/x") == 2
    (message,) = capsys.readouterr().err.splitlines()
    assert (f"{server.url}/x" in message, cause in message) == (True, True), message
    assert len(server.asked) == requests
    assert main(f"{server.url}/x", f"{server.url}/a/page") == 1
    assert "Да" in capsys.readouterr().out
    with pytest.raises(chowder.ChowderError):
        chowder.convert(chowder.fetch(f"{server.url}/x"))


def test_a_busy_server_is_asked_again(server):
    server.replies["/"] = [(429, {"Retry-After": "0"}, b""), (502, {}, b""), (200, {}, b"<p>a")]
    assert chowder.convert(chowder.fetch(server.url)) == "a\n"
    with pytest.raises(chowder.FetchError) as caught:
        chowder.fetch(f"{server.url}/none")
    assert caught.value.status == 404


def test_a_page_is_read_as_it_arrives_and_never_for_ever(server, capsys):
    def stalling():
        yield b"<!doctype html><p>first</p><p>"
        done.wait(9)

    def trickling():
        while not done.wait(0.01):
            yield b"<p>a"

    done = Event()
    server.replies |= {"/": (200, HTML, stalling()), "/slow": (200, HTML, trickling())}
    events = chowder.stream(chowder.fetch(server.url, timeout=0.3))
    assert chowder.Text("first") in events
    with pytest.raises(chowder.FetchError, match="timed out"):
        list(events)
    began = time.monotonic()
    assert main(f"{server.url}/slow", "--jsonl", "--timeout", "0.3") == 2
    assert "timed out" in capsys.readouterr().err
    assert time.monotonic() - began < 9
    done.set()


def test_a_port_that_refuses(server):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        with pytest.raises(chowder.FetchError, match="Connection refused"):
            chowder.fetch(f"http://127.0.0.1:{unused.getsockname()[1]}/")


def test_a_password_and_headers_go_to_their_own_host_alone(server, capsys):
    with serving() as other:
        server.replies["/"] = (307, {"Location": f"{other.url}/a/page"}, b"")
        chowder.convert(chowder.fetch(server.url.replace("//", "//a:%40@"), headers={"X": "1"}))
    ours, theirs = server.asked[0][1], other.asked[0][1]
    assert (ours["Authorization"], ours["X"]) == (f"Basic {base64.b64encode(b'a:@').decode()}", "1")
    assert (theirs["Authorization"], theirs["X"]) == (None, None)
    assert main(server.url.replace("//", "//a:secret@") + "/a/page", "--jsonl") == 0
    assert "secret" not in capsys.readouterr().out


def test_proxies_come_from_the_environment(server, monkeypatch):
    url = f"{server.url}/a/page"
    with serving() as proxy:
        proxy.replies[url] = (200, HTML, b"proxied")
        monkeypatch.setenv("http_proxy", proxy.url.replace("//", "//a:b@"))
        assert chowder.convert(chowder.fetch(url)) == "proxied\n"
        assert proxy.asked[0][1]["Proxy-Authorization"] == "Basic YTpi"
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        assert "Да" in chowder.convert(chowder.fetch(url))


def test_certificates_are_checked(server, monkeypatch):
    authority, tls = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    with serving(tls) as secure:
        with pytest.raises(chowder.FetchError, match="certificate verify failed"):
            chowder.fetch(f"{secure.url}/a/page")
        authority.cert_pem.write_to_path("ca.pem")
        monkeypatch.setenv("SSL_CERT_FILE", "ca.pem")
        assert "Да" in chowder.convert(chowder.fetch(f"{secure.url}/a/page"))


@pytest.mark.parametrize("jobs", ["-j1", "-j2"])
@pytest.mark.parametrize("headers", [{}, {"Accept-Ranges": "bytes"}])
def test_crawls_at_urls_resume(server, jobs, headers):
    records = responses(range(40), 9000)
    records.insert(35, records[0][:-30])
    headers = headers | {"Content-Type": "application/octet-stream"}
    server.replies["/a.warc.gz?key=1"] = (200, headers, LAYOUTS["warc.gz"](records))
    server.replies["/rows"] = (200, headers, parquet(rows([40], 9000)))
    command = [f"{server.url}/a/page", f"{server.url}/a.warc.gz?key=1", f"{server.url}/rows"]
    assert main(*command, "-o", "out.jsonl", "--fail-fast", jobs) == 1
    server.asked.clear()
    assert main(*command, "-o", "out.jsonl", "--resume", jobs) == 1
    assert texts(lines(Path("out.jsonl")))[1:] == [words(n, 9000) for n in range(41)]
    assert "/a/page" not in dict(server.asked)
    assert any(sent["Range"] for _, sent in server.asked) == ("Accept-Ranges" in headers)


@pytest.mark.parametrize("function", [chowder.convert, chowder.parse, chowder.extract_metadata])
@pytest.mark.parametrize(
    ("text", "advice"), [("https://e.test/a?b", "chowder.fetch"), ("docs/A.HTML\n", "Path")]
)
def test_a_str_that_names_a_page_gets_advice(function, text, advice):
    with pytest.warns(UserWarning, match=advice) as caught:
        function(text)
    assert [each.filename for each in caught] == [__file__]


@pytest.mark.parametrize("text", ["see a.html", "https://e.test/ is up", "<b>a.html", b"a.html"])
def test_text_that_only_mentions_one_gets_none(text):
    with warnings.catch_warnings(action="error"):
        assert chowder.convert(text)


def test_a_part_of_a_page_is_not_taken_for_the_whole(server):
    packed = gzip.compress(b" ".join(b"<p>%d" % number for number in range(900)))
    server.replies["/cut"] = (200, HTML | {"Content-Encoding": "gzip"}, packed[:800])
    server.replies["/slice"] = (206, HTML | {"Content-Range": "bytes 0-3/99"}, b"<p>a")
    with pytest.raises(chowder.ChowderError, match="cut short"):
        chowder.convert(chowder.fetch(f"{server.url}/cut"))
    with pytest.raises(chowder.FetchError, match="206"):
        chowder.fetch(f"{server.url}/slice")


def test_a_cookie_that_a_redirect_sets_is_sent_on(server):
    server.replies["/"] = (302, {"Location": "/a/page", "Set-Cookie": "seen=1; Path=/a"}, b"")
    chowder.convert(chowder.fetch(server.url, headers={"Cookie": "own=2"}))
    assert [headers["Cookie"] for _, headers in server.asked] == ["own=2", "own=2; seen=1"]


def test_links_from_a_fetched_page_are_not_called_dead(server, capsys):
    assert main(f"{server.url}/a/page", "-o", "out/") == 0
    assert "dead" not in capsys.readouterr().err
