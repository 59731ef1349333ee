cimport cython

from chowder._events cimport Start, Tag, Text
from chowder._core.buffer cimport Buffer


@cython.final
cdef class PyxBuffer(Buffer):
    cpdef int write_start(self, Start start) except -1
    cpdef int write_end(self, Tag tag) except -1
    cpdef int write_lines(self, Text text) except -1
    cpdef int write_instruction(self, str target, str text) except -1
