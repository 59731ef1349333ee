# cython: boundscheck=False, wraparound=False
"""The lines of PYX."""

cimport cython

from chowder._core.slices cimport Bytes, Slice, find_any, make_slice, slice_text
from chowder._events cimport encode_utf8
from chowder._core.buffer cimport put, put_byte


@cython.final
cdef class PyxBuffer(Buffer):
    cpdef int write_start(self, Start start) except -1:
        cdef Py_ssize_t index
        put_name(self, c"(", slice_of(start._tag.utf8), c"\n")
        for index in range(start._attribute_count()):
            put_name(self, c"A", start._name_at(index), c" ")
            put_value(self, start._value_at(index))
        return 0

    cpdef int write_end(self, Tag tag) except -1:
        return put_name(self, c")", slice_of(tag.utf8), c"\n")

    cpdef int write_lines(self, Text text) except -1:
        cdef Slice piece = text._utf8()
        cdef Bytes stop, p = piece.data, end = piece.data + piece.size
        while p < end:
            put_byte(self, c"-")
            if p[0] == c"\n":
                put_escape(self, p[0])
                p += 1
            else:
                while p < end and p[0] != c"\n":
                    stop = find_escape(p, end)
                    put(self, p, stop - p)
                    p = stop
                    if p < end and p[0] != c"\n":
                        put_escape(self, p[0])
                        p += 1
            put_byte(self, c"\n")
        return 0

    cpdef int write_instruction(self, str target, str text) except -1:
        cdef bytes name = encode_utf8(target), value = encode_utf8(text)
        put_name(self, c"?", slice_of(name), c" ")
        return put_value(self, slice_of(value))


cdef inline Slice slice_of(bytes data) noexcept:
    return make_slice(<Bytes><const char*>data, len(data))


cdef inline Bytes find_escape(Bytes p, Bytes end) noexcept:
    return find_any(p, end, c"\\", c"\t", c"\n", c"\r")


cdef inline int put_escape(Buffer out, unsigned char byte) except -1:
    put_byte(out, c"\\")
    return put_byte(
        out, c"t" if byte == c"\t" else c"n" if byte == c"\n" else c"r" if byte == c"\r" else byte
    )


cdef int put_value(Buffer out, Slice value) except -1:
    """TagSoup escapes nothing here, so a backslash is doubled only where it could be misread."""
    cdef Bytes stop, p = value.data, end = value.data + value.size
    while True:
        stop = find_escape(p, end)
        put(out, p, stop - p)
        if stop == end:
            return put_byte(out, c"\n")
        p = stop + 1
        if stop[0] != c"\\" or p < end and p[0] in b"nrt\\\n\r\t":
            put_escape(out, stop[0])
        else:
            put_byte(out, c"\\")


cdef int put_name(Buffer out, unsigned char kind, Slice name, unsigned char after) except -1:
    """White space and controls would end the name, or its line for some reader."""
    cdef Py_ssize_t index
    cdef bint is_plain = name.size > 0
    for index in range(name.size):
        is_plain &= c" " < name.data[index] < 0x80
    put_byte(out, kind)
    if is_plain:
        put(out, name.data, name.size)
    else:
        out.write("".join(["_" if c <= " " or c.isspace() else c for c in slice_text(name)]) or "_")
    return put_byte(out, after)
