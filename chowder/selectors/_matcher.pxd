cimport cython

from chowder._core.words cimport TokenSet, marks_of
from chowder._events cimport Doctype, End, Event, Raw, Start, Tag, Text, tag_named
from chowder.selectors._spans cimport AttributePattern, ascii_lower

cdef Tag HTML, TEMPLATE
cdef int _RECORD_WEIGHT, CLASS, FOREIGN


cdef class MatchGraph


cdef class Listener:
    cdef readonly bint pending

    cdef int hear(self, bint answer, MatchGraph graph) except -1


cdef class PendingMatch(Listener):
    cdef readonly bint answer
    cdef bint decisive
    cdef bint outcome
    cdef Py_ssize_t awaited
    cdef list[Listener] listeners
    cdef Py_ssize_t prune_at

    cdef int add_listener(self, Listener listener) except -1


@cython.final
cdef class MatchGraph:
    cdef Py_ssize_t records
    cdef list[PendingMatch] news

    cdef PendingMatch gate(self, bint decisive, bint outcome)
    cdef PendingMatch any_of(self)
    cdef int feed(self, PendingMatch gate, PendingMatch match) except -1
    cdef int close(self, PendingMatch gate) except -1
    cdef int decide(self, PendingMatch gate, bint answer) except -1
    cdef int spread(self) except -1
    cdef PendingMatch join(self, PendingMatch left, PendingMatch right, bint decisive)
    cdef PendingMatch either(self, PendingMatch left, PendingMatch right)
    cdef PendingMatch both(self, PendingMatch left, PendingMatch right)
    cdef PendingMatch opposite(self, PendingMatch match)



cdef PendingMatch _YES, _NO

cpdef PendingMatch known(bint answer)
cpdef bint is_yes(PendingMatch match) except -1
cpdef bint is_no(PendingMatch match) except -1


cdef class Condition
cdef class Tracker(Condition)


@cython.final
cdef class Context:
    cdef MatchGraph graph
    cdef list[Tracker] trackers
    cdef bint quirks
    cdef bint at_root
    cdef bint at_scope


cdef class Condition:
    cdef readonly int reach
    cdef readonly int height
    cdef public str needed_class, needed_attribute

    cdef Condition started(self, Context context)
    cdef PendingMatch evaluate(self, Start start, Context context)
    cdef int depend_on(self, Condition inner) except -1


cdef class Tracker(Condition):
    cdef int enter(self, Start start, Context context) except -1
    cdef int leave(self, Context context) except -1
    cdef int skip(self, Context context) except -1
    cdef int see_text(self, Context context) except -1
    cdef bint is_curious(self) except -1


@cython.final
cdef class Matcher:
    cdef Context context
    cdef Condition condition
    cdef bint looks_ahead
    cdef Py_ssize_t depth
    cdef Py_ssize_t unseen_below
    cdef bint root_is_scope
    cdef bint in_prolog

    cpdef PendingMatch feed(self, Event event)
    cpdef PendingMatch enter(self, Start start, bint asked)
    cpdef int leave(self) except -1
    cdef int see_text(self, Event text) except -1
    cpdef int see_doctype(self, Doctype doctype) except -1
    cpdef int finish(self) except -1
    cpdef Py_ssize_t weight(self) except -1
    cpdef bint is_curious(self) except -1
    cpdef int pass_over(self) except -1
    cpdef PendingMatch enter_ancestor(self, Start start, bint asked, bint is_scope)
    cpdef int look_inside(self) except -1
    cpdef int skip(self) except -1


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
