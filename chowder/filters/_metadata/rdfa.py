"""RDFa as expanded JSON-LD nodes. Steps are those of RDFa Core 1.1, section 7.5."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from chowder.filters._metadata._keeping import KNOWN_RELATION, PROPERTY, TYPEOF, VOCAB
from chowder.filters._metadata.page import Element, Page
from chowder.filters._metadata.rdfa_context import PREFIXES, TERMS

_USES_VOCABULARY = PREFIXES["rdfa"] + "usesVocabulary"
_STATING = KNOWN_RELATION | PROPERTY | TYPEOF | VOCAB
_DECLARATION = re.compile(r"(?<!\S)([^\s:]++):\s++(\S++)")
_TERM = re.compile(r"[^\W\d][\w./-]*+")
_ZONE = r"(?:Z|[+-]\d\d:\d\d)?"
_CLOCK = rf"\d\d:\d\d(?::\d\d(?:\.\d+)?)?{_ZONE}"
# Each group is named after its XML Schema type.
_TIME = re.compile(
    rf"(?P<dateTime>\d{{4}}-\d\d-\d\dT{_CLOCK})|(?P<date>\d{{4}}-\d\d-\d\d{_ZONE})"
    rf"|(?P<time>{_CLOCK})|(?P<gYearMonth>\d{{4}}-\d\d)|(?P<gYear>\d{{4}})"
    r"|(?P<duration>-?P[\d.YMDTHS]+)"
)
_OWN_ATTRIBUTES = frozenset(
    ["about", "href", "property", "rel", "resource", "rev", "src", "typeof", "vocab"]
)
# About what one more statement adds to the JSON, besides its names and its value.
_STATEMENT_COST = 16


class _Context(NamedTuple):
    """What an element hands to those inside it."""

    depth: int
    subject: str
    object: str
    vocabulary: str
    # The `rel` and `rev` names that still lack their other end.
    forward: list[str]
    backward: list[str]


class _SpentError(Exception):
    pass


def rdfa(page: Page, warn: Callable[[str], object]) -> list[dict[str, Any]]:
    if not any(element.marks & _STATING for element in page.annotated):
        return []
    graph = _Graph(page)
    with suppress(_SpentError):
        for element in page.annotated:
            graph.read(element)
    if graph.allowance < 0:
        warn("metadata: RDFa repeats its names and values too often; the rest is left out")
    return list(graph.nodes.values())


class _Graph:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.base = page.base().partition("#")[0]
        self.url = page.resolver()
        self.allowance = page.allowance()
        self.nodes: dict[str, dict[str, Any]] = {}
        self.stated: set[tuple[str, ...]] = set()
        self.blank_count = 0
        self.contexts = [_Context(0, self.base, self.base, "", [], [])]
        self.prefixes = dict(PREFIXES)
        # What to put back, and below which depth: a copy for each element would be quadratic.
        self.shadowed: list[tuple[int, str, str]] = []

    def read(self, element: Element) -> None:
        attrs = element.start.attrs
        self.leave_to(element.depth)
        self.declare_prefixes(attrs, element.depth)
        if _OWN_ATTRIBUTES.isdisjoint(attrs):
            return
        context = self.contexts[-1]
        vocabulary = self.vocabulary(attrs, context)
        related = self.relations(attrs)
        if related is None:
            subject, typed, target = self.subject_alone(element, context)
        else:
            subject, typed, target = self.subject_and_object(element, context)
        if subject is None:
            self.contexts.append(context._replace(depth=element.depth, vocabulary=vocabulary))
            subject = context.object
        else:
            self.complete(context, subject)
            forward, backward = (self.names(names, vocabulary) for names in related or ("", ""))
            if target is not None:
                self.relate(subject, forward, backward, target)
                forward, backward = [], []
            elif forward or backward:
                target = self.blank()
            inner = subject if target is None else target
            self.contexts.append(
                _Context(element.depth, subject, inner, vocabulary, forward, backward)
            )
        if typed is not None:
            for name in self.names(attrs["typeof"], vocabulary):
                self.state(typed, "@type", name)
        if "property" in attrs:
            value = self.value(element, typed, related is not None, vocabulary)
            for name in self.names(attrs["property"], vocabulary):
                self.state(subject, name, value)

    def leave_to(self, depth: int) -> None:
        while self.contexts[-1].depth >= depth:
            self.contexts.pop()
        while self.shadowed and self.shadowed[-1][0] >= depth:
            _, prefix, earlier = self.shadowed.pop()
            self.prefixes[prefix] = earlier

    def declare_prefixes(self, attrs: Mapping[str, str], depth: int) -> None:
        declared = [(name[6:], attrs[name]) for name in attrs if name.startswith("xmlns:")]
        if "prefix" in attrs:
            declared += _DECLARATION.findall(attrs["prefix"])
        for prefix, iri in declared:
            prefix = prefix.lower()
            self.shadowed.append((depth, prefix, self.prefixes.get(prefix, "")))
            self.prefixes[prefix] = iri.strip()

    def vocabulary(self, attrs: Mapping[str, str], context: _Context) -> str:
        """Step 2."""
        if "vocab" not in attrs:
            return context.vocabulary
        written = attrs["vocab"].strip()
        if not written:
            return ""
        vocabulary = written if ":" in written else self.url(written)
        self.state(self.base, _USES_VOCABULARY, {"@id": vocabulary})
        return vocabulary

    def relations(self, attrs: Mapping[str, str]) -> tuple[str, str] | None:
        """`rel` and `rev`. Beside a `property`, HTML+RDFa ignores plain words such as nofollow."""
        if "rel" not in attrs and "rev" not in attrs:
            return None
        rel, rev = attrs.get("rel", ""), attrs.get("rev", "")
        if "property" not in attrs:
            return rel, rev
        rel, rev = (" ".join(word for word in names.split() if ":" in word) for names in (rel, rev))
        return (rel, rev) if rel or rev else None

    def subject_alone(
        self, element: Element, context: _Context
    ) -> tuple[str | None, str | None, str | None]:
        """Step 5: the subject (None to skip the element), the typed resource and the object."""
        attrs = element.start.attrs
        about = self.about(element)
        if "property" in attrs and "content" not in attrs and "datatype" not in attrs:
            if "typeof" not in attrs:
                return context.object if about is None else about, None, None
            if about is not None:
                return about, about, None
            typed = self.resource(attrs)
            typed = self.blank() if typed is None else typed
            return context.object, typed, typed
        subject = self.identifier(attrs.get("about"))
        if subject is None:
            subject = self.resource(attrs)
        if subject is None:
            subject = about
        if subject is None and element.start.name in ("head", "body"):
            subject = context.object
        if "typeof" in attrs:
            subject = self.blank() if subject is None else subject
            return subject, subject, None
        return context.object if subject is None and "property" in attrs else subject, None, None

    def subject_and_object(
        self, element: Element, context: _Context
    ) -> tuple[str | None, str | None, str | None]:
        """Step 6: the same, where there is a `rel` or `rev`."""
        attrs = element.start.attrs
        about = self.about(element)
        target = self.resource(attrs)
        typed = None
        if "typeof" in attrs:
            if about is None and target is None:
                target = self.blank()
            typed = target if about is None else about
        return context.object if about is None else about, typed, target

    def value(
        self, element: Element, typed: str | None, related: bool, vocabulary: str
    ) -> dict[str, str]:
        """Step 11, with what HTML+RDFa says of `datetime`."""
        attrs = element.start.attrs
        literal = attrs.get("content", attrs.get("datetime"))
        if literal is None and "datatype" not in attrs:
            target = None if related else self.resource(attrs)
            if target is None and "about" not in attrs:
                target = typed
            if target is not None:
                return {"@id": target}
        if literal is None:
            literal = self.page.text(element, True)
        if "datatype" in attrs:
            for datatype in self.names(attrs["datatype"], vocabulary):
                return {"@type": datatype, "@value": literal}
        elif "content" not in attrs and ("datetime" in attrs or element.start.name == "time"):
            time = _TIME.fullmatch(literal)
            if time is not None:
                return {"@type": f"{PREFIXES['xsd']}{time.lastgroup}", "@value": literal}
        return {"@value": literal}

    def complete(self, context: _Context, subject: str) -> None:
        """Step 12."""
        self.relate(context.subject, context.forward, context.backward, subject)

    def relate(self, subject: str, forward: list[str], backward: list[str], target: str) -> None:
        for name in forward:
            self.state(subject, name, {"@id": target})
        for name in backward:
            self.state(target, name, {"@id": subject})

    def state(self, subject: str, name: str, value: str | dict[str, str]) -> None:
        parts = (value,) if isinstance(value, str) else (*value, *value.values())
        self.spend(_STATEMENT_COST + sum(map(len, parts)))
        statement = (subject, name, *parts)
        if statement in self.stated:
            return
        self.stated.add(statement)
        if subject not in self.nodes:
            self.nodes[subject] = {"@id": subject}
        node = self.nodes[subject]
        if name not in node:
            self.spend(len(name))
            node[name] = []
        node[name].append(value)

    def spend(self, cost: int) -> None:
        self.allowance -= cost
        if self.allowance < 0:
            raise _SpentError

    def names(self, words: str, vocabulary: str) -> list[str]:
        """The IRIs of terms, prefixed names and absolute IRIs. Other words mean nothing."""
        names = []
        for word in words.split():
            prefix, colon, rest = word.partition(":")
            if colon:
                name = self.expanded(prefix, rest) or (word if _TERM.fullmatch(prefix) else "")
            elif vocabulary and _TERM.fullmatch(word):
                self.spend(len(vocabulary))
                name = vocabulary + word
            else:
                name = TERMS.get(word.lower(), "")
            if name and not name.startswith(("@", "_:")):
                names.append(name)
        return names

    def expanded(self, prefix: str, rest: str) -> str:
        iri = "" if rest.startswith("//") else self.prefixes.get(prefix.lower(), "")
        self.spend(len(iri))
        return iri and iri + rest

    def about(self, element: Element) -> str | None:
        about = self.identifier(element.start.get("about"))
        return self.base if about is None and element.start.name == "html" else about

    def resource(self, attrs: Mapping[str, str]) -> str | None:
        resource = self.identifier(attrs.get("resource"))
        if resource is not None:
            return resource
        url = attrs.get("href", attrs.get("src"))
        return None if url is None else self.url(url)

    def identifier(self, written: str | None) -> str | None:
        """A prefixed name, perhaps in brackets, or else a URL."""
        if written is None:
            return None
        written = written.strip()
        bracketed = written.startswith("[") and written.endswith("]")
        prefix, colon, rest = (written[1:-1] if bracketed else written).partition(":")
        if colon and prefix == "_":
            return f"_:n{rest}"  # Apart from the names that `blank` makes up.
        if colon and (name := self.expanded(prefix, rest)):
            return name
        return None if bracketed else self.url(written)

    def blank(self) -> str:
        self.blank_count += 1
        return f"_:b{self.blank_count}"
