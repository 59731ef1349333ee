from chowder._events cimport End, Event, Start, Text
from chowder.balance.builder cimport Builder, Mode



cdef class InHead(Mode):
    cpdef int start(self, Start token) except -1
    cpdef int text(self, Text token) except -1


cdef class InText(Mode):
    cpdef int end(self, End token) except -1
    cpdef int text(self, Text token) except -1
