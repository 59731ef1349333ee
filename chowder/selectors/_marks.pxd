cimport cython

from chowder._events cimport End, Event
from chowder.selectors._matcher cimport Matcher
from chowder.selectors._spans cimport detached
from chowder.selectors._verdicts cimport Verdict, is_no, is_yes

cdef int _DISCARD, _PASS, _PASS_MARKED, LEAST_WEIGHT


@cython.final
cdef class Sieve:
    cdef bint nested
    cdef bint inside
    cdef bint outside
    cdef Py_ssize_t match_depth
    cdef list outer

    cdef bint heeds_matches(self) noexcept
    cdef int route(self, Event event, bint matches, Py_ssize_t depth) except -1


@cython.final
@cython.no_gc
cdef class Held:
    cdef Event event
    cdef Verdict verdict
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

    cdef int add(self, Event event, Verdict verdict, Py_ssize_t depth) except -1
    cdef bint is_ready(self, Sieve sieve) except -1
    cdef Held pop(self)
    cdef int sweep(self, Sieve sieve, Py_ssize_t remembered) except -1
    cdef int keep_only_possible(self, Sieve trial) except -1
