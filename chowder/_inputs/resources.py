"""A page together with the images and style sheets that its container holds."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import Protocol

from chowder._core.stage import Stage, read_whole
from chowder._core.urls import resolve
from chowder._events import End, Event, Start, Text
from chowder.limits import Limits

_IMPORT = re.compile(
    r"""(?is)/\*.*?(?:\*/|$)|@import\s*(?:url\(\s*)?["']?([^"'()\s;]+)["']?\s*\)?([^;]{0,200});"""
)
_DEEPEST_IMPORT = 4


class Resources(Protocol):
    def get(self, url: str, /) -> bytes | None: ...


class Bundle:
    """A source of one chunk. A pipeline applies its sheets, and shows its files to the filters."""

    def __init__(self, html: bytes | str, resources: Resources) -> None:
        self.html, self.resources = html, resources

    def __iter__(self) -> Iterator[bytes | str]:
        yield self.html

    def with_sheets(self, events: Iterable[Event], limits: Limits) -> Stage:
        return _LinkedSheets(events, self.resources, limits.size)

    def offered(self, events: Iterable[Event], base_url: str | None) -> Stage:
        return read_whole(_Offer(events, self.resources, base_url))


class _Offer(Stage):
    """The same events, with a `resource` method by which `save_images` finds the files."""

    def __init__(self, events: Iterable[Event], resources: Resources, base_url: str | None) -> None:
        self.follow(events)
        self._resources, self._folder = resources, resolve(base_url, ".") if base_url else ""

    def resource(self, url: str) -> bytes | None:
        return self._resources.get(url) or self._resources.get(url.removeprefix(self._folder))

    def refill(self, most: int) -> bool:
        self.out = self.source.take(most)
        return bool(self.out)


class _LinkedSheets(Stage):
    """Each `link` to a sheet that is at hand becomes a `style`."""

    def __init__(self, events: Iterable[Event], resources: Resources, room: int) -> None:
        self.follow(events)
        self._resources, self._room, self._is_replaced = resources, room, False

    def refill(self, most: int) -> bool:
        batch, out = self.source.take(most), list[Event]()
        for event in batch:
            if self._is_replaced:  # This is its end.
                self._is_replaced = False
            elif type(event) is Start and event.name == "link" and (sheets := self._linked(event)):
                out += sheets
                self._is_replaced = True
            else:
                out.append(event)
        self.out = out
        return bool(batch)

    def _linked(self, link: Start) -> list[Event]:
        kinds = link.get("rel", "").lower().split()
        if "stylesheet" not in kinds or "alternate" in kinds or link.get("disabled") is not None:
            return []
        return self._sheets(link.get("href", ""), link.get("media", ""), _DEEPEST_IMPORT)

    def _sheets(self, url: str, media: str, depth: int) -> list[Event]:
        if self._room < 0 or not depth or (content := self._resources.get(url)) is None:
            return []
        self._room -= len(content) + 1024
        text, events = content.decode("utf-8-sig", "replace"), []
        for address, condition in _IMPORT.findall(text) if "@import" in text else ():
            if address and not (media.strip() not in ("", "all", "screen") and condition.strip()):
                events += self._sheets(resolve(url, address), condition.strip() or media, depth - 1)
        return [*events, Start("style", {"media": media}), Text(text or " "), End("style")]
