"""Balancing by a schema: the loop over tokens, the rules of plain XML, and TagSoup's.

No rule ever reaches back, so each event goes out at once. The depth limit works as in the browser's
balancer: the innermost element is closed early to make room, unless it hides its content, in which
case the new one is dropped. Either way an end tag is then owed, and is absorbed when it comes.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from chowder._core.aliases import Index
from chowder._core.style import is_hidden
from chowder._core.tags import UNRENDERED
from chowder._events import Doctype, End, Event, Start, Tag, Text, tag_named
from chowder._scan import RAWTEXT, Scanner
from chowder.errors import ParseError
from chowder.limits import LimitReporter, Limits
from chowder.tagsoup._dialect import Dialect
from chowder.tagsoup._names import event_namespace, invented_namespace, repaired_name
from chowder.tagsoup._pyx import PyxScanner
from chowder.tagsoup._schema import ANY, ROOT, TEXT, Schema
from chowder.tagsoup._spans import AttributeRules, declares_namespaces, written_size

BATCH = 256
MOST_OWED_NAMES = 1024
DOCUMENT = tag_named("#document", "")

# Every element in a namespace carries its URI, and a writer may have to repeat it for each.
LONGEST_NAMESPACE = 1024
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


class Open:
    """The open element at one depth: each is used again for the next. End tags find it by `key`."""

    def __init__(self) -> None:
        self.tag: Tag = DOCUMENT
        self.key = ""
        self.key_hash: Index = 0
        self.hides = False  # Known only at the depth limit.
        self.owed: dict[int, int] | None = None  # End tags of its children, by hash of key.
        # For TagSoup's rules.
        self.contains: Index = 0
        self.reach: Index = 0  # What it, or any element around it, contains.
        self.barrier: Index = 0  # The depth of the innermost unclosable, counting itself.
        self.is_marked = False  # Its end tag has come, but an unclosable was in the way.
        self.restartable = False
        self.start: Start | None = None


class Balancer:
    def __init__(
        self,
        schema: Schema,
        positions: bool,
        limits: Limits,
        on_warning: Callable[[str], object] | None,
        on_error: Callable[[ParseError], object] | None,
    ) -> None:
        self.on_limit = LimitReporter(limits, on_warning)
        self.on_error = on_error
        self.limits = limits
        self.depth_limit: Index = limits.depth
        self.scanner: Any
        if schema.scanner is None:
            self.scanner = Scanner(
                limits,
                positions=positions or on_error is not None,
                on_limit=self.on_limit,
                dialect=Dialect(schema.entities, schema.xml),
            )
        else:
            self.scanner = schema.scanner()
            if isinstance(self.scanner, PyxScanner):
                self.scanner._limit(limits, self.on_limit)
        self.own_scanner: Scanner | None = self.scanner if schema.scanner is None else None
        self.top = Open()
        self.stack: list[Open] = [self.top]  # An element's index is its depth. Spares follow `top`.
        self.depth: Index = 0
        self.out: list[Event] = []
        self.token: Event = Text("")  # What is supplied for a token takes its position.
        self.in_prolog = True
        self.is_done = False

    def run(self) -> list[Event]:
        """The next events: none if that takes more input, or if all have been given."""
        scanner = self.own_scanner
        while len(self.out) < BATCH:
            token = self.borrowed_token() if scanner is None else scanner.next_token()
            if token is None:
                if self.scanner.finished and not self.is_done:
                    self.is_done = True
                    self.finish()
                break
            self.token = token
            if type(token) is Text:
                self.text(token)
            elif type(token) is Start:
                self.start(token)
            elif type(token) is End:
                self.end(token)
            elif type(token) is Doctype:
                self.doctype(token)
            else:
                self.out.append(token)
        batch, self.out = self.out, []
        return batch

    def borrowed_token(self) -> Event | None:
        """A token from the schema's own source. A start is copied, since it will be changed."""
        token: Event | None = self.scanner.next_token()
        return token.replace() if isinstance(token, Start) else token

    def start(self, token: Start) -> Index:
        raise NotImplementedError

    def end(self, token: End) -> Index:
        raise NotImplementedError

    def text(self, token: Text) -> Index:
        raise NotImplementedError

    def finish(self) -> Index:
        raise NotImplementedError

    def doctype(self, token: Doctype) -> Index:
        if not self.in_prolog:
            return self.report("unexpected-doctype")
        self.in_prolog = False
        self.out.append(token)
        return 0

    def report(self, code: str) -> Index:
        if self.on_error is not None:
            self.on_error(ParseError(code, self.token.line or 1, self.token.column or 1))
        return 0

    def make_room(self, key: str, awaits_end: bool) -> bool:
        """Say whether an element can be opened. If not, it counts as dropped."""
        if self.depth < self.depth_limit:
            return True
        self.on_limit("depth")
        if self.top.hides:
            if awaits_end:
                self.owe(key)
            return False
        self.owe(self.pop().key)
        return True

    def owe(self, key: str) -> Index:
        owed = self.top.owed
        if owed is None:
            owed = self.top.owed = {}
        if hash(key) in owed or len(owed) < MOST_OWED_NAMES:
            owed[hash(key)] = owed.get(hash(key), 0) + 1
        return 0

    def absorbs(self, key: str) -> bool:
        """Whether an end tag is that of an element which was closed early, or dropped."""
        depth = self.depth
        while depth >= self.depth_limit - 1:
            element = self.stack[depth]
            if element.owed is not None and hash(key) in element.owed:
                element.owed[hash(key)] -= 1
                if not element.owed[hash(key)]:
                    del element.owed[hash(key)]
                self.pop_to(depth)
                return True
            if element.key == key:
                break
            depth -= 1
        return False

    def depth_of(self, key: str) -> Index:
        """Of the innermost open element with this key, or 0. An empty key means any."""
        depth = self.depth
        if not key or self.top.key == key:
            return depth
        key_hash = hash(key)
        while depth and (self.stack[depth].key_hash != key_hash or self.stack[depth].key != key):
            depth -= 1
        return depth

    def push(self, start: Start, key: str) -> Open:
        self.out.append(start)
        self.in_prolog = False
        self.depth += 1
        if self.depth == len(self.stack):
            self.stack.append(Open())
        element = self.stack[self.depth]
        element.tag, element.key, element.key_hash = start._tag, key, hash(key)
        element.owed = element.start = None
        element.is_marked = False
        if self.depth == self.depth_limit:
            element.hides = bool(start._tag.flags & UNRENDERED) or is_hidden(start)
        self.top = element
        return element

    def pop(self) -> Open:
        """Close the innermost element. What is returned lasts until the next `push`."""
        element = self.top
        self.depth -= 1
        self.top = self.stack[self.depth]
        self.out.append(element.tag.end()._placed_like(self.token))
        return element

    def pop_to(self, depth: Index) -> Index:
        while self.depth > depth:
            self.pop()
        return 0


class XmlBalancer(Balancer):
    """Forgiving XML: nothing is implied. An end tag closes its element and all open in it."""

    def __init__(self, schema: Schema, context: str | None, *options: Any) -> None:
        Balancer.__init__(self, schema, *options)
        self.is_fragment = context is not None
        self.has_root = False
        self.has_cut_namespace = False
        foreign = context is not None and context.split()[0] in ("svg", "math")
        default = context.split()[0] if context and foreign else event_namespace(schema.namespace)
        self.namespaces = {"": default}  # By prefix.
        # For each declaration in scope: its element's depth, its prefix and what that meant before.
        self.shadowed: list[tuple[int, str, str | None]] = []

    def doctype(self, token: Doctype) -> Index:
        # The XHTML document types all give `xmlns` a fixed default.
        if self.in_prolog and token.name.lower() == "html" and not self.namespaces[""]:
            self.namespaces[""] = "html"
        return Balancer.doctype(self, token)

    def start(self, token: Start) -> Index:
        name = token._tag.name
        if not self.depth:
            if self.has_root and not self.is_fragment:
                self.report("content-outside-root")
            self.has_root = True
        is_empty = token._self_closing
        if not self.make_room(name, not is_empty):
            return 0
        if self.shadowed:
            self.leave_scopes()
        if declares_namespaces(token):
            token = self.declare(token)
        self.push(token._with_tag(tag_named(name, self.namespace_of(name))), name)
        if is_empty:
            self.pop()
        return 0

    def namespace_of(self, name: str) -> str:
        if ":" not in name:
            return self.namespaces[""]
        prefix = name.partition(":")[0]
        return self.namespaces.get(prefix) or (prefix and invented_namespace(prefix))

    def declare(self, token: Start) -> Start:
        """Bring a tag's declarations into scope. Return the tag, with any long URI cut."""
        cut = {}
        for name, uri in token.attrs.items():
            if name == "xmlns" or (name.startswith("xmlns:") and name != "xmlns:"):
                prefix = name[len("xmlns:") :]
                self.shadowed.append((self.depth + 1, prefix, self.namespaces.get(prefix)))
                self.namespaces[prefix] = event_namespace(uri[:LONGEST_NAMESPACE])
                if len(uri) > LONGEST_NAMESPACE:
                    cut[name] = uri[:LONGEST_NAMESPACE]
        if cut and not self.has_cut_namespace:
            self.has_cut_namespace = True
            self.on_limit.warn(f"namespace: a URI was cut to {LONGEST_NAMESPACE:,} characters")
        return token.replace(attrs={**token.attrs, **cut}) if cut else token

    def leave_scopes(self) -> Index:
        """Undo the declarations of the elements that have ended."""
        while self.shadowed and self.shadowed[-1][0] > self.depth:
            _, prefix, namespace = self.shadowed.pop()
            if namespace is None:
                del self.namespaces[prefix]
            else:
                self.namespaces[prefix] = namespace
        return 0

    def end(self, token: End) -> Index:
        name = token._tag.name
        if self.absorbs(name):
            return 0
        depth = self.depth_of(name)
        if not depth:
            return self.report("unexpected-end-tag")
        if depth < self.depth:
            self.report("unclosed-element")
        return self.pop_to(depth - 1)

    def text(self, token: Text) -> Index:
        if not self.depth and not self.is_fragment:
            if token._is_blank():
                return 0
            self.report("content-outside-root")
        self.out.append(token)
        return 0

    def finish(self) -> Index:
        if self.depth:
            self.report("unclosed-element")
        return self.pop_to(0)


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
    """TagSoup's repair rules.

    Each start tag or text goes into the innermost open element that can hold it, wrapped in its
    default parents if it must be, and whatever was open inside that element is closed by force.
    Restartable elements closed so are opened again as soon as they fit.
    """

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
