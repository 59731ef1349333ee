# cython: boundscheck=False, wraparound=False, nonecheck=False
"""Resolving a page's URLs against its address."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from chowder._core import urls
from chowder._core.aliases import AnyText, Index
from chowder._core.stage import Stage, stage_of
from chowder._core.style_flags import IN_PAGE
from chowder._core.url_bytes import (
    ABSOLUTE,
    DOCUMENT,
    EMPTY,
    FOLDER,
    OTHER,
    BaseUrl,
    form_of,
    has_absolute_candidates,
    has_either,
    may_be_relative,
    name_flags,
    with_prefix,
    with_value,
)
from chowder._core.words import TokenSet, value_starts_with
from chowder._events import End, Event, Start, tag_named

A = tag_named("a")
BASE = tag_named("base")
TEMPLATE = tag_named("template")
NO_BASE = BaseUrl("")
ONE, CANDIDATES, LIST, LAZY, OBJECT_DATA = 1, 2, 4, 8, 16
LAZY_ELEMENTS = urls.LAZY_ELEMENTS
NAMES = TokenSet(
    {
        ONE: urls.URL_ATTRIBUTES,
        CANDIDATES: urls.SRCSET_ATTRIBUTES,
        LIST: urls.URL_LIST_ATTRIBUTES,
        ONE | LAZY: urls.LAZY_SRC_ATTRIBUTES,
        ONE | OBJECT_DATA: "data",
        CANDIDATES | LAZY: urls.LAZY_SRCSET_ATTRIBUTES,
    }
)


def absolute_urls(events: Iterable[Event], base_url: AnyText | None = None) -> Iterator[Event]:
    """Resolve URLs against `base_url` and the page's first `<base href>`, as a browser does.

    It reads `href`, `src`, `srcset`, `poster`, `cite`, `action`, lazy-loading attributes and the
    like. Nothing is percent-encoded, and URLs in CSS are left alone.

    A `<base>` counts from where it stands. One of over 2,048 characters is ignored, since it would
    be copied into every link. With no base at all, the events pass unchanged.
    """
    if base_url is not None and not isinstance(base_url, str):
        raise TypeError(f"base_url must be a str or None, not {type(base_url).__name__}")
    return AbsoluteUrls(stage_of(events), BaseUrl(base_url) if base_url else NO_BASE)


class AbsoluteUrls(Stage):
    def __init__(self, source: Stage, base: BaseUrl) -> None:
        self.follow(source)
        self.base = base
        self.own_address = "#" if base is NO_BASE else base.resolve("#").lower()
        self.seen_base = False
        self.templates = 0

    def refill(self, most: Index) -> bool:
        batch = self.source.take(most)
        is_idle = (
            self.base is NO_BASE and not self.templates and not has_either(batch, BASE, TEMPLATE)
        )
        for index in range(0 if is_idle else len(batch)):
            event: object = batch[index]
            if type(event) is Start:
                start = self.start(event)
                if start is not event:
                    batch[index] = start
            elif self.templates and type(event) is End and event._tag is TEMPLATE:
                self.templates -= 1
        self.out = batch
        return len(batch) > 0

    def start(self, start: Start) -> Start:
        tag = start._tag
        if tag is TEMPLATE:
            self.templates += 1
        elif tag is BASE and not self.seen_base and not self.templates and start._has("href"):
            return self.adopt(start)
        if tag is A and self.base is not NO_BASE:
            return self.link(start)
        if self.base is NO_BASE or not may_be_relative(start, NAMES, ONE):
            return start
        return self.all_resolved(start)

    def link(self, link: Start) -> Start:
        """One that leads within the page says so, since its address no longer does."""
        resolved = self.all_resolved(link) if may_be_relative(link, NAMES, ONE) else link
        if value_starts_with(resolved, "href", self.own_address) or (
            self.seen_base and value_starts_with(link, "href", "#")
        ):
            return resolved._with_style(resolved._style | IN_PAGE)
        return resolved

    def all_resolved(self, start: Start) -> Start:
        for index in range(start._attribute_count()):
            kind = name_flags(start, index, NAMES)
            if kind:
                start = self.resolved(start, index, kind)
        return start

    def adopt(self, base: Start) -> Start:
        self.seen_base = True
        before, self.base = self.base, self.base.after_base(base.get("href", ""))
        return (
            base
            if self.base is before
            else base.replace(attrs={**base.attrs, "href": self.base.url})
        )

    def resolved(self, start: Start, index: Index, kind: Index) -> Start:
        if kind & CANDIDATES and has_absolute_candidates(start, index):
            return start
        form = form_of(start, index) if kind & ONE else OTHER
        if form == ABSOLUTE:
            return start
        if kind & OBJECT_DATA and start._tag.name != "object":
            return start
        if kind & LAZY:
            if start._tag.name not in LAZY_ELEMENTS:
                return start
            form = form if form < FOLDER else OTHER  # It may be a switch, such as `true`.
        # An empty `src` loads nothing, where an empty `href` names the page.
        if form == EMPTY:
            form = DOCUMENT if start._name(index) == "href" else OTHER
        if form != OTHER and self.base.prefixes is not None:
            return with_prefix(start, index, self.base.prefixes[form])
        name, value = start._name(index), start._value(index)
        if (name != "href" and not value.strip()) or (kind == ONE | LAZY and "{" in value):
            return start
        url = urls.map_urls(name, value, self.resolve)
        return start if url is None or url == value else with_value(start, index, url)

    def resolve(self, url: str) -> str:
        """Cython passes on a bound `cpdef` method with a wrong type, which compilers refuse."""
        return self.base.resolve(url)
