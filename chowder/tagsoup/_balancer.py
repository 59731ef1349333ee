"""The loop over tokens and the open elements of parsing by a schema, and the rules of plain XML.

No rule ever reaches back, so each event goes out at once. The depth limit works as in the browser's
balancer: the innermost element is closed early to make room, unless it hides its content, in which
case the new one is dropped. Either way an end tag is then owed, and is absorbed when it comes.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from chowder._core.aliases import Index
from chowder._core.style import is_hidden
from chowder._core.tags import UNRENDERED
from chowder._events import Doctype, End, Event, Start, Tag, Text, tag_named
from chowder._scan import Scanner
from chowder.errors import ParseError
from chowder.limits import LimitReporter, Limits
from chowder.tagsoup._dialect import Dialect
from chowder.tagsoup._names import event_namespace, invented_namespace
from chowder.tagsoup._pyx import PyxScanner
from chowder.tagsoup._spans import declares_namespaces

if TYPE_CHECKING:
    from chowder.tagsoup._schema import Schema

BATCH = 256
MOST_OWED_NAMES = 1024
DOCUMENT = tag_named("#document", "")

# Every element in a namespace carries its URI, and a writer may have to repeat it for each.
LONGEST_NAMESPACE = 1024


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
