cimport cython
from cpython.object cimport PyObject


@cython.final
cdef class Queue:
    cdef PyObject** items
    cdef Py_ssize_t first, capacity
    cdef readonly Py_ssize_t size

    cpdef int put(self, item) except -1
    cpdef int take_over(self, list items) except -1
    cpdef object peek(self, Py_ssize_t index)
    cpdef object take(self)
