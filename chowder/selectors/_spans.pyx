# cython: boundscheck=False, wraparound=False, nonecheck=False
"""What selectors do with the bytes of an event. `_spans.pyi` describes it."""

cimport cython
from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize, PyBytes_GET_SIZE
from libc.string cimport memcmp

from chowder._core.slices cimport Bytes, Slice, equals_folded, is_space, make_slice, to_lower
from chowder._events cimport (
    SPANS_ABSENT, Comment, Span, Text, encode_utf8, new_comment, new_start, new_text,
)
from chowder._core.references cimport CLEAN

from chowder._core import tags

cdef enum:
    FOLD_NEVER
    FOLD_ALWAYS
    FOLD_IN_HTML
    FOLD_IN_QUIRKS_MODE

NEVER = FOLD_NEVER
ALWAYS = FOLD_ALWAYS
IN_HTML = FOLD_IN_HTML
IN_QUIRKS_MODE = FOLD_IN_QUIRKS_MODE

cdef int FOREIGN = tags.FOREIGN


@cython.final
cdef class AttributePattern:
    def __init__(self, html_names, foreign_names, xml_names, operator, value, folding):
        self.html_names = tuple([encode_utf8(name) for name in html_names])
        self.foreign_names = tuple([encode_utf8(name) for name in foreign_names])
        self.xml_names = tuple([encode_utf8(name) for name in xml_names])
        self.operator = ord(operator) if operator else 0
        self.value = encode_utf8(value)
        self.lower = self.value.lower()
        self.folding = folding

    cpdef bint matches(self, Start start, bint quirks) except -1:
        if start._count == 0:
            return False
        cdef bint in_html = not start._tag.flags & FOREIGN
        cdef tuple names = self.html_names
        if not in_html:
            names = self.foreign_names if start._tag.namespace in tags.ELEMENTS else self.xml_names
        cdef bint fold = (
            self.folding == FOLD_ALWAYS
            or (self.folding == FOLD_IN_HTML and in_html)
            or (self.folding == FOLD_IN_QUIRKS_MODE and quirks)
        )
        cdef Slice wanted = slice_of(self.lower if fold else self.value)
        cdef Py_ssize_t index
        for name in names:
            index = start._find(PyBytes_AS_STRING(name), PyBytes_GET_SIZE(name))
            if index >= 0:
                return compare(start._value_at(index), self.operator, wanted, fold)
        return False


cdef inline Slice slice_of(bytes data) noexcept:
    return make_slice(<Bytes>PyBytes_AS_STRING(data), PyBytes_GET_SIZE(data))


cdef inline bint spells(Bytes p, Slice wanted, bint fold) noexcept:
    if fold:
        return equals_folded(p, <const char*>wanted.data, wanted.size)
    return memcmp(p, wanted.data, wanted.size) == 0


cdef bint compare(Slice value, char operator, Slice wanted, bint fold) noexcept:
    """Selectors 4, sections 6.1 and 6.2."""
    cdef Py_ssize_t spare = value.size - wanted.size
    if operator == 0:
        return True
    if spare < 0:
        return False
    if operator == c"=":
        return spare == 0 and spells(value.data, wanted, fold)
    if operator == c"|":
        return (spare == 0 or value.data[wanted.size] == c"-") and spells(value.data, wanted, fold)
    if wanted.size == 0:
        return False
    if operator == c"^":
        return spells(value.data, wanted, fold)
    if operator == c"$":
        return spells(value.data + spare, wanted, fold)
    if operator == c"~":
        return has_word(value, wanted, fold)
    return has_part(value, wanted, fold)


cdef bint has_word(Slice value, Slice wanted, bint fold) noexcept:
    cdef Bytes word = value.data
    cdef Bytes end = value.data + value.size
    cdef Bytes p
    while end - word >= wanted.size:
        p = word
        while p < end and not is_space(p[0]):
            p += 1
        if p - word == wanted.size and spells(word, wanted, fold):
            return True
        if p == end:
            break
        word = p + 1
    return False


cdef bint has_part(Slice value, Slice wanted, bint fold) noexcept:
    cdef Py_ssize_t at
    cdef unsigned char first = to_lower(wanted.data[0])
    for at in range(value.size - wanted.size + 1):
        if to_lower(value.data[at]) == first and spells(value.data + at, wanted, fold):
            return True
    return False


cpdef str ascii_lower(str text):
    return text.lower() if text.isascii() else encode_utf8(text).lower().decode()


cpdef Event detached(Event event):
    if type(event) is Start:
        return detached_start(<Start>event)
    if type(event) is Text:
        return detached_text(<Text>event)
    if type(event) is Comment:
        return new_comment(detached_text((<Comment>event)._content))._placed_like(event)
    return event


cdef inline bint owns_little_else(object owner, Py_ssize_t size) noexcept:
    return type(owner) is bytes and PyBytes_GET_SIZE(owner) <= 2 * size


cdef Event detached_start(Start start):
    if start._count == 0 or start._state == SPANS_ABSENT:
        return start
    cdef Py_ssize_t index, size = 0
    cdef Span span
    for index in range(start._count):
        span = start._spans[index]
        size = max(size, <Py_ssize_t>span.name + span.name_size)
        size = max(size, <Py_ssize_t>span.value + span.value_size)
    if owns_little_else(start._owner, size):
        return start
    cdef bytes owner = PyBytes_FromStringAndSize(<const char*>start._base, size)
    return new_start(
        start._tag, owner, slice_of(owner).data, start._spans, start._count, start._state
    )._like(start)


cdef Text detached_text(Text text):
    if text._owner is None:
        return text
    cdef Slice content = text._utf8()
    if owns_little_else(text._owner, content.size):
        return text
    cdef bytes owner = PyBytes_FromStringAndSize(<const char*>content.data, content.size)
    cdef Text copy = new_text(owner, slice_of(owner).data, content.size, CLEAN)
    copy._style = text._style
    return <Text>copy._placed_like(text)
