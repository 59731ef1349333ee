# cython: boundscheck=False, wraparound=False, nonecheck=False
"""The byte loops that make it cheap to keep parts of a page. `_keeping.pyi` describes them."""

cimport cython
from libc.string cimport memchr

from chowder._core.slices cimport (
    Bytes, PyUnicode_AsUTF8AndSize, Slice, equals_folded, is_space, make_slice, skip_space,
    slice_text, to_lower,
)
from chowder._events cimport SPANS_ABSENT
from chowder._core.buffer cimport put_byte, reserve

cdef extern from "Python.h":
    bint PyUnicode_IS_ASCII(object text)

cdef enum:
    IS_ITEMSCOPE = 1 << 0
    IS_ITEMPROP = 1 << 1
    IS_PROPERTY = 1 << 2
    IS_TYPEOF = 1 << 3
    IS_VOCAB = 1 << 4
    IS_RELATION = 1 << 5
    IS_KNOWN_RELATION = 1 << 6
    IS_RESOURCE = 1 << 7
    IS_CONTENT = 1 << 8
    IS_ID = 1 << 9
    IS_PREFIX = 1 << 10

# Bytes that UTF-8 never uses, in rising order of strength.
cdef enum:
    WORD = 0xFD
    LINE = 0xFE
    PARAGRAPH = 0xFF

ITEMSCOPE = IS_ITEMSCOPE
ITEMPROP = IS_ITEMPROP
PROPERTY = IS_PROPERTY
TYPEOF = IS_TYPEOF
VOCAB = IS_VOCAB
RELATION = IS_RELATION
KNOWN_RELATION = IS_KNOWN_RELATION
RESOURCE = IS_RESOURCE
CONTENT = IS_CONTENT
ID = IS_ID
PREFIX = IS_PREFIX
WORD_GAP = WORD
LINE_GAP = LINE
PARAGRAPH_GAP = PARAGRAPH


# By a name's first letter and its size, the marks that it could give. Most names give none.
cdef unsigned short[32][16] LIKELY_MARKS


cdef inline int likely_marks(Slice name) noexcept:
    return LIKELY_MARKS[name.data[0] & 31][min(name.size, 15)] if name.size else 0


cdef int tabulate_marks() except -1:
    cdef bytes name
    names = (
        b"about content href id itemprop itemscope prefix property rel resource src typeof vocab"
    )
    for name in names.split() + [b"xmlns:".ljust(size) for size in range(7, 16)]:
        LIKELY_MARKS[name[0] & 31][len(name)] |= mark_of(
            make_slice(<Bytes><const char*>name, len(name)), make_slice(<Bytes>b"", 0)
        )
    return 0


tabulate_marks()


cpdef int marks_if_annotated(Start start) except -1:
    cdef Py_ssize_t index
    cdef int marks = 0
    if start._state == SPANS_ABSENT:
        return marks_of(start)
    for index in range(start._count):
        marks |= likely_marks(start._name_at(index))
    if marks & (IS_ITEMSCOPE | IS_ITEMPROP | IS_PROPERTY | IS_TYPEOF | IS_VOCAB | IS_RELATION):
        return marks_of(start)
    return 0


cpdef int marks_of(Start start) except -1:
    cdef Py_ssize_t index
    cdef int marks = 0
    if start._state == SPANS_ABSENT:
        start._clean_spans()
    # Names may still be as the source wrote them, which spares unescaping the values.
    for index in range(start._count):
        if likely_marks(start._name_at(index)):
            marks |= mark_of(start._name_at(index), start._value_at(index))
    return marks


cdef inline bint spells(Slice name, const char* lower, Py_ssize_t size) noexcept:
    return name.size == size and equals_folded(name.data, lower, size)


cdef inline int mark_of(Slice name, Slice value) noexcept:
    cdef unsigned char first = to_lower(name.data[0])
    if first == c"x":
        return IS_PREFIX if name.size > 6 and equals_folded(name.data, "xmlns:", 6) else 0
    if first == c"i":
        if spells(name, "id", 2):
            return IS_ID
        if spells(name, "itemprop", 8):
            return IS_ITEMPROP
        return IS_ITEMSCOPE if spells(name, "itemscope", 9) else 0
    if first == c"r":
        if spells(name, "rel", 3) or spells(name, "rev", 3):
            return IS_RELATION | (IS_KNOWN_RELATION if names_known_relation(value) else 0)
        return IS_RESOURCE if spells(name, "resource", 8) else 0
    if first == c"c":
        return IS_CONTENT if spells(name, "content", 7) else 0
    if first == c"h":
        return IS_RESOURCE if spells(name, "href", 4) else 0
    if first == c"s":
        return IS_RESOURCE if spells(name, "src", 3) else 0
    if first == c"a":
        return IS_RESOURCE if spells(name, "about", 5) else 0
    if first == c"p":
        if spells(name, "prefix", 6):
            return IS_PREFIX
        return IS_PROPERTY if spells(name, "property", 8) else 0
    if first == c"t":
        return IS_TYPEOF if spells(name, "typeof", 6) else 0
    return IS_VOCAB if spells(name, "vocab", 5) else 0


cdef bint names_known_relation(Slice value) noexcept:
    """Whether it may hold a prefixed name, or a term of RDFa's initial context."""
    cdef Py_ssize_t begin = 0, end
    cdef Slice word
    if memchr(value.data, c":", value.size) != NULL:
        return True
    for end in range(value.size + 1):
        if end == value.size or is_space(value.data[end]):
            word = make_slice(value.data + begin, end - begin)
            if spells(word, "license", 7) or spells(word, "describedby", 11):
                return True
            begin = end + 1
    return False


def json_depth(str text):
    cdef Py_ssize_t depth = 0, deepest = 0
    cdef bint in_string = False, is_escaped = False
    cdef Py_UCS4 character
    for character in text:
        if is_escaped:
            is_escaped = False
        elif character == '"':
            in_string = not in_string
        elif in_string:
            is_escaped = character == "\\"
        elif character in "[{":
            depth += 1
            deepest = max(deepest, depth)
        elif character in "]}" and depth:  # A stray one must not make room for more.
            depth -= 1
    return deepest


@cython.final
cdef class Transcript(Buffer):
    cpdef int write_gap(self, int gap) except -1:
        return put_byte(self, gap)

    cpdef str read(self, Py_ssize_t begin, Py_ssize_t end, bint lines):
        if not 0 <= begin < end <= self.size:
            return ""
        # The room past the end serves as scratch: no gap grows by more than one byte.
        cdef unsigned char* first = reserve(self, 2 * (end - begin))
        cdef unsigned char* out = first
        cdef unsigned char byte, gap = 0
        cdef Bytes p = self.data + begin
        cdef Bytes stop = self.data + end
        while p < stop:
            byte = p[0]
            p += 1
            if not c" " < byte < WORD and (byte >= WORD or is_space(byte)):
                gap = max(gap, byte if lines else 0, WORD)
                if p < stop and p[0] <= c" ":
                    p = skip_space(p, stop)
                continue
            if gap and out != first:
                out[0] = c" " if gap == WORD else c"\n"
                out[1] = c"\n"
                out += 2 if gap == PARAGRAPH else 1
            gap = 0
            out[0] = byte
            out += 1
        text = slice_text(make_slice(first, out - first))
        # Only the spaces beyond ASCII are left to trim.
        return text.strip() if out != first and (first[0] | (out - 1)[0]) >= 0x80 else text
