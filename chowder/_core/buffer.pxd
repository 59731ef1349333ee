from libc.string cimport memcpy

from chowder._core.slices cimport Bytes, Slice
from chowder._events cimport Text


cdef class Buffer:
    cdef unsigned char* data
    cdef readonly Py_ssize_t size
    cdef Py_ssize_t capacity

    cdef int grow(self, Py_ssize_t extra) except -1
    cpdef int write(self, str text) except -1
    cpdef int write_text(self, Text text) except -1
    cpdef str take(self)


cdef inline unsigned char* reserve(Buffer buffer, Py_ssize_t extra) except NULL:
    """Where to write up to `extra` bytes. The caller then adds what it wrote to `size`."""
    if buffer.size + extra >= buffer.capacity:
        buffer.grow(extra)
    return buffer.data + buffer.size


cdef inline int put(Buffer buffer, const void* data, Py_ssize_t size) except -1:
    memcpy(reserve(buffer, size), data, size)
    buffer.size += size
    return 0


cdef inline int put_byte(Buffer buffer, unsigned char byte) except -1:
    reserve(buffer, 1)[0] = byte
    buffer.size += 1
    return 0
