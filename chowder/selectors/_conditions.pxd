cimport cython

from chowder._events cimport Start, Tag, tag_named
from chowder.selectors._spans cimport AttributePattern, ascii_lower
from chowder.selectors._verdicts cimport Circuit, Verdict, is_no, is_yes, known

cdef int FOREIGN
cdef class Condition
cdef class Tracker(Condition)


@cython.final
cdef class Context:
    cdef Circuit circuit
    cdef list[Tracker] trackers
    cdef bint quirks
    cdef bint at_root
    cdef bint at_scope


cdef class Condition:
    cdef readonly int reach
    cdef readonly int height

    cdef Condition started(self, Context context)
    cdef Verdict evaluate(self, Start start, Context context)
    cdef int depend_on(self, Condition inner) except -1


cdef class Tracker(Condition):
    cdef int enter(self, Start start, Context context) except -1
    cdef int leave(self, Context context) except -1
    cdef int skip(self, Context context) except -1
    cdef int see_text(self, Context context) except -1
    cdef bint is_curious(self) except -1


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
    pass
