cdef class Stream:
    cdef list batch
    cdef Py_ssize_t index
    cdef object parser
    cdef object chunks
    cdef object replayed
    cdef bint has_read
    cdef readonly long long chunks_read
    cdef object __weakref__

    cdef bint refill(self) except -1
