"""Resolving a page's URLs against its address."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator

from chowder import urls
from chowder._events import End, Event, Start, tag_named
from chowder._words import Words, value_starts_with
from chowder.filters._rewrite_urls import with_urls

A = tag_named("a")
BASE = tag_named("base")
TEMPLATE = tag_named("template")
BESIDE_HREF = Words({1: "ping"})


def absolute_urls(events: Iterable[Event], base_url: str | None = None) -> Iterator[Event]:
    """Resolve URLs against `base_url` and the page's first `<base href>`.

    A `<base>` counts from where it stands. With neither, the events pass unchanged.
    """
    if base_url is not None and not isinstance(base_url, str):
        raise TypeError(f"base_url must be a str or None, not {type(base_url).__name__}")
    return _resolved(iter(events), Resolver(base_url))


def _resolved(events: Iterator[Event], resolver: Resolver) -> Iterator[Event]:
    for event in events:
        if type(event) is Start:
            yield resolver.start(event)
        else:
            if resolver.templates and type(event) is End and event._tag is TEMPLATE:
                resolver.templates -= 1
            yield event


class Resolver:
    def __init__(self, base_url: str | None) -> None:
        self.base_url = base_url
        self.resolve: Callable[[str], str] | None = urls.resolver(base_url) if base_url else None
        self.seen_base = False
        self.templates = 0

    def start(self, start: Start) -> Start:
        tag = start._tag
        if tag is TEMPLATE:
            self.templates += 1
        elif tag is BASE and not self.seen_base and not self.templates and start._has("href"):
            return self.adopt(start)
        if self.resolve is None or not start._has_attributes():
            return start
        if tag is A and not BESIDE_HREF.in_names(start):
            return self.link(start)
        # An empty `src` loads nothing, where an empty `href` names the page.
        return with_urls(start, self.resolve if start._has("href") else self.unless_empty)

    def adopt(self, base: Start) -> Start:
        self.seen_base = True
        url = urls.resolve(self.base_url, base.get("href", ""))
        if not url or urls.scheme_of(url) in ("data", "javascript"):  # Browsers ignore these.
            return base
        self.resolve = urls.resolver(url)
        return base.replace(attrs={**base.attrs, "href": url})

    def link(self, start: Start) -> Start:
        """Most URLs are here, and most of those are absolute already."""
        if value_starts_with(start, "href", "https://") or self.resolve is None:
            return start
        href = start.get("href")
        if href is None:
            return start
        url = self.resolve(href)
        return start if url == href else start.replace(attrs={**start.attrs, "href": url})

    def unless_empty(self, url: str) -> str:
        return self.resolve(url) if self.resolve is not None and url.strip() else url
