cimport cython

from chowder._events cimport Doctype, End, Event, Raw, Start, Tag, Text, tag_named
from chowder.selectors._conditions cimport Condition, Context
from chowder.selectors._verdicts cimport Verdict, known

cdef Tag HTML, TEMPLATE
cdef int _RECORD_WEIGHT


@cython.final
cdef class Matcher:
    cdef Context context
    cdef Condition condition
    cdef bint looks_ahead
    cdef Py_ssize_t depth
    cdef Py_ssize_t unseen_below
    cdef bint root_is_scope
    cdef bint in_prolog

    cpdef Verdict feed(self, Event event)
    cpdef Verdict enter(self, Start start, bint asked)
    cpdef int leave(self) except -1
    cdef int see_text(self, Event text) except -1
    cpdef int see_doctype(self, Doctype doctype) except -1
    cpdef int finish(self) except -1
    cpdef Py_ssize_t weight(self) except -1
    cpdef bint is_curious(self) except -1
    cpdef int pass_over(self) except -1
    cpdef Verdict enter_ancestor(self, Start start, bint asked, bint is_scope)
    cpdef int look_inside(self) except -1
    cpdef int skip(self) except -1
