"""A schema: what a document's elements may hold, and how to repair one that disagrees."""

from __future__ import annotations

import dataclasses
import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property, partial
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, ClassVar, Protocol, Self

from chowder._events import Event

if TYPE_CHECKING:
    from chowder.tagsoup._kinds import Kinds

FEATURES = (
    "ignore_bogons",
    "bogons_empty",
    "root_bogons",
    "default_attributes",
    "translate_colons",
    "restart_elements",
    "ignorable_whitespace",
    "cdata_elements",
)
# The balancer knows groups of elements as bits.
MOST_GROUPS = 60
ROOT = 1
TEXT = 2
ANY = (1 << MOST_GROUPS + 2) - 1
_ATTRIBUTE_TYPES = ("CDATA", "ID", "IDREF", "IDREFS", "NMTOKEN", "NMTOKENS", "BOOLEAN")


class TokenSource(Protocol):
    """What a balancer reads from. Tokens are events that need not be balanced."""

    @property
    def finished(self) -> bool:
        """Whether the input is closed and every token has been taken."""

    def feed(self, utf8: bytes) -> object: ...

    def close(self) -> object: ...

    def next_token(self) -> Event | None:
        """The next token, or None if that takes more input."""


class _Value:
    """A frozen dataclass whose mappings are read-only views, which `pickle` would refuse."""

    __dataclass_fields__: ClassVar[dict[str, dataclasses.Field[Any]]]

    def replace(self, **changes: Any) -> Self:
        """A copy with some fields changed."""
        return dataclasses.replace(self, **changes)

    def _set(self, name: str, value: object) -> None:
        object.__setattr__(self, name, value)

    def __reduce__(self) -> tuple[Any, ...]:
        values = {each.name: getattr(self, each.name) for each in dataclasses.fields(self)}
        plain = {k: dict(v) if isinstance(v, Mapping) else v for k, v in values.items()}
        return partial(type(self), **plain), ()


def _frozen(mapping: Mapping[str, Any], kind: type, what: str) -> Mapping[str, Any]:
    if not isinstance(mapping, Mapping):
        raise TypeError(f"{what} must be a mapping, not {type(mapping).__name__}")
    for name, value in mapping.items():
        if not isinstance(name, str) or not isinstance(value, kind):
            raise TypeError(f"{what} must map names to {kind.__name__}, not {name!r} to {value!r}")
    return MappingProxyType(dict(mapping))


@dataclass(frozen=True)
class Attribute:
    """One attribute's rules.

    type: "CDATA", or else "ID", "IDREF", "IDREFS", "NMTOKEN", "NMTOKENS" or "BOOLEAN", whose values
        have their spaces collapsed. An "ID" is left out when its element restarts.
    default: the value that is added if the attribute is absent.
    """

    type: str = "CDATA"
    default: str | None = None

    def __post_init__(self) -> None:
        if self.type not in _ATTRIBUTE_TYPES:
            raise ValueError(
                f"an attribute's type is one of {', '.join(_ATTRIBUTE_TYPES)}, not {self.type!r}"
            )
        if not isinstance(self.default, str | None):
            raise TypeError(f"an attribute's default must be a str or None, not {self.default!r}")


@dataclass(frozen=True, kw_only=True)
class Element(_Value):
    """One element's rules. It may hold another if `contains` shares a group with `member_of`.

    Groups are names, in a collection or joined by spaces. Three are built in: "text", "root" (what
    a document holds) and "*" (all groups; in `member_of`, all but "root").

    contains: with no groups, the element is void.
    parent: what is supplied around it when nothing open can hold it.
    restartable: it is opened again after being closed by force.
    unclosable: an outer element's end tag waits until this one has ended.
    raw_text: its content has no markup and no references.
    attributes: these come first, in this order.
    """

    contains: Iterable[str] = frozenset()
    member_of: Iterable[str] = frozenset()
    parent: str | None = None
    restartable: bool = False
    unclosable: bool = False
    raw_text: bool = False
    attributes: Mapping[str, Attribute] = field(default_factory=dict, hash=False)

    def __post_init__(self) -> None:
        for name in ("contains", "member_of"):
            groups = getattr(self, name)
            self._set(name, frozenset(groups.split() if isinstance(groups, str) else groups))
        self._set("attributes", _frozen(self.attributes, Attribute, "attributes"))


@dataclass(frozen=True, kw_only=True, repr=False)
class Schema(_Value):
    """The rules by which `stream(source, schema=...)` reads and repairs a document.

    >>> section = Element(contains="block inline text", member_of="block", parent="body")
    >>> schema = Schema.named("tagsoup").extend(elements={"section": section})

    elements: by name, in any case. An element that is not here is a "bogon".
    attributes: those that all of `elements` have, after their own.
    entities: the text of each named reference.
    text_parent: what is supplied around text when nothing open can hold it.
    namespace, prefix: the URI of unprefixed elements, and the prefix that SAX reports for it.
    xml: read as XML. Then nothing is implied, and only `entities` and `namespace` count.
    scanner: makes the `TokenSource` for one document, if its syntax is not markup.
    ignore_bogons: drop the tags of bogons.
    bogons_empty: give bogons no content.
    root_bogons: let a bogon be the root.
    default_attributes: supply default attributes, and apply their types and order.
    translate_colons: turn colons in names into underscores.
    restart_elements: reopen restartable elements that were closed by force.
    ignorable_whitespace: keep white space in elements that hold no text.
    cdata_elements: read `script` and `style` as raw text.

    A schema is read-only and can be pickled. `replace(**changes)` makes a changed copy.
    """

    elements: Mapping[str, Element] = field(default_factory=dict, hash=False)
    attributes: Mapping[str, Attribute] = field(default_factory=dict, hash=False)
    entities: Mapping[str, str] = field(default_factory=dict, hash=False)
    text_parent: str | None = None
    namespace: str = ""
    prefix: str = ""
    xml: bool = False
    scanner: Callable[[], TokenSource] | None = None
    ignore_bogons: bool = False
    bogons_empty: bool = False
    root_bogons: bool = True
    default_attributes: bool = True
    translate_colons: bool = False
    restart_elements: bool = True
    ignorable_whitespace: bool = False
    cdata_elements: bool = True

    def __post_init__(self) -> None:
        self._set("elements", _frozen(self.elements, Element, "elements"))
        self._set("attributes", _frozen(self.attributes, Attribute, "attributes"))
        self._set("entities", _frozen(self.entities, str, "entities"))
        if self.scanner is not None and not callable(self.scanner):
            raise TypeError("scanner must be a class or function that makes a token source")
        if not self.xml:
            self._kinds  # noqa: B018  Building them checks the parents and the groups.
            return
        for name in ("elements", "attributes", "text_parent", *FEATURES):
            if (getattr(self, name) or None) != (getattr(Schema, name, None) or None):
                raise ValueError(f"{name} has no meaning in an XML schema, which implies nothing")

    def __repr__(self) -> str:
        syntax = "XML" if self.xml else f"{len(self.elements)} elements"
        return f"<Schema: {syntax}, {len(self.entities)} entities>"

    @staticmethod
    def named(name: str) -> Schema:
        """The built-in schema "tagsoup", "xml" or "xhtml"."""
        from chowder.tagsoup._built_in import SCHEMAS

        if name not in SCHEMAS:
            raise ValueError(f"unknown schema {name!r}: choose from {', '.join(SCHEMAS)}")
        return SCHEMAS[name]()

    @staticmethod
    def from_tssl(path: str | os.PathLike[str]) -> Schema:
        """The schema in a file of TSSL, TagSoup's schema language.

        An `element` is nested in its default parent, and holds `contains`, `memberOf`,
        `memberOfAny`, `isRoot` and `attribute`. Its `type` is `element`, `mixed`, `string`,
        `cdata`, `empty` or `any`, and its `closeMode` is `restartable` or `unclosable`. An
        `attribute` directly in `schema` is common to all. A schema has at most 60 groups.
        """
        from chowder.tagsoup._tssl import read_tssl

        return read_tssl(path)

    def extend(
        self,
        *,
        elements: Mapping[str, Element] | None = None,
        attributes: Mapping[str, Attribute] | None = None,
        entities: Mapping[str, str] | None = None,
    ) -> Schema:
        """A copy with these declarations added, or put in place of those of the same name."""
        replaced = {name.lower() for name in elements or ()}
        kept = {k: v for k, v in self.elements.items() if k.lower() not in replaced}
        return self.replace(
            elements={**kept, **(elements or {})},
            attributes={**self.attributes, **(attributes or {})},
            entities={**self.entities, **(entities or {})},
        )

    @cached_property
    def _kinds(self) -> Kinds:
        from chowder.tagsoup._kinds import Kinds

        return Kinds(self)
