"""XML that is well-formed and namespace-correct, whatever the events.

A document has one root, and a stream does not say in advance whether it has. So the first content
decides: `html` is the root, other HTML is a fragment and gets a wrapper, and anything else (a
feed, a drawing) is held for a window's length to see whether more follows it. The root's end tag
always waits for the end of the input, so that whatever comes late still has a place.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator

from chowder._core.aliases import AnyText
from chowder._core.stage import read_whole
from chowder._core.tags import ELEMENTS, FOREIGN, NAMESPACE_URIS, VOID
from chowder._events import (
    Comment,
    Doctype,
    End,
    Event,
    Instruction,
    Raw,
    Start,
    Tag,
    Text,
    tag_named,
)
from chowder.limits import DEFAULT_LIMITS, Limits
from chowder.writers._buffers import MarkupBuffer, has_name_as_value, has_plain_names, may_declare
from chowder.writers._markup.charset import declaring_utf8, relabeled
from chowder.writers._markup.dialect import MINIMIZED, UNCLOSED, UNESCAPED, Dialect
from chowder.writers._markup.names import XLINK, XML, XMLNS, local_name, split_name, well_formed_uri

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

PIECE_SIZE = 16_384
NOWHERE = -1
_MOST_IDS = 65_536
META = tag_named("meta")
DEFAULT_ROOT = "fragment"


def xml(
    events: Iterable[Event],
    *,
    root: AnyText | None = None,
    limits: Limits = DEFAULT_LIMITS,
    on_warning: Callable[[str], object] | None = None,
) -> Iterator[str]:
    """Write events as well-formed XML 1.0 in UTF-8, with namespaces. This does not sanitize them.

    root: wrap the output in an element of this name. Without it, a stream that is not a document
        is wrapped in `fragment`. Content that follows a root of over `limits.window_bytes` is put
        inside that root, with a warning.

    What XML does not allow is mended:

    - A prefix that nothing declares is bound to `urn:x-prefix:` and its name, and `xlink` to XLink.
    - A forbidden character becomes `U` and six hex digits in a name, and U+FFFD anywhere else.
    - If two attributes come to the same name, the second gains `_`. An `xml:id` that is repeated or
      is not a name becomes `xmlU00003Aid`.
    - `--` in a comment and `?>` in an instruction gain a space.

    An empty element is `<br/>` if it is void or foreign, and otherwise `<p></p>`, so that an HTML
    parser reads it alike.
    """
    if root is not None:
        if not isinstance(root, str):
            raise TypeError(f"root must be a str or None, not {type(root).__name__}")
        root = str.__str__(root)
        if local_name(root) != root:
            raise ValueError(f"root must be an XML name without a prefix, not {root!r}")
    if not isinstance(limits, Limits):
        raise TypeError(f"limits must be a Limits, not {type(limits).__name__}")
    writer: XmlWriter = XmlWriter(Dialect(meta_charset="utf-8"), limits, on_warning)
    source = read_whole(events)
    pieces = _pieces(source, writer, False)
    if root is not None:
        writer.wrap(local_name(root))
        return pieces
    # XML is UTF-8 unless it says otherwise, so this is only for those who read XHTML as HTML.
    return declaring_utf8(source, pieces, adds_head=False)


def xml_in_dialect(
    events: Iterable[Event], dialect: Dialect, limits: Limits = DEFAULT_LIMITS
) -> Iterator[str]:
    return map(bytes.decode, utf8_in_dialect(events, dialect, limits))


def utf8_in_dialect(
    events: Iterable[Event], dialect: Dialect, limits: Limits = DEFAULT_LIMITS
) -> Iterator[bytes]:
    return _pieces(read_whole(events), XmlWriter(dialect, limits, None), True)


def _pieces(events: Iterator[Event], writer: XmlWriter, as_utf8: bool) -> Iterator[Any]:
    for event in events:
        if type(event) is Text:
            writer.text(event)
        elif type(event) is Start:
            writer.start(event)
        elif type(event) is End:
            writer.end(event)
        else:
            writer.other(event)
        if writer.out.size >= PIECE_SIZE and writer.can_flush():
            yield writer.out.take_utf8() if as_utf8 else writer.out.take()
    writer.finish()
    yield writer.out.take_utf8() if as_utf8 else writer.out.take()


class XmlWriter:
    def __init__(
        self, dialect: Dialect, limits: Limits, on_warning: Callable[[str], object] | None
    ) -> None:
        self.out = MarkupBuffer(dialect.escapes(in_value=False), dialect.escapes(in_value=True))
        self.out.write(dialect.declaration)
        self.dialect = dialect
        self.html_method = dialect.html_method
        self.self_closes = not dialect.tagsoup
        self.on_warning = on_warning
        self.window = limits.window_bytes
        self.namespaces = Namespaces(
            dialect.encoding, declare_default=dialect.namespaces, knows_xlink=not dialect.tagsoup
        )
        self.default_namespace = self.namespaces.default()
        # A name stands for an element that went through `namespaces`, or for the wrapper.
        self.open: list[Tag | str] = []
        self.in_start_tag = False
        self.in_root = False
        self.has_doctype = False
        self.is_wrapped = False
        self.raw_depth = 0  # Of the open script or style, under the HTML method.
        # Offsets in `out`, which is held while either is set.
        self.wrapper_at = self.out.size  # Where a wrapper could still start.
        self.root_end_at = NOWHERE  # Where the root ends, unless more content comes.

    def start(self, start: Start) -> int:
        if not self.in_root:
            self.begin_root(start)
        self.finish_start_tag()
        self.in_start_tag = True
        tag = start._tag
        if tag is META and may_declare(start) and self.dialect.meta_charset is not None:
            start = relabeled(start, self.dialect.meta_charset)
        if tag.namespace != self.default_namespace or not has_plain_names(start):
            return self.start_respelled(start)
        if self.html_method:
            if tag.name in UNESCAPED and not self.raw_depth:
                self.raw_depth = len(self.open) + 1
            if has_name_as_value(start):
                return self.start_respelled(start)
        self.open.append(tag)
        self.out.open_tag(tag)
        return self.out.write_attributes(start)

    def start_respelled(self, start: Start) -> int:
        name, attributes = self.namespaces.enter(start)
        self.default_namespace = self.namespaces.default()
        self.open.append(name)
        self.out.write(f"<{name}")
        for attribute, value in attributes.items():
            if self.html_method and attribute == value and attribute in MINIMIZED:
                self.out.write(f" {attribute}")
            else:
                self.out.write_attribute(attribute, value)
        if self.html_method and name in UNESCAPED and not self.raw_depth:
            self.raw_depth = len(self.open)
        return 0

    def finish_start_tag(self) -> int:
        if self.in_start_tag:
            self.in_start_tag = False
            self.out.close_tag()
        return 0

    def end(self, end: End) -> int:
        if len(self.open) <= 1:
            if self.in_root and not self.is_wrapped:
                self.finish_start_tag()
                self.in_root = False
                self.root_end_at = self.out.size
            return 0
        if len(self.open) == self.raw_depth:
            self.raw_depth = 0
        # HTML parsers read `<p/>` as `<p>`, and XHTML often meets one.
        if self.in_start_tag and self.self_closes and end._tag.flags & (VOID | FOREIGN):
            self.in_start_tag = False
            self.pop_end_tag()
            return self.out.write("/>")
        self.finish_start_tag()
        if self.html_method and end.name in UNCLOSED:
            self.pop_end_tag()
            return 0
        innermost = self.open[-1]
        if isinstance(innermost, Tag):
            self.open.pop()
            return self.out.write_end_tag(innermost)
        return self.out.write(self.pop_end_tag())

    def pop_end_tag(self) -> str:
        element = self.open.pop()
        if isinstance(element, Tag):
            return f"</{element.name}>"
        if self.open or not self.is_wrapped:
            self.namespaces.leave()
            self.default_namespace = self.namespaces.default()
        return f"</{element}>"

    def text(self, text: Text) -> int:
        if not self.in_root:
            if text._is_blank():  # Outside the root, not even a reference is allowed.
                return self.out.write(text.text.replace("\f", " "))
            self.make_room()
        self.finish_start_tag()
        if self.raw_depth:
            return self.out.write_text(text)
        return self.out.write_escaped(text)

    def other(self, event: object) -> int:
        dialect = self.dialect
        line_end = "" if self.open else "\n"
        markup = ""
        if isinstance(event, Raw):
            if not self.in_root:
                self.make_room()
            markup = event.text
        elif isinstance(event, Comment):
            if dialect.lexical:
                markup = dialect.comment(event.text) + ("" if dialect.tagsoup else line_end)
        elif isinstance(event, Instruction):
            markup = dialect.instruction(event) + line_end
        elif not isinstance(event, Doctype):
            raise TypeError(f"the XML writer takes events, not {type(event).__name__}")
        elif dialect.lexical and not self.open and not self.has_doctype:
            self.has_doctype = True
            self.out.write(dialect.doctype(event))
            self.wrapper_at = self.out.size
        if markup:
            self.finish_start_tag()
            self.out.write(markup)
        return 0

    def begin_root(self, start: Start) -> int:
        """Decide what an element outside the root is to be."""
        if self.open:
            return self.make_room()
        if self.dialect.forces_doctype() and not self.has_doctype:
            self.out.write(self.dialect.doctype(Doctype(start.name)))
        if start.name == "html" or self.dialect.tagsoup:
            self.wrapper_at = NOWHERE
        elif not self.has_doctype and not start._tag.flags & FOREIGN:
            return self.wrap(DEFAULT_ROOT)
        elif self.wrapper_at == NOWHERE:
            self.wrapper_at = self.out.size
        self.in_root = True
        return 0

    def make_room(self) -> int:
        """For content outside the root: wrap it all or, if it is too late, reopen the root."""
        if not self.open:
            return self.wrap(DEFAULT_ROOT)
        if self.wrapper_at != NOWHERE:
            self.out.insert(self.root_end_at, self.pop_end_tag())
            self.wrap(DEFAULT_ROOT)
        elif self.on_warning is not None:
            self.on_warning(
                "xml: content after the root element was put inside it; "
                "name a wrapper with --root or root="
            )
            self.on_warning = None
        self.root_end_at = NOWHERE
        self.in_root = True
        return 0

    def wrap(self, name: str) -> int:
        """The wrapper is in no namespace, so it changes the meaning of nothing already written."""
        self.out.insert(
            self.out.size if self.wrapper_at == NOWHERE else self.wrapper_at, f"<{name}>"
        )
        self.wrapper_at = NOWHERE
        self.open.append(name)
        self.in_root = self.is_wrapped = True
        return 0

    def can_flush(self) -> bool:
        if self.wrapper_at == NOWHERE and self.root_end_at == NOWHERE:
            return True
        if self.out.size < self.window:
            return False
        self.wrapper_at = NOWHERE
        if self.root_end_at != NOWHERE:
            self.root_end_at = 0  # The comments so far stay inside the root.
        return True

    def finish(self) -> int:
        if not self.open:
            self.wrap(DEFAULT_ROOT)
        self.finish_start_tag()
        if self.root_end_at != NOWHERE:
            self.out.insert(self.root_end_at, self.pop_end_tag())
        while self.open:
            self.out.write(self.pop_end_tag())
        return self.out.write(self.dialect.ending)


class Namespaces:
    """The prefixes in scope. An event's namespace outranks what its attributes declare."""

    def __init__(self, encoding: str, *, declare_default: bool, knows_xlink: bool) -> None:
        self.encoding = encoding
        self.declare_default = declare_default
        self.conventional = {"xlink": XLINK} if knows_xlink else {}
        self.bound = {"": "", "xml": XML}
        self.ids: set[int] = set()
        # For each open element that came through `enter`: the bindings that it replaced.
        self.replaced: list[dict[str, str | None]] = []

    def enter(self, start: Start) -> tuple[str, dict[str, str]]:
        """The name and the attributes to write, with the declarations that they need."""
        declared = self._declarations(start)
        prefix, local = self._split(start.name)
        uri = self._element_uri(start.namespace, prefix, local, declared)
        if uri != self._lookup(prefix, declared):
            declared[prefix] = uri
        attributes = self._attributes(start, declared)
        for each, value in declared.items():
            attributes[f"xmlns:{each}" if each else "xmlns"] = value
        self.replaced.append({each: self.bound.get(each) for each in declared})
        self.bound.update(declared)
        return f"{prefix}:{local}" if prefix else local, attributes

    def leave(self) -> None:
        for prefix, uri in self.replaced.pop().items():
            if uri is None:
                del self.bound[prefix]
            else:
                self.bound[prefix] = uri

    def default(self) -> str:
        """The default namespace, as events name it."""
        uri = self.bound[""]
        if not self.declare_default and not uri:
            return "html"
        for name, known in NAMESPACE_URIS.items():
            if uri == known:
                return name
        return uri if uri not in NAMESPACE_URIS else XMLNS  # Which no event is in.

    def _split(self, name: str) -> tuple[str, str]:
        return ("", name) if name.isascii() and name.isalpha() else split_name(name, self.encoding)

    def _lookup(self, prefix: str, declared: dict[str, str]) -> str | None:
        return declared.get(prefix, self.bound.get(prefix))

    def _declared_prefix(self, name: str) -> str | None:
        if name == "xmlns":
            return ""
        return local_name(name[6:], self.encoding) if name.startswith("xmlns:") else None

    def _declarations(self, start: Start) -> dict[str, str]:
        """Those of the element's own that XML allows."""
        declared: dict[str, str] = {}
        for name, uri in start.attrs.items():
            prefix = self._declared_prefix(name)
            if prefix is not None and prefix not in ("xml", "xmlns") and (uri or not prefix):
                declared.setdefault(prefix, well_formed_uri(uri))
        return declared

    def _element_uri(
        self, namespace: str, prefix: str, local: str, declared: dict[str, str]
    ) -> str:
        if prefix == "xml":
            return XML
        if namespace and namespace not in NAMESPACE_URIS:
            return well_formed_uri(namespace)
        if not prefix:
            return NAMESPACE_URIS.get(namespace, "") if self.declare_default else ""
        # An HTML parser leaves `o:p` in HTML's namespace, whatever the page declared.
        if uri := self._lookup(prefix, declared):
            return uri
        if namespace in ("svg", "math") and local in ELEMENTS[namespace]:
            return NAMESPACE_URIS[namespace]
        return self._invented_uri(prefix)

    def _invented_uri(self, prefix: str) -> str:
        if not prefix.isascii():
            prefix = well_formed_uri(prefix)
        return self.conventional.get(prefix, f"urn:x-prefix:{prefix}")

    def _claim_id(self, value: str) -> bool:
        """libxml2 refuses a document in which an `xml:id` is repeated, or is not a name."""
        if hash(value) in self.ids or local_name(value) != value:
            return False
        if len(self.ids) < _MOST_IDS:
            self.ids.add(hash(value))
        return True

    def _attributes(self, start: Start, declared: dict[str, str]) -> dict[str, str]:
        """Spell the attributes, and add the prefixes that they lack to `declared`."""
        attributes: dict[str, str] = {}
        taken: set[tuple[str, str]] = set()
        for name, value in start.attrs.items():
            prefix = self._declared_prefix(name)
            if prefix is not None:
                if prefix in declared:
                    attributes[f"xmlns:{prefix}" if prefix else "xmlns"] = ""  # Keeps its place.
                continue
            prefix, local = self._split(name)
            uri = self._lookup(prefix, declared) if prefix else ""
            if uri is None:
                uri = declared[prefix] = self._invented_uri(prefix)
            if uri == XML and local == "id" and not self._claim_id(value):
                prefix, uri, local = "", "", local_name(name)
            while (uri, local) in taken:
                local += "_"
            taken.add((uri, local))
            attributes[f"{prefix}:{local}" if prefix else local] = value
        return attributes
