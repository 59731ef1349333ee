# The scanner takes valid UTF-8. These tell the decoder how much of its input is that already.

cdef extern from "_parser/scan/utf8.h":
    Bytes skip_utf8 "chowder_skip_utf8" (Bytes p, Bytes end) noexcept


cpdef Py_ssize_t utf8_prefix(bytes data) except -1:
    """How many bytes are whole, valid UTF-8 characters."""
    cdef Bytes first = data, end = first + len(data), p = skip_utf8(first, end)
    cdef Py_ssize_t size
    while True:
        p = skip_ascii(p, end)
        while p < end and p[0] >= 0x80:
            size = character_size(p, end - p)
            if size == 0:
                return p - first
            p += size
        if p == end:
            return p - first


cdef inline Py_ssize_t character_size(Bytes p, Py_ssize_t available) noexcept:
    """The size of the non-ASCII character at `p`, or 0 if it is invalid or cut."""
    if p[0] < 0xC2 or p[0] > 0xF4 or available < 2 or p[1] & 0xC0 != 0x80:
        return 0
    if p[0] < 0xE0:
        return 2
    if available < 3 or p[2] & 0xC0 != 0x80:
        return 0
    if p[0] < 0xF0:
        return 0 if (p[0] == 0xE0 and p[1] < 0xA0) or (p[0] == 0xED and p[1] > 0x9F) else 3
    if available < 4 or p[3] & 0xC0 != 0x80:
        return 0
    return 0 if (p[0] == 0xF0 and p[1] < 0x90) or (p[0] == 0xF4 and p[1] > 0x8F) else 4


cpdef Py_ssize_t ascii_prefix(bytes data) except -1:
    """How many bytes read the same in every encoding but UTF-16. Escape starts ISO-2022-JP."""
    cdef Bytes first = data
    return find_any(first, skip_ascii(first, first + len(data)), 0x1B, 0x1B, 0x1B, 0x1B) - first


cpdef bint mentions_meta(bytes data, Py_ssize_t start, Py_ssize_t stop) except -1:
    """Whether `<meta` begins in that range, in any case."""
    cdef Bytes first = data, p = first + start, end = first + min(stop, len(data))
    while p < end:
        p = find_any(p, end, c"<", c"<", c"<", c"<") + 1
        if p < end and equals_folded(p, "meta", 4):
            return True
    return False


def to_utf8(text):
    """Lone surrogates become U+FFFD."""
    return encode_utf8(text if type(text) is str else "".join([text, ""]))
