cimport cython

from chowder._events cimport End, Event, Start, Tag, Text
from chowder._core.words cimport value_contains
from chowder.filters._main_content.box cimport Box
from chowder.filters._main_content.hints cimport hints_of, hints_of_id
from chowder.filters._main_content.measure cimport Ruler
from chowder._core.style cimport is_hidden

cdef int BLOCK, FOREIGN, HEADING, PREFORMATTED, TABLE_CELL, UNRENDERED, FURNITURE, HIDDEN
cdef Tag A, BLOCKQUOTE, CODE, IMG, MATH, NOSCRIPT, P, PRE, TH
cdef list IS_SOURCE, IS_UNREAD


@cython.final
cdef class Outline:
    cdef readonly object page, limits
    cdef readonly list events
    cdef readonly list[Box] boxes
    cdef Box current
    cdef Ruler ruler
    cdef Start source
    cdef Py_ssize_t room, read_so_far, unread

    cpdef str text_of(self, Box box)
    cpdef list[Box] children(self, Box parent)
    cpdef list[Box] shown(self, Box top)
    cdef add(self, Event event)
    cdef hold(self, Event event)
    cdef add_unread(self, Event event)
    cdef open(self, Start start)
    cdef close(self, Event end)
    cdef read(self, Text text)


cdef bint is_link(Start start, Box block) except -1
cdef bint is_hover_card(Box box) except -1
