# cython: boundscheck=False, wraparound=False
"""The usual forms of URL, told and completed on a tag's bytes. `_url_bytes.pyi` has the calls."""

from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize
from libc.string cimport memcpy

from chowder._bytes cimport Bytes, Slice, find_any, is_letter, skip_space
from chowder._events cimport SPANS_UNIQUE, Span, encode_utf8, new_start

cdef enum:
    IN_HOST, IN_ROOT, IN_FOLDER, IN_DOCUMENT, COMPLETE, UNUSUAL

HOST, ROOT, FOLDER, DOCUMENT = IN_HOST, IN_ROOT, IN_FOLDER, IN_DOCUMENT
ABSOLUTE, OTHER = COMPLETE, UNUSUAL


cdef inline bint starts_absolute(Bytes p, Bytes end) noexcept:
    """With a scheme of letters and two slashes."""
    cdef Bytes first = p
    while p < end and is_letter(p[0]):
        p += 1
    return p > first and end - p >= 3 and p[0] == c":" and p[1] == c"/" and p[2] == c"/"


cdef bint has_plain_path(Bytes p, Bytes end) noexcept:
    """No segment could be a dot or two, and nothing could be a scheme or a template."""
    cdef bint at_segment = True
    while p < end and p[0] != c"?" and p[0] != c"#":
        if p[0] == c"\\" or p[0] == c":" or p[0] == c"{":
            return False
        if at_segment and (p[0] == c"." or p[0] == c"%"):
            return False
        at_segment = p[0] == c"/"
        p += 1
    return find_any(p, end, c"{", c"{", c"{", c"{") == end


cpdef int form_of(Start start, Py_ssize_t index) except -1:
    cdef Slice value = start._value_at(index)
    cdef Bytes p = value.data
    cdef Bytes end = p + value.size
    if p == end or p[0] <= 32 or (end - 1)[0] <= 32 or p[0] == c"?":
        return UNUSUAL
    if find_any(p, end, c"\t", c"\n", c"\r", c"\r") != end:
        return UNUSUAL
    if starts_absolute(p, end):
        return COMPLETE
    if not has_plain_path(p, end):
        return UNUSUAL
    if p[0] == c"/":
        return IN_HOST if value.size > 1 and p[1] == c"/" else IN_ROOT
    return IN_DOCUMENT if p[0] == c"#" else IN_FOLDER


cpdef bint has_absolute_candidates(Start start, Py_ssize_t index) except -1:
    cdef Slice value = start._value_at(index)
    cdef Bytes end = value.data + value.size
    cdef Bytes p = skip_space(value.data, end)
    while p < end:
        if not starts_absolute(p, end):
            return False
        p = find_any(p, end, c" ", c"\t", c"\n", c"\r")
        if (p - 1)[0] != c",":
            p = find_any(p, end, c",", c",", c",", c",")
        p = skip_space(p + 1, end) if p < end else end
    return find_any(value.data, end, c"\f", c"\f", c"\f", c"\f") == end


cpdef long long name_flags(Start start, Py_ssize_t index, Words names) except -1:
    cdef Slice name = start._name_at(index)
    return names.lookup(name.data, name.size)


cpdef Start with_value(Start start, Py_ssize_t index, str text, bint as_prefix):
    cdef bytes encoded = encode_utf8(text)
    cdef Py_ssize_t each, at = 0, size = len(encoded)
    cdef Span old
    for each in range(start._count):
        size += start._spans[each].name_size + start._spans[each].value_size
    cdef bytes owner = PyBytes_FromStringAndSize(NULL, size)
    cdef char* out = PyBytes_AS_STRING(owner)
    cdef Start copy = new_start(
        start._tag, owner, <Bytes>out, start._spans, start._count, SPANS_UNIQUE
    )
    for each in range(start._count):
        old = start._spans[each]
        memcpy(out + at, start._base + old.name, old.name_size)
        copy._spans[each].name = at
        at += old.name_size
        copy._spans[each].value = at
        if each == index:
            memcpy(out + at, <char*>encoded, len(encoded))
            at += len(encoded)
        if each != index or as_prefix:
            memcpy(out + at, start._base + old.value, old.value_size)
            at += old.value_size
        copy._spans[each].value_size = at - copy._spans[each].value
    copy._self_closing = start._self_closing
    copy._placed_like(start)
    return copy
