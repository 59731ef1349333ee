"""The shape of a tree: its links, and the way between them and events. Nothing here recurses."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from chowder._core.aliases import Index
from chowder._events import End, Event, Start, Text, tag_named
from chowder.errors import BalanceError
from chowder.limits import Limits, limit_error
from chowder.selectors._spans import detached

TEMPLATE = tag_named("template")


class Link:
    """A place in a tree. Siblings are a linked list, so that moving one costs the same anywhere."""

    __slots__ = ("_event", "_first", "_last", "_next", "_parent", "_previous")

    def _reset(self, event: Event | None) -> int:
        self._event = event  # An element's Start, a leaf's event, or None for a document.
        self._parent: Link | None = None
        self._previous: Link | None = None
        self._next: Link | None = None
        self._first: Link | None = None
        self._last: Link | None = None
        return 0


def attach(node: Link, parent: Link, before: Link | None) -> int:
    """Put a node that has no parent in front of `before`, or else last."""
    previous = parent._last if before is None else before._previous
    node._parent, node._previous, node._next = parent, previous, before
    if previous is None:
        parent._first = node
    else:
        previous._next = node
    if before is None:
        parent._last = node
    else:
        before._previous = node
    return 0


def detach(node: Link) -> int:
    parent, previous, following = node._parent, node._previous, node._next
    if parent is None:
        return 0
    if previous is None:
        parent._first = following
    else:
        previous._next = following
    if following is None:
        parent._last = previous
    else:
        following._previous = previous
    node._parent = node._previous = node._next = None
    return 0


def after(node: Link, top: Link, descend: bool) -> Link | None:
    """The next node under `top` in document order. Only if `descend` may it be a child."""
    if descend and node._first is not None:
        return node._first
    while node is not top and node._parent is not None:
        if node._next is not None:
            return node._next
        node = node._parent
    return None


def contains(outer: Link, node: Link) -> bool:
    """Whether `node` is `outer` or within it.

    The way up can be no longer than `outer` is large, which keeps building a deep tree linear.
    """
    rising: Link | None = node
    counted: Link | None = outer
    while rising is not None and counted is not None:
        if rising is outer:
            return True
        rising = rising._parent
        counted = after(counted, outer, True)
    return False


def descendants_of(top: Link) -> list[Link]:
    found = []
    node = top._first
    while node is not None:
        found.append(node)
        node = after(node, top, True)
    return found


def text_of(top: Link) -> str:
    pieces = []
    node = top._first
    while node is not None:
        event = node._event
        if type(event) is Text:
            pieces.append(event.text)
        node = after(node, top, type(event) is not Start or _tag_of(event) is not TEMPLATE)
    return "".join(pieces)


def _tag_of(start: Start) -> object:
    return start._tag


def events_of(top: Link) -> Iterator[Event]:
    # The way back is kept here, so that the events stay balanced even if nodes move meanwhile.
    starts: list[Start] = []
    resume: list[Link | None] = []
    alone = top._event is not None
    node = top if alone else top._first
    while node is not None or starts:
        if node is None:
            node = resume.pop()
            start: Start = starts.pop()
            yield start._tag.end()
            continue
        event = node._event
        following = None if node is top else node._next
        if type(event) is Start:
            starts.append(event)
            resume.append(following)
            following = node._first
        if event is not None:
            yield event
        node = following


def gathered(events: Iterable[Event], what: str, limits: Limits | None) -> Iterator[Event]:
    """Events fit to keep: adjacent text joined, free of the input's chunks, within the limit."""
    room: Index = limits.size if limits is not None else 0
    texts: list[Text] = []
    event: Event
    for event in events:
        weight = event._weight()
        room -= weight
        if room < 0 and limits is not None:
            raise limit_error(what, "size", limits)
        if type(event) is Text:
            if weight:
                texts.append(detached(event))
            continue
        if texts:
            yield _joined(texts)
        yield detached(event)
    if texts:
        yield _joined(texts)


def _joined(texts: list[Text]) -> Event:
    joined: Event = texts[0]
    if len(texts) > 1:
        joined = Text("".join([text.text for text in texts]))._placed_like(joined)
    texts.clear()
    return joined


def assemble(top: Link, events: Iterable[Event], kinds: dict[type[Event], type[Link]]) -> int:
    """Add to `top` a node for each event, of the class that `kinds` gives."""
    parent = top
    event: Event
    for event in events:
        if type(event) is End:
            parent = _closed(parent, event, top)
            continue
        kind = kinds[type(event)]
        node: Link = kind.__new__(kind)
        node._reset(event)
        attach(node, parent, None)
        if type(event) is Start:
            parent = node
    if parent is not top:
        raise _unbalanced(f"{parent!r} has no End")
    return 0


def _closed(element: Link, end: End, top: Link) -> Link:
    """The parent of the element that `end` closes."""
    event, parent = element._event, element._parent
    if element is top or parent is None or type(event) is not Start:
        raise _unbalanced(f"{end!r} has no Start")
    start: Start = event
    if not start._tag.same_as(end._tag):
        raise _unbalanced(f"{end!r} came while {element!r} was open")
    if end._has_attributes():
        late = {name: value for name, value in end.attrs.items() if not start._has(name)}
        element._event = start.replace(attrs={**start.attrs, **late})
    return parent


def _unbalanced(fault: str) -> BalanceError:
    return BalanceError(f"{fault}; put filters.checked after each filter to find the cause")
