"""Time and peak memory of each stage, for asv, on a generated page."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import chowder
from chowder import Event, filters
from chowder._scan import Scanner

SECTION = """\
<section id="part-{n}" class="part"><h2>Part {n}</h2>
<script>window.seen = {{"part": {n}, "open": 1 < 2}};</script>
<p>The tide went out at <em>dawn</em> &amp; left kelp along the <a href="/walls/{n}">harbour
wall</a>, where the boats had been tied up since the end of the season.
<ul><li>Nets<li>Pots <b>and <i>lines</b> too</i></ul>
<table><tr><th>Catch<th>Kilos<tr><td>Cod<td>{n}</table>
<pre><code class="language-python">depth = {n}</code></pre></section>
"""
TIMED_SECTIONS = 2_000  # About 1 MB.
STREAMED_SECTIONS = 100_000

FILTERS: dict[str, Callable[[Iterable[Event]], Iterable[Event]]] = {
    "absolute_urls": lambda events: filters.absolute_urls(events, "https://example.com/"),
    "collect_metadata": lambda events: filters.collect_metadata(events, chowder.Metadata()),
    "drop": lambda events: filters.drop(events, "section > ul, .ad"),
    "drop, looking ahead": lambda events: filters.drop(events, "p:has(a)"),
    "main_content": filters.main_content,
    "normalize": filters.normalize,
    "preset": filters.preset,
    "sanitize": filters.sanitize,
}


def chunks(sections: int) -> Iterator[bytes]:
    yield b"<!doctype html><meta charset=utf-8><title>Tides</title>"
    for first in range(0, sections, 100):
        yield "".join(SECTION.format(n=n) for n in range(first, first + 100)).encode()


def drain(items: Iterable[Any]) -> None:
    deque(items, maxlen=0)


class Scanning:
    def setup(self) -> None:
        self.page = b"".join(chunks(TIMED_SECTIONS))

    def scan(self, parts: Iterable[bytes]) -> None:
        scanner = Scanner(chowder.Limits())
        for part in parts:
            scanner.feed(part)
            drain(iter(scanner.next_token, None))

    def time_scan(self) -> None:
        self.scan([self.page])

    def peakmem_scan(self) -> None:
        self.scan(chunks(STREAMED_SECTIONS))


class Balancing:
    params = ("html", "tagsoup", "xml")

    def setup(self, schema: str) -> None:
        self.page = b"".join(chunks(TIMED_SECTIONS))

    def time_stream(self, schema: str) -> None:
        drain(chowder.stream(self.page, schema=schema))

    def peakmem_stream(self, schema: str) -> None:
        drain(chowder.stream(chunks(STREAMED_SECTIONS), schema=schema))


class Filtering:
    params = tuple(FILTERS)

    def setup(self, name: str) -> None:
        self.events = list(chowder.stream(chunks(TIMED_SECTIONS)))

    def time_filter(self, name: str) -> None:
        drain(FILTERS[name](self.events))

    def peakmem_filter(self, name: str) -> None:
        drain(FILTERS[name](chowder.stream(chunks(STREAMED_SECTIONS // 5))))


class Writing:
    params = ("markdown", "djot", "text", "html", "xml", "pyx")

    def setup(self, to: str) -> None:
        self.page = b"".join(chunks(TIMED_SECTIONS))
        self.events = list(chowder.stream(self.page))

    def time_writer(self, to: str) -> None:
        chowder.render(self.events, to)

    def time_convert(self, to: str) -> None:
        chowder.convert(self.page, to)

    def peakmem_writer(self, to: str) -> None:
        drain(getattr(chowder.writers, to)(chowder.stream(chunks(STREAMED_SECTIONS))))


def timeraw_start_up() -> str:
    return "import chowder; chowder.convert('<p>Tides')"
