"""Make the SAX calls for one document's events.

Handlers expect well-formed XML, so names, characters and namespaces are mended as the XML writer
mends them, and there is always exactly one root.
"""

from __future__ import annotations

import copy
import re
from collections.abc import Mapping
from sys import intern
from typing import TYPE_CHECKING, Any, Self
from xml.sax.xmlreader import AttributesImpl, AttributesNSImpl

from chowder._events import Comment, Doctype, End, Event, Instruction, Start, Text
from chowder.limits import DEFAULT_LIMITS
from chowder.tagsoup._balancer import is_white_space
from chowder.tagsoup._schema import TEXT
from chowder.writers._buffers import has_plain_names
from chowder.writers._markup.dialect import Dialect, allowed
from chowder.writers._markup.names import XMLNS
from chowder.writers._markup.xml import DEFAULT_ROOT, Namespaces

if TYPE_CHECKING:
    from chowder.sax._reader import Reader
    from chowder.tagsoup import Schema

Name = tuple[str | None, str]

_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_NO_TYPES: Mapping[str, str] = {}


class _Typed:
    types = _NO_TYPES

    def copy(self) -> Self:
        return copy.copy(self)


class _Attributes(_Typed, AttributesImpl):
    def getType(self, name: str) -> str:
        return self.types.get(name, "CDATA")


class _AttributesNS(_Typed, AttributesNSImpl):
    def getType(self, name: Name) -> str:  # type: ignore[override]
        return self.types.get(self.getQNameByName(name), "CDATA")


class _Open:
    __slots__ = ("holds_text", "is_plain", "name", "prefixes", "qname")
    qname: str
    name: Name
    prefixes: list[str]
    is_plain: bool  # It bypassed `Namespaces`.
    holds_text: bool


class Document:
    def __init__(self, reader: Reader, schema: Schema | None) -> None:
        self.reader = reader  # Handlers may be changed in the middle of a document.
        self.schema = schema
        self.has_namespaces = reader.getFeature("namespaces")
        self.has_declarations = reader.getFeature("namespace-prefixes") or not self.has_namespaces
        is_soup = schema is not None and not schema.xml
        self.declared = schema._kinds.declared if schema and is_soup else {}
        self.namespaces = Namespaces(
            "utf-8",
            declare_default=self.has_namespaces or bool(schema and schema.xml),
            knows_xlink=not is_soup,
        )
        self.default = self.namespaces.default()
        self.prefix = schema.prefix if schema and schema.namespace and self.has_namespaces else ""
        self.open: list[_Open] = []
        self.depth = 0  # Unlike `open`, it does not count a root that is kept open.
        self.is_wrapped = False
        self.after_root: list[Event] = []  # They wait, in case more content reopens the root.
        self.event: Event | None = None

    @property
    def content(self) -> Any:
        return self.reader.getContentHandler()

    def begin(self) -> None:
        self.content.startDocument()
        if self.schema and self.prefix:
            self.content.startPrefixMapping(self.prefix, self.schema.namespace)

    def take(self, event: Event) -> None:
        self.event = event
        if type(event) is Text:
            self.text(event)
        elif type(event) is Start:
            self.depth += 1
            self.reopen_root()
            self.start(event)
        elif type(event) is End:
            self.depth -= 1
            if len(self.open) > 1:
                self.end()
        elif self.open and not self.depth and not self.is_wrapped:
            self.after_root.append(event)
            if len(self.after_root) > DEFAULT_LIMITS.window:
                self.reopen_root()
        else:
            self.other(event)

    def finish(self) -> None:
        self.need_root()
        self.end()
        self.reopen_root()
        if self.prefix:
            self.content.endPrefixMapping(self.prefix)
        self.content.endDocument()

    def need_root(self) -> None:
        if not self.open:
            self.is_wrapped = True
            self.start(Start(DEFAULT_ROOT, None, ""))

    def reopen_root(self) -> None:
        if self.after_root:
            waiting, self.after_root = self.after_root, []
            for event in waiting:
                self.other(event)

    def start(self, start: Start) -> None:
        element = _Open()
        element.is_plain = start.namespace == self.default and has_plain_names(start)
        if element.is_plain:
            qname, attrs = start.name, dict(start.attrs)
        else:
            qname, attrs = self.namespaces.enter(start)
            self.default = self.namespaces.default()
        attrs = {intern(name): _legal(value) for name, value in attrs.items()}
        element.qname = intern(qname)
        kind = self.declared.get(start.name.lower())
        element.holds_text = kind is None or bool(kind.contains & TEXT)
        self.open.append(element)
        types = _NO_TYPES if kind is None else kind.attributes.types
        if self.has_namespaces:
            self.start_in_namespace(element, attrs, types)
        else:
            attributes = _Attributes(attrs)
            attributes.types = types
            self.content.startElement(element.qname, attributes)

    def start_in_namespace(
        self, element: _Open, attrs: dict[str, str], types: Mapping[str, str]
    ) -> None:
        bound = self.namespaces.bound
        element.prefixes = []
        values: dict[Name, str] = {}
        qnames: dict[Name, str] = {}
        for qname, value in attrs.items():
            prefix, _, local = qname.rpartition(":")
            if (prefix or local) == "xmlns":
                element.prefixes.append(prefix and local)
                self.content.startPrefixMapping(element.prefixes[-1] or None, value)
                if not self.has_declarations:
                    continue
                name: Name = XMLNS, intern(local)
            else:
                name = bound[prefix] if prefix else None, intern(local)
            values[name], qnames[name] = value, qname
        prefix, _, local = element.qname.rpartition(":")
        element.name = bound[prefix] or None, intern(local)
        attributes = _AttributesNS(values, qnames)
        attributes.types = types
        self.content.startElementNS(element.name, element.qname, attributes)

    def end(self) -> None:
        element = self.open.pop()
        if not element.is_plain:
            self.namespaces.leave()
            self.default = self.namespaces.default()
        if not self.has_namespaces:
            self.content.endElement(element.qname)
            return
        self.content.endElementNS(element.name, element.qname)
        for prefix in reversed(element.prefixes):
            self.content.endPrefixMapping(prefix or None)

    def text(self, text: Text) -> None:
        if not self.depth:
            if not self.is_wrapped and is_white_space(text):
                return
            self.need_root()
            self.reopen_root()
        if self.open[-1].holds_text or not is_white_space(text):
            self.content.characters(_legal(text.text))
        else:
            self.content.ignorableWhitespace(text.text)

    def other(self, event: Event) -> None:
        lexical = self.reader.getProperty("lexical-handler")
        if isinstance(event, Instruction):
            target, _, text = Dialect().instruction(event)[2:-2].partition(" ")
            self.content.processingInstruction(target, text)
        elif lexical is not None and isinstance(event, Comment):
            lexical.comment(Dialect().comment(event.text)[4:-3])
        elif lexical is not None and isinstance(event, Doctype):
            lexical.startDTD(event.name, event.public_id, event.system_id)
            lexical.endDTD()


def _legal(text: str) -> str:
    return allowed(text) if _FORBIDDEN.search(text) else text
