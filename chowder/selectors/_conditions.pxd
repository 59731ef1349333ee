cimport cython

from chowder._core.words cimport TokenSet, marks_of
from chowder._events cimport Start, Tag, tag_named
from chowder.selectors._matcher cimport (
    MatchGraph, Condition, Context, Listener, Tracker, PendingMatch, is_no, is_yes, known,
)
from chowder.selectors._spans cimport AttributePattern, ascii_lower

cdef int FOREIGN, CLASS


cdef class Named(Condition):
    cdef str name
    cdef str lower
    cdef Tag html_tag


cdef class HasAttribute(Condition):
    cdef AttributePattern pattern


cdef class IsRoot(Condition):
    pass


cdef class IsScope(Condition):
    pass


cdef class Not(Condition):
    cdef Condition inner


cdef class Group(Condition):
    cdef list[Condition] parts


cdef class AllOf(Group):
    pass


cdef class AnyOf(Group):
    cdef TokenSet classes, attributes
    cdef list[Condition] classless, others


cdef class Combinator(Tracker):
    cdef Condition relative
    cdef bint down
    cdef bint far
    cdef PendingMatch current
    cdef list[PendingMatch] outer

    cdef Condition start_in(self, Context context)
    cdef int push(self, PendingMatch match) except -1


cdef class Follows(Combinator):
    pass


cdef class Precedes(Combinator):
    cdef PendingMatch asked


cdef class IsEmpty(Tracker):
    cdef PendingMatch asked
    cdef PendingMatch waiting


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

    cdef PendingMatch add(self, PendingMatch belongs, bint asked, MatchGraph graph)
    cdef PendingMatch count_one(self, bint asked, MatchGraph graph)
    cdef int answer_waiting(self, bint complete, MatchGraph graph) except -1
    cdef int end(self, MatchGraph graph) except -1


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

    cdef PendingMatch count(self, Start start, bint asked, Context context)
    cdef Tally tally_for(self, Start start, MatchGraph graph)
