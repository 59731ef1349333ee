from chowder._events cimport End, Start, Text, tag_named
from chowder._parser.balance.builder cimport Builder, Mode
from chowder._parser.balance._node cimport Node

cdef int FOREIGN, HTML_INTEGRATION_POINT, LEAVES_FOREIGN, MATH_TEXT
cdef dict SVG_ELEMENT_CASE


cdef class InForeignContent(Mode):
    cpdef int start(self, Start token) except -1
    cpdef int end(self, End token) except -1
    cpdef int text(self, Text token) except -1
    cpdef Node adjusted_current(self)
    cdef Mode break_out(self)


cpdef int insert_foreign(Builder builder, Start token, str namespace) except -1
