# cython: boundscheck=False, wraparound=False
"""Turn a slice of the source into the text it stands for: references, newlines and NULs."""

from cpython.bytes cimport PyBytes_FromStringAndSize
from cpython.mem cimport PyMem_Free, PyMem_Malloc
from libc.string cimport memcmp, memcpy

from chowder._core.slices cimport (
    PyUnicode_AsUTF8AndSize, find_any, is_alphanumeric, is_digit, make_slice, slice_text,
)

cdef enum:
    LONGEST_NAME = 31
    LONGEST_LEGACY_NAME = 6  # Of those that need no semicolon.
    REPLACEMENT = 0xFFFD

# Numeric references to C1 controls mean windows-1252.
cdef str WINDOWS_1252 = "€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ"
cdef dict names = None


cdef Py_ssize_t put_code_point(unsigned char* out, unsigned int code) noexcept:
    if code < 0x80:
        out[0] = code
        return 1
    if code < 0x800:
        out[0] = 0xC0 | code >> 6
        out[1] = 0x80 | code & 0x3F
        return 2
    if code < 0x10000:
        out[0] = 0xE0 | code >> 12
        out[1] = 0x80 | code >> 6 & 0x3F
        out[2] = 0x80 | code & 0x3F
        return 3
    out[0] = 0xF0 | code >> 18
    out[1] = 0x80 | code >> 12 & 0x3F
    out[2] = 0x80 | code >> 6 & 0x3F
    out[3] = 0x80 | code & 0x3F
    return 4


cdef Bytes read_number(Bytes p, Bytes end, unsigned char** out) except? NULL:
    """Read the reference after `&#`. Return its end, or NULL if it has no digits."""
    cdef unsigned int code = 0, base = 10, digit
    if p < end and p[0] | 0x20 == c"x":
        base = 16
        p += 1
    cdef Bytes first = p
    while p < end:
        if is_digit(p[0]):
            digit = p[0] - 0x30
        elif base == 16 and 0x61 <= p[0] | 0x20 <= 0x66:
            digit = (p[0] | 0x20) - 0x57
        else:
            break
        code = min(code * base + digit, 0x110000U)
        p += 1
    if p == first:
        return NULL
    if code == 0 or code > 0x10FFFF or 0xD800 <= code <= 0xDFFF:
        code = REPLACEMENT
    elif 0x80 <= code <= 0x9F:
        code = <Py_UCS4>WINDOWS_1252[code - 0x80]
    out[0] += put_code_point(out[0], code)
    return p + 1 if p < end and p[0] == c";" else p


cdef bint put_named(Bytes name, Py_ssize_t size, unsigned char** out) except -1:
    global names
    cdef Py_ssize_t length
    if size == 4 and memcmp(name, b"amp;", 4) == 0:
        out[0] += put_code_point(out[0], c"&")
        return True
    if size == 5 and memcmp(name, b"nbsp;", 5) == 0:
        out[0] += put_code_point(out[0], 0xA0)
        return True
    if names is None:
        from html.entities import html5
        names = html5
    meaning = names.get(slice_text(make_slice(name, size)))
    if meaning is None:
        return False
    cdef const char* data = PyUnicode_AsUTF8AndSize(meaning, &length)
    memcpy(out[0], data, length)
    out[0] += length
    return True


cdef Bytes read_name(Bytes p, Bytes end, unsigned char** out, bint in_attribute) except? NULL:
    """Read the longest name after `&`. Return its end, or NULL if none is known."""
    cdef Py_ssize_t size = 0
    while p + size < end and size <= LONGEST_NAME and is_alphanumeric(p[size]):
        size += 1
    if size and p + size < end and p[size] == c";" and put_named(p, size + 1, out):
        return p + size + 1
    if in_attribute:
        # So that the `&copy=1` and `&copyright` of a query string stay as they are.
        if 2 <= size <= LONGEST_LEGACY_NAME and (p + size == end or p[size] != c"="):
            return p + size if put_named(p, size, out) else NULL
        return NULL
    size = min(size, <Py_ssize_t>LONGEST_LEGACY_NAME)
    while size >= 2:
        if put_named(p, size, out):
            return p + size
        size -= 1
    return NULL


cdef Py_ssize_t unescape(Bytes p, Bytes end, unsigned char* out, int escapes) except -1:
    """Write the text to `out`, which has room for `unescaped_bound`. Return its size."""
    cdef unsigned char* first = out
    cdef unsigned char ampersand = c"&" if escapes & REFERENCES else 0
    cdef Bytes stop
    while True:
        stop = find_any(p, end, ampersand, c"\r", 0, 0)
        memcpy(out, p, stop - p)
        out += stop - p
        if stop == end:
            return out - first
        p = stop + 1
        if stop[0] == c"\r":
            if p == end or p[0] != c"\n":
                out += put_code_point(out, c"\n")
        elif stop[0] == 0:
            if not escapes & NULS_DROPPED:
                out += put_code_point(out, REPLACEMENT if escapes & NULS_REPLACED else 0)
        else:
            if p < end and p[0] == c"#":
                stop = read_number(p + 1, end, &out)
            else:
                stop = read_name(p, end, &out, escapes & IN_ATTRIBUTE != 0)
            if stop == NULL:
                out += put_code_point(out, c"&")
            else:
                p = stop


cdef bytes unescaped(Bytes p, Py_ssize_t size, int escapes):
    cdef unsigned char[1024] small
    cdef unsigned char* out = small
    if unescaped_bound(size) > <Py_ssize_t>sizeof(small):
        out = <unsigned char*>PyMem_Malloc(unescaped_bound(size))
        if out == NULL:
            raise MemoryError
    try:
        return PyBytes_FromStringAndSize(<char*>out, unescape(p, p + size, out, escapes))
    finally:
        if out != small:
            PyMem_Free(out)
