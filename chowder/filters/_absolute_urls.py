# cython: boundscheck=False, wraparound=False, nonecheck=False
"""Resolving a page's URLs against its address."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator

from chowder._core import urls
from chowder._core.aliases import Index
from chowder._core.url_bytes import (
    ABSOLUTE,
    DOCUMENT,
    EMPTY,
    FOLDER,
    OTHER,
    encoded,
    form_of,
    has_absolute_candidates,
    may_be_relative,
    name_flags,
    prefixes_of,
    with_prefix,
    with_value,
)
from chowder._core.words import TokenSet
from chowder._events import End, Event, Start, tag_named

BaseUrl = str | None  # An alias, since a compiled `str` parameter refuses subclasses.

BASE = tag_named("base")
TEMPLATE = tag_named("template")
LONGEST_BASE = 2048  # It is copied into every link.
USUAL_FORMS = ("//x", "/x", "x", "#x")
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


def absolute_urls(events: Iterable[Event], base_url: BaseUrl = None) -> Iterator[Event]:
    """Resolve URLs against `base_url` and the page's first `<base href>`.

    A `<base>` counts from where it stands. With neither, the events pass unchanged.
    """
    from chowder.filters._checked import event_iterator

    return Resolver(event_iterator(events), base_url)


class Resolver:
    def __init__(self, events: Iterator[Event], base_url: object) -> None:
        if base_url is not None and not isinstance(base_url, str):
            raise TypeError(f"base_url must be a str or None, not {type(base_url).__name__}")
        self.events = events
        self.seen_base = False
        self.templates = 0
        self.set_base(base_url or None)

    def __iter__(self) -> Resolver:
        return self

    def __next__(self) -> Event:
        event = next(self.events)
        if type(event) is Start:
            return self.start(event)
        if self.templates and type(event) is End and event._tag is TEMPLATE:
            self.templates -= 1
        return event

    def _hurried(self, hurry: Callable[[Iterator[Event]], Iterator[Event]]) -> Resolver:
        self.events = hurry(self.events)
        return self

    @property
    def _take_batch(self) -> Callable[[], list[Event]]:
        """It has this only if its source does."""
        take_batch = self.events._take_batch  # type: ignore[attr-defined]
        return lambda: self.resolve_batch(take_batch())

    def resolve_batch(self, batch: list[Event]) -> list[Event]:
        """In place of iterating: the same for a batch, which it changes and returns."""
        for index in range(len(batch)):
            event: object = batch[index]
            if type(event) is Start:
                start = self.start(event)
                if start is not event:
                    batch[index] = start
            elif self.templates and type(event) is End and event._tag is TEMPLATE:
                self.templates -= 1
        return batch

    def set_base(self, url: BaseUrl) -> None:
        self.base_url = url
        self.resolver: Callable[[str], str] | None = None  # Most pages never need it.
        self.prefixes = None if url is None else prefixes_of(url)  # For each usual form.
        if self.prefixes is None and url and urls.scheme_of(url) in ("http", "https", ""):
            resolve = self.resolving()
            self.prefixes = [encoded(resolve(form)[: -len(form)]) for form in USUAL_FORMS]

    def resolving(self) -> Callable[[str], str]:
        if self.resolver is None:
            self.resolver = urls.resolver(self.base_url)
        return self.resolver

    def start(self, start: Start) -> Start:
        tag = start._tag
        if tag is TEMPLATE:
            self.templates += 1
        elif tag is BASE and not self.seen_base and not self.templates and start._has("href"):
            return self.adopt(start)
        if self.base_url is None or not may_be_relative(start, NAMES, ONE):
            return start
        return self.all_resolved(start)

    def all_resolved(self, start: Start) -> Start:
        for index in range(start._attribute_count()):
            kind = name_flags(start, index, NAMES)
            if kind:
                start = self.resolved(start, index, kind)
        return start

    def adopt(self, base: Start) -> Start:
        self.seen_base = True
        href = base.get("href", "")
        url = self.resolving()(href) if len(href) <= LONGEST_BASE else ""
        if not url or urls.scheme_of(url) in ("data", "javascript"):  # Browsers ignore these.
            return base
        self.set_base(url)
        return base.replace(attrs={**base.attrs, "href": url})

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
        if form != OTHER and self.prefixes is not None:
            return with_prefix(start, index, self.prefixes[form])
        name, value = start._name(index), start._value(index)
        if (name != "href" and not value.strip()) or (kind == ONE | LAZY and "{" in value):
            return start
        url = urls.map_urls(name, value, self.resolving())
        return start if url is None or url == value else with_value(start, index, url)
