"""TagSoup's repair rules.

Each start tag or text goes into the innermost open element that can hold it, wrapped in its
default parents if it must be, and whatever was open inside that element is closed by force.
Restartable elements closed so are opened again as soon as they fit.
"""

from __future__ import annotations

from typing import Any

from chowder._core.aliases import Index
from chowder._events import End, Start, Tag, Text, tag_named
from chowder._scan import RAWTEXT
from chowder.tagsoup._balancer import Balancer, Open
from chowder.tagsoup._names import repaired_name
from chowder.tagsoup._schema import ANY, ROOT, TEXT, Schema
from chowder.tagsoup._spans import AttributeRules, written_size

# Pages invent names without end, so only this many short ones are remembered.
MOST_NAMES = 4096
LONGEST_NAME = 256
# Restarts could square the size of a document, so they stop where its XML would be more than
# `GROWTH` times as long as the input, plus `FIRST_BUDGET` bytes.
GROWTH = 9
FIRST_BUDGET = 262_144
# Java's white space, which leaves out the spaces that do not break.
SPACES = (
    " \t\n\r\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2008\u2009\u200a\u2028\u2029\u205f"
    "\u3000"
)


class Kind:
    """What a schema says of one element name, or of text. Never changed once it is linked."""

    def __init__(
        self, tag: Tag, contains: Index, member_of: Index, attributes: AttributeRules
    ) -> None:
        self.tag = tag
        self.key = tag.name if tag.name.islower() else tag.name.lower()  # One object compares fast.
        self.contains = contains
        self.member_of = member_of
        self.attributes = attributes
        # In XML, with its default attributes and nothing in it.
        self.size: Index = 2 * len(tag.name) + 5 + written_size(attributes.fit(None, tag))
        self.parent: Kind | None = None
        self.restartable = self.unclosable = self.raw_text = False


def is_white_space(text: Text) -> bool:
    return text._is_blank() or not text.text.strip(SPACES)


class SoupBalancer(Balancer):
    def __init__(self, schema: Schema, context: str | None, *options: Any) -> None:
        Balancer.__init__(self, schema, *options)
        self.kinds = schema._kinds
        self.text_kind = self.kinds.text
        self.schema = schema
        self.ignores_bogons = schema.ignore_bogons
        self.keeps_ignorable = schema.ignorable_whitespace
        # By each spelling, and by key.
        self.known: dict[str, Kind] = self.kinds.declared.copy()
        # The next is the last. One whose end tag had come is still marked when it restarts.
        self.restarts: list[tuple[Start, bool]] = []
        self.budget: Index = FIRST_BUDGET
        self.heaviest_restart: Index = self.limits.window_bytes // self.limits.formatting
        self.raw_kind: Kind | None = None  # Whose raw text is being read.
        self.is_fragment = context is not None
        # Elements down to this depth are never closed: the root, or a fragment's context.
        self.floor: Index = 0 if self.is_fragment else 1
        self.top.contains = ROOT if context is None else self.kind_named(context).contains
        self.top.reach = self.top.contains

    def kind_named(self, written: str) -> Kind:
        known = self.known.get(written)
        if known is not None:
            return known
        name = repaired_name(written, self.schema.translate_colons)
        key = name.lower()
        kind: Kind = self.known.get(key) or self.kinds.bogon(name)
        if len(self.known) < MOST_NAMES and len(written) <= LONGEST_NAME:
            self.known[written] = self.known[key] = kind
        return kind

    def start(self, token: Start) -> Index:
        kind = self.kind_named(token._tag.name)
        if self.ignores_bogons and kind.key not in self.kinds.declared:
            return 0
        # Escapes may use up most of what attributes and text would earn.
        self.budget += (GROWTH - 1) * (len(kind.key) + 1) + token._weight()
        if not self.top.contains & kind.member_of:
            self.place(kind)
        is_empty = token._self_closing or not kind.contains
        if self.open(kind, kind.attributes.fit(token, kind.tag), not is_empty):
            self.restart(None)
            if is_empty:  # TagSoup closes what is innermost, even if that has just restarted.
                self.close(self.depth)
        if kind.raw_text and not is_empty and self.own_scanner is not None:
            self.raw_kind = kind
            self.own_scanner.read_text(RAWTEXT, tag_named(kind.key))
        return 0

    def text(self, token: Text) -> Index:
        self.budget += 2 * token._weight()
        if self.top.contains & TEXT:
            self.restart(self.text_kind)
        elif not is_white_space(token):
            self.place(self.text_kind)
        elif not self.keeps_ignorable:
            return 0
        elif not (self.depth or self.is_fragment or token._is_blank()):
            return 0  # XML allows only its own white space before the root.
        self.out.append(token)
        return 0

    def end(self, token: End) -> Index:
        key = token._tag.name
        if self.raw_kind is not None:
            key, self.raw_kind = self.raw_kind.key, None
        elif key and key != self.top.key:
            key = self.key_of(key)
        if self.absorbs(key):
            return 0
        depth = self.depth_of(key)
        if not depth:
            return self.report("unexpected-end-tag")
        return self.close(depth)

    def key_of(self, written: str) -> str:
        """Unlike `kind_named`, this leaves the spelling of a bogon to its first start tag."""
        known = self.known.get(written)
        if known is not None:
            return known.key
        if not written.strip(" \t\n"):
            return ""
        return repaired_name(written, self.schema.translate_colons).lower()

    def finish(self) -> Index:
        if not self.depth and not self.is_fragment:
            self.place(self.text_kind)
        return self.pop_to(0)

    def place(self, item: Kind) -> Index:
        """Close and open what it takes for the innermost element to hold `item`."""
        if self.top.contains & item.member_of:
            return self.restart(item) if item is self.text_kind else 0
        chain: list[Kind] = [item]
        outermost = item
        while not self.top.reach & outermost.member_of and outermost.parent is not None:
            outermost = outermost.parent
            chain.append(outermost)
        if self.top.reach & outermost.member_of:
            while not self.top.contains & outermost.member_of and self.depth > self.floor:
                self.force_close()
        elif self.is_fragment:
            del chain[1:]  # A fragment gains no second `html`.
        while len(chain) > 1:
            wrapper = chain.pop()
            start = wrapper.attributes.fit(None, wrapper.tag)
            if self.open(wrapper, start, False):
                self.restart(chain[-1])
        return self.restart(item) if item is self.text_kind else 0

    def open(self, kind: Kind, start: Start, awaits_end: bool) -> bool:
        if not self.make_room(kind.key, awaits_end):
            self.top.contains = self.top.reach = ANY  # It stands in for what was dropped.
            return False
        self.budget = max(self.budget - kind.size, 0)
        parent = self.top
        start._placed_like(self.token)
        element: Open = self.push(start, kind.key)
        element.contains = kind.contains
        element.reach = kind.contains | parent.reach
        element.barrier = self.depth if kind.unclosable else parent.barrier
        element.restartable = kind.restartable
        if kind.restartable and start._weight() <= self.heaviest_restart:
            element.start = start
        return True

    def close(self, depth: Index) -> Index:
        """Act on the end tag of the element at `depth`."""
        if depth <= self.floor:
            return 0
        if self.top.barrier > depth:
            self.stack[depth].is_marked = True
        else:
            while self.depth > depth:
                self.force_close()
            self.pop()
        while self.top.is_marked:
            self.pop()
        return self.restart(None)

    def force_close(self) -> Index:
        element = self.pop()
        if not element.restartable:
            return 0
        self.report("misnested-tag")
        if element.start is None:
            self.on_limit("formatting")
            return 0
        kind = self.kind_named(element.key)
        self.restarts.append((kind.attributes.restarted(element.start), element.is_marked))
        if len(self.restarts) > self.limits.formatting:
            self.on_limit("formatting")
            del self.restarts[0]
        return 0

    def restart(self, following: Kind | None) -> Index:
        """Open the elements that wait, for as long as each fits and can hold what follows."""
        while self.restarts and self.depth < self.depth_limit - 1:
            start: Start
            start, is_marked = self.restarts[-1]
            kind = self.kind_named(start._tag.name)
            if not self.top.contains & kind.member_of:
                break
            if following is not None and not kind.contains & following.member_of:
                break
            self.restarts.pop()
            size = written_size(start)
            if size + kind.size > self.budget:
                self.on_limit("formatting")
            else:
                self.budget -= size
                self.open(kind, start, True)
                self.top.is_marked = is_marked
        return 0
