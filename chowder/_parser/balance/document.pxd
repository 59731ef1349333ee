from chowder._events cimport Doctype, End, Event, Start, Text
from chowder._parser.balance._node cimport Node
from chowder._parser.balance.builder cimport Mode
from chowder._parser.balance.head cimport PassingMode

# The modes that every page goes through. The others stay ordinary classes.


cdef class Initial(PassingMode):
    cpdef Mode leave(self)
    cpdef int end(self, End token) except -1


cdef class BeforeHtml(PassingMode):
    cpdef Mode leave(self)
    cpdef int start(self, Start token) except -1
    cpdef int end(self, End token) except -1


cdef class Trailing(Mode):
    cpdef int comment(self, Event token) except -1
    cpdef bint finish(self) except -1


cdef class AfterAfterBody(Trailing):
    cpdef int start(self, Start token) except -1
    cpdef int end(self, End token) except -1
    cpdef int text(self, Text token) except -1


cdef class AfterBody(AfterAfterBody):
    cpdef int end(self, End token) except -1
