"""What a page declares about itself, in its head, its root elements and its JSON-LD."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator

from chowder._core.urls import host_of
from chowder._core.words import value_contains
from chowder._events import End, Event, Start, Text
from chowder.filters._main_content.hints import FORUM, hints_of, hints_of_id

LONGEST_TITLE = 400
PUBLICATION_DATES = ("published_time", "datepublished", "pubdate", "publishdate", "date.issued")
ARTICLE_TYPES = ("NewsArticle", "BlogPosting", "Article", "ReportageNewsArticle", "Recipe")
PRODUCT_TYPES = ("product", "product.item", "og:product")
_TYPE = re.compile(r'"@type"\s{0,9}:[\s\[]{0,40}"(\w{1,40})"')
_FORUM_ADDRESS = re.compile(
    r"forum|/(?:threads?|topic|questions|comments|discussions?|t)/|showthread"
)


class Page:
    def __init__(self) -> None:
        self.title = ""
        self.address = ""
        self.types: Counter[str] = Counter()  # Of schema.org, at any depth.
        self.has_date = False
        self.has_forum_name = False
        self.has_product_type = False

    def is_article(self) -> bool:
        declared = self.has_date or any(self.types[name] for name in ARTICLE_TYPES)
        return declared and not self.has_product_type

    def is_discussion(self) -> bool:
        return (
            self.has_forum_name or self.types["DiscussionForumPosting"] + self.types["QAPage"] > 0
        )

    def has_forum_address(self) -> bool:
        return _FORUM_ADDRESS.search(self.address) is not None

    def is_product(self) -> bool:
        if self.types["ItemList"] or self.types["CollectionPage"]:
            return False
        is_single = self.types["Product"] == 1 or self.types["ProductGroup"] == 1
        return self.has_product_type or (is_single and not self.is_article())

    def read_head(self, events: Iterator[Event]) -> Iterator[Event]:
        """Pass on the events up to the head's end."""
        depth = 1
        within: Start | None = None
        for event in events:
            yield event
            if type(event) is Start:
                depth, within = depth + 1, event
                self.read_tag(event)
            elif type(event) is End:
                depth, within = depth - 1, None
                if not depth:
                    return
            elif within is not None and type(event) is Text:
                self.read_text(within, event)

    def read_text(self, within: Start, text: Text) -> None:
        if within.name == "title":
            self.title += text.text[: LONGEST_TITLE - len(self.title)]
        elif value_contains(within, "type", "ld+json"):
            self.types.update(_TYPE.findall(text.text))

    def read_tag(self, start: Start) -> None:
        if start.name == "link" and start.get("rel") == "canonical":
            self.address = start.get("href") or self.address
        elif start.name == "meta":
            name = start.get("property") or start.get("name") or start.get("itemprop") or ""
            if name == "og:url":
                self.address = self.address or start.get("content", "")
            elif name == "og:type":
                self.has_product_type = start.get("content") in PRODUCT_TYPES
            elif name.lower().endswith(PUBLICATION_DATES):
                self.has_date = True

    def read_root(self, start: Start) -> None:
        if (hints_of(start) | hints_of_id(start)) & FORUM or declares_discussion(start):
            self.has_forum_name = True


def site_of(url: str) -> str:
    return (host_of(url) or "").removeprefix("www.")


def declares_discussion(start: Start) -> bool:
    return value_contains(start, "itemtype", "/discussionforumposting") or value_contains(
        start, "itemtype", "/qapage"
    )
