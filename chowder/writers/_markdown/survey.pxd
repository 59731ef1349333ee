cimport cython

from chowder._events cimport End, Event, Raw, Start, Tag, Text
from chowder.writers._markdown.bounds cimport Bounds

cdef int TABLE, ROW, CELL, HEADER, FRAME, CODE, TITLE, STRUCTURE, BREAK, MOST_COLUMNS_NOTED
cdef bytes PARTS
cdef Tag IMAGE


@cython.final
cdef class Shape:
    cdef Py_ssize_t index, rows, cells, cell_start, cell_size, largest_cell, inner_rows
    cdef int parts, column, filled_columns
    cdef bint is_presentation, in_header

    cdef int note(self, int part, Py_ssize_t index) except -1
    cdef int fill(self, Py_ssize_t size) except -1
    cdef bint has(self, int part) except -1
    cdef bint is_layout(self) except -1


@cython.locals(size=Py_ssize_t, part=int)
cpdef list surveyed(Start table, object events, Bounds bounds)
cdef Shape _leave(Shape shape, list[Shape] outer)
