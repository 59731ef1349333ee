"""Where a document's links are in its text, so that a folder can repoint them when it is whole.

Each address goes to the writer between marks, which have no width and are taken out again. So the
text is what it would have been, in any format, and nothing that only looks like a link is changed.
"""

from __future__ import annotations

import os
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from hashlib import sha256
from typing import NamedTuple
from urllib.parse import unquote

from chowder._core.style_flags import IN_PAGE
from chowder._core.urls import clean, is_raster_data, map_urls, scheme_of
from chowder._events import Event, Start, Text
from chowder._inputs.pages import Page
from chowder._rewriter.rewriter import Rewriter
from chowder._rewriter.rules import Rule, RuleSet, table_of
from chowder.filters._images.data_uri import decode
from chowder.filters._images.failure import ImageError
from chowder.filters._images.formats import extension_of
from chowder.limits import DEFAULT_LIMITS
from chowder.writers._markdown.notes import SlugCollector

# Variation selectors, as digits.
_ZERO = 0xE0100
_TO_MARK = {ord("0") + digit: _ZERO + digit for digit in range(10)}
_NUMBER_END = chr(_ZERO + 10)
_LARGEST_SPACER = 200  # In bytes.


class Link(NamedTuple):
    offset: int
    size: int
    url: str
    is_image: bool


class Links:
    """Those of one document, and what its own ids have become. Enter it for the conversion."""

    def __init__(self, page: Page, to: str, keeps_data: bool) -> None:
        self.found: list[Link] = []
        self.slugs: dict[str, str] | None = None  # None if the output keeps the ids.
        self.is_contained = page._resources is not None  # Then no file beside it is its own.
        self.images: dict[str, bytes] = {}  # From its data URLs, or its own container.
        self._page, self._has_slugs = page, to in ("markdown", "djot")
        self._saves_data = self._has_slugs and not keeps_data
        # No page can guess it, and so have some of its text taken for a mark.
        self._mark = "".join(chr(_ZERO + 16 + byte % 128) for byte in os.urandom(8))
        self._marked: dict[tuple[str, bool], str] = {}
        self._targets: dict[bytes, tuple[str, bool]] = {}  # By their numbers, as written.
        self._ids: list[str] = []
        self._offset = 0

    def __enter__(self) -> Links:
        self._collector = SlugCollector()
        self._written = self._collector.__enter__()
        return self

    def __exit__(self, *error: object) -> None:
        self._collector.__exit__()
        if self._has_slugs:
            # An id that was cleaned away leads where the one before it does.
            self.slugs, slug = self._written, ""
            for name in self._ids:
                slug = self.slugs.setdefault(unquote(name), slug)
        if self.is_contained and not getattr(self._page._resources, "page", ""):
            urls = dict.fromkeys(link.url for link in self.found if link.is_image)
            self.images |= {url: content for url in urls if (content := self._page.resource(url))}

    def __getstate__(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if name[0] != "_"}

    def noting(self, events: Iterable[Event]) -> Rewriter:
        """The first stage of the pipeline."""
        return self._rewriter(events, _NOTING)

    def marking(self, events: Iterable[Event]) -> Rewriter:
        """The last."""
        return self._rewriter(events, _MARKING)

    def _rewriter(self, events: Iterable[Event], rules: RuleSet) -> Rewriter:
        rewriter = Rewriter(events, table_of(rules), DEFAULT_LIMITS, None, frozenset())
        rewriter.state(list).append(self)
        return rewriter

    def marked(self, is_image: bool, written: str) -> str:
        if (known := self._marked.get((written, is_image))) is not None:
            return known
        url = clean(written)
        if is_image and self._saves_data and is_raster_data(url):
            url = self._saved(url)
        if url in ("", "#") or scheme_of(url) not in ("", "http", "https"):
            return written
        number = str(len(self._targets)).translate(_TO_MARK)
        self._targets[number.encode()] = url, is_image
        marked = self._marked[written, is_image] = (
            f"{self._mark}{number}{_NUMBER_END}{url}{self._mark}"
        )
        return marked

    def _saved(self, data_url: str) -> str:
        """The name of a file for the image, unless it is only a stand-in."""
        with suppress(ImageError):
            content, media_type = decode(data_url)
            if len(content) > _LARGEST_SPACER:
                name = f"{sha256(content).hexdigest()[:16]}.{extension_of(content, media_type)}"
                self.images[name] = content
                return name
        return data_url

    def unmarked(self, piece: bytes) -> bytes:
        parts, end = piece.split(self._mark.encode()), _NUMBER_END.encode()
        for index, part in enumerate(parts):
            if index % 2:
                number, _, part = part.partition(end)
                parts[index] = part
                self.found.append(Link(self._offset, len(part), *self._targets[number]))
            self._offset += len(part)
        return b"".join(parts)


def _note_id(start: Start, rewriter: Rewriter) -> bool:
    rewriter.state(list)[0]._ids.append(start.get("id") or start.get("name", ""))
    return False


def _mark_link(start: Start, rewriter: Rewriter) -> bool:
    href = start.get("href", "")
    if start._style & IN_PAGE:
        href = "#" + href.partition("#")[2]
    # The writer makes notes of the first kind. An address that is shown stays what it says.
    if href.startswith("#") and "doc-noteref" in start.get("role", ""):
        rewriter.current = start.replace(attrs={**start.attrs, "href": href})
    elif not (type(text := rewriter.peek()) is Text and ":" in href and text.text.strip() == href):
        href = rewriter.state(list)[0].marked(False, href)
        marked = start.replace(attrs={**start.attrs, "href": href})
        rewriter.current = marked._with_style(marked._style & ~IN_PAGE)
    return False


def _mark_media(start: Start, rewriter: Rewriter) -> bool:
    attrs = dict(start.attrs)
    for name in attrs.keys() & {"src", "srcset", "poster", "href", "xlink:href"}:
        is_image = start.name in ("img", "image") or name != "src"
        mark = partial(rewriter.state(list)[0].marked, is_image)
        attrs[name] = map_urls(name, attrs[name], mark) or ""
    rewriter.current = start.replace(attrs=attrs)
    return False


_ALONE = 1000  # A rank after which no rule set can join the loop.
_NOTING = RuleSet(_ALONE, [Rule("[id], a[name]", _note_id)])
_MARKING = RuleSet(
    _ALONE,
    [
        Rule("a[href], area[href]", _mark_link),
        Rule("img, source, video, audio, image", _mark_media),
    ],
)
