cimport cython

from chowder._events cimport Start, Text
from chowder._core.words cimport TokenSet


@cython.final
cdef class Ruler:
    cdef readonly Py_ssize_t size
    cdef readonly Py_ssize_t stops

    cpdef int measure(self, Text text) except -1


cpdef long long words_in_class(TokenSet words, Start start, long long cancels) except -1
cpdef long long words_in_id(TokenSet words, Start start, long long cancels) except -1
