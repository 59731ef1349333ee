cimport cython
from cpython.object cimport PyObject

from chowder._events cimport Tag
from chowder.filters._sanitize._spans cimport Rule

ctypedef struct Level:
    PyObject* rule
    PyObject* written  # None if the element was refused.
    PyObject* parent  # What `parent()` gives at this depth. A rule further out owns it.


@cython.final
cdef class Ancestors:
    cdef Level* levels
    cdef Py_ssize_t capacity
    cdef readonly Py_ssize_t depth

    cpdef int push(self, Rule rule, Tag written) except -1
    cpdef Tag pop(self)
    cpdef Rule rule(self)
    cpdef Tag parent(self)
    cpdef bint has_kept(self, str name) except -1
