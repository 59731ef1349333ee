cimport cython
from cpython.object cimport PyObject

from chowder._core.slices cimport Slice
from chowder._events cimport Start, Tag, Text

ctypedef struct Entry:
    Slice name
    int check


@cython.final
cdef class Rule:
    cdef public int action
    cdef public int refusal
    cdef public int traits
    cdef readonly Tag tag
    cdef list names
    cdef Entry* entries
    cdef Py_ssize_t mask
    cdef Py_ssize_t prefix_count

    cdef int check_for(self, Slice name) noexcept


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


cpdef Start with_allowed_attributes(Start start, Rule rule, object values, bint reports)
