"""Time of each whole job that chowder advertises, for asv, on a generated news page."""

from collections.abc import Callable, Iterable, Iterator

import chowder
from chowder import Event, Pipeline, Start, Text

from .stages import SECTION, drain

HEAD = """\
<!doctype html><html lang=en><meta charset=utf-8><title>Tides | The Harbour Post</title>
<meta property=og:site_name content="The Harbour Post"><link rel=canonical href=/tides>
<script type=application/ld+json>{"@type": "NewsArticle", "author": "A. Skipper"}</script>
"""
RULE = ".card-{n} > a:hover, .box-{n} {{ margin: {n}px; display: flex }}\n"
MENU_ITEM = '\n  <li class="menu-item menu-item-{n}">\n    <a href="/topics/{n}">Topic {n}</a>'
TEASER = '<div class="ad card-{n}"><a href="/{n}"><img src="/{n}.jpg" alt="Offer {n}"></a></div>'
COMMENT = b"<p>Is the <b>north</b> quay open? See <a href=/notices>the notices</a>.<ul><li>Thanks"
PAGES = 50


def repeated(template: str, count: int) -> str:
    return "".join(template.format(n=n) for n in range(count))


def news_page() -> bytes:
    return (
        f"{HEAD}<style>{repeated(RULE, 200)}</style>"
        f"<header role=banner><nav><ul>{repeated(MENU_ITEM, 100)}</ul></nav></header>"
        f"<article><h1>Tides</h1>{repeated(SECTION, 20)}</article>"
        f"<aside class=sidebar>{repeated(TEASER, 30)}</aside>"
    ).encode()


def links(page: bytes) -> Iterator[str]:
    for event in chowder.stream(page):
        match event:
            case Start("a", {"href": href}):
                yield href


def in_capitals(events: Iterable[Event]) -> Iterator[Event]:
    for event in events:
        yield Text(event.text.upper()) if isinstance(event, Text) else event


MARKDOWN, MAIN_CONTENT = Pipeline(), Pipeline(main_content=True)


def article_and_byline(page: bytes) -> object:
    metadata = chowder.Metadata()
    return MAIN_CONTENT(page, metadata=metadata), metadata.title, metadata.author


JOBS: dict[str, Callable[[bytes], object]] = {
    "events": lambda page: drain(chowder.stream(page)),
    "events-links": lambda page: drain(links(page)),
    "markdown": MARKDOWN,
    "markdown-base-url": Pipeline(base_url="https://example.com/news/tides"),
    "markdown-drop": Pipeline(drop=".ad, .sidebar, [role=banner]"),
    "markdown-own-filter": Pipeline(filters=[in_capitals]),
    "text": Pipeline("text"),
    "main-content": MAIN_CONTENT,
    "main-content+metadata": article_and_byline,
    "chunks": lambda page: drain(MARKDOWN.chunks(page)),
    "sanitize": Pipeline("html"),
    "tiny": MARKDOWN,
}


class Jobs:
    params = tuple(JOBS)

    def setup(self, job: str) -> None:
        self.pages = [COMMENT if job == "tiny" else news_page()] * PAGES
        JOBS[job](self.pages[0])  # Stages load on first use.

    def time_job(self, job: str) -> None:
        drain(map(JOBS[job], self.pages))
