cimport cython

from chowder._events cimport Comment, End, Event, Start, Tag, Text
from chowder._scan cimport Scanner
from chowder._parser.balance.builder cimport Builder, Mode

cdef int LONGEST, NOWHERE, FOREIGN, HTML_INTEGRATION_POINT, LEAVES_FOREIGN, VOID
cdef int ACTIVE, FLOW, IN_SELECT, METADATA, SHAPES, TEXT
cdef int[512] ADDS, KEEPS, UPSET_BY
cdef bytes TEXT_KINDS
cdef Tag PLAIN_TEXT_BODY, PLAIN_TEXT_LINK_BODY, FONT


@cython.final
cdef class Level:
    cdef Tag tag
    cdef Py_ssize_t first
    cdef long long offset
    cdef int outer_context


@cython.final
cdef class FastPath:
    cdef Builder builder
    cdef Mode foreign
    cdef Scanner scanner
    cdef Tag refused
    cdef list[Level] levels
    cdef Py_ssize_t depth, most_depth

    cdef Event next_token(self)
    cdef int context_here(self) except -1
    @cython.locals(longest=Py_ssize_t, deepest=Py_ssize_t, inner=int)
    cdef Event gather(self, int context, list[Event] output)
    cdef inline int start(self, Start start, int context, list[Event] output) except -1
    cdef int start_shape(self, Start start, int context, list[Event] output) except -1
    cdef inline int open(self, Start start, int context, list[Event] output) except -1
    @cython.locals(final=Py_ssize_t, first=Py_ssize_t, waits=bint)
    cdef int hand_over(self, list[Event] output, Py_ssize_t begin) except -1
    cdef int catch_up(self, Start start, Level level) except -1
