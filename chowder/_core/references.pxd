from chowder._core.slices cimport Bytes

# What must be undone to read a slice of the source.
cdef enum Escapes:
    CLEAN = 0
    NEWLINES = 1  # CR LF and CR are LF.
    NULS_REPLACED = 2
    NULS_DROPPED = 4
    REFERENCES = 8
    IN_ATTRIBUTE = 16

cdef Py_ssize_t unescape(Bytes p, Bytes end, unsigned char* out, int escapes) except -1
cdef bytes unescaped(Bytes p, Py_ssize_t size, int escapes)
cdef Py_ssize_t put_code_point(unsigned char* out, unsigned int code) noexcept


cdef inline Py_ssize_t unescaped_bound(Py_ssize_t size) noexcept:
    # A NUL grows most: from one byte to three.
    return 3 * size
