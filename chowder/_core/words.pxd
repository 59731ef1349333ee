cimport cython

from chowder._core.slices cimport Bytes, Slice, equals_folded, find_any, make_slice
from chowder._events cimport SPANS_ABSENT, SPANS_ESCAPED, Start, Text

ctypedef struct Word:
    Bytes data
    int size
    bint is_prefix
    long long flags
    int next  # In the same bucket, counted from 1; 0 ends the chain.

cdef enum:
    BUCKET_BITS = 11


@cython.final
cdef class TokenSet:
    cdef list spellings
    cdef Word* words
    cdef unsigned int[128] sizes  # By `opening`, a bit for each size that could match.
    cdef unsigned short[1 << BUCKET_BITS] buckets

    cpdef long long in_class(self, Start start) except -1
    cpdef long long in_value(self, Start start, str name) except -1
    cpdef long long in_parts(self, Start start, str name) except -1
    cpdef long long in_names(self, Start start) except -1
    cpdef long long of(self, str word) except -1
    cdef long long lookup(self, Bytes data, Py_ssize_t size) noexcept
    cdef long long in_tokens(self, Slice value) noexcept


@cython.final
cdef class SubstringSet:
    cdef list needles
    cdef unsigned int[256] firsts, seconds, thirds  # By byte, a bit for each needle.

    cpdef bint in_value(self, Start start, str name) except -1
    cdef bint within(self, Slice value) except -1


cpdef long long marks_of(Start start, TokenSet classes, TokenSet names) except -1
cpdef bint value_contains(Start start, str name, str lower) except -1
cpdef bint value_starts_with(Start start, str name, str lower) except -1
cpdef bint opens_with(Text text, str wanted, Py_ssize_t within) except -1
cpdef str first_word(Text text, Py_ssize_t longest)
cpdef bint words_touch(Text before, Text after) except -1
cpdef Py_ssize_t trimmed_size(Text text) except -1
cpdef Py_ssize_t shown_size(Text text) except -1
cdef long long probe(TokenSet table, Bytes data, Py_ssize_t size) noexcept


cdef inline unsigned int size_bit(Py_ssize_t size) noexcept:
    return 1U << (size if size < 31 else 31)


cdef inline unsigned int opening(Bytes data, Py_ssize_t size) noexcept:
    """A hash of the first two letters, in any case."""
    return ((data[0] & 31) * 5 + (data[size > 1] & 31)) & 127


cdef inline long long flags_of(TokenSet table, Bytes data, Py_ssize_t size) noexcept:
    """Of a word that is not empty."""
    return probe(table, data, size) if table.sizes[opening(data, size)] & size_bit(size) else 0


cdef inline Slice peek_value_at(Start start, Py_ssize_t index) except *:
    cdef Slice value = start._value_at(index)
    cdef Bytes end = value.data + value.size
    if start._state != SPANS_ESCAPED or find_any(value.data, end, 38, 38, 38, 38) == end:
        return value
    start._clean_spans()
    return start._value_at(index)


cdef inline Slice peek_value(Start start, const char* name, Py_ssize_t size) except *:
    """The value of an attribute whose name is in lower case; its size is -1 if there is none.

    Unlike `Start._find`, it leaves CRs and NULs in the value, and a foreign tag undecoded unless
    this very value has a reference. The slice lasts only until the next attribute is read.
    """
    cdef Py_ssize_t index
    if start._state == SPANS_ABSENT:
        start._clean_spans()
    for index in range(start._count):
        if start._spans[index].name_size == size and equals_folded(
            start._base + start._spans[index].name, name, size
        ):
            return peek_value_at(start, index)
    return make_slice(NULL, -1)
