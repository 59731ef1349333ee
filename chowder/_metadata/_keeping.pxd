cimport cython

from chowder._events cimport Start
from chowder._core.buffer cimport Buffer

cpdef int marks_of(Start start) except -1
cpdef int marks_if_annotated(Start start) except -1


@cython.final
cdef class Transcript(Buffer):
    cpdef int write_gap(self, int gap) except -1
    cpdef str read(self, Py_ssize_t begin, Py_ssize_t end, bint lines)
