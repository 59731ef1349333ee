cimport cython

from chowder._events cimport End, Event, Raw, Start, Tag, Text
from chowder.writers._markdown.options cimport Bounds

cdef int TABLE, ROW, CELL, HEADER, FRAME, CODE, TITLE, STRUCTURE, BREAK, MOST_COLUMNS_NOTED
cdef bytes PARTS
cdef Tag IMAGE
cdef int CENTER, LEFT, MIXED, RIGHT, UNALIGNED, UNSEEN
cdef Tag TH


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


@cython.final
cdef class Row:
    cdef list cells
    cdef str raw
    cdef Py_ssize_t size, own_cells
    cdef bint has_header_cell, has_data_cell, is_all_bold, is_in_head


@cython.final
cdef class Column:
    cdef bint has_own_cell
    cdef int header_align, body_align
    cdef Py_ssize_t rows_covered
    cdef str cover

    cdef int align(self) except -1


@cython.final
cdef class Grid:
    cdef bint repeats
    cdef Bounds bounds
    cdef list columns
    cdef Py_ssize_t covered
    cdef Row row
    cdef Start cell
    cdef int row_align

    @cython.locals(across=Py_ssize_t, is_header=bint, align=int)
    cdef int add_cell(self, str text) except -1
    cdef int span(self, Column column, str filler, Py_ssize_t across, Py_ssize_t down) except -1
    cdef bint affords(self, Py_ssize_t size) except -1
    cdef Column next_column(self)
    cdef int skip_covered(self) except -1
    cdef int add_filler(self) except -1
    cdef Row take_row(self)
    cdef Column last_covered(self)
    cdef int end_spans(self) except -1


cpdef int alignment_of(Start start) except -1
cdef Py_ssize_t _span(Start cell, str name, Py_ssize_t if_zero, Py_ssize_t most) except -1
cdef bint _is_bold(str text) except -1
