cimport cython
from cpython.object cimport PyObject

from chowder._core.stage cimport Stage
from chowder._events cimport End, Event, Start, Tag, Text
from chowder._rewriter.selector_index cimport Level, SelectorIndex

ctypedef struct Condition:
    long long style
    int within, outside


@cython.final
cdef class RuleTable(SelectorIndex):
    cdef list rules, actions
    cdef Condition* conditions
    cdef int[32] by_style, by_text  # Each ends with a number past the last rule's.
    cdef long long any_style, any_text


cdef class Lookahead(Stage):
    cdef Stage source
    cdef PyObject** items
    cdef Py_ssize_t first, last, capacity, fresh, most, credit
    cdef readonly Py_ssize_t window, window_bytes
    cdef readonly object limits

    cdef bint fetch(self) except -1
    cpdef Event read(self)
    cpdef Event peek(self, Py_ssize_t distance=*)
    cpdef int unread(self, Event event) except -1
    cpdef int give_back(self, list events) except -1
    cpdef str peek_text(self)
    cpdef list take_blanks(self)
    cpdef Start next_start(self)
    cpdef list take_element(self, Start start, Py_ssize_t most_text=*)
    cpdef bint take_rest(self, list held, Py_ssize_t most_text) except -1


cdef class Rewriter(Lookahead):
    cdef RuleTable table
    cdef Level* levels
    cdef Py_ssize_t room, skipped
    cdef readonly Py_ssize_t depth
    cdef public Start current
    cdef public int context
    cdef public Py_ssize_t filled
    cdef public object on_warning, delegate
    cdef public frozenset spare
    cdef public bint drops_unread
    cdef readonly Text last_text
    cdef readonly bint line_has_text
    cdef readonly Py_ssize_t kept, lost
    cdef list wrappers
    cdef dict states, resumed
    cdef int rule, gap, after
    cdef bint at_edge, prepares

    cdef int prepare(self, PyObject** event) except -1
    cpdef int finish(self) except -1
    cpdef Start ancestor(self, Py_ssize_t distance)
    cpdef Start previous_sibling(self, Py_ssize_t distance=*)
    cpdef bint is_within(self, int context) except -1
    cpdef bint is_spared(self, Start start) except -1
    cpdef object state(self, kind)
    cpdef bint replace(self, list events) except -1
    cpdef bint reread(self, list events, Start again=*) except -1
    cpdef bint unwrap(self, closers=*) except -1
    cpdef bint skip(self) except -1
    cpdef int wrap_content(self, Start wrapper) except -1
    cpdef int keep_words_apart(self, Start dropped) except -1
    cpdef int warn(self, str message) except -1


cpdef Py_ssize_t end_of(list events, Py_ssize_t index) except -1
cpdef str text_of(list events)
