cimport cython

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


cpdef Start with_allowed_attributes(Start start, Rule rule, object values, bint reports)
cpdef bint starts_with_space(Text text) except -1
cpdef bint ends_with_space(Text text) except -1
