"""RDFa as expanded JSON-LD nodes. Steps are those of RDFa Core 1.1, section 7.5."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any

from chowder._core.aliases import Index
from chowder._events import Start
from chowder._metadata._keeping import (
    CONTENT,
    KNOWN_RELATION,
    PREFIX,
    PROPERTY,
    RELATION,
    RESOURCE,
    TYPEOF,
    VOCAB,
)
from chowder._metadata.rdfa_context import PREFIXES, TERMS
from chowder._metadata.recorder import Collected, Element

_USES_VOCABULARY = PREFIXES["rdfa"] + "usesVocabulary"
_STATING = KNOWN_RELATION | PROPERTY | TYPEOF | VOCAB
_OWN = _STATING | RELATION | RESOURCE
_NO_NAMES: list[str] = []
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
# About what one more statement adds to the JSON, besides its names and its value.
_STATEMENT_COST = 24
# A subject, a name, and the IRI, text and datatype of the value.
_Statement = tuple[str, str, str | None, str | None, str | None]


class _Context:
    """What an element hands to those inside it."""

    def __init__(self, depth: Index, subject: str, target: str, vocabulary: str) -> None:
        self.depth = depth
        self.subject = subject
        self.target = target
        self.vocabulary = vocabulary
        # The `rel` and `rev` names that still lack their other end.
        self.forward: list[str] = _NO_NAMES
        self.backward: list[str] = _NO_NAMES


class _SpentError(Exception):
    pass


def rdfa(page: Collected, warn: Callable[[str], object]) -> list[dict[str, Any]]:
    if not page.marks & _STATING:
        return []
    graph: _Graph = _Graph(page)
    try:
        for element in page.annotated:
            graph.read(element)
    except _SpentError:
        warn("metadata: RDFa repeats its names and values too often; the rest is left out")
    return list(graph.nodes.values())


class _Graph:
    def __init__(self, page: Collected) -> None:
        self.page = page
        self.resolver = page.resolver()
        self.base = self.resolver.url.partition("#")[0]
        self.allowance = page.allowance()
        self.nodes: dict[str, dict[str, Any]] = {}
        self.stated: set[_Statement] = set()
        self.blank_count = 0
        self.contexts = [_Context(0, self.base, self.base, "")]
        self.prefixes = PREFIXES.copy()
        # What to put back, and below which depth: a copy for each element would be quadratic.
        self.shadowed: list[tuple[int, str, str]] = []

    def read(self, element: Element) -> None:
        start, marks = element.start, element.marks
        self.leave_to(element.depth)
        if marks & PREFIX:
            self.declare_prefixes(start, element.depth)
        if not marks & _OWN:
            return
        context = self.contexts[-1]
        vocabulary = self.vocabulary(start) if marks & VOCAB else context.vocabulary
        related = self.relations(start, marks) if marks & RELATION else None
        if related is None:
            subject, typed, target = self.subject_alone(element, context)
        else:
            subject, typed, target = self.subject_and_object(element, context)
        inner: _Context = _Context(element.depth, context.subject, context.target, vocabulary)
        self.contexts.append(inner)
        if subject is None:
            inner.forward, inner.backward = context.forward, context.backward
            subject = context.target
        else:
            self.relate(context.subject, context.forward, context.backward, subject)  # Step 12.
            inner.subject, inner.target = subject, subject if target is None else target
            if related is not None:
                self.open_relations(inner, related, target)
        if typed is not None:
            for name in self.names(start.get("typeof", ""), vocabulary):
                self.state(typed, "@type", name)
        if marks & PROPERTY and (names := self.names(start.get("property", ""), vocabulary)):
            value = self.value(element, typed, related is not None, vocabulary)
            for name in names:
                self.state(subject, name, value)

    def open_relations(self, inner: _Context, related: tuple[str, str], target: str | None) -> None:
        """Steps 9 and 10."""
        forward = self.names(related[0], inner.vocabulary)
        backward = self.names(related[1], inner.vocabulary)
        if target is not None:
            self.relate(inner.subject, forward, backward, target)
        elif forward or backward:
            inner.forward, inner.backward, inner.target = forward, backward, self.blank()

    def leave_to(self, depth: Index) -> None:
        while self.contexts[-1].depth >= depth:
            self.contexts.pop()
        while self.shadowed and self.shadowed[-1][0] >= depth:
            _, prefix, earlier = self.shadowed.pop()
            self.prefixes[prefix] = earlier

    def declare_prefixes(self, start: Start, depth: Index) -> None:
        attrs = start.attrs
        declared = [(name[6:], attrs[name]) for name in attrs if name.startswith("xmlns:")]
        if start._has("prefix"):
            declared += _DECLARATION.findall(start.get("prefix", ""))
        for prefix, iri in declared:
            prefix = prefix.lower()
            self.shadowed.append((depth, prefix, self.prefixes.get(prefix, "")))
            self.prefixes[prefix] = iri.strip()

    def vocabulary(self, start: Start) -> str:
        """Step 2."""
        written = start.get("vocab", "").strip()
        if not written:
            return ""
        vocabulary = written if ":" in written else self.resolver.resolve(written)
        self.state(self.base, _USES_VOCABULARY, {"@id": vocabulary})
        return vocabulary

    def relations(self, start: Start, marks: Index) -> tuple[str, str] | None:
        """`rel` and `rev`. Beside a `property`, HTML+RDFa ignores plain words such as nofollow."""
        rel, rev = start.get("rel", ""), start.get("rev", "")
        if not marks & PROPERTY:
            return rel, rev
        rel, rev = _prefixed_words(rel), _prefixed_words(rev)
        return (rel, rev) if rel or rev else None

    def subject_alone(
        self, element: Element, context: _Context
    ) -> tuple[str | None, str | None, str | None]:
        """Step 5: the subject (None to skip the element), the typed resource and the object."""
        start, marks = element.start, element.marks
        about = self.about(element)
        if marks & PROPERTY and not marks & CONTENT and not start._has("datatype"):
            if not marks & TYPEOF:
                return context.target if about is None else about, None, None
            if about is not None:
                return about, about, None
            typed = self.resource(start)
            typed = self.blank() if typed is None else typed
            return context.target, typed, typed
        subject = None
        if marks & RESOURCE:
            subject = self.identifier(start.get("about"))
            if subject is None:
                subject = self.resource(start)
        if subject is None:
            subject = about
        if subject is None and start._tag.name in ("head", "body"):
            subject = context.target
        if marks & TYPEOF:
            subject = self.blank() if subject is None else subject
            return subject, subject, None
        return context.target if subject is None and marks & PROPERTY else subject, None, None

    def subject_and_object(
        self, element: Element, context: _Context
    ) -> tuple[str | None, str | None, str | None]:
        """Step 6: the same, where there is a `rel` or `rev`."""
        start, marks = element.start, element.marks
        about = self.about(element)
        target = self.resource(start)
        typed = None
        if marks & TYPEOF:
            if about is None and target is None:
                target = self.blank()
            typed = target if about is None else about
        return context.target if about is None else about, typed, target

    def value(
        self, element: Element, typed: str | None, related: bool, vocabulary: str
    ) -> dict[str, str]:
        """Step 11, with what HTML+RDFa says of `datetime`."""
        start, marks = element.start, element.marks
        literal = start.get("content" if marks & CONTENT else "datetime")
        if literal is None and not start._has("datatype"):
            target = None if related else self.resource(start)
            if target is None and not start._has("about"):
                target = typed
            if target is not None:
                return {"@id": target}
        if literal is None:
            literal = self.page.text(element, True)
        if start._has("datatype"):
            for datatype in self.names(start.get("datatype", ""), vocabulary):
                return {"@type": datatype, "@value": literal}
        elif not marks & CONTENT and (start._has("datetime") or start._tag.name == "time"):
            time = _TIME.fullmatch(literal)
            if time is not None:
                return {"@type": f"{PREFIXES['xsd']}{time.lastgroup}", "@value": literal}
        return {"@value": literal}

    def relate(self, subject: str, forward: list[str], backward: list[str], target: str) -> None:
        for name in forward:
            self.state(subject, name, {"@id": target})
        for name in backward:
            self.state(target, name, {"@id": subject})

    def state(self, subject: str, name: str, value: str | dict[str, str]) -> None:
        statement: _Statement
        if isinstance(value, str):
            statement = (subject, name, value, "", "")
        else:
            term: dict[str, str] = value
            statement = (subject, name, term.get("@id"), term.get("@value"), term.get("@type"))
        self.spend(
            _STATEMENT_COST + _size(statement[2]) + _size(statement[3]) + _size(statement[4])
        )
        if statement in self.stated:
            return
        self.stated.add(statement)
        if subject not in self.nodes:
            self.nodes[subject] = {"@id": subject}
        node: dict[str, Any] = self.nodes[subject]
        if name in node:
            node[name].append(value)
        else:
            self.spend(len(name))
            node[name] = [value]

    def spend(self, cost: Index) -> None:
        self.allowance -= cost
        if self.allowance < 0:
            raise _SpentError

    def names(self, words: str, vocabulary: str) -> list[str]:
        """The IRIs of terms, prefixed names and absolute IRIs. Other words mean nothing."""
        names: list[str] = []
        name: str
        word: str
        for word in words.split():
            colon = word.find(":")
            if colon >= 0:
                prefix, rest = word[:colon], word[colon + 1 :]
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
        return self.base if about is None and element.start._tag.name == "html" else about

    def resource(self, start: Start) -> str | None:
        resource = self.identifier(start.get("resource"))
        if resource is not None:
            return resource
        url = start.get("href", start.get("src"))
        return None if url is None else self.resolver.resolve(url)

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
        return None if bracketed else self.resolver.resolve(written)

    def blank(self) -> str:
        self.blank_count += 1
        return f"_:b{self.blank_count}"


def _prefixed_words(words: str) -> str:
    return " ".join([word for word in words.split() if ":" in word])


def _size(text: str | None) -> Index:
    return 0 if text is None else len(text)
