"""Downloads from URLs that a page chose, and which therefore may be hostile.

Each hop's name is resolved once, here. The connection is made to an address that was checked, not
to the name, which could resolve to another the second time.
"""

from __future__ import annotations

import socket
import ssl
import time
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import closing, contextmanager, suppress
from functools import cached_property
from http.client import HTTPException
from threading import Thread, Timer

from urllib3 import BaseHTTPResponse
from urllib3.connection import HTTPConnection, HTTPSConnection
from urllib3.exceptions import HTTPError
from urllib3.util import Url, parse_url

from chowder import __version__
from chowder._core.urls import resolve, scheme_of
from chowder.filters._images.addresses import is_public
from chowder.filters._images.failure import ImageError
from chowder.filters._images.formats import image_type

_PORTS = {"http": 80, "https": 443}
_MOST_REDIRECTS = 5
_MOST_ADDRESSES = 4
_HEADERS = {"User-Agent": f"chowder/{__version__}", "Accept": "image/*", "Connection": "close"}


class Fetcher:
    """Fetches the images of one document."""

    def __init__(
        self, allow_private: bool, timeout: float, max_bytes: int, max_images: int
    ) -> None:
        self.allow_private = allow_private
        self.timeout = timeout
        self.max_bytes = max_bytes
        self.max_images = max_images
        self.attempts = 0

    def admit(self, url: str) -> None:
        """Count a URL that is about to be fetched."""
        _check_scheme(url)
        self.attempts += 1
        if self.attempts > self.max_images:
            raise ImageError(
                f"the page has more than {self.max_images:,} to fetch; raise --max-images"
            )

    def fetch(self, url: str) -> tuple[bytes, str]:
        """The content and its media type."""
        deadline = time.monotonic() + self.timeout
        try:
            fetched = self.follow(url, deadline)
            _time_left(deadline)  # Cutting the connection can look like the end of the body.
        except (HTTPError, HTTPException, OSError, ValueError) as error:
            if time.monotonic() >= deadline:
                raise ImageError(
                    f"it took more than {self.timeout:g} s; raise --image-timeout"
                ) from error
            raise ImageError(
                "the download failed", ascii(error.__cause__ or error)[:200]
            ) from error
        return fetched

    def follow(self, url: str, deadline: float) -> tuple[bytes, str]:
        for _ in range(_MOST_REDIRECTS + 1):
            with self.request(parse_url(url), deadline) as response:
                location = response.get_redirect_location()
                if not location:
                    return self.read(response)
            # Headers are read as Latin-1, and servers write UTF-8.
            url = resolve(url, location.encode("latin-1").decode(errors="replace"))
            _check_scheme(url)
        raise ImageError(f"it is redirected more than {_MOST_REDIRECTS} times")

    def read(self, response: BaseHTTPResponse) -> tuple[bytes, str]:
        if response.status != 200:
            raise ImageError(f"the server answered {response.status}")
        media_type = image_type(response.headers.get("Content-Type", ""))
        content = bytearray()
        for piece in response.stream():
            content += piece
            if len(content) > self.max_bytes:
                raise ImageError(f"it is over {self.max_bytes:,} bytes; raise --max-image-bytes")
        return bytes(content), media_type

    @contextmanager
    def request(self, url: Url, deadline: float) -> Iterator[BaseHTTPResponse]:
        with closing(self.connect(url, deadline)) as connection, _cut_at(deadline, connection):
            headers = {**_HEADERS, "Host": str(url.netloc)}
            connection.request("GET", url.request_uri, headers=headers, preload_content=False)
            with connection.getresponse() as response:
                yield response

    def connect(self, url: Url, deadline: float) -> HTTPConnection:
        if not url.host:
            raise ValueError("no host")
        host = url.host.strip("[]")
        port = url.port or _PORTS[str(url.scheme)]
        addresses = _look_up(host, port, deadline)
        if not self.allow_private and not all(map(is_public, addresses)):
            raise ImageError("its address is not public; --allow-private-addresses allows that")
        *others, last = addresses[:_MOST_ADDRESSES]
        for address in others:
            with suppress(HTTPError, OSError):  # One that hangs must leave time for the next.
                return self.open(url, address, port, _time_left(deadline) / 2)
        return self.open(url, last, port, _time_left(deadline))

    def open(self, url: Url, address: str, port: int, timeout: float) -> HTTPConnection:
        if url.scheme == "https":
            name = str(url.host).strip("[]")
            connection: HTTPConnection = HTTPSConnection(
                address, port, timeout=timeout, server_hostname=name, ssl_context=self.tls
            )
        else:
            connection = HTTPConnection(address, port, timeout=timeout)
        try:
            connection.connect()
        except BaseException:
            connection.close()
            raise
        connection.timeout = self.timeout
        return connection

    @cached_property
    def tls(self) -> ssl.SSLContext:
        return ssl.create_default_context()


def _check_scheme(url: str) -> None:
    scheme = scheme_of(url)
    if not scheme:
        raise ImageError("its URL is relative; give --base-url")
    if scheme not in _PORTS:
        raise ImageError("only http and https are fetched")


def _time_left(deadline: float) -> float:
    left = deadline - time.monotonic()
    if left <= 0:
        raise TimeoutError
    return left


def _look_up(host: str, port: int, deadline: float) -> list[str]:
    """In a thread, since the system's resolver takes no timeout."""
    answer: Future[list[str]] = Future()

    def ask() -> None:
        try:
            records = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
            answer.set_result(list(dict.fromkeys(str(record[4][0]) for record in records)))
        except Exception as error:
            answer.set_exception(error)

    Thread(target=ask, daemon=True).start()
    return answer.result(_time_left(deadline))


@contextmanager
def _cut_at(deadline: float, connection: HTTPConnection) -> Iterator[None]:
    """A socket's own timeout restarts with each byte, so a trickle would never meet it."""
    left = _time_left(deadline)
    line = connection.sock

    def cut() -> None:
        with suppress(OSError):
            socket.socket.shutdown(line, socket.SHUT_RDWR)  # Below TLS, which is not thread-safe.

    timer = Timer(left, cut)
    timer.daemon = True
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
