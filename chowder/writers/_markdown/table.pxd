cimport cython

from chowder._core.buffer cimport Buffer
from chowder._events cimport Start
from chowder.writers._markdown._line cimport display_width, write_row
from chowder.writers._markdown.blocks cimport Blocks
from chowder.writers._markdown.grid cimport Column, Grid, Row, alignment_of
from chowder.writers._markdown.options cimport Bounds, Options




@cython.final
cdef class Table:
    cdef Options options
    cdef Bounds bounds
    cdef Blocks blocks
    cdef Grid grid
    cdef Buffer out
    cdef str section
    cdef list rows, footer
    cdef Py_ssize_t held_cells, held_size, block, width
    cdef bint is_in_row, streams, is_empty

    cdef int change_section(self, str name) except -1
    cdef int begin_row(self, Start start) except -1
    cdef int end_row(self) except -1
    cdef int add_raw_row(self, str text) except -1
    cdef int add(self, Row row) except -1
    cdef int finish(self) except -1
    cdef int interrupt(self) except -1
    cdef int write_held(self, bint is_whole) except -1
    cdef int write_table(self, list[Row] rows, bint is_whole) except -1
    cdef Row take_header(self, list[Row] rows)
    cdef list padded_widths(self, list[Row] rows)
    cdef int begin(self, Row header, Py_ssize_t lines, list widths, list aligns) except -1
    cdef int end_line(self) except -1
    cdef int put_row(self, Row row, list widths, list aligns, Py_ssize_t columns) except -1
    cdef int stream(self, Row row) except -1


cdef list column_widths(list[list[str]] rows, Py_ssize_t columns)
@cython.locals(room=Py_ssize_t, left=Py_ssize_t)
cdef int write_padded_row(Buffer out, list[str] cells, list widths, list aligns) except -1
cdef int write_rule(Buffer out, list widths, list aligns, bint is_spaced) except -1
