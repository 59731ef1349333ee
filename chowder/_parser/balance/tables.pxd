from chowder._events cimport End, Start, Tag, Text
from chowder._parser.balance.builder cimport Builder, Mode

cdef int FOSTERS, TABLE_CELL, TABLE_PART, TABLE_SECTION
cdef Tag BODY, CAPTION, COL, COLGROUP, HTML, TABLE, TEMPLATE, TR


cdef class InTable(Mode):
    cpdef int start(self, Start token) except -1
    cpdef int end(self, End token) except -1
    cpdef int text(self, Text token) except -1


cdef class InTableBody(InTable):
    cpdef int start(self, Start token) except -1
    cpdef int end(self, End token) except -1
    cdef bint close_section(self) except -1


cdef class InRow(InTable):
    cpdef int start(self, Start token) except -1
    cpdef int end(self, End token) except -1
    cdef bint close_row(self) except -1


cdef class InCell(Mode):
    cpdef int start(self, Start token) except -1
    cpdef int end(self, End token) except -1
    cdef bint close_cell(self) except -1


cdef int clear_back_to(Builder builder, Tag tag, int flag) except -1
cdef bint is_ignored_end(Tag tag) except -1
