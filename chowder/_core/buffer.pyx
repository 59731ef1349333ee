"""The buffer that writers fill with UTF-8. Each extends it with the byte loops of its format."""

from cpython.mem cimport PyMem_Free, PyMem_Realloc

from chowder._core.slices cimport PyUnicode_AsUTF8AndSize
from chowder._events cimport encode_utf8

cdef extern from "_core/decode.h":
    str decode "chowder_decode" (Bytes data, Py_ssize_t size)


cdef class Buffer:
    def __dealloc__(self):
        PyMem_Free(self.data)

    cdef int grow(self, Py_ssize_t extra) except -1:
        cdef Py_ssize_t capacity = max(self.size + extra + 1, 2 * self.capacity, 256)
        cdef void* data = PyMem_Realloc(self.data, capacity)
        if data == NULL:
            raise MemoryError
        self.data = <unsigned char*>data
        self.capacity = capacity
        return 0

    cpdef int write(self, str text) except -1:
        cdef Py_ssize_t size
        cdef const char* data
        try:
            data = PyUnicode_AsUTF8AndSize(text, &size)
        except UnicodeEncodeError:
            encoded = encode_utf8(text)
            return put(self, <const char*>encoded, len(encoded))
        return put(self, data, size)

    cpdef int write_text(self, Text text) except -1:
        cdef Slice piece = text._utf8()
        return put(self, piece.data, piece.size)

    cpdef str take(self):
        text = decode(self.data, self.size)
        self.size = 0
        return text
