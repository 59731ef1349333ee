# cython: boundscheck=False, wraparound=False, nonecheck=False
"""The pass over the events, and what it keeps. Making sense of that comes later."""

from __future__ import annotations

from collections.abc import Callable

from chowder._core.aliases import Index
from chowder._core.tags import BLOCKS, HEADINGS, TABLE_CELLS, UNRENDERED, VOID
from chowder._core.url_bytes import BaseUrl
from chowder._core.words import TokenSet, trimmed_size, value_contains
from chowder._events import End, Event, Start, Tag, Text, tag_named, tag_table
from chowder._metadata._keeping import (
    CONTENT,
    ID,
    ITEMPROP,
    ITEMSCOPE,
    KNOWN_RELATION,
    LINE_GAP,
    PARAGRAPH_GAP,
    PROPERTY,
    RELATION,
    RESOURCE,
    TYPEOF,
    VOCAB,
    WORD_GAP,
    Transcript,
    marks_if_annotated,
    marks_of,
)
from chowder._metadata.json_ld import is_json_ld
from chowder.limits import Limits, limit_error
from chowder.selectors._spans import detached

# A page can have one thing repeated without end: text in nested properties, an item through
# `itemref`, a prefix in every name. Each such feature may yield this much, plus a multiple of
# what was kept.
_FREE_ALLOWANCE = 1 << 20
_ALLOWANCE_FACTOR = 4

_LINK, _IMAGE, _HEADING, _META, _HEAD_LINK, _SCRIPT, _TITLE, _BASE, _TEMPLATE, _ROOT = range(1, 11)
_ROLES = bytes(
    tag_table(
        {
            "a area": _LINK,
            "img": _IMAGE,
            HEADINGS: _HEADING,
            "meta": _META,
            "link": _HEAD_LINK,
            "script": _SCRIPT,
            "title": _TITLE,
            "base": _BASE,
            "template": _TEMPLATE,
            "html head": _ROOT,
        },
        0,
    )
)
_GAPS = bytes(
    tag_table(
        {
            BLOCKS | {"br"}: LINE_GAP,
            HEADINGS: PARAGRAPH_GAP,
            "blockquote dl figure ol p pre ul": PARAGRAPH_GAP,
            TABLE_CELLS: WORD_GAP,
        },
        0,
    )
)
_HTML = tag_named("html")
_BODY = tag_named("body")
ICONS = frozenset(
    ["icon", "apple-touch-icon", "apple-touch-icon-precomposed", "mask-icon", "fluid-icon"]
)
_WANTED_RELATIONS = TokenSet({1: [*ICONS, "alternate", "amphtml", "canonical", "feed"]})
# Words in the classes of a byline's parts.
AUTHOR_WORDS = "byline* author authors autor auteur username"
DATE_WORDS = "date dateline datum timestamp posted published pubdate"
AUTHOR, DATE = 1, 2
_BYLINE_WORDS = TokenSet({AUTHOR: AUTHOR_WORDS, DATE: DATE_WORDS})
_MOST_BYLINES = 40
_MOST_OPENINGS = 4
_OPENING_SIZE = 600
_LONGEST_LABEL = 100
_TIME = tag_named("time")
_PLAIN = Start("div")
# How much is kept: what the head's tags and JSON-LD say, what the summary needs, or all.
DECLARATIONS, SUMMARY, EVERYTHING = range(3)
_ANNOTATIONS = ITEMSCOPE | ITEMPROP | PROPERTY | TYPEOF | VOCAB | KNOWN_RELATION


class Element:
    """A kept element. Its text lies from `begin` to `end` of the page's transcript."""

    start: Start
    depth: Index
    order: Index  # Of a heading or a byline: how many elements start before it.
    marks: Index  # 0 unless it is kept for microdata or RDFa.
    begin: Index
    end: Index
    label: str  # Stands in for missing text: a title's own, or an image's description.
    anchors: list[Element] | None  # Of a heading: the links and the ids inside it.
    # Of a link:
    href: str
    title: str | None
    rel: str | None


def new_element(start: Start, depth: Index, marks: Index) -> Element:
    element: Element = Element.__new__(Element)
    element.start = start
    element.depth = depth
    element.marks = marks
    element.begin = element.end = element.order = 0
    element.label = element.href = ""
    element.anchors = element.title = element.rel = None
    return element


class Collected:
    """What is kept of a page as it streams by. Each field of `Metadata` is read from this."""

    def __init__(self, url: str | None) -> None:
        self.url = url or ""
        self.base_href: str | None = None
        self.title: str | None = None
        self.root_attrs: dict[str, str] = {}
        self.prefixes: list[str] = []  # As `html` and `head` declare them.
        self.metas: list[Start] = []
        self.head_links: list[Start] = []
        self.json_ld_texts: list[str] = []
        self.links: list[Element] = []
        self.images: list[Start] = []
        self.headings: list[Element] = []
        self.bylines: list[Element] = []  # Their marks are `AUTHOR` and `DATE`.
        self.openings: list[Element] = []  # The text after an `h1`, and as `label` that before it.
        # Those with microdata or RDFa attributes, and their ancestors, in document order.
        self.annotated: list[Element] = []
        self.marks: Index = 0  # All that those have.
        self.transcript = Transcript()
        self.markup_size: Index = 0
        self.finished = False
        # What main content made of the page.
        self.kind: str | None = None
        self.confidence: float | None = None
        self.final_resolver: BaseUrl | None = None

    def size(self) -> Index:
        return self.markup_size + self.transcript.size

    def allowance(self) -> Index:
        return _FREE_ALLOWANCE + _ALLOWANCE_FACTOR * self.size()

    def base_is_too_long(self) -> bool:
        """Whether `<base>`, put before every URL, would outweigh the page."""
        urls = len(self.links) + len(self.images) + len(self.head_links) + len(self.annotated)
        return urls * (len(self.base_href or "") - len(self.url)) > self.allowance()

    def resolver(self) -> BaseUrl:
        if self.final_resolver is not None:
            return self.final_resolver
        resolver = BaseUrl(self.url)
        if self.base_href is not None and not self.base_is_too_long():
            resolver = resolver.after_base(self.base_href)
        if self.finished:
            self.final_resolver = resolver
        return resolver

    def text(self, element: Element, lines: bool) -> str:
        return self.transcript.read(element.begin, element.end, lines) or element.label


class Recorder:
    """Fills a `Collected`. A depth counts open elements, so 0 stands for "not inside one".

    Unless its `extent` is `EVERYTHING`, it stops when the window is full.
    """

    def __init__(
        self, page: Collected, extent: Index, limits: Limits, warn: Callable[[str], object]
    ) -> None:
        self.page = page
        self.brief = extent != EVERYTHING
        self.skims = extent == DECLARATIONS
        self.limits = limits
        self.most: Index = limits.window_bytes if self.brief else limits.size
        self.warn = warn
        self.full = False
        # The heights of `open` and `listeners` are kept apart: a list that shrinks is reallocated.
        self.open: list[Start] = []
        self.depth: Index = 0
        # How many of the open elements are in `page.annotated` already.
        self.annotated_depth: Index = 0
        # Under a `vocab` or an open-ended `rel`, plain links too are RDFa statements.
        self.linking_depth: Index = 0
        self.template_depth: Index = 0
        self.unrendered_depth: Index = 0
        self.order: Index = 0
        self.heading: Element | None = None
        self.opening: Element | None = None
        self.opening_room: Index = 0
        self.earlier_label = self.label = Text("")  # The last short texts outside headings.
        self.items: list[Element] = []
        # The open elements whose text is wanted.
        self.listeners: list[Element] = []
        self.listening: Index = 0
        self.text_used: Index = 0
        # An open title or JSON-LD script, whose text is not the page's.
        self.quoted: Element | None = None
        self.quotation: list[str] = []

    def see_all(self, batch: list[Event]) -> int:
        for event in batch:
            if self.depth or not self.skims or (type(event) is Start and is_declaration(event)):
                self.see(event)
        return 0

    def see(self, event: Event) -> int:
        if self.full:
            return 0
        if type(event) is Start:
            return self.enter(event)
        if type(event) is End:
            return self.leave(event)
        return self.hear(event) if type(event) is Text else 0

    def enter(self, start: Start) -> int:
        if self.depth == len(self.open):
            self.open.append(start)
        else:
            self.open[self.depth] = start
        self.depth += 1
        if self.template_depth:
            return 0
        tag = start._tag
        if (self.listening or self.opening is not None) and not self.unrendered_depth:
            if tag.flags & UNRENDERED and not is_shadow_root(start):
                self.unrendered_depth = self.depth
            else:
                self.part_text(tag)
        role: Index = _ROLES[tag.id]
        if self.skims:
            return self.keep(start, role, 0)
        self.order += 1
        if role <= _LINK and len(self.page.bylines) < _MOST_BYLINES:
            self.note_byline(start)
        is_plain = not role and not self.linking_depth and self.heading is None
        marks = marks_if_annotated(start) if is_plain else marks_of(start)
        annotated = marks & _ANNOTATIONS or (self.linking_depth and marks & (RELATION | RESOURCE))
        if annotated:
            self.annotate(start, marks)
        if role:
            self.keep(start, role, marks)
        elif marks & ID and self.heading is not None:
            self.add_anchor(self.element(start))
        return 0

    def leave(self, end: End) -> int:
        depth = self.depth
        if not depth:
            return 0
        if end._has_attributes():
            self.add_late_attributes(end)
        if self.quoted is not None and self.quoted.depth == depth:
            self.end_quotation(self.quoted)
        if self.listening or self.opening is not None:
            while self.listening and self.listener().depth == depth:
                self.end_text(self.listener())
                self.listening -= 1
            if not self.unrendered_depth:
                self.part_text(end._tag)
        if self.unrendered_depth == depth:
            self.unrendered_depth = 0
        if self.template_depth == depth:
            self.template_depth = 0
        if self.annotated_depth == depth:
            self.annotated_depth -= 1
            if self.linking_depth == depth:
                self.linking_depth = 0
            if self.items and self.items[len(self.items) - 1].depth == depth:
                self.items.pop()
        if self.heading is not None and self.heading.depth == depth:
            self.begin_opening(self.heading)
            self.heading = None
        self.depth -= 1
        self.open[self.depth] = _PLAIN  # A tag holds on to the chunk that it came in.
        return 0

    def add_late_attributes(self, end: End) -> int:
        """Those of a repeated `<html>` or `<body>` tag count as if the first had had them."""
        page = self.page
        if end._tag is _HTML:
            page.root_attrs.update(end.attrs)
            page.prefixes.append(end.attrs.get("prefix", ""))
        depth = self.depth
        first = self.open[depth - 1]
        start: Start = first.replace(attrs={**first.attrs, **end.attrs})
        marks = marks_of(start)
        if self.annotated_depth == depth:
            index = len(page.annotated) - 1
            while page.annotated[index].depth != depth:
                index -= 1
            page.annotated[index] = new_element(start, depth, marks)
            page.marks |= marks
        elif marks & _ANNOTATIONS:
            self.annotate(start, marks)
        return 0

    def hear(self, text: Text) -> int:
        if self.quoted is not None:
            self.quotation.append(text.text)
            return self.count(text._weight())
        if not text._is_spacing and self.heading is None and text._weight() < _LONGEST_LABEL:
            self.earlier_label, self.label = self.label, text
        if self.unrendered_depth or self.template_depth:
            return 0
        if not self.listening and self.opening is None:
            return 0
        self.page.transcript.write_text(text)
        if self.opening is not None and not text._is_spacing:
            self.extend_opening(self.opening, text)
        return self.count(0)

    def keep(self, start: Start, role: Index, marks: Index) -> int:
        page = self.page
        if role == _LINK:
            self.keep_link(start, marks)
        elif role == _IMAGE:
            self.keep_image(start)
        elif role == _HEADING:
            self.keep_heading(start)
        elif role == _META:
            page.metas.append(self.copy(start))
        elif role == _HEAD_LINK:
            if is_wanted_link(start):
                page.head_links.append(self.copy(start))
        elif role == _SCRIPT:
            if value_contains(start, "type", "ld+json") and is_json_ld(start.get("type", "")):
                self.quoted = self.element(start)
        elif role == _TITLE:
            self.quoted = self.element(start)
        elif role == _BASE:
            if page.base_href is None:
                page.base_href = start.get("href")
        elif role == _TEMPLATE:
            if not is_shadow_root(start):
                self.template_depth = self.depth
        elif role == _ROOT and start._has_attributes():
            self.count(start._weight())
            page.prefixes.append(start.get("prefix", ""))
            if start._tag is _HTML:
                page.root_attrs.update(start.attrs)
        return 0

    def keep_link(self, start: Start, marks: Index) -> int:
        if self.brief and not marks & RELATION and self.heading is None:
            return 0
        link = new_element(_PLAIN if self.heading is None else self.copy(start), self.depth, 0)
        if marks & RESOURCE and (href := start.get("href")) is not None:
            # Links outnumber all else, and reading a tag now costs less than keeping it.
            link.href, link.title = href, start.get("title")
            link.rel = start.get("rel") if marks & RELATION else None
            link.label = start.get("alt", "") if start._tag.flags & VOID else ""
            self.count(start._weight())
            self.page.links.append(link)
            self.listen(link)
        if self.heading is not None:
            self.add_anchor(link)
        return 0

    def keep_image(self, start: Start) -> int:
        if not self.brief:
            self.page.images.append(self.copy(start))
        if self.listening:
            # A logo's link, and the heading around that.
            for index in range(max(self.listening - 2, 0), self.listening):
                listener = self.listeners[index]
                if not listener.label and not listener.marks:
                    alt: str = start.get("alt", "")
                    listener.label = alt.strip()
        return 0

    def keep_heading(self, start: Start) -> int:
        if self.brief and start.name != "h1":
            return 0
        self.heading = self.element(start)
        self.heading.order = self.order
        self.page.headings.append(self.heading)
        return self.listen(self.heading)

    def begin_opening(self, heading: Element) -> int:
        if heading.start._tag.name == "h1" and len(self.page.openings) < _MOST_OPENINGS:
            self.opening = new_element(_PLAIN, 0, 0)
            self.opening.order, self.opening.begin = heading.order, self.page.transcript.size
            self.opening.label = f"{self.label.text}\0{self.earlier_label.text}"
            self.opening_room = _OPENING_SIZE
            self.page.openings.append(self.opening)
        return 0

    def extend_opening(self, opening: Element, text: Text) -> int:
        opening.end = self.page.transcript.size
        self.opening_room -= trimmed_size(text)
        if self.opening_room < 0:
            self.opening = None
        return 0

    def note_byline(self, start: Start) -> int:
        marks: Index = DATE if start._tag is _TIME else _BYLINE_WORDS.in_parts(start, "class")
        if marks and start._tag is not _BODY:
            element = new_element(self.copy(start), self.depth, marks)
            element.order = self.order
            self.page.bylines.append(element)
            self.listen(element)
        return 0

    def add_anchor(self, anchor: Element) -> int:
        assert self.heading is not None
        if self.heading.anchors is None:
            self.heading.anchors = []
        self.heading.anchors.append(anchor)
        return 0

    def annotate(self, start: Start, marks: Index) -> int:
        """Keep an element of microdata or RDFa, with the ancestors that give it context."""
        depth = self.depth
        for index in range(self.annotated_depth, depth - 1):
            self.add_ancestor(self.open[index], index + 1)
        self.annotated_depth = depth
        element = new_element(self.copy(start), depth, marks)
        self.page.annotated.append(element)
        self.page.marks |= marks
        if not self.linking_depth and opens_links(start, marks):
            self.linking_depth = depth
        if marks & ITEMPROP and self.items and self.listening:
            item = self.items[len(self.items) - 1]
            if self.listener() is item and not item.marks & PROPERTY:
                self.listening -= 1  # An item's own text matters only if it has no properties.
        if marks & ITEMSCOPE:
            self.items.append(element)
        if needs_text(start._tag, marks):
            self.listen(element)
        return 0

    def add_ancestor(self, start: Start, depth: Index) -> int:
        marks = marks_of(start)
        # Most matter only by being there.
        kept = self.copy(start) if marks or start._tag is _HTML else _PLAIN
        self.page.annotated.append(new_element(kept, depth, marks))
        return self.count(1)

    def listen(self, element: Element) -> int:
        element.begin = self.page.transcript.size
        if self.listening == len(self.listeners):
            self.listeners.append(element)
        else:
            self.listeners[self.listening] = element
        self.listening += 1
        return 0

    def listener(self) -> Element:
        """The innermost."""
        return self.listeners[self.listening - 1]

    def part_text(self, tag: Tag) -> int:
        gap: Index = _GAPS[tag.id]
        if not gap and not self.listening:  # In an opening, a name and a date may touch.
            gap = WORD_GAP
        if gap and not self.template_depth:
            self.page.transcript.write_gap(gap)
        return 0

    def end_text(self, element: Element) -> int:
        end = self.page.transcript.size
        if self.text_used + end - element.begin > self.page.allowance():
            self.warn("metadata: nested elements repeat too much text; outer ones are left empty")
        else:
            element.end = end
            self.text_used += end - element.begin
        return 0

    def end_quotation(self, quoted: Element) -> int:
        text = "".join(self.quotation)
        self.quotation.clear()
        self.quoted = None
        if quoted.start._tag.name == "script":
            self.page.json_ld_texts.append(text)
            return 0
        if self.page.title is None:
            self.page.title = text
        if self.listening and self.listener().depth == quoted.depth:
            self.listener().label = text.strip()
        return 0

    def element(self, start: Start) -> Element:
        return new_element(self.copy(start), self.depth, 0)

    def copy(self, start: Start) -> Start:
        self.count(start._weight())
        return detached(start)

    def count(self, size: Index) -> int:
        self.page.markup_size += size
        if self.page.size() > self.most:
            if not self.brief:
                raise limit_error("the page's metadata", "size", self.limits)
            self.full = True
        return 0


def is_declaration(start: Start) -> bool:
    role: Index = _ROLES[start._tag.id]
    return _META <= role <= _TEMPLATE


def is_wanted_link(link: Start) -> bool:
    """Most are style sheets and hints. Those of Dublin Core have a prefix."""
    return (
        _WANTED_RELATIONS.in_value(link, "rel") != 0
        or value_contains(link, "rel", ".")
        or value_contains(link, "rel", ":")
    )


def is_shadow_root(start: Start) -> bool:
    """Whether it is a template whose content a browser shows."""
    return start._has("shadowrootmode") and start.name == "template"


def needs_text(tag: Tag, marks: Index) -> bool:
    if tag.flags & VOID:
        return False
    if marks & (PROPERTY | CONTENT) == PROPERTY:
        return True
    if marks & ITEMSCOPE:
        return tag is not _HTML and tag is not _BODY
    return marks & ITEMPROP != 0


def opens_links(start: Start, marks: Index) -> bool:
    if marks & VOCAB:
        return True
    return marks & KNOWN_RELATION != 0 and not start._has("href")
