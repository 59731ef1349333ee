cimport cython

from chowder._events cimport End, Event, Raw, Start, Tag, Text
from chowder.writers._buffers cimport Lines
from chowder.writers._grid.grid cimport Grid, Row, Shape, Survey

cdef int UNRENDERED
cdef Py_ssize_t PIECE_SIZE, DEEPEST_INDENT, SPANNED_COLUMNS
cdef int INLINE, BLOCK, PARAGRAPH, BREAK, SPACED, INPUT, QUOTATION, RUBY_TEXT, SUP, SUB
cdef int MATH, DISPLAY_MATH, CELL, ROW, ROW_GROUP
cdef int SECTION, PRE, TABLE, LIST, ITEM, QUOTE, DEFINITION
cdef bytes KINDS
cdef str BULLET, INSET
cdef Tag OL


cdef class Table(Grid):
    cdef Lines out

    cpdef int write_part(
        self, list[str] titles, list[Row] head, list[Row] rows, bint more
    ) except -1
    cdef int write_cells(self, list[str] cells) except -1


@cython.final
cdef class Tabs:
    cdef Py_ssize_t row
    cdef Py_ssize_t cells
    cdef Py_ssize_t column
    cdef Py_ssize_t next_column
    cdef dict covered_until

    cdef int start_cell(self, Start cell, Lines out) except -1
    cdef int span(self, Start cell) except -1
    cdef int end_row(self, Lines out) except -1


@cython.final
cdef class TextWriter:
    cdef object events
    cdef Lines out, page
    cdef Py_ssize_t unseen_depth
    cdef Py_ssize_t pre_depth
    cdef bytearray open
    cdef Py_ssize_t depth
    cdef list insets
    cdef list lists
    cdef list[Tabs] tabs
    cdef Survey survey
    cdef Table table

    @cython.locals(event=object)
    cdef bint fill(self) except -1
    cdef inline int handle(self, object event) except -1
    cdef int text(self, Text text) except -1
    cdef int other(self, object event) except -1
    cdef int raw(self, Text text) except -1
    cdef int start(self, Start start) except -1
    cdef int end(self) except -1
    cdef bint is_in(self, int kind) except -1
    cdef int start_simple(self, Start start, int kind) except -1
    cdef int end_simple(self, int kind) except -1
    cdef void edge(self, int kind) noexcept
    cdef bint start_table(self, Start start) except -1
    cdef int start_part_of_data(self, Start start, int kind, Table table) except -1
    cdef int end_part_of_data(self, int kind, Table table) except -1
    cdef int start_table_part(self, Start start, int kind) except -1
    cdef int start_section(self, Start start, int kind) except -1
    cdef int end_section(self, int kind) except -1
    cdef void section_edge(self, int kind) noexcept
    cdef int inset(self, int kind, str marker) except -1


cdef int _kind_of_math(Start math) except -1
