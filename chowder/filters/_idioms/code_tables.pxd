from chowder._events cimport End, Event, Start, Tag, Text
from chowder._core.words cimport TokenSet
from chowder.filters._idioms.cursor cimport Cursor
from chowder.filters._idioms.reader cimport Reader

cdef int GUTTER, MOST_BEFORE_CELL, MOST_BEFORE_GUTTER
cdef TokenSet CLASSES
cdef Tag PRE, TBODY, TD, TH, TR

cpdef bint is_code_table(Cursor cursor, bint in_wrapper) except -1
cdef Start _first_cell(Reader reader, list[Event] taken)
cdef bint _may_be_gutter(Reader reader) except -1
