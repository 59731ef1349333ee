cimport cython

from chowder._events cimport Comment, End, Event, Start, Tag, Text
from chowder._core.words cimport trimmed_size
from chowder.filters._idioms._queue cimport Queue

cdef int UNRENDERED, MOST_READINGS, MOST_BLANKS
cdef Tag BASE, TEMPLATE


@cython.final
cdef class Reader:
    cdef object source, take_batch, resolve_batch
    cdef readonly Py_ssize_t window, window_bytes
    cdef Py_ssize_t credit, waiting
    cdef public bint awaits_base
    cdef Queue fresh
    cdef list[Event] returned

    cpdef Event read(self)
    cdef use(self, source)
    cdef bint refill(self) except -1
    cdef accept(self, list[Event] batch)
    cpdef resolve_urls(self, base_url, Event again)
    cpdef unread(self, Event event)
    cpdef Event peek(self)
    cpdef str peek_text(self)
    cpdef give_back(self, list[Event] events)
    cpdef list[Event] take_blanks(self)
    cpdef Start next_start(self)
    cdef bint may_follow_void(self, Tag tag) except -1
    cpdef list[Event] take_element(self, Start start, Py_ssize_t most_text=*)
    cpdef bint take_rest(self, list[Event] held, Py_ssize_t most_text) except -1


cpdef Py_ssize_t end_of(list[Event] events, Py_ssize_t index) except -1
cpdef str text_of(list[Event] events)
