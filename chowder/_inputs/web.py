"""Inputs named by an http or https URL. Nothing is fetched but that URL and its redirects."""

from __future__ import annotations

import re
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from http.cookiejar import CookieJar
from typing import Any, Self
from urllib.parse import unquote
from urllib.request import Request, getproxies, proxy_bypass

import urllib3
from urllib3.exceptions import HTTPError, MaxRetryError
from urllib3.util import make_headers, parse_url

from chowder import __version__
from chowder._core.urls import resolve
from chowder._inputs.formats import compression_by_name, is_web, names_many
from chowder._inputs.http import content_type
from chowder._inputs.sources import Source
from chowder._inputs.stored import RewindableStream, Stored
from chowder.errors import FetchError
from chowder.limits import Limits

_MOST_REDIRECTS = 20
_LONGEST_WAIT = 20
# These are inflated as a file's would be, since urllib3 does not notice that gzip is cut short.
_OWN_CODINGS = ("gzip", "zstd")
_HEADERS = {
    "User-Agent": f"chowder/{__version__}",
    "Accept": "text/html,application/xhtml+xml,*/*;q=0.8",
}


def fetch(url: str, *, headers: Mapping[str, str] | None = None, timeout: float = 30) -> Download:
    """Request a page, as a source for `convert`, `stream` and the rest, which read its body.

    The result's `url` is the last of the redirects, and its `encoding` the response's charset.
    `headers` go to the first host only. `timeout` is the most seconds to wait for a byte.

    The body is read as it arrives, up to `limits.size`, after at most 20 redirects. A failed
    connection, a 429 and a passing server error are tried three more times, unless `Retry-After`
    asks for over 20 seconds. An error status raises `FetchError`. `https_proxy`, `no_proxy`,
    `SSL_CERT_FILE` and the like are obeyed. A password in the URL goes to the first host only, and
    is left out of links, records and messages.
    """
    if not isinstance(url, str) or not is_web(url := url.strip()):
        raise ValueError(f"fetch needs a URL that starts with http:// or https://, not {url!r}")
    download = Download(url, headers, timeout)
    with download.open() as stored:
        download.keep(stored)
    return download


def find(url: str) -> Download:
    """A page is not requested before its turn. Progress and resuming need a crawl's size now."""
    download = Download(url)
    if names_many(url):
        with download.open():
            download.size = download.length
    return download


class _Retry(urllib3.Retry):
    def increment(self, *arguments: Any, **options: Any) -> Self:
        response = options.get("response")
        if response and (self.get_retry_after(response) or 0) > _LONGEST_WAIT:
            raise MaxRetryError(options["_pool"], "")  # Asking sooner would be rude.
        return super().increment(*arguments, **options)


_RETRY = _Retry(
    3, read=1, other=0, status_forcelist=(429, 500, 502, 503, 504), backoff_factor=0.25
).new(raise_on_status=False)


class Download(Source):
    """A URL's content. It is requested again at each `open`, unless it was kept."""

    is_web = is_bounded = True
    url: str

    def __init__(
        self, url: str, headers: Mapping[str, str] | None = None, timeout: float = 30
    ) -> None:
        # A password must not reach the links, the records or the messages.
        super().__init__(_without_password(url))
        self.url, self.timeout = self.name, timeout
        self._given_url, self._headers = url, dict(headers or {})
        self._kept: Stored | None = None
        self._failure: FetchError | None = None
        self._deadline = float("inf")

    def __repr__(self) -> str:
        return f"<Download of {self.url}>"

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_kept": None}

    def keep(self, stored: Stored) -> None:
        self._kept = stored

    @contextmanager
    def open(self) -> Iterator[Stored]:
        stored, self._kept = self._kept or _Body(self), None
        try:
            yield stored
        finally:
            if self._kept is not stored and isinstance(stored, _Body):
                stored.response.close()

    def read(self, limits: Limits, most: int | None = None, opened: Stored | None = None) -> bytes:
        self._deadline = time.monotonic() + (self.most_seconds or float("inf"))
        return super().read(limits, None, opened)

    def request(self, offset: int) -> urllib3.BaseHTTPResponse:
        if self._failure:  # It has had its retries.
            raise self._failure
        headers = urllib3.HTTPHeaderDict(_HEADERS)
        if offset:
            headers["Range"] = f"bytes={offset}-"
        elif not names_many(self.name):
            headers["Accept-Encoding"] = ", ".join(_OWN_CODINGS)
        with self.failing():
            response = self._follow(headers)
        if response.status >= 300 or (response.status == 206) != bool(offset):
            response.close()
            wait = response.headers.get("Retry-After")
            self._failure = FetchError(
                f"the server answered {response.status} {response.reason or ''}"[:80].strip()
                + (f", with Retry-After: {wait[:40]}" if wait else ""),
                response.status,
            )
            raise self._failure
        if not offset:
            self.media_type, self.encoding = content_type(response.headers.get("Content-Type", ""))
            is_encoded = "Content-Encoding" in response.headers
            self.length = None if is_encoded else response.length_remaining
        return response

    def _follow(self, headers: urllib3.HTTPHeaderDict) -> urllib3.BaseHTTPResponse:
        url, first = self._given_url, parse_url(self._given_url)
        own = make_headers(basic_auth=first.auth and unquote(first.auth)) | self._headers
        cookies = CookieJar()  # Some sites redirect until they get back the one that they set.
        for _ in range(_MOST_REDIRECTS + 1):
            self.url = _without_password(url).partition("#")[0]
            to, sent = parse_url(self.url), headers.copy()
            if to.netloc == first.netloc and to.scheme in (first.scheme, "https"):
                sent.update(own)
            cookies.add_cookie_header(request := Request(self.url))
            if cookie := request.get_header("Cookie"):
                sent["Cookie"] = "; ".join([*sent.getlist("Cookie"), cookie])
            response = _manager(to).request(
                "GET",
                self.url,
                headers=sent,
                redirect=False,
                retries=_RETRY,
                timeout=self.timeout,
                preload_content=False,
            )
            if not (location := response.get_redirect_location()):
                return response
            response.close()
            cookies.extract_cookies(response, request)  # type: ignore[arg-type]
            # Headers are read as Latin-1, and servers write UTF-8.
            url = resolve(self.url, location.encode("latin-1").decode(errors="replace"))
            if not is_web(url):
                raise FetchError(f"it is redirected to {url[:80]!r}, which is not on the web")
        raise FetchError(f"it is redirected more than {_MOST_REDIRECTS} times")

    @contextmanager
    def failing(self) -> Iterator[None]:
        try:
            if time.monotonic() > self._deadline:
                raise FetchError(f"it timed out, after {self.most_seconds:g} seconds in all")
            yield
        except (HTTPError, OSError, ValueError) as error:
            cause: BaseException = error
            while cause.__cause__:
                cause = cause.__cause__
            if isinstance(cause, TimeoutError):
                message = f"it timed out, with no answer for {self.timeout:g} seconds"
            else:
                message = f"the download failed: {getattr(cause, 'strerror', None) or cause}"
            own = isinstance(error, FetchError)
            self._failure = FetchError(str(error) if own else _without_password(message))
            raise self._failure from error


class _Body(RewindableStream):
    def __init__(self, download: Download) -> None:
        self._download, self.response = download, download.request(0)
        has_ranges = download.size and self.response.headers.get("Accept-Ranges") == "bytes"
        super().__init__(self._receive, self._go_to if has_ranges else None)

    def _receive(self, size: int) -> bytes:
        coding = self.response.headers.get("Content-Encoding", "").lower()
        is_own = coding in _OWN_CODINGS and not compression_by_name(self._download.name)
        with self._download.failing():
            return self.response.read1(size, decode_content=not is_own)

    def _go_to(self, offset: int) -> None:
        self.response.close()
        if offset < (self._download.size or 0):
            self.response = self._download.request(offset)


def _manager(url: urllib3.util.Url) -> urllib3.PoolManager:
    """One that uses the proxy which the environment names for `url`."""
    proxies = getproxies()
    proxy = proxies.get(url.scheme or "") or proxies.get("all")
    if not proxy or proxy_bypass(url.netloc or ""):
        return urllib3.PoolManager()
    proxy = proxy if "://" in proxy else f"http://{proxy}"
    login = make_headers(proxy_basic_auth=unquote(parse_url(proxy).auth or "") or None)
    return urllib3.ProxyManager(proxy, proxy_headers=login)


def _without_password(url: str) -> str:
    return re.sub(r"://[^/?#]*@", "://", url, count=1)
