cimport cython


@cython.final
cdef class Resolver:
    cdef readonly str base
    cdef str origin, document
    cdef object general

    cpdef str resolve(self, str url)


@cython.locals(after_slash=bint, character=Py_UCS4)
cdef bint is_tidy(str url) except -1
