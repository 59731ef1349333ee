"""The ways to fill a `Metadata`."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from itertools import takewhile

from chowder._core.stage import BATCH, Stage, stage_of
from chowder._events import End, Event, Start
from chowder._metadata.json_ld import json_ld
from chowder._metadata.microdata import microdata
from chowder._metadata.model import Metadata
from chowder._metadata.rdfa import rdfa
from chowder._metadata.recorder import DECLARATIONS, EVERYTHING, SUMMARY, Collected, Recorder
from chowder.limits import DEFAULT_LIMITS, Limits


def collect_metadata(
    events: Iterable[Event],
    into: Metadata,
    *,
    base_url: str | None = None,
    limits: Limits = DEFAULT_LIMITS,
    on_warning: Callable[[str], object] | None = None,
) -> Iterator[Event]:
    """Pass the events through unchanged, and fill `into`, which first forgets what it held.

    It holds no event back, but what it collects, such as links and headings, grows with the page,
    and raises `LimitError` past `limits.size`. These limits give a warning:

    - A JSON-LD block of over 100 levels is skipped.
    - Microdata items more than 32 levels deep are listed at the top level.
    - What a page repeats through nesting, `itemref`, RDFa or a long `<base>` is left out once it
      comes to 1 MiB plus four times what was collected.
    """
    return Collection(stage_of(events), into, base_url, EVERYTHING, limits, on_warning)


def collect_summary(
    events: Iterable[Event],
    into: Metadata,
    *,
    base_url: str | None = None,
    limits: Limits = DEFAULT_LIMITS,
    on_warning: Callable[[str], object] | None = None,
) -> Iterator[Event]:
    """The same for the fields of front matter alone, in flat memory whatever the page's size."""
    return Collection(stage_of(events), into, base_url, SUMMARY, limits, on_warning)


def collect_declarations(events: Iterable[Event], limits: Limits) -> Collection:
    """Only what main content asks of the head, which costs next to nothing."""
    return Collection(stage_of(events), None, None, DECLARATIONS, limits, None)


def read_metadata(
    events: Iterable[Event],
    *,
    base_url: str | None = None,
    head_only: bool = False,
    limits: Limits = DEFAULT_LIMITS,
    on_warning: Callable[[str], object] | None = None,
) -> Metadata:
    """Use up the events, or with `head_only` those up to the end of the head."""
    metadata = Metadata()
    source = stage_of(takewhile(_is_before_body, events) if head_only else events)
    collection = Collection(source, metadata, base_url, EVERYTHING, limits, on_warning)
    while collection.take(BATCH):
        pass
    return metadata


def _is_before_body(event: Event) -> bool:
    if isinstance(event, End):
        return event.name != "head"
    return not isinstance(event, Start) or event.name != "body"


class Collection(Stage):
    """One document's way into a `Metadata`."""

    def __init__(
        self,
        source: Stage,
        into: Metadata | None,
        base_url: str | None,
        extent: int,
        limits: Limits,
        on_warning: Callable[[str], object] | None,
    ) -> None:
        if extent != DECLARATIONS and not isinstance(into, Metadata):
            raise TypeError(f"metadata goes into a chowder.Metadata(), not {type(into).__name__}")
        if not isinstance(base_url, str | None):
            raise TypeError(f"base_url must be a str or None, not {type(base_url).__name__}")
        self.follow(source)
        self.into = into
        # Compiled code refuses a subclass of str.
        self.page = Collected("".join([base_url or "", ""]))
        self.warn = _Warnings(on_warning)
        self.recorder = Recorder(self.page, extent, limits, self.warn)
        self.eager = on_warning is not None and extent == EVERYTHING
        if into is not None:
            vars(into).clear()
            into._collected = self.page

    def refill(self, most: int) -> bool:
        batch = self.source.take(most)
        self.recorder.see_all(batch)
        if not batch:
            self.finish()
        self.out = batch
        return bool(batch)

    def finish(self) -> None:
        page = self.page
        page.finished = True
        if page.base_is_too_long():
            self.warn("metadata: <base> is too long to put before every URL, and is ignored")
        if self.eager:  # These can warn, and later would be too late.
            vars(self.into).setdefault("json_ld", json_ld(page.json_ld_texts, self.warn))
            vars(self.into).setdefault("microdata", microdata(page, self.warn))
            vars(self.into).setdefault("rdfa", rdfa(page, self.warn))


class _Warnings:
    """Passes on the first of each kind. What a message has in parentheses is detail."""

    def __init__(self, on_warning: Callable[[str], object] | None) -> None:
        self.on_warning = on_warning
        self.kinds: set[str] = set()

    def __call__(self, message: str) -> None:
        kind = message.partition("(")[0]
        if self.on_warning is not None and kind not in self.kinds:
            self.kinds.add(kind)
            self.on_warning(message)
