cimport cython
from libc.stdint cimport uint32_t

from chowder._core.slices cimport Bytes, Slice

# Text and attributes lie in a `bytes`, so its header lets `simd.h` read 16 bytes back from any end.

# Where one attribute lies, as offsets from `Start._base`.
ctypedef struct Span:
    uint32_t name
    uint32_t name_size
    uint32_t value
    uint32_t value_size

cdef enum:
    INLINE_SPANS = 4

cdef enum SpanState:
    SPANS_UNIQUE  # Final names and values, each name once.
    SPANS_CLEAN  # Final names and values, but a name may repeat: the first counts.
    SPANS_ESCAPED  # As in the source: with capitals, references, CRs or NULs.
    SPANS_ABSENT  # Only `_attrs` is set.

cdef class End


@cython.final
cdef class Tag:
    cdef readonly str name
    cdef readonly str namespace
    cdef readonly bytes utf8
    cdef readonly int id
    cdef readonly int flags
    cdef End shared_end
    cdef Tag svg_twin

    cpdef Start start(self)
    cpdef End end(self)
    cpdef Tag in_svg(self)
    cpdef bint same_as(self, Tag other) noexcept


cdef class Event:
    cdef long long _line
    cdef long long _column

    cpdef Py_ssize_t _weight(self) except -1
    cpdef Event _placed_like(self, Event other)


@cython.final
cdef class Start(Event):
    cdef readonly Tag _tag
    cdef readonly bint _self_closing
    cdef public bint _is_sanitized
    cdef public long long _style
    cdef SpanState _state
    cdef bytes _owner
    cdef Bytes _base
    cdef Span* _spans
    cdef Py_ssize_t _count
    cdef dict _attrs
    cdef Span[INLINE_SPANS] _inline

    cpdef object get(self, name, default=*)
    cpdef bint _has(self, str name) except -1
    cpdef bint _has_attributes(self) noexcept
    cpdef Py_ssize_t _attribute_count(self) except -1
    cpdef str _name(self, Py_ssize_t index)
    cpdef str _value(self, Py_ssize_t index)
    cpdef Start _with_tag(self, Tag tag)
    cpdef Start _with_style(self, long long style)
    cdef Start _like(self, Start other)
    cpdef int _make_foreign(self, Tag tag) except -1
    cdef Py_ssize_t _find(self, const char* name, Py_ssize_t size) except -2
    cdef int _clean_spans(self) except -1
    cdef int _set_spans(self, Span* spans, Py_ssize_t count) except -1
    cdef dict _dict(self)

    # Valid after `_attribute_count`, for as long as the event lives. `_find` makes good only the
    # value that it found, until the next attribute is read.
    cdef inline Slice _name_at(self, Py_ssize_t index) noexcept:
        cdef Slice name
        name.data = self._base + self._spans[index].name
        name.size = self._spans[index].name_size
        return name

    cdef inline Slice _value_at(self, Py_ssize_t index) noexcept:
        cdef Slice value
        value.data = self._base + self._spans[index].value
        value.size = self._spans[index].value_size
        return value


@cython.final
cdef class End(Event):
    cdef readonly Tag _tag
    cdef dict _attrs

    cpdef bint _has_attributes(self) noexcept


@cython.final
cdef class Text(Event):
    cdef bytes _owner
    cdef Slice _slice
    cdef int _escapes
    cdef readonly bint _has_nul
    cdef readonly bint _is_spacing
    cdef public bint _is_sanitized
    cdef public long long _style
    cdef str _text

    cpdef bint _is_blank(self) except -1
    cdef Slice _utf8(self) except *


@cython.final
cdef class Comment(Event):
    cdef Text _content
    cdef public bint _is_sanitized


@cython.final
cdef class Doctype(Event):
    cdef readonly str name
    cdef readonly str public_id
    cdef readonly str system_id
    cdef readonly bint _force_quirks


@cython.final
cdef class Instruction(Event):
    cdef readonly str target
    cdef readonly str text


@cython.final
cdef class Raw(Event):
    cdef readonly str text


cpdef Tag tag_named(str name, str namespace=*)
cdef bytes encode_utf8(str text)
cdef Start new_start(Tag tag, bytes owner, Bytes base, Span* spans, Py_ssize_t count, SpanState state)
cdef Text new_text(bytes owner, Bytes data, Py_ssize_t size, int escapes)
cdef End new_end(Tag tag)
cdef Comment new_comment(Text content)
