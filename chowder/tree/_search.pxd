cimport cython

from chowder._events cimport Doctype, Start
from chowder.selectors._conditions cimport Condition
from chowder.selectors._matcher cimport Matcher
from chowder.selectors._verdicts cimport Verdict, is_no
from chowder.tree._links cimport Link


@cython.final
cdef class Attempt:
    cdef Matcher matcher
    cdef Py_ssize_t siblings
    cdef bint first
    cdef list[Link] candidates
    cdef list[Verdict] verdicts
    cdef Py_ssize_t decided
    cdef list[Link] matches

    cdef int run(self, list[Link] path, int among) except -1
    cdef bint is_decided(self) except -1
    cdef bint has_enough(self) except -1
    cdef int consider(self, Link node, Verdict verdict) except -1
    cdef int show_doctype(self, Link top) except -1
    cdef int open_ancestor(self, Link node, bint asked, bint is_place, bint searched) except -1
    cdef int show_earlier_siblings(self, Link node) except -1
    cdef int show_later_siblings(self, Link node) except -1
    cdef int show(self, Link node) except -1
    cdef int open(self, Link node, bint asked) except -1
    cdef int show_content(self, Link top, bint asked) except -1
