cimport cython

from chowder._events cimport End, Event, Start, Tag, Text
from chowder._visitor.context cimport VisitContext, child_context, is_custom

cdef Tag HTML, HEAD, BODY, A, CODE, MATH
cdef int LEAST_WEIGHT


@cython.final
cdef class Hold:
    cdef VisitContext context
    cdef object calls
    cdef Py_ssize_t out_from
    cdef Py_ssize_t source_from


@cython.final
cdef class Walk:
    cdef Py_ssize_t credit
    cdef object renderer, replacer, general, custom, on_text, after_end, fate
    cdef dict by_tag
    cdef VisitContext current
    cdef list outer, out, holds, source, texts
    cdef Py_ssize_t size_limit, text_limit, weight, text_weight, unvisited
    cdef bint in_text

    cdef int feed(self, Event event) except -1
    cdef int keep(self, Event event) except -1
    cdef int begin_hold(self, calls) except -1
    cdef list take_source(self)
    cdef int start(self, Start start) except -1
    cdef object calls_for(self, Start start)
    cdef bint is_answered_at_start(self, calls) except -1
    cdef int stop_visiting(self, fate) except -1
    cdef int pass_unvisited(self, Event event) except -1
    cdef int end(self, Event end) except -1
    cdef bint can_afford(self, Hold hold) except -1
    cdef int ask_at_end(self, Hold hold) except -1
    cdef int text(self, Text text) except -1
    cdef int end_text(self) except -1
    cdef bint visit_text(self) except -1


cdef bint is_skeleton(Tag tag) noexcept
