from chowder._events cimport Start
from chowder.selectors._conditions cimport Condition, Context, Tracker
from chowder.selectors._verdicts cimport Verdict, is_yes, known


cdef class Combinator(Tracker):
    cdef Condition relative
    cdef bint down
    cdef bint far
    cdef Verdict current
    cdef list[Verdict] outer

    cdef Condition start_in(self, Context context)
    cdef int push(self, Verdict verdict) except -1


cdef class Follows(Combinator):
    pass


cdef class Precedes(Combinator):
    cdef Verdict asked


cdef class IsEmpty(Tracker):
    cdef Verdict asked
    cdef Verdict waiting
