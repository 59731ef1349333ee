cimport cython

from chowder.writers._markdown.options cimport Options


@cython.final
cdef class Bounds:
    cdef readonly Py_ssize_t window, window_bytes, nesting
    cdef public long long earned
    cdef long long spent, indented
    cdef object on_warning
    cdef list warned

    cpdef bint spend(self, long long size) except -1
    cpdef bint spend_on_indents(self, long long size) except -1
    cpdef int warn(self, str cause) except -1
