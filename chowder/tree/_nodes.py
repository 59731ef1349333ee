"""The nodes, as users see them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, MutableMapping
from itertools import zip_longest
from typing import Any, Self, TypeAlias, cast

from chowder._core.stage import read_whole
from chowder._events import Comment, Doctype, Event, Instruction, Raw, Start, Text
from chowder.limits import DEFAULT_LIMITS, Limits
from chowder.selectors import Selector, compile
from chowder.tree._attributes import Attributes
from chowder.tree._links import (
    DESCENDANTS,
    ITSELF,
    ITSELF_AND_ANCESTORS,
    Link,
    assemble,
    attach,
    contains,
    descendants_of,
    detach,
    events_of,
    gathered,
    search,
    text_of,
)

Content: TypeAlias = "Node | str | Iterable[Content]"


class Node(Link):
    """Anything in a tree. `==` is identity; `equals` compares content."""

    __slots__ = ("__weakref__",)

    @property
    def parent(self) -> Parent | None:
        return cast("Parent | None", self._parent)

    @property
    def previous_sibling(self) -> Node | None:
        return cast("Node | None", self._previous)

    @property
    def next_sibling(self) -> Node | None:
        return cast("Node | None", self._next)

    def ancestors(self) -> Iterator[Parent]:
        """From the parent outwards."""
        node = self.parent
        while node is not None:
            yield node
            node = node.parent

    @property
    def line(self) -> int | None:
        """The line in the source, or None without `positions=True`."""
        return None if self._event is None else self._event.line

    @property
    def column(self) -> int | None:
        return None if self._event is None else self._event.column

    @property
    def text(self) -> str:
        """The text as it stands in the tree, like the DOM's `textContent`."""
        return getattr(self._event, "text", "")

    def events(self) -> Iterator[Event]:
        """This node and its content, for any filter or writer."""
        return events_of(self)

    def to_html(self, **options: Any) -> str:
        """The markup of the node as it is, not sanitized. Takes the HTML writer's options."""
        from chowder.writers._markup.html import html

        return "".join(html(self.events(), **options))

    def to_markdown(self, **options: Any) -> str:
        """`chowder.convert(node, **options)`."""
        from chowder._pipeline import convert

        return convert(self, "markdown", **options)

    def to_text(self, **options: Any) -> str:
        """`chowder.convert(node, "text", **options)`: the text as a reader sees it."""
        from chowder._pipeline import convert

        return convert(self, "text", **options)

    def clone(self) -> Self:
        """A copy of the node and all its content, without a parent."""
        return cast(Self, _restored(type(self), self._event, self._content_events()))

    def equals(self, other: Node) -> bool:
        """Whether both give the same events, however their text is divided among nodes."""
        if not isinstance(other, Node):
            return False
        mine, theirs = (gathered(node.events(), "", None) for node in (self, other))
        return all(one == another for one, another in zip_longest(mine, theirs))

    def remove(self) -> None:
        """Take the node out of its parent, if it has one."""
        detach(self)

    def before(self, *content: Content) -> None:
        """Add siblings in front of this node."""
        _insert(self._required_parent(), self, content)

    def after(self, *content: Content) -> None:
        """Add siblings after this node."""
        _insert(self._required_parent(), self._next, content)

    def replace_with(self, *content: Content) -> None:
        """Put `content` in this node's place."""
        if self not in _insert(self._required_parent(), self, content):
            detach(self)

    def wrap(self, wrapper: Element) -> None:
        """Put `wrapper` in this node's place, and this node last in `wrapper`."""
        if not isinstance(wrapper, Element):
            raise TypeError(f"the wrapper must be an Element, not {type(wrapper).__name__}")
        if wrapper is self:
            raise ValueError(f"cannot put {self!r} inside itself")
        if self._parent is not None:
            self.before(wrapper)
        wrapper.append(self)

    def _required_parent(self) -> Link:
        if self._parent is None:
            raise ValueError(f"{self!r} has no parent, so nothing can go beside it")
        return self._parent

    def _content_events(self) -> Iterator[Event]:
        child = self._first
        while child is not None:
            yield from events_of(child)
            child = child._next

    def __copy__(self) -> Self:
        return self.clone()

    def __deepcopy__(self, memo: object) -> Self:
        return self.clone()

    def __reduce__(self) -> tuple[object, ...]:
        # A flat list: pickle would recurse through links.
        return _restored, (type(self), self._event, list(self._content_events()))


class Leaf(Node):
    """A node that is one event: a doctype, an instruction, raw output, text or a comment."""

    __slots__ = ()

    def __init__(self, event: Doctype | Instruction | Raw) -> None:
        if _KINDS.get(type(event)) is not Leaf:
            raise TypeError(f"a Leaf holds a Doctype, Instruction or Raw, not {event!r}")
        self._reset(event)

    @property
    def event(self) -> Event:
        return cast(Event, self._event)

    def __repr__(self) -> str:
        return f"Leaf({self._event!r})"


class _Characters(Leaf):
    __slots__ = ()
    _kind: type[Text | Comment]

    def __init__(self, text: str) -> None:
        self._reset(self._kind(text))

    @property
    def text(self) -> str:
        return cast("Text | Comment", self._event).text

    @text.setter
    def text(self, text: str) -> None:
        self._event = self._kind(text)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.text!r})"


class TextNode(_Characters):
    """A run of text."""

    __slots__ = ()
    _kind = Text


class CommentNode(_Characters):
    """A comment."""

    __slots__ = ()
    _kind = Comment


class Parent(Node):
    """A node with children.

    Content is nodes, strings (which become text, never markup) and iterables of them. A node is
    moved from where it was; a document or fragment gives up its children.
    """

    __slots__ = ()

    def __init__(self, *content: Content) -> None:
        self._reset(None)
        self.append(*content)

    @property
    def first_child(self) -> Node | None:
        return cast("Node | None", self._first)

    @property
    def last_child(self) -> Node | None:
        return cast("Node | None", self._last)

    @property
    def children(self) -> tuple[Node, ...]:
        """The children as they are now, so the tree may change while you go through them."""
        found = []
        child = self._first
        while child is not None:
            found.append(child)
            child = child._next
        return cast("tuple[Node, ...]", tuple(found))

    def descendants(self) -> Iterator[Node]:
        """Every node within, in document order, as they are now."""
        return cast("Iterator[Node]", iter(descendants_of(self)))

    @property
    def text(self) -> str:
        """All the text within, like the DOM's `textContent`. Setting it replaces the children."""
        return text_of(self)

    @text.setter
    def text(self, text: str) -> None:
        node = TextNode(text)
        self.clear()
        if text:
            attach(node, self, None)

    def query(self, selector: str | Selector) -> list[Element]:
        """The matching descendants, in document order, those within other matches too."""
        return self._search(selector, DESCENDANTS, first=False)

    def query_one(self, selector: str | Selector) -> Element | None:
        """The first matching descendant."""
        return next(iter(self._search(selector, DESCENDANTS, first=True)), None)

    def _search(self, selector: str | Selector, among: int, *, first: bool) -> list[Element]:
        return cast("list[Element]", search(self, compile(selector)._condition, among, first))

    def append(self, *content: Content) -> None:
        """Add children at the end."""
        _insert(self, None, content)

    def prepend(self, *content: Content) -> None:
        """Add children at the start."""
        _insert(self, self._first, content)

    def clear(self) -> None:
        """Remove the children."""
        while self._first is not None:
            detach(self._first)

    def __repr__(self) -> str:
        return f"<{type(self).__name__}>"


class Fragment(Parent):
    """Nodes side by side, with no element around them."""

    __slots__ = ()


class Document(Parent):
    """A whole document."""

    __slots__ = ()

    @property
    def root(self) -> Element | None:
        """The outermost element, which in HTML is `html`."""
        return next((child for child in self.children if isinstance(child, Element)), None)

    @property
    def head(self) -> Element | None:
        return self._section("head")

    @property
    def body(self) -> Element | None:
        return self._section("body")

    def _section(self, name: str) -> Element | None:
        root = self.root
        for child in root.children if root else ():
            if isinstance(child, Element) and child.name == name:
                return child
        return None


class Element(Parent):
    """`Element("a", {"href": "/"}, "Home")`: a name, attributes if any, then the content."""

    __slots__ = ()

    def __init__(
        self, name: str, *content: Mapping[str, str] | Content, namespace: str = "html"
    ) -> None:
        attrs = None
        if content and isinstance(content[0], Mapping):
            attrs, content = content[0], content[1:]
        self._reset(Start(name, attrs, namespace))
        self.append(*content)

    @property
    def _start(self) -> Start:
        return cast(Start, self._event)

    @property
    def name(self) -> str:
        return self._start.name

    @name.setter
    def name(self, name: str) -> None:
        self._event = self._start.replace(name=name)

    @property
    def namespace(self) -> str:
        return self._start.namespace

    @property
    def attrs(self) -> MutableMapping[str, str]:
        """The attributes in order. Changing this mapping changes the element."""
        return Attributes(self)

    @attrs.setter
    def attrs(self, attrs: Mapping[str, str]) -> None:
        self._event = self._start.replace(attrs=dict(attrs))

    def get(self, name: str, default: str | None = None) -> str | None:
        """The value of one attribute."""
        return self._start.get(name, default)

    def matches(self, selector: str | Selector) -> bool:
        """Whether this element matches the selector."""
        return bool(self._search(selector, ITSELF, first=True))

    def closest(self, selector: str | Selector) -> Element | None:
        """This element if it matches, or else its nearest ancestor that does."""
        return next(iter(self._search(selector, ITSELF_AND_ANCESTORS, first=True)), None)

    def unwrap(self) -> None:
        """Put the children in this element's place."""
        self.replace_with(self.children)

    def __repr__(self) -> str:
        shown = [f" {name}={self.get(name)!r}" for name in ("id", "class") if self.get(name)]
        return f"<Element {self.name}{''.join(shown)}>"


_KINDS: dict[type[Event], type[Link]] = {
    Start: Element,
    Text: TextNode,
    Comment: CommentNode,
    Doctype: Leaf,
    Instruction: Leaf,
    Raw: Leaf,
}


def build(
    events: Iterable[Event], *, fragment: bool = False, limits: Limits = DEFAULT_LIMITS
) -> Document | Fragment:
    """The tree of any balanced events, which may weigh up to `limits.size`."""
    top = Fragment() if fragment else Document()
    assemble(top, gathered(read_whole(events), "a document held as a tree", limits), _KINDS)
    return top


def build_element(events: Iterable[Event], limits: Limits) -> Element:
    """The tree of a selector's match, from the events of that one element."""
    return element_of(gathered(events, "a match held as a tree", limits))


def element_of(events: Iterable[Event]) -> Element:
    """The tree of one element's events, which it keeps as they are."""
    top = Link()
    top._reset(None)
    assemble(top, events, _KINDS)
    element = cast(Element, top._first)
    detach(element)
    return element


def _restored(kind: type[Node], event: Event | None, content: Iterable[Event]) -> Node:
    node = kind.__new__(kind)
    node._reset(event)
    assemble(node, content, _KINDS)
    return node


def _flattened(content: Iterable[object]) -> Iterator[Node]:
    for item in content:
        if isinstance(item, str):
            yield TextNode(item)
        elif isinstance(item, Document | Fragment):
            yield from item.children
        elif isinstance(item, Node):
            yield item
        elif isinstance(item, Iterable) and not isinstance(item, bytes | bytearray | Mapping):
            yield from _flattened(item)
        else:
            raise TypeError(f"content must be nodes or strings, not {type(item).__name__}")


def _insert(parent: Link, before: Link | None, content: Iterable[object]) -> list[Node]:
    """Move content into place, or raise having changed nothing."""
    nodes = list(_flattened(content))
    for node in nodes:
        if contains(node, parent):
            raise ValueError(f"cannot put {node!r} inside itself")
    moving = set(nodes)
    while before is not None and before in moving:
        before = before._next
    for node in nodes:
        detach(node)
        attach(node, parent, before)
    return nodes
