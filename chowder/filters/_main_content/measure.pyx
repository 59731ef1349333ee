# cython: boundscheck=False, wraparound=False
"""Byte loops for judging text and names. `measure.pyi` describes the calls."""

cimport cython

from chowder._core.slices cimport Bytes, Slice, find_any, is_letter
from chowder._events cimport Start, Text
from chowder._core.words cimport TokenSet, peek_value


@cython.final
cdef class Ruler:
    cpdef int measure(self, Text text) except -1:
        cdef Slice piece = text._utf8()
        cdef Bytes p = piece.data
        cdef Bytes end = p + piece.size
        cdef Py_ssize_t size = 0, stops = 0
        cdef unsigned char c
        while p < end:
            c = p[0]
            if c < 0x80:
                size += c > 0x20
                stops += (c == c"." or c == c"," or c == c"?" or c == c"!" or c == c";")
            elif c >= 0xE0:
                size += wide_size(p)
                stops += is_wide_stop(p)
            elif c >= 0xC0:
                size += not (c == 0xC2 and p[1] == 0xA0)
                # The Arabic comma and the Urdu full stop.
                stops += (c == 0xD8 and p[1] == 0x8C) or (c == 0xDB and p[1] == 0x94)
            p += 1
        self.size = size
        self.stops = stops
        return 0


cdef inline int wide_size(Bytes p) noexcept:
    if p[0] == 0xE2 and p[1] == 0x80 and p[2] <= 0x8F:
        return 0  # Spaces and direction marks.
    if 0xE4 <= p[0] <= 0xE9:
        return 3  # An ideograph says about as much as three letters,
    return 2 if 0xE3 <= p[0] <= 0xED else 1  # and a syllable of kana or Hangul as much as two.


cdef inline bint is_wide_stop(Bytes p) noexcept:
    cdef unsigned int code = (p[0] & 0x0F) << 12 | (p[1] & 0x3F) << 6 | p[2] & 0x3F
    return (
        code in (0x3001, 0x3002, 0xFF01, 0xFF0C, 0xFF0E, 0xFF1F)  # Chinese and Japanese.
        or code in (0x0964, 0x0F0D, 0x104B, 0x1362, 0x17D4)  # Indic, Tibetan, Burmese, Ge'ez, Khmer.
        or code == 0x0E48  # Thai has no stops: its commonest tone mark stands in.
    )


cpdef long long words_in_class(TokenSet words, Start start, long long cancels) except -1:
    return words_in(words, peek_value(start, "class", 5), cancels)


cpdef long long words_in_id(TokenSet words, Start start, long long cancels) except -1:
    return words_in(words, peek_value(start, "id", 2), cancels)


cdef long long words_in(TokenSet words, Slice value, long long cancels) noexcept:
    cdef long long flags = 0
    cdef Bytes stop, p = value.data
    cdef Bytes end = p + max(value.size, 0)
    while p < end:
        stop = find_any(p, end, c" ", c"\n", c"\t", c"\r")
        # Utility classes such as `top-[var(--nav)]` and `lg:sidebar` are style, not names.
        if find_any(p, stop, c"[", c":", c"(", c"/") == stop:
            flags |= words_in_name(words, p, stop, cancels)
        p = stop + 1
    return flags


cdef long long words_in_name(TokenSet words, Bytes p, Bytes end, long long cancels) noexcept:
    cdef long long found, flags = 0
    cdef Bytes first
    while p < end:
        if not is_letter(p[0]):
            p += 1
            continue
        first = p
        while p < end and c"A" <= p[0] <= c"Z":
            p += 1
        while p < end and c"a" <= p[0] <= c"z":
            p += 1
        found = words.lookup(first, p - first)
        if found & cancels and p < end:
            return flags
        flags |= found
    return flags
