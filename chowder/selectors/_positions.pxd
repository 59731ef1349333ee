cimport cython

from chowder._events cimport Start
from chowder.selectors._conditions cimport Condition, Context, Tracker
from chowder.selectors._verdicts cimport Circuit, Listener, Verdict, is_no, known


@cython.final
cdef class Places:
    cdef Py_ssize_t step
    cdef Py_ssize_t offset
    cdef Py_ssize_t horizon
    cdef bint from_end

    cdef bint contain(self, Py_ssize_t place) except -1


cdef class Tally(Listener):
    cdef Places places
    cdef bint exact
    cdef Py_ssize_t count
    cdef bint ended
    cdef object waiting
    cdef object backlog

    cdef Verdict add(self, Verdict belongs, bint asked, Circuit circuit)
    cdef Verdict count_one(self, bint asked, Circuit circuit)
    cdef int answer_waiting(self, bint complete, Circuit circuit) except -1
    cdef int end(self, Circuit circuit) except -1


@cython.final
cdef class Siblings:
    cdef bint exact
    cdef dict tallies


cdef class IsPlaced(Tracker):
    cdef Places places
    cdef Condition members
    cdef bint by_type
    cdef bint counted
    cdef Siblings current
    cdef list outer

    cdef Verdict count(self, Start start, bint asked, Context context)
    cdef Tally tally_for(self, Start start, Circuit circuit)
