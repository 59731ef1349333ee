# cython: boundscheck=False, wraparound=False
"""Looking for known words in attributes, on their bytes. `_words.pyi` describes the calls."""

cimport cython
from cpython.mem cimport PyMem_Calloc, PyMem_Free
from libc.string cimport memcmp

from chowder._bytes cimport (
    PyUnicode_AsUTF8AndSize, is_letter, is_space, skip_space,
)

cdef enum:
    # A word's first bytes choose its bucket, so one probe finds whole words and prefixes alike.
    KEY_SIZE = 3
    MOST_WORDS = 65535


cdef inline unsigned int bucket_of(Bytes data, Py_ssize_t size) noexcept:
    cdef unsigned int key = data[0]
    if size >= KEY_SIZE:
        key |= data[1] << 8 | data[2] << 16
    return ((key | 0x202020) * <unsigned int>2654435761U) >> (32 - BUCKET_BITS)


cdef inline Slice named_value(Start start, str name) except *:
    cdef Py_ssize_t size
    cdef const char* data = PyUnicode_AsUTF8AndSize(name, &size)
    return peek_value(start, data, size)


@cython.final
cdef class Words:
    def __cinit__(self, table):
        cdef dict merged = {}
        cdef Py_ssize_t index
        cdef Word* word
        cdef bytes spelling
        for flags, names in table.items():
            for name in names.split() if isinstance(names, str) else names:
                spelling = name.encode().lower()
                merged[spelling] = merged.get(spelling, 0) | flags
        if len(merged) > MOST_WORDS:
            raise ValueError(f"a table holds at most {MOST_WORDS} words")
        self.spellings = list(merged)
        self.words = <Word*>PyMem_Calloc(len(merged) + 1, sizeof(Word))
        if self.words == NULL:
            raise MemoryError
        for index, spelling in enumerate(self.spellings, 1):
            word = &self.words[index]
            word.data = spelling
            word.is_prefix = spelling.endswith(b"*")
            word.size = len(spelling) - word.is_prefix
            word.flags = merged[spelling]
            if word.size < (KEY_SIZE if word.is_prefix else 1):
                raise ValueError(f"{spelling!r} is too short: a prefix needs {KEY_SIZE} bytes")
            word.next = self.buckets[bucket_of(word.data, word.size)]
            self.buckets[bucket_of(word.data, word.size)] = index

    def __dealloc__(self):
        PyMem_Free(self.words)

    cdef long long lookup(self, Bytes data, Py_ssize_t size) noexcept:
        cdef long long flags = 0
        cdef Word* word
        cdef int index = self.buckets[bucket_of(data, size)] if size else 0
        while index:
            word = &self.words[index]
            if (size == word.size or (word.is_prefix and size > word.size)) and equals_folded(
                data, <const char*>word.data, word.size
            ):
                flags |= word.flags
            index = word.next
        return flags

    cdef long long in_tokens(self, Slice value) noexcept:
        cdef long long flags = 0
        cdef Bytes stop, p = value.data
        cdef Bytes end = p + max(value.size, 0)
        while p < end:
            stop = find_any(p, end, c" ", c"\n", c"\t", c"\r")
            flags |= self.lookup(p, stop - p)
            p = stop + 1
        return flags

    cpdef long long in_class(self, Start start) except -1:
        return self.in_tokens(peek_value(start, "class", 5))

    cpdef long long in_value(self, Start start, str name) except -1:
        return self.in_tokens(named_value(start, name))

    cpdef long long in_parts(self, Start start, str name) except -1:
        cdef Slice value = named_value(start, name)
        cdef long long flags = 0
        cdef Bytes first, p = value.data
        cdef Bytes end = p + max(value.size, 0)
        while p < end:
            if not is_letter(p[0]):
                p += 1
                continue
            first = p
            while p < end and c"A" <= p[0] <= c"Z":
                p += 1
            while p < end and c"a" <= p[0] <= c"z":
                p += 1
            flags |= self.lookup(first, p - first)
        return flags

    cpdef long long in_names(self, Start start) except -1:
        cdef long long flags = 0
        cdef Py_ssize_t index
        cdef Slice name
        if start._state == SPANS_ABSENT:
            start._clean_spans()
        for index in range(start._count):
            name = start._name_at(index)
            flags |= self.lookup(name.data, name.size)
        return flags

    cpdef long long of(self, str word) except -1:
        cdef bytes spelling = word.encode("utf-8", "replace")
        return self.lookup(spelling, len(spelling))


cpdef bint value_contains(Start start, str name, str lower) except -1:
    cdef Py_ssize_t size
    cdef const char* wanted = PyUnicode_AsUTF8AndSize(lower, &size)
    cdef Slice value = named_value(start, name)
    if value.size < size or size == 0:
        return value.size >= size
    cdef unsigned char first = wanted[0]
    cdef unsigned char other = first ^ 0x20 if is_letter(first) else first
    cdef Bytes end = value.data + value.size - size + 1
    cdef Bytes p = find_any(value.data, end, first, other, first, other)
    while p < end and not equals_folded(p, wanted, size):
        p = find_any(p + 1, end, first, other, first, other)
    return p < end


cpdef bint value_starts_with(Start start, str name, str lower) except -1:
    cdef Py_ssize_t size
    cdef const char* wanted = PyUnicode_AsUTF8AndSize(lower, &size)
    cdef Slice value = named_value(start, name)
    return value.size >= size and equals_folded(value.data, wanted, size)


cpdef bint opens_with(Text text, str wanted, Py_ssize_t within) except -1:
    cdef Py_ssize_t size
    cdef const char* data = PyUnicode_AsUTF8AndSize(wanted, &size)
    cdef Slice piece = text._slice if text._owner is not None else text._utf8()
    cdef Bytes end = piece.data + max(0, min(within, piece.size - size + 1))
    cdef Bytes p = find_any(piece.data, end, data[0], data[0], data[0], data[0])
    while p < end and memcmp(p, data, size):
        p = find_any(p + 1, end, data[0], data[0], data[0], data[0])
    return p < end


cpdef Py_ssize_t trimmed_size(Text text) except -1:
    cdef Slice piece = text._slice if text._owner is not None else text._utf8()
    cdef Bytes end = piece.data + piece.size
    cdef Bytes first = skip_space(piece.data, end)
    while end > first and is_space((end - 1)[0]):
        end -= 1
    if first < end and (first[0] == c"&" or first[0] == 0) and text._is_blank():
        return 0
    return end - first
