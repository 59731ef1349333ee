from chowder._events cimport Doctype, End, Event, Start, Text
from chowder._parser.balance.builder cimport Builder, Mode
from chowder._parser.balance._node cimport Node, new_node

cdef frozenset _BEFORE_CONTENT, _VOID_IN_HEAD


cdef class PassingMode(Mode):
    cpdef Mode leave(self)
    cpdef int space(self, Text token) except -1
    cpdef int start(self, Start token) except -1
    cpdef int end(self, End token) except -1
    cpdef int text(self, Text token) except -1
    cpdef bint finish(self) except -1


cdef class BeforeHead(PassingMode):
    cpdef Mode leave(self)
    cdef Mode open_head(self, Start token)
    cpdef int start(self, Start token) except -1
    cpdef int end(self, End token) except -1


cdef class InHead(Mode):
    cdef Mode leave(self)
    cpdef int start(self, Start token) except -1
    cpdef int end(self, End token) except -1
    cpdef int text(self, Text token) except -1
    cpdef bint finish(self) except -1


cdef class AfterHead(PassingMode):
    cpdef Mode leave(self)
    cpdef int space(self, Text token) except -1
    cpdef int comment(self, Event token) except -1
    cpdef int start(self, Start token) except -1
    cpdef int end(self, End token) except -1


cdef Mode imply_body(Builder builder)


cdef class InText(Mode):
    cpdef int end(self, End token) except -1
    cpdef int text(self, Text token) except -1
    cpdef bint finish(self) except -1


cdef class Initial(PassingMode):
    cpdef Mode leave(self)
    cdef lack_doctype(self)
    cdef Mode skip_to_body(self)
    cpdef int start(self, Start token) except -1
    cpdef int text(self, Text token) except -1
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
