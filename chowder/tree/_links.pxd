cimport cython

from chowder._events cimport Doctype, End, Event, Start, Tag, Text, tag_named
from chowder.selectors._matcher cimport Condition, Matcher, PendingMatch, is_no
from chowder.selectors._spans cimport detached

cdef Tag TEMPLATE


cdef class Link:
    cdef public Event _event
    cdef readonly Link _parent
    cdef readonly Link _previous
    cdef readonly Link _next
    cdef readonly Link _first
    cdef readonly Link _last

    cpdef int _reset(self, Event event) except -1


cpdef int attach(Link node, Link parent, Link before) except -1
cpdef int detach(Link node) except -1
cdef Link after(Link node, Link top, bint descend)
cdef object _tag_of(Start start)
cdef Event _joined(list[Text] texts)
cdef Link _closed(Link element, End end, Link top)


@cython.final
cdef class Attempt:
    cdef Matcher matcher
    cdef Py_ssize_t siblings
    cdef bint first
    cdef list[Link] candidates
    cdef list[PendingMatch] answers
    cdef Py_ssize_t decided
    cdef list[Link] matches

    cdef int run(self, list[Link] path, int among) except -1
    cdef bint is_decided(self) except -1
    cdef bint has_enough(self) except -1
    cdef int consider(self, Link node, PendingMatch match) except -1
    cdef int show_doctype(self, Link top) except -1
    cdef int open_ancestor(self, Link node, bint asked, bint is_place, bint searched) except -1
    cdef int show_earlier_siblings(self, Link node) except -1
    cdef int show_later_siblings(self, Link node) except -1
    cdef int show(self, Link node) except -1
    cdef int open(self, Link node, bint asked) except -1
    cdef int show_content(self, Link top, bint asked) except -1
