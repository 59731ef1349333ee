"""The address guard, with a stubbed resolver and transport: nothing here opens a connection."""

import io
import socket
from ipaddress import ip_address

import pytest
import urllib3.util.connection

from chowder.filters._images.addresses import is_public
from tests.filters.images.samples import PNG, file_name, save

PUBLIC = "93.184.216.34"
IMAGE = b"HTTP/1.1 200 OK\r\nContent-Type: image/png\r\n\r\n" + PNG


class Network:
    """Names answer from `answers`, one list a question; connections get `replies` in turn."""

    def __init__(self):
        self.answers = {}
        self.replies = []
        self.connected = []
        self.sent = b""

    def getaddrinfo(self, host, port, **_):
        try:
            addresses = [str(ip_address(host))]
        except ValueError:
            if host not in self.answers:
                raise socket.gaierror("no such name") from None
            addresses = self.answers[host].pop(0)
        return [(0, 0, 0, "", (address, port)) for address in addresses]

    def create_connection(self, address, *_, **__):
        self.connected.append(address)
        if isinstance(self.replies[0], OSError):
            raise self.replies.pop(0)
        return self

    def sendall(self, data):
        self.sent += data

    def makefile(self, *_):
        return io.BytesIO(self.replies.pop(0))

    def settimeout(self, *_):
        pass

    close = shutdown = settimeout


@pytest.fixture(autouse=True)
def network(monkeypatch):
    stub = Network()
    monkeypatch.setattr(socket, "getaddrinfo", stub.getaddrinfo)
    monkeypatch.setattr(urllib3.util.connection, "create_connection", stub.create_connection)
    monkeypatch.setattr(socket.socket, "connect", lambda *_: pytest.fail("a real connection"))
    return stub


def redirect(location):
    return f"HTTP/1.1 302 Found\r\nLocation: {location}\r\n\r\n".encode()


NOT_PUBLIC = (
    "127.0.0.1 0.0.0.0 10.1.2.3 172.16.0.1 192.168.1.1 169.254.1.1 100.64.0.1 192.0.0.100 "
    "198.18.0.1 224.0.0.1 255.255.255.255 :: ::1 fe80::1 fd00::1 fec0::1 ff0e::1 ::ffff:10.0.0.1 "
    "::10.0.0.1 64:ff9b::a00:1 64:ff9b:1::1 2002:a00:1:: 2001::1"
).split()


@pytest.mark.parametrize("address", NOT_PUBLIC)
def test_an_address_that_is_not_public_is_refused(tmp_path, network, address):
    network.answers["a.test"] = [[PUBLIC, address]]
    urls = ["http://a.test/", f"https://[{address}]/" if ":" in address else f"https://{address}/"]
    links, warnings = save(tmp_path, *urls, fetch=True)
    assert (links, network.connected) == (urls, [])
    assert ["not public" in warning for warning in warnings] == [True, True]


@pytest.mark.parametrize(
    "address", [PUBLIC, "2606:4700::1", f"::ffff:{PUBLIC}", f"64:ff9b::{PUBLIC}"]
)
def test_public_addresses(address):
    assert is_public(address)


def test_it_connects_to_the_address_that_it_checked(tmp_path, network, monkeypatch):
    monkeypatch.setenv("http_proxy", "http://proxy.test")
    network.answers["xn--bcher-kva.test"] = [[PUBLIC], ["10.0.0.1"]]
    network.replies = [IMAGE]
    links, _ = save(tmp_path, "http://me:secret@Bücher.test:81/é x?a#b", fetch=True)
    assert links == [file_name(PNG, "png") + "#b"]
    assert network.connected == [(PUBLIC, 81)]
    assert network.sent.startswith(b"GET /%C3%A9%20x?a HTTP/1.1\r\n")
    assert b"\r\nHost: xn--bcher-kva.test:81\r\n" in network.sent
    assert b"Authorization" not in network.sent


@pytest.mark.parametrize(
    ("location", "reason"),
    [
        ("http://10.0.0.1/", "not public"),
        ("//inner.test/", "not public"),
        ("/same-name", "not public"),
        ("file:///a.png", "only http"),
        ("data:image/png,x", "only http"),
    ],
)
def test_each_redirect_is_checked(tmp_path, network, location, reason):
    network.answers = {"a.test": [[PUBLIC], ["127.0.0.1"]], "inner.test": [["192.168.0.1"]]}
    network.replies = [redirect(location), IMAGE]
    links, [warning] = save(tmp_path, "http://a.test/", fetch=True)
    assert (links, network.connected) == (["http://a.test/"], [(PUBLIC, 80)])
    assert reason in warning


def test_private_addresses_can_be_allowed(tmp_path, network):
    network.replies = [IMAGE]
    assert save(tmp_path, "http://10.0.0.1/", fetch=True, allow_private=True)[1] == []
    assert network.connected == [("10.0.0.1", 80)]


def test_the_next_address_is_tried(tmp_path, network):
    network.answers["a.test"] = [["2606:4700::1", PUBLIC]]
    network.replies = [OSError("unreachable"), IMAGE]
    assert save(tmp_path, "http://a.test/", fetch=True) == ([file_name(PNG, "png")], [])


@pytest.mark.parametrize(
    ("url", "reason"),
    [
        ("ftp://a.test/a.png", "only http"),
        ("a.png", "--base-url"),
        ("http://unknown.test/", "no such name"),
        ("http://", "failed"),
        ("http://[/", "failed"),
        ("http://a.test:99999/", "failed"),
        ("http://\x1b[2J/", "failed"),
    ],
)
def test_urls_that_lead_nowhere(tmp_path, network, url, reason):
    links, [warning] = save(tmp_path, url, fetch=True)
    assert (links, network.connected) == ([url], [])
    assert reason in warning
    assert warning.isprintable()
