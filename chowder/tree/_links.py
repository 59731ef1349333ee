"""The walks over a tree's links: to and from events, and for selectors. Nothing here recurses."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from chowder._core.aliases import Index
from chowder._events import Doctype, End, Event, Start, Text, tag_named
from chowder.errors import BalanceError
from chowder.limits import Limits, limit_error
from chowder.selectors._matcher import Condition, Matcher, PendingMatch, is_no
from chowder.selectors._spans import detached

TEMPLATE = tag_named("template")

# Which elements are candidates.
DESCENDANTS = 0
ITSELF = 1
ITSELF_AND_ANCESTORS = 2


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


def search(place: Link, condition: Condition, among: Index, first: bool) -> list[Link]:
    """The matches, in document order for descendants and from the innermost for ancestors.

    Showing the matcher the whole document for each `row.query("td")` would be quadratic. So it
    sees the ancestors, the place searched, and only as many of the ancestors' siblings as it needs:
    none at first, and more each time that a match comes back undecided.
    """
    path = []
    node: Link | None = place
    while node is not None:
        path.append(node)
        node = node._parent
    siblings = 0
    while True:
        attempt = Attempt(Matcher(condition), siblings, first)
        attempt.run(path, among)
        if attempt.is_decided():
            return attempt.matches
        siblings = 8 * siblings + 4


class Attempt:
    """One walk, which shows at most `siblings` nodes on each side of each ancestor."""

    def __init__(self, matcher: Matcher, siblings: Index, first: bool) -> None:
        self.matcher = matcher
        self.siblings = siblings
        self.first = first
        self.candidates: list[Link] = []
        self.answers: list[PendingMatch] = []
        self.decided = 0  # How many candidates are dealt with.
        self.matches: list[Link] = []

    def run(self, path: list[Link], among: Index) -> int:
        """`path` goes from the place searched up to the top of its tree."""
        place = path[0]
        self.show_doctype(path[len(path) - 1])
        for index in range(len(path) - 1, -1, -1):
            asked = among == ITSELF_AND_ANCESTORS or (among == ITSELF and index == 0)
            self.open_ancestor(path[index], asked, index == 0, among == DESCENDANTS)
        self.candidates.reverse()
        self.answers.reverse()
        self.show_content(place, among == DESCENDANTS)
        for node in path:
            if self.is_decided():
                return 0
            if type(node._event) is Start:
                self.matcher.leave()
                self.show_later_siblings(node)
        return self.matcher.finish()

    def is_decided(self) -> bool:
        while self.decided < len(self.answers) and not self.has_enough():
            match = self.answers[self.decided]
            if match.pending:
                return False
            if match.answer:
                self.matches.append(self.candidates[self.decided])
            self.decided += 1
        return True

    def has_enough(self) -> bool:
        return self.first and len(self.matches) > 0

    def consider(self, node: Link, match: PendingMatch) -> int:
        if not is_no(match):
            self.candidates.append(node)
            self.answers.append(match)
        return 0

    def show_doctype(self, top: Link) -> int:
        node = top._first
        while node is not None and type(node._event) is not Start:
            if type(node._event) is Doctype:
                return self.matcher.see_doctype(node._event)
            node = node._next
        return 0

    def open_ancestor(self, node: Link, asked: bool, is_place: bool, searched: bool) -> int:
        event = node._event
        if type(event) is not Start:
            return 0
        self.matcher.root_is_scope = False
        self.show_earlier_siblings(node)
        self.consider(node, self.matcher.enter_ancestor(event, asked, is_place))
        if searched or not is_place:
            self.matcher.look_inside()
        return 0

    def show_earlier_siblings(self, node: Link) -> int:
        sibling = node
        for _ in range(self.siblings):
            if sibling._previous is None:
                break
            sibling = sibling._previous
        if sibling._previous is not None:
            self.matcher.skip()
        while sibling is not node and sibling._next is not None:
            self.show(sibling)
            sibling = sibling._next
        return 0

    def show_later_siblings(self, node: Link) -> int:
        sibling = node._next
        for _ in range(self.siblings):
            if sibling is None or self.is_decided():
                break
            self.show(sibling)
            sibling = sibling._next
        return 0 if sibling is None else self.matcher.skip()

    def show(self, node: Link) -> int:
        """Show a node that is no candidate, and as much of its content as matters."""
        self.open(node, False)
        if type(node._event) is Start:
            self.show_content(node, False)
            self.matcher.leave()
        return 0

    def open(self, node: Link, asked: bool) -> int:
        event = node._event
        if type(event) is Start:
            self.consider(node, self.matcher.enter(event, asked))
        elif event is not None:
            self.matcher.feed(event)
        return 0

    def show_content(self, top: Link, asked: bool) -> int:
        parent, node = top, top._first
        while True:
            if node is None or not (asked or self.matcher.is_curious()):
                if parent is top or parent._parent is None:
                    return 0
                self.matcher.leave()
                parent, node = parent._parent, parent._next
                continue
            self.open(node, asked)
            if asked and self.first and self.is_decided() and self.has_enough():
                return 0
            if type(node._event) is Start:
                parent, node = node, node._first
            else:
                node = node._next
