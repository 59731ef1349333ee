"""A document that is written as markup declares the encoding that it now has, and no other."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache

from chowder._core.stage import Stage
from chowder._events import Comment, End, Event, Start, Text
from chowder.writers._buffers import read_head

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# Browsers look in the first 1,024 bytes, and escapes and indentation add to what is counted here.
_EARLY = 512
_MAY_PRECEDE = frozenset(["base", "link", "meta", "title"])
_IN_CONTENT = r"""(?i)(charset\s*=\s*["']?)[^\s;"']+"""
_IN_XML_DECLARATION = r"""(?is)^(\?xml\s.*?encoding\s*=\s*["']?)[^\s"'?]+"""


def relabeled(meta: Start, label: str = "utf-8") -> Start:
    """`meta`, with `label` in place of any other encoding that it declares."""
    if meta is _declaration("html")[0]:
        return meta
    changes = {}
    if meta._has("charset"):
        changes["charset"] = label
    if _is_pragma(meta) and meta._has("content"):
        changes["content"] = re.sub(_IN_CONTENT, rf"\g<1>{label}", meta.get("content", ""))
    if all(new.lower() == meta.get(name, "").lower() for name, new in changes.items()):
        return meta
    return meta.replace(attrs=dict(meta.attrs) | changes)


def declaring_utf8(source: Stage, pieces: Iterator[str], *, adds_head: bool) -> Iterator[str]:
    """The `pieces` written from `source`, once a document's head has one early declaration."""
    events, places = read_head(source)
    if places and _is_named(events[places[0]], "html"):
        _declare(events, places, adds_head)
    source.put_back(events)
    del events  # They keep their chunks of the input alive.
    yield from pieces


def _declare(events: list[Any], places: list[int], adds_head: bool) -> None:
    root = places[0]
    for index, event in enumerate(events[:root]):
        # The HTML parser makes a comment of an XML declaration.
        if type(event) is Comment and event.text.startswith("?"):
            events[index] = Comment(re.sub(_IN_XML_DECLARATION, r"\1utf-8", event.text))
    namespace = events[root].namespace
    ours = _declaration(namespace)
    if len(places) < 2 or not _is_named(events[places[1]], "head"):
        if adds_head:
            head = Start("head", None, namespace)
            events[root + 1 : root + 1] = head, *ours, End("head", namespace)
        return
    own = [index for index in places[2:] if _declares(events[index])]
    is_declared = bool(own) and _is_met_in_time(events[: own[0] + 1], places[1])
    for index in reversed(own):
        events[index] = relabeled(events[index])
        is_spare = not (is_declared and index == own[0]) and _only_declares(events[index])
        if is_spare and index + 1 < len(events) and type(events[index + 1]) is End:
            del events[index : index + 2]
    if not is_declared:
        events[places[1] + 1 : places[1] + 1] = ours


@cache
def _declaration(namespace: str) -> tuple[Start, End]:
    return Start("meta", {"charset": "utf-8"}, namespace), End("meta", namespace)


def _is_met_in_time(events: list[Event], head: int) -> bool:
    """Whether readers will heed the last. libxml2 settles on Latin-1 at a byte beyond ASCII."""
    if sum([event._weight() for event in events]) > _EARLY:
        return False
    for event in events[head + 1 : -1]:
        if type(event) is Text and not event.text.isascii():
            return False
        if type(event) is Start and not (
            event.name in _MAY_PRECEDE and "".join(event.attrs.values()).isascii()
        ):
            return False
    return True


def _is_named(event: Event, name: str) -> bool:
    return type(event) is Start and event.name == name and event.namespace in ("html", "")


def _is_pragma(meta: Start) -> bool:
    return meta.get("http-equiv", "").lower() == "content-type"


def _declares(meta: Start) -> bool:
    return meta._has("charset") or (
        _is_pragma(meta) and re.search(_IN_CONTENT, meta.get("content", "")) is not None
    )


def _only_declares(meta: Start) -> bool:
    others = ("name", "property", "itemprop") + (() if _is_pragma(meta) else ("http-equiv",))
    return not any(map(meta._has, others))
