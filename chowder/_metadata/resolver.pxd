cimport cython

from chowder._metadata._keeping cimport is_tidy_url


@cython.final
cdef class Resolver:
    cdef readonly str base
    cdef str origin, document
    cdef object general

    cpdef str resolve(self, str url)
