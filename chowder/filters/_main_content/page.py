"""What the head and the root elements say about a page."""

from __future__ import annotations

from collections.abc import Iterator

from chowder._events import End, Event, Start, Text
from chowder._words import value_contains
from chowder.filters._main_content.hints import FORUM, hints_of, hints_of_id
from chowder.urls import host_of

LONGEST_TITLE = 400
PUBLICATION_DATES = ("published_time", "datepublished", "pubdate", "publishdate", "date.issued")


class Page:
    def __init__(self) -> None:
        self.title = ""
        self.site = ""
        self.is_dated = False  # It says when it was published, as articles do.
        self.is_discussion = False

    def read_head(self, events: Iterator[Event]) -> Iterator[Event]:
        """Pass on the events up to the head's end."""
        depth, in_title = 1, False
        for event in events:
            yield event
            if type(event) is Start:
                depth += 1
                in_title = event.name == "title"
                self.read_tag(event)
            elif type(event) is End:
                depth, in_title = depth - 1, False
                if not depth:
                    return
            elif in_title and type(event) is Text and len(self.title) < LONGEST_TITLE:
                self.title = (self.title + event.text)[:LONGEST_TITLE]

    def read_tag(self, start: Start) -> None:
        if start.name == "link" and start.get("rel") == "canonical":
            self.site = site_of(start.get("href", "")) or self.site
        elif start.name == "meta":
            name = start.get("property") or start.get("name") or start.get("itemprop") or ""
            if name == "og:url" and not self.site:
                self.site = site_of(start.get("content", ""))
            self.is_dated = self.is_dated or name.lower().endswith(PUBLICATION_DATES)

    def read_root(self, start: Start) -> None:
        if (hints_of(start) | hints_of_id(start)) & FORUM or declares_discussion(start):
            self.is_discussion = True


def site_of(url: str) -> str:
    return (host_of(url) or "").removeprefix("www.")


def declares_discussion(start: Start) -> bool:
    kinds = ("/discussionforumposting", "/qapage", "/question")
    return any(value_contains(start, "itemtype", kind) for kind in kinds)
