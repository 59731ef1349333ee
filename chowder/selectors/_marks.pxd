cimport cython

from chowder._core.stage cimport Stage, stage_of
from chowder._events cimport End, Event, Text
from chowder.selectors._matcher cimport Matcher, PendingMatch, is_no, is_yes
from chowder.selectors._spans cimport detached

cdef int _DISCARD, _PASS, _PASS_MARKED, LEAST_WEIGHT


@cython.final
cdef class MatchFilter:
    cdef bint nested
    cdef bint inside
    cdef bint outside
    cdef Py_ssize_t match_depth
    cdef list outer

    cdef bint heeds_matches(self) noexcept
    cdef bint keeps_content(self) noexcept
    cdef int route(self, Event event, bint matches, Py_ssize_t depth) except -1


@cython.final
cdef class Held:
    cdef Event event
    cdef PendingMatch match
    cdef Py_ssize_t depth
    cdef Py_ssize_t weight


@cython.final
cdef class Hold:
    cdef object selector
    cdef object limits
    cdef object queue
    cdef Py_ssize_t count
    cdef Py_ssize_t weight
    cdef Py_ssize_t next_sweep

    cdef int add(self, Event event, PendingMatch match, Py_ssize_t depth) except -1
    cdef bint is_ready(self, MatchFilter match_filter) except -1
    cdef Held pop(self)
    cdef int sweep(self, MatchFilter match_filter, Py_ssize_t remembered) except -1
    cdef int keep_only_possible(self, MatchFilter trial) except -1


cdef class Marking(Stage):
    cdef Matcher matcher
    cdef MatchFilter match_filter
    cdef Hold hold
    cdef int tags
    cdef bint first, is_done

    @cython.locals(event=object)
    cpdef bint refill(self, Py_ssize_t most) except -1
    cdef int release(self) except -1
    cdef inline bint route(self, Event event, bint matches, Py_ssize_t depth) except -1
