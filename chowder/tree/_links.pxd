from chowder._events cimport End, Event, Start, Tag, Text, tag_named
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
cpdef Link after(Link node, Link top, bint descend)
cdef object _tag_of(Start start)
cdef Event _joined(list[Text] texts)
cdef Link _closed(Link element, End end, Link top)
