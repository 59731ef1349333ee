cimport cython

from chowder._events cimport Event
from chowder._parser.parser cimport Stream

cdef int BATCH


@cython.final
cdef class Batched:
    cdef object events
    cdef Stream stream
    cdef list batch
    cdef Py_ssize_t index

    cdef bint refill(self) except -1
