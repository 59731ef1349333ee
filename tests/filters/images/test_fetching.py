"""Downloads from a loopback server of the test's own, the only place that it can reach."""

import gzip
import socket
import ssl
import time
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
import trustme

from chowder.cli import main
from tests.filters.images.samples import PNG, file_name, save

NAME = file_name(PNG, "png")
IS_PNG = {"Content-Type": "image/png"}
REPLIES = {
    "/a.png": (200, IS_PNG, PNG),
    "/unlabelled": (200, {}, PNG),
    "/zipped": (200, {**IS_PNG, "Content-Encoding": "gzip"}, gzip.compress(PNG)),
    "/moved": (301, {"Location": "a.png"}, b""),
    "/loop": (302, {"Location": "/loop"}, b""),
    "/missing": (404, IS_PNG, PNG),
    "/page": (200, {"Content-Type": "text/html"}, PNG),
    "/liar": (200, IS_PNG, b"<!doctype html>"),
    "/cut": (200, {**IS_PNG, "Content-Length": "999"}, PNG),
    "/big": (200, IS_PNG, PNG * 100),
    "/bomb": (200, {**IS_PNG, "Content-Encoding": "gzip"}, gzip.compress(PNG + bytes(1 << 20))),
}
TRICKLES = {"/slow-head": b"HTTP/1.0 200 OK\r\nX: ", "/slow-body": b"HTTP/1.0 200 OK\r\n\r\n" + PNG}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        path = self.path.partition("?")[0]
        with suppress(OSError):
            if path in TRICKLES:
                self.wfile.write(TRICKLES[path])
                while True:
                    self.wfile.write(b"x")
                    time.sleep(0.02)
            status, headers, body = REPLIES[path]
            self.send_response_only(status)
            for header in headers.items():
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(body)


@contextmanager
def serving(monkeypatch, tls=None):
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        server.asked = []
        here = [(socket.AF_INET, socket.SOCK_STREAM, 0, "", server.server_address)]
        monkeypatch.setattr(socket, "getaddrinfo", lambda *_, **__: here)
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


@pytest.fixture
def server(monkeypatch):
    with serving(monkeypatch) as running:
        running.url = f"http://127.0.0.1:{running.server_port}"
        yield running


def fetch(folder, *urls, **options):
    return save(folder, *urls, fetch=True, allow_private=True, **options)


@pytest.mark.parametrize("path", ["/a.png", "/unlabelled", "/zipped", "/moved"])
def test_an_image_is_mirrored(tmp_path, server, path):
    assert fetch(tmp_path, server.url + path, max_bytes=len(PNG)) == ([NAME], [])
    assert (tmp_path / NAME).read_bytes() == PNG


@pytest.mark.parametrize(
    ("path", "reason"),
    [
        ("/loop", "redirected more than 5"),
        ("/missing", "answered 404"),
        ("/page", "not an image"),
        ("/liar", "not an image"),
        ("/cut", "download failed"),
        ("/big", "over 10,000 bytes"),
        ("/bomb", "over 10,000 bytes"),
    ],
)
def test_a_failure_spares_the_other_images(tmp_path, server, path, reason):
    links, [warning] = fetch(tmp_path, server.url + path, server.url + "/a.png", max_bytes=10_000)
    assert links == [server.url + path, NAME]
    assert reason in warning
    assert [file.name for file in tmp_path.iterdir()] == [NAME]


def test_each_failed_download_is_named_once(tmp_path, server):
    urls = [f"{server.url}/missing?{number}" for number in (1, 2, 1)]
    assert fetch(tmp_path, *urls)[1] == [
        f"images: {url!r} is not saved: the server answered 404" for url in urls[:2]
    ]


def test_the_command_fetches_only_what_it_shows_and_only_if_asked(
    tmp_path, monkeypatch, server, capsys
):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "page.html").write_text(
        "<picture><source srcset='a.png?1 1x'><img alt=a src=a.png?2 srcset='a.png?3 2x'></picture>"
        "<img hidden src=a.png?4> <img alt=b src=missing>"
    )
    command = ["convert", "page.html", "--base-url", server.url, "--save-images", "img"]
    assert (main(command), server.asked) == (0, [])
    capsys.readouterr()
    assert main([*command, "--fetch-images", "--allow-private-addresses"]) == 0
    out, err = capsys.readouterr()
    assert out == f"![a](img/{NAME}) ![b]({server.url}/missing)\n"
    assert len(server.asked) == 2
    assert (err.count("\n"), "answered 404" in err) == (1, True)


@pytest.mark.parametrize("path", TRICKLES)
def test_a_reply_without_end_runs_out_of_time(tmp_path, server, path):
    links, [warning] = fetch(tmp_path, server.url + path, timeout=0.3)
    assert links == [server.url + path]
    assert "took more than 0.3 s" in warning


def test_each_url_is_asked_for_once_up_to_the_count(tmp_path, server):
    paths = ["/a.png", "/missing", "/a.png", "/missing", "/a.png?2", "/a.png?3", "/a.png"]
    links, warnings = fetch(tmp_path, *(server.url + path for path in paths), max_images=3)
    assert server.asked == ["/a.png", "/missing", "/a.png?2"]
    assert [link == NAME for link in links] == [True, False, True, False, True, False, True]
    assert "--max-images" in warnings[1]


def test_a_certificate_is_checked_against_the_name_not_the_address(tmp_path, monkeypatch):
    authority = trustme.CA()
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("images.test").configure_cert(tls)
    with serving(monkeypatch, tls) as server, authority.cert_pem.tempfile() as trusted:
        right, wrong = (f"https://{name}.test:{server.server_port}" for name in ("images", "other"))
        assert "CERTIFICATE_VERIFY_FAILED" in fetch(tmp_path, right + "/a.png")[1][0]
        monkeypatch.setenv("SSL_CERT_FILE", trusted)
        assert fetch(tmp_path, right + "/a.png") == ([NAME], [])
        assert "mismatch" in fetch(tmp_path, wrong + "/a.png")[1][0]
        assert "took more" in fetch(tmp_path, right + "/slow-body", timeout=0.3)[1][0]
