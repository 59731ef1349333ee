from chowder._core.stage cimport Stage, stage_of


cdef class Stream(Stage):
    cdef object parser
    cdef object chunks
    cdef Stage replayed
    cdef bint has_read
    cdef object __weakref__

    cpdef bint refill(self, Py_ssize_t most) except -1
