# cython: boundscheck=False, wraparound=False, nonecheck=False
"""Looking for known words in attributes, on their bytes. `words.pyi` describes the calls."""

cimport cython
from cpython.mem cimport PyMem_Calloc, PyMem_Free
from libc.string cimport memcmp

from chowder._core.slices cimport PyUnicode_AsUTF8AndSize, is_letter, is_space, skip_space, slice_text

cdef extern from "Python.h":
    bint PyUnicode_IS_COMPACT_ASCII(object text)
    const char* PyUnicode_DATA(object text)

cdef extern from "_core/words.h":
    Bytes find_blank "chowder_find_blank" (Bytes p, Bytes end) noexcept

cdef enum:
    KEY_SIZE = 3  # So many bytes choose the bucket of a prefix.
    MOST_WORDS = 65535


cdef inline unsigned int bucket_of(unsigned int key) noexcept:
    return ((key | 0x202020) * <unsigned int>2654435761U) >> (32 - BUCKET_BITS)


cdef inline unsigned int word_bucket(Bytes data, Py_ssize_t size) noexcept:
    return bucket_of(data[0] | data[size >> 1] << 8 | data[size - 1] << 16 | <unsigned>size << 24)


cdef inline unsigned int prefix_bucket(Bytes data) noexcept:
    return bucket_of(data[0] | data[1] << 8 | data[2] << 16)


cdef inline long long flags_in_chain(Word* words, int index, Bytes data, Py_ssize_t size) noexcept:
    cdef long long flags = 0
    cdef Word* word
    while index:
        word = &words[index]
        if (size == word.size or (word.is_prefix and size > word.size)) and equals_folded(
            data, <const char*>word.data, word.size
        ):
            flags |= word.flags
        index = word.next
    return flags


cdef long long probe(TokenSet table, Bytes data, Py_ssize_t size) noexcept:
    cdef int whole = table.buckets[word_bucket(data, size)]
    cdef int prefix = table.buckets[prefix_bucket(data)] if size >= KEY_SIZE else 0
    if not whole | prefix:
        return 0
    return flags_in_chain(table.words, whole, data, size) | flags_in_chain(
        table.words, prefix, data, size
    )


cdef inline const char* utf8_of(str text, Py_ssize_t* size) except NULL:
    if not PyUnicode_IS_COMPACT_ASCII(text):
        return PyUnicode_AsUTF8AndSize(text, size)
    size[0] = len(text)
    return PyUnicode_DATA(text)


cdef inline Slice named_value(Start start, str name) except *:
    cdef Py_ssize_t size
    cdef const char* data = utf8_of(name, &size)
    return peek_value(start, data, size)


@cython.final
cdef class TokenSet:
    def __cinit__(self, table):
        cdef dict merged = {}
        cdef Py_ssize_t index
        cdef Word* word
        cdef bytes spelling
        cdef unsigned int bit, bucket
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
            bucket = prefix_bucket(word.data) if word.is_prefix else word_bucket(word.data, word.size)
            bit = size_bit(word.size)
            self.sizes[opening(word.data, word.size)] |= ~(bit - 1) if word.is_prefix else bit
            word.next = self.buckets[bucket]
            self.buckets[bucket] = index

    def __dealloc__(self):
        PyMem_Free(self.words)

    cdef long long lookup(self, Bytes data, Py_ssize_t size) noexcept:
        return flags_of(self, data, size) if size else 0

    cdef long long in_tokens(self, Slice value) noexcept:
        cdef long long flags = 0
        cdef Bytes stop, p = value.data
        cdef Bytes end = p + max(value.size, 0)
        while p < end:
            stop = find_blank(p, end)
            if stop > p:
                flags |= flags_of(self, p, stop - p)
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
            if name.size:
                flags |= flags_of(self, name.data, name.size)
        return flags

    cpdef long long of(self, str word) except -1:
        cdef bytes spelling = word.encode("utf-8", "replace")
        return self.lookup(spelling, len(spelling))


@cython.final
cdef class SubstringSet:
    def __cinit__(self, needles):
        cdef bytes needle
        cdef unsigned int bit = 1
        self.needles = [each.encode().lower() for each in needles]
        for needle in self.needles:
            if len(needle) < KEY_SIZE or not bit:
                raise ValueError(f"there may be 32 needles, each of {KEY_SIZE} bytes or more")
            for spelling in (needle, needle.upper()):
                self.firsts[spelling[0]] |= bit
                self.seconds[spelling[1]] |= bit
                self.thirds[spelling[2]] |= bit
            bit <<= 1

    cpdef bint in_value(self, Start start, str name) except -1:
        return self.within(named_value(start, name))

    cdef bint within(self, Slice value) except -1:
        cdef Py_ssize_t at, index
        cdef unsigned int likely
        cdef bytes needle
        cdef Bytes p = value.data
        for at in range(value.size - KEY_SIZE + 1):
            likely = self.firsts[p[at]] & self.seconds[p[at + 1]] & self.thirds[p[at + 2]]
            index = 0
            while likely:
                if likely & 1:
                    needle = self.needles[index]
                    if len(needle) <= value.size - at and equals_folded(p + at, needle, len(needle)):
                        return True
                likely >>= 1
                index += 1
        return False


cpdef long long marks_of(Start start, TokenSet classes, TokenSet names) except -1:
    cdef long long flags = 0
    cdef Py_ssize_t index, found = -1
    cdef Slice name
    if start._state == SPANS_ABSENT:
        start._clean_spans()
    for index in range(start._count):
        name = start._name_at(index)
        if name.size == 5 and found < 0 and (
            memcmp(name.data, b"class", 5) == 0 or equals_folded(name.data, "class", 5)
        ):
            found = index
        elif name.size:
            flags |= flags_of(names, name.data, name.size)
    if found < 0:
        return flags
    if start._state != SPANS_ESCAPED:  # The usual case, which cannot fail.
        return flags | classes.in_tokens(start._value_at(found))
    return flags | classes.in_tokens(peek_value_at(start, found))


cpdef bint value_contains(Start start, str name, str lower) except -1:
    cdef Py_ssize_t size
    cdef const char* wanted = utf8_of(lower, &size)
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
    cdef const char* wanted = utf8_of(lower, &size)
    cdef Slice value = named_value(start, name)
    return value.size >= size and equals_folded(value.data, wanted, size)


cpdef bint opens_with(Text text, str wanted, Py_ssize_t within) except -1:
    cdef Py_ssize_t size
    cdef const char* data = utf8_of(wanted, &size)
    cdef Slice piece = text._slice if text._owner is not None else text._utf8()
    cdef Bytes end = piece.data + max(0, min(within, piece.size - size + 1))
    cdef Bytes p = find_any(piece.data, end, data[0], data[0], data[0], data[0])
    while p < end and memcmp(p, data, size):
        p = find_any(p + 1, end, data[0], data[0], data[0], data[0])
    return p < end


cpdef str first_word(Text text, Py_ssize_t longest):
    cdef Slice piece = text._utf8()
    cdef Bytes end = piece.data + piece.size, first = skip_space(piece.data, end)
    cdef Bytes stop = find_any(first, min(first + longest + 1, end), c" ", c"\n", c"\t", 0xC2)
    stop += 2 * (stop == first < end and stop[0] == 0xC2)  # Not a no-break space: a middle dot, say.
    return slice_text(make_slice(first, stop - first)) if stop - first <= longest else ""


cpdef bint words_touch(Text before, Text after) except -1:
    cdef Slice piece = before._utf8()
    if piece.size and is_space(piece.data[piece.size - 1]):
        return False
    if after is None:
        return True
    piece = after._utf8()
    return not (piece.size and is_space(piece.data[0]))


cpdef Py_ssize_t trimmed_size(Text text) except -1:
    cdef Slice piece = text._slice if text._owner is not None else text._utf8()
    cdef Bytes end = piece.data + piece.size
    if piece.size == 0:
        return 0
    cdef Bytes first = piece.data if piece.data[0] > 32 else skip_space(piece.data, end)
    while end > first and is_space((end - 1)[0]):
        end -= 1
    if first < end and (first[0] == c"&" or first[0] == 0) and text._is_blank():
        return 0
    return end - first


cdef inline int space_size(Bytes p, Py_ssize_t room) noexcept:
    if p[0] < 0xC2:
        return p[0] <= 32
    if room >= 2 and p[0] == 0xC2:
        return 2 * (p[1] == 0xA0)
    if room >= 3 and p[0] == 0xE2 and p[1] == 0x80:
        return 3 * (p[2] <= 0x8C or p[2] == 0xAF)
    return 3 * (room >= 3 and (memcmp(p, b"\xe3\x80\x80", 3) == 0 or memcmp(p, b"\xef\xbb\xbf", 3) == 0))


cpdef Py_ssize_t shown_size(Text text) except -1:
    cdef Slice piece = text._utf8()
    cdef Bytes last, first = piece.data, end = piece.data + piece.size
    while first < end and space_size(first, end - first):
        first += space_size(first, end - first)
    while end > first:
        last = end - 1
        while last > first and last[0] & 0xC0 == 0x80:
            last -= 1
        if not space_size(last, end - last):
            break
        end = last
    return end - first
