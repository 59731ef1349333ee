# cython: boundscheck=False, wraparound=False
"""The events. Text and attributes stay slices of the input until somebody reads them.

Members with a leading underscore are for chowder's own stages. `_events.pyi` describes them.
"""

cimport cython
from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize, PyBytes_GET_SIZE
from cpython.dict cimport PyDictProxy_New
from cpython.mem cimport PyMem_Free, PyMem_Malloc
from libc.string cimport memchr, memcmp, memcpy

from chowder._core.slices cimport (
    PyUnicode_AsUTF8AndSize, equals_folded, find_any, make_slice, prefetch, skip_space, slice_text,
    to_lower,
)
from chowder._core.references cimport (
    CLEAN, IN_ATTRIBUTE, NEWLINES, NULS_REPLACED, REFERENCES, unescape, unescaped, unescaped_bound,
)

from collections.abc import Mapping
from sys import intern

from chowder._core import tags

cdef enum:
    # Pages invent names without end, so only this many short ones are remembered.
    MOST_INTERNED = 4096
    LONGEST_INTERNED = 64
    MARKUP_WEIGHT = 8
    MOST_COMPARED_IN_PAIRS = 24
    UNDECIDED = -2

cdef str HTML = "html"
cdef dict interned_in_html = {}
cdef dict interned = {HTML: interned_in_html}  # Namespace, then name.
cdef Py_ssize_t interned_count = 0
cdef list known_tags = []
cdef int FOREIGN = tags.FOREIGN
cdef dict ATTRIBUTE_CASE = tags.ATTRIBUTE_CASE
# A copy keeps its computed style unless one of these changes.
cdef tuple STYLING = ("class", "hidden", "open", "popover", "style")
cdef object NO_ATTRIBUTES = PyDictProxy_New({})

include "_core/event_spans.pxi"
include "_core/event_recycling.pxi"
include "_core/event_matching.pxi"


cdef str exact_str(value, str what):
    if type(value) is str:
        return <str>value
    if isinstance(value, str):
        return "".join([value, ""])
    raise TypeError(f"{what} must be a str, not {type(value).__name__}")


cdef dict exact_attrs(attrs):
    if type(attrs) is not dict:
        attrs = dict(attrs)
    return {
        exact_str(name, "an attribute's name"): exact_str(value, "an attribute's value")
        for name, value in (<dict>attrs).items()
    }


cdef bytes encode_utf8(str text):
    """Lone surrogates become U+FFFD."""
    try:
        return text.encode("utf-8")
    except UnicodeEncodeError:
        return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace").encode("utf-8")


@cython.final
@cython.no_gc
cdef class Tag:
    """An element's name and namespace, with what the standard says of it."""

    cpdef Start start(self):
        return new_start(self, None, NULL, NULL, 0, SPANS_UNIQUE)

    cpdef End end(self):
        return self.shared_end if self.shared_end is not None else new_end(self)

    cpdef Tag in_svg(self):
        if self.svg_twin is not None:
            return self.svg_twin
        cdef Tag twin = tag_named(tags.SVG_ELEMENT_CASE.get(self.name, self.name), "svg")
        if self.shared_end is not None and twin.shared_end is not None:
            self.svg_twin = twin
        return twin

    cpdef bint same_as(self, Tag other) noexcept:
        if self is other:
            return True
        return (
            self.shared_end is None
            and self.name == other.name
            and self.namespace == other.namespace
        )

    def __repr__(self):
        return f"<Tag {self.namespace} {self.name}>"


cpdef Tag tag_named(str name, str namespace="html"):
    global interned_count
    by_name = interned_in_html if namespace is HTML else interned.get(namespace)
    if by_name is not None:
        found = (<dict>by_name).get(name)
        if found is not None:
            return <Tag>found
    cdef Tag tag = Tag.__new__(Tag)
    tag.name = name
    tag.namespace = namespace
    tag.utf8 = encode_utf8(name)
    tag.flags = tags.flags_of(name, namespace)
    if interned_count >= MOST_INTERNED or max(len(name), len(namespace)) > LONGEST_INTERNED:
        return tag
    interned_count += 1
    tag.name = intern(name)
    tag.namespace = intern(namespace)
    tag.shared_end = new_end(tag)
    # Another thread may have come first.
    return interned.setdefault(namespace, {}).setdefault(name, tag)


def tag_table(values, default, namespace="html"):
    table = [default] * (len(known_tags) + 1)
    for names, value in values.items():
        for name in names.split() if isinstance(names, str) else names:
            if name not in tags.ELEMENTS[namespace]:
                raise KeyError(f"{namespace} {name} is not in tags.ELEMENTS")
            table[tag_named(name, namespace).id] = value
    return table


@cython.no_gc
cdef class Event:
    """The base of all events. They are read-only values; equality ignores their position."""

    @property
    def line(self):
        """The line in the source, from 1, or None without `positions=True`."""
        return self._line or None

    @property
    def column(self):
        """The character in the line, from 1, or None without `positions=True`."""
        return self._column or None

    cpdef Py_ssize_t _weight(self) except -1:
        return MARKUP_WEIGHT + sum([len(field or "") for field in self._fields()])

    cpdef Event _placed_like(self, Event other):
        self._line = other._line
        self._column = other._column
        return self

    def _fields(self):
        return tuple([getattr(self, name) for name in self.__match_args__])

    def __eq__(self, other):
        if type(other) is not type(self):
            return NotImplemented
        return self._fields() == other._fields()

    def __hash__(self):
        return hash(self._fields()[0])

    def __repr__(self):
        return f"{type(self).__name__}({', '.join(map(repr, self._fields()))})"

    def __reduce__(self):
        return type(self), self._fields(), (self._line, self._column) if self._line else None

    def __setstate__(self, position):
        self._line, self._column = position


@cython.final
@cython.no_gc
cdef class Start(Event):
    """The start of an element. Its `End` always follows, for a void element too."""

    __match_args__ = ("name", "attrs", "namespace")

    def __init__(self, name, attrs=None, namespace="html"):
        if self._tag is not None:
            raise AttributeError("events are read-only")
        if attrs:
            self._attrs = exact_attrs(attrs)
            self._count = len(self._attrs)
            self._state = SPANS_ABSENT
        self._tag = tag_named(exact_str(name, "name"), exact_str(namespace, "namespace"))

    @property
    def name(self):
        return self._tag.name

    @property
    def namespace(self):
        return self._tag.namespace

    @property
    def attrs(self):
        """A read-only mapping, in the order of the source."""
        return attributes_of(self) if self._count else NO_ATTRIBUTES

    cpdef object get(self, name, default=None):
        """The value of one attribute."""
        cdef Py_ssize_t size, index
        if self._attrs is not None:
            return self._attrs.get(name, default)
        cdef const char* data = PyUnicode_AsUTF8AndSize(name, &size)
        index = self._find(data, size)
        return default if index < 0 else slice_text(self._value_at(index))

    def replace(self, *, name=None, attrs=None, namespace=None):
        """A copy with some fields changed."""
        cdef Tag tag = self._tag
        cdef Start copy
        if name is not None or namespace is not None:
            tag = tag_named(
                tag.name if name is None else exact_str(name, "name"),
                tag.namespace if namespace is None else exact_str(namespace, "namespace"),
            )
        if attrs is not None:
            copy = <Start>Start(tag.name, attrs, tag.namespace)._placed_like(self)
            if self._style and all([self.get(each) == copy.get(each) for each in STYLING]):
                copy._style = self._style
            return copy
        self._clean_spans()  # Under the old namespace, which decides the case of names.
        return self._with_tag(tag)

    cpdef Start _with_tag(self, Tag tag):
        cdef Start copy
        if self._state == SPANS_ABSENT:
            copy = new_start(tag, None, NULL, NULL, 0, SPANS_ABSENT)
            copy._count = self._count
        else:
            copy = new_start(tag, self._owner, self._base, self._spans, self._count, self._state)
        copy._attrs = self._attrs
        return copy._like(self)

    cpdef Start _with_style(self, long long style):
        cdef Start copy = self._with_tag(self._tag)
        copy._style = style
        return copy

    cdef Start _like(self, Start other):
        """Make a new event stand for the same element as `other`."""
        self._self_closing = other._self_closing
        self._style = other._style
        self._line = other._line
        self._column = other._column
        return self

    cpdef int _make_foreign(self, Tag tag) except -1:
        self._tag = tag
        if self._count:
            self._state = SPANS_ESCAPED  # Cleaning restores the case of names.
        return 0

    cpdef bint _has(self, str name) except -1:
        cdef Py_ssize_t size
        if self._count == 0:
            return False
        if self._attrs is not None:
            return name in self._attrs
        cdef const char* data = PyUnicode_AsUTF8AndSize(name, &size)
        return self._find(data, size) >= 0

    cpdef bint _has_attributes(self) noexcept:
        return self._count != 0

    cpdef Py_ssize_t _attribute_count(self) except -1:
        if self._state != SPANS_UNIQUE:
            self._clean_spans()
            drop_repeated_names(self)
        return self._count

    cpdef str _name(self, Py_ssize_t index):
        if not 0 <= index < self._attribute_count():
            raise IndexError(index)
        return slice_text(self._name_at(index))

    cpdef str _value(self, Py_ssize_t index):
        if not 0 <= index < self._attribute_count():
            raise IndexError(index)
        return slice_text(self._value_at(index))

    cpdef Py_ssize_t _weight(self) except -1:
        cdef Py_ssize_t index, weight = MARKUP_WEIGHT + len(self._tag.name)
        if self._state == SPANS_ABSENT:
            self._clean_spans()
        for index in range(self._count):
            weight += self._spans[index].name_size + self._spans[index].value_size + 4
        return weight

    cdef Py_ssize_t _find(self, const char* name, Py_ssize_t size) except -2:
        """The index of an attribute, or -1."""
        cdef Py_ssize_t index
        cdef Span* span
        if self._state == SPANS_ESCAPED and not self._tag.flags & FOREIGN:
            index = find_unless_escaped(self, make_slice(<Bytes>name, size))
            if index != UNDECIDED:
                return index
        if self._state > SPANS_CLEAN:
            self._clean_spans()
        for index in range(self._count):
            span = &self._spans[index]
            if span.name_size == size and is_same(self._base + span.name, <Bytes>name, size):
                return index
        return -1

    cdef int _clean_spans(self) except -1:
        if self._state == SPANS_ESCAPED:
            unescape_spans(self)
        elif self._state == SPANS_ABSENT:
            encode_spans(self)
        return 0

    cdef int _set_spans(self, Span* spans, Py_ssize_t count) except -1:
        cdef Span* room = self._inline
        cdef Py_ssize_t index
        if count > INLINE_SPANS:
            room = allocate_spans(count)
        for index in range(count):
            room[index] = spans[index]
        if self._spans != self._inline and self._spans != NULL:
            PyMem_Free(self._spans)
        self._spans = room
        self._count = count
        return 0

    cdef dict _dict(self):
        cdef Py_ssize_t index
        if self._attrs is None:
            self._attrs = {
                slice_text(self._name_at(index)): slice_text(self._value_at(index))
                for index in range(self._attribute_count())
            }
        return self._attrs

    def _fields(self):
        return self._tag.name, dict(self._dict()), self._tag.namespace

    def __repr__(self):
        name, attrs, namespace = self._fields()
        shown = [name, attrs, namespace] if namespace != "html" else [name, attrs][: 1 + bool(attrs)]
        return f"Start({', '.join(map(repr, shown))})"


@cython.final
@cython.no_gc
cdef class End(Event):
    """The end of an element.

    `attrs` is empty, except where a repeated `<html>` or `<body>` tag added attributes after the
    element's `Start` had gone out.
    """

    __match_args__ = ("name", "namespace")

    def __init__(self, name, namespace="html", attrs=None):
        if self._tag is not None:
            raise AttributeError("events are read-only")
        self._attrs = exact_attrs(attrs) if attrs else None
        self._tag = tag_named(exact_str(name, "name"), exact_str(namespace, "namespace"))

    @property
    def name(self):
        return self._tag.name

    @property
    def namespace(self):
        return self._tag.namespace

    @property
    def attrs(self):
        return NO_ATTRIBUTES if self._attrs is None else PyDictProxy_New(self._attrs)

    cpdef bint _has_attributes(self) noexcept:
        return self._attrs is not None

    cpdef Py_ssize_t _weight(self) except -1:
        return 0  # Its start stands for both.

    cpdef Event _placed_like(self, Event other):
        if other._line == 0:
            return self
        cdef End copy = new_end(self._tag)  # The original may be the tag's shared one.
        copy._attrs = self._attrs
        return Event._placed_like(copy, other)

    def _fields(self):
        return self._tag.name, self._tag.namespace, self._attrs

    def __repr__(self):
        shown = 3 if self._attrs else 1 if self._tag.namespace == "html" else 2
        return f"End({', '.join(map(repr, self._fields()[:shown]))})"


cdef End new_end(Tag tag):
    cdef End end = End.__new__(End)
    end._tag = tag
    return end


@cython.final
@cython.no_gc
cdef class Text(Event):
    """Characters, with references resolved. Two may be adjacent: a long run comes in pieces."""

    __match_args__ = ("text",)

    def __init__(self, text):
        if self._text is not None or self._owner is not None:
            raise AttributeError("events are read-only")
        self._text = exact_str(text, "text")
        self._has_nul = "\0" in self._text

    @property
    def text(self):
        if self._text is None:
            self._text = slice_text(self._utf8())
        return self._text

    cdef Slice _utf8(self) except *:
        """The text as valid UTF-8, which lasts as long as the event."""
        cdef bytes owner
        if self._owner is None:
            owner = encode_utf8(self._text)
        elif self._escapes == CLEAN or not needs_unescaping(self._slice, self._escapes):
            self._escapes = CLEAN
            return self._slice
        else:
            source = self._owner  # Kept alive here, should another thread finish the job first.
            owner = unescaped(self._slice.data, self._slice.size, self._escapes)
            if self._owner is not source:
                return self._slice
        self._owner = owner
        self._slice = make_slice(<Bytes>PyBytes_AS_STRING(owner), PyBytes_GET_SIZE(owner))
        self._escapes = CLEAN
        return self._slice

    cpdef bint _is_blank(self) except -1:
        if self._is_spacing:
            return True
        cdef Slice text = self._slice if self._owner is not None else self._utf8()
        cdef Bytes first = skip_space(text.data, text.data + text.size)
        if first == text.data + text.size:
            return True
        if self._escapes == CLEAN or (first[0] != c"&" and first[0] != 0):
            return False
        text = self._utf8()
        return skip_space(text.data, text.data + text.size) == text.data + text.size

    cpdef Py_ssize_t _weight(self) except -1:
        return self._slice.size if self._owner is not None else self._utf8().size


cdef inline bint needs_unescaping(Slice text, int escapes) noexcept:
    cdef Bytes end = text.data + text.size
    return find_any(text.data, end, c"&" if escapes & REFERENCES else 0, c"\r", 0, 0) != end


@cython.final
@cython.no_gc
cdef class Comment(Event):
    """A comment, without its delimiters."""

    __match_args__ = ("text",)

    def __init__(self, text):
        if self._content is not None:
            raise AttributeError("events are read-only")
        self._content = Text(text)

    @property
    def text(self):
        return self._content.text

    cpdef Py_ssize_t _weight(self) except -1:
        return MARKUP_WEIGHT + self._content._weight()


cdef Comment new_comment(Text content):
    cdef Comment comment = Comment.__new__(Comment)
    comment._content = content
    return comment


@cython.final
@cython.no_gc
cdef class Doctype(Event):
    """A document type declaration. An identifier that it lacks is None."""

    __match_args__ = ("name", "public_id", "system_id")

    def __init__(self, name="html", public_id=None, system_id=None):
        self.name = exact_str(name, "name")
        self.public_id = None if public_id is None else exact_str(public_id, "public_id")
        self.system_id = None if system_id is None else exact_str(system_id, "system_id")


@cython.final
@cython.no_gc
cdef class Instruction(Event):
    """A processing instruction: `<?target text>`."""

    __match_args__ = ("target", "text")

    def __init__(self, target, text=""):
        self.target = exact_str(target, "target")
        self.text = exact_str(text, "text")


@cython.final
@cython.no_gc
cdef class Raw(Event):
    """Output that a writer copies verbatim. It is for what the caller wrote, never page text."""

    __match_args__ = ("text",)

    def __init__(self, text):
        self.text = exact_str(text, "text")


cdef int number_known_tags() except -1:
    cdef Tag tag
    for namespace, names in tags.ELEMENTS.items():
        for name in sorted(names):
            tag = tag_named(name, namespace)
            known_tags.append(tag)
            tag.id = len(known_tags)
    return 0


number_known_tags()
quicken_patterns()
recycle(&free_starts, Start, give_start)
recycle(&free_texts, Text, give_text)
