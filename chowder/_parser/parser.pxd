cimport cython

from chowder._core.stage cimport Stage, stage_of
from chowder._parser.balance.balancer cimport Balancer
from chowder._parser.encoding.decoder cimport Decoder

cdef Py_ssize_t LARGEST_CHUNK, LARGEST_IN_PLACE


@cython.final
cdef class Engine:
    cdef readonly Decoder decoder
    cdef object scanner  # A schema may bring its own.
    cdef readonly object balancer
    cdef readonly bint is_closed

    cpdef int add(self, chunk, bint is_last) except -1


cdef class Stream(Stage):
    cdef Engine engine
    cdef object whole, chunks
    cdef Stage replayed
    cdef bint has_read
    cdef object __weakref__

    cpdef bint refill(self, Py_ssize_t most) except -1
    cdef Py_ssize_t _read(self) except -1
