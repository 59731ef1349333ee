from chowder._events cimport End, Event, Start, Tag, Text
from chowder._core.words cimport value_contains
from chowder.filters._idioms.cursor cimport Cursor
from chowder.filters._idioms.reader cimport Reader

cdef Tag A, LABEL, TIME
cdef bytes MAY_STAND_APART

cpdef int part_words(Text before, Start start, Reader reader) except -1
cdef bint _reads_apart(str last, Reader reader, Tag tag) except -1
cpdef bint as_block(Start start, bint is_rewritten, Cursor cursor) except -1
cpdef bint break_lines(Text text, Cursor cursor) except -1
