cimport cython

from chowder._core.buffer cimport Buffer
from chowder._events cimport Start
from chowder.writers._grid.grid cimport Grid, Row, Shape
from chowder.writers._markdown._line cimport (
    Line, cell_text, display_width, write_padded_row, write_row,
)
from chowder.writers._markdown.blocks cimport Blocks
from chowder.writers._markdown.options cimport Bounds, Options
from chowder.writers._markdown.phrases cimport Phrases

cdef int IN_CELL, NO_BLOCK
cdef Py_ssize_t WIDEST_PADDED
cdef list UNPADDED


cdef class Table(Grid):
    cdef Options options
    cdef Bounds bounds
    cdef Blocks blocks
    cdef Phrases phrases
    cdef Buffer out
    cdef Py_ssize_t block
    cdef dict lines, unseen
    cdef list labels, cell_labels
    cdef bint is_empty, is_pausing, has_shown_header, is_in_record, is_in_item, expects_record

    cpdef bint affords(self, Py_ssize_t size) except -1
    cdef str take_cell(self, int place)
    cdef str escaped(self, Line line, int place)
    cdef str beside_others(self, str text, int place)
    cdef str one_text(self, list[str] parts)
    cdef int add_raw_row(self, str text) except -1
    cdef int interrupt(self) except -1
    cpdef int write_part(
        self, list[str] titles, list[Row] head, list[Row] rows, bint more
    ) except -1
    cdef int write_table(self, Row header, list[Row] rows, bint more) except -1
    @cython.locals(size=Py_ssize_t)
    cdef list padded_widths(self, list[Row] rows)
    cdef int begin(self, Row header, Py_ssize_t lines, list widths, list aligns) except -1
    cdef int end_line(self) except -1
    cdef int put_row(self, Row row, list widths, list aligns, Py_ssize_t columns) except -1
    cdef int write_row(self, Row row, bint is_same_plan) except -1
    cdef int begin_record(self) except -1
    cdef int add_field(self) except -1
    cdef int write_label(self) except -1
    cdef int end_record(self) except -1
    cdef int end_records(self) except -1
    cdef int open_row(self, Start start) except -1
    cdef int close(self) except -1


cdef Py_ssize_t _size(Row row) except -1
@cython.locals(count=Py_ssize_t)
cdef Py_ssize_t _cell_count(list[Row] rows) except -1
@cython.locals(ragged=Py_ssize_t, is_ragged=bint)
cdef list column_widths(list[Row] rows, Py_ssize_t columns)
cdef int write_rule(Buffer out, list widths, list aligns, bint is_spaced) except -1
