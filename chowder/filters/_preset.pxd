cimport cython

from chowder._events cimport Comment, End, Event, Start, Tag, Text
from chowder._core.style cimport style_of
from chowder._core.words cimport SubstringSet, TokenSet, trimmed_size, value_contains
from chowder._core.visibility cimport hiding_of, is_speck_in

cdef int UNDISPLAYED, VISIBLE, BLOCK, FOREIGN, HEADING, UNRENDERED
cdef int NEVER_SHOWN, HIDDEN, INVISIBLE, IN_BUTTON, IN_FURNITURE, DROPPING
cdef int NOT_PROSE, IN_SECTION, IN_TITLE, IN_FIGURE, IN_NOSCRIPT, IN_VERBATIM, STATE_BITS
cdef int ORDINARY, CODE, FIELD, INPUT, BUTTON, IMAGE, ITEM, ICON, DIALOG, ROOT
cdef bytes KINDS, NOTABLE
cdef list[int] PLACES
cdef Tag A, BR, SPAN
cdef SubstringSet TRACKERS
cdef TokenSet ACCORDIONS, CHECKBOX, ICON_FONTS, SECTION_ROLES


@cython.final
cdef class Sieve:
    cdef object name, on_warning, furniture
    cdef bint lenient, spares_any, for_reading, at_item_start, at_edge
    cdef frozenset spare
    cdef list out, outer
    cdef int state
    cdef Py_ssize_t depth, changes, changed_at, kept, lost
    cdef Text last_text
    cdef Start gap

    cdef bint keeps(self, event) except -1
    cdef bint drops_all(self) noexcept
    cdef list[Event] take(self)
    cdef bint text(self, Text text) except -1
    cdef bint bridge(self, Start dropped, Text text, Py_ssize_t size) except -1
    cdef bint start(self, Start start, bint may_be_styled) except -1
    cdef inline void begin_line(self) noexcept
    cdef change_to(self, int state, Start start)
    cdef leave_gap(self, Start start)
    @cython.locals(packed=Py_ssize_t)
    cdef bint end(self, End end) except -1
    @cython.locals(place=int, is_spared=bint, is_unread=bint)
    cdef int state_within(self, Start start, bint may_be_styled) except -1
    cdef bint is_spared(self, str name) except -1
    cdef int reason_to_drop(self, Start start, int kind, int style) except -1
    cdef bint is_title(self, Start button) except -1
    cdef int strictly(self, Start start, int state) except -1


@cython.final
cdef class Sifted:
    cdef object events
    cdef Sieve sieve
