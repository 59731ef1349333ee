"""Selectors on a tree, by showing nodes to the matcher that filters use.

Showing it the whole document for each `row.query("td")` would be quadratic. So it sees the
ancestors, the place searched, and only as many of the ancestors' siblings as its verdicts need:
none at first, and more each time that a verdict comes back undecided.
"""

from __future__ import annotations

from chowder._core.aliases import Index
from chowder._events import Doctype, Start
from chowder.selectors._conditions import Condition
from chowder.selectors._matcher import Matcher
from chowder.selectors._verdicts import Verdict, is_no
from chowder.tree._links import Link

# Which elements are candidates.
DESCENDANTS = 0
ITSELF = 1
ITSELF_AND_ANCESTORS = 2


def search(place: Link, condition: Condition, among: Index, first: bool) -> list[Link]:
    """The matches, in document order for descendants and from the innermost for ancestors."""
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
        self.verdicts: list[Verdict] = []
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
        self.verdicts.reverse()
        self.show_content(place, among == DESCENDANTS)
        for node in path:
            if self.is_decided():
                return 0
            if type(node._event) is Start:
                self.matcher.leave()
                self.show_later_siblings(node)
        return self.matcher.finish()

    def is_decided(self) -> bool:
        while self.decided < len(self.verdicts) and not self.has_enough():
            verdict = self.verdicts[self.decided]
            if verdict.pending:
                return False
            if verdict.answer:
                self.matches.append(self.candidates[self.decided])
            self.decided += 1
        return True

    def has_enough(self) -> bool:
        return self.first and len(self.matches) > 0

    def consider(self, node: Link, verdict: Verdict) -> int:
        if not is_no(verdict):
            self.candidates.append(node)
            self.verdicts.append(verdict)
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
