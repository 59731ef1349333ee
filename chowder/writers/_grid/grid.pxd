cimport cython

from chowder._core.style cimport style_of
from chowder._core.words cimport TokenSet, shown_size
from chowder._events cimport Comment, End, Event, Raw, Start, Tag, Text

cdef int OTHER, ROW, CELL, HEADER, TABLE, FRAME, CODE, TITLE, STRUCTURE, BREAK, BOLD, LINK, IMAGE
cdef int MATHS, BLOCK, UNRENDERED, SPANS, ALIGNS, UNSEEN, MIXED
cdef long long BOLD_STYLE, STYLED_LEFT, STYLED_CENTER, STYLED_RIGHT
cdef Py_ssize_t SHORT_CELL, ROWS_NOTED, LONGEST_MARKER, LONGEST_SIGN, HELD_PER_COUNTED
cdef bytes PARTS
cdef TokenSet ALIGNMENTS, ATTRIBUTES
cdef Tag TH


@cython.final
cdef class Shape:
    cdef readonly Start start
    cdef readonly bint is_data, is_whole, has_frame, has_header, has_title, has_structure
    cdef readonly bint has_breaks, has_blocks, has_pictures, has_raw, header_holds_table
    cdef readonly bint opens_in_bold, has_linked_label, holds_records
    cdef readonly Py_ssize_t size, cells, filled_cells, largest_cell, rows, filled_rows, widest_row
    cdef readonly Py_ssize_t full_rows, tidy_rows, one_line_values, inner_rows
    cdef readonly list records, markers
    cdef long long plain_rows
    cdef list row_cells
    cdef Py_ssize_t row_start, row_filled, row_values, row_lines, row_long_lines, row_marker
    cdef Py_ssize_t cell_start, cell_size
    cdef Text cell_text
    cdef bint row_is_plain, row_is_record, in_cell, in_header
    cdef bint cell_has_lines, cell_has_break, cell_has_link, cell_has_picture, cell_has_icon

    cdef int begin_row(self, Py_ssize_t index) except -1
    @cython.locals(is_tidy=bint)
    cdef int end_row(self) except -1
    cdef int begin_cell(self, Py_ssize_t index, bint is_header) except -1
    cdef int clear_cell(self, Py_ssize_t index) noexcept
    cdef int fill(self, Py_ssize_t size) noexcept
    cdef int end_cell(self) except -1
    cdef bint has_value(self) except -1


@cython.locals(one=cython.longlong)
cdef long long _bit(Py_ssize_t index) noexcept


@cython.final
cdef class Survey:
    cdef Py_ssize_t window, window_bytes, counted, size, blank_size, unrendered, depth
    cdef Py_ssize_t bold, link, code, code_start
    cdef dict shapes, edits
    cdef list held, outer
    cdef Shape shape

    cpdef Shape shape_of(self, Start table)
    cpdef list read(self, Start table, object events)
    cdef bint is_full(self) except -1
    cdef bint note(self, object event) except -1
    @cython.locals(size=Py_ssize_t)
    cdef int text(self, Text text) except -1
    @cython.locals(part=int)
    cdef int start(self, Start start) except -1
    @cython.locals(is_icon=bint)
    cdef int start_part(self, Start start, int part, Shape shape) except -1
    cdef bint end(self, End end) except -1
    cdef int enter(self, Start start) except -1
    @cython.locals(parent=Shape)
    cdef bint leave(self, bint is_whole) except -1


@cython.locals(count=Py_ssize_t, index=Py_ssize_t)
cdef Py_ssize_t _counted(list[Event] held, Py_ssize_t first) except -1
cdef bint _is_icon(Start image) except -1
cdef bint _has_lines(list[Event] code) except -1


@cython.final
cdef class Row:
    cdef public list cells
    cdef public list origins
    cdef readonly str raw
    cdef Py_ssize_t size
    cdef readonly bint is_filled, has_header_cell, has_data_cell, is_in_head, is_bold, may_join

    cpdef bint is_one_cell(self, Py_ssize_t first, Py_ssize_t last) except -1
    cpdef bint is_from_above(self, Py_ssize_t index) except -1
    cpdef str confined(self, Py_ssize_t index)
    @cython.locals(first=Py_ssize_t, last=Py_ssize_t, slot=Py_ssize_t)
    cpdef int replace(self, Py_ssize_t index, str text) except -1
    cpdef list own_cells(self)
    @cython.locals(row=Row, index=Py_ssize_t)
    cdef Row narrowed(self, list kept)


@cython.final
cdef class Column:
    cdef Py_ssize_t latest_start, point, rows_covered, cover_origin
    cdef bint has_sign
    cdef int header_align, body_align
    cdef str cover

    cdef int align(self) except -1


cdef class Grid:
    cdef public Py_ssize_t credit
    cdef public Start cell
    cdef readonly Py_ssize_t width
    cdef Py_ssize_t window, window_bytes, covered, row_count, held_cells, held_size
    cdef long long plain_rows
    cdef bint repeats, is_in_row, may_join, streams, is_misfit
    cdef int row_align
    cdef str section
    cdef Row row
    cdef list columns, rows, footer, head, kept, shown, aligns
    cdef dict joins

    cpdef int write_part(
        self, list[str] titles, list[Row] head, list[Row] rows, bint more
    ) except -1
    cdef int write_row(self, Row row, bint is_same_plan) except -1
    cpdef bint affords(self, Py_ssize_t size) except -1
    cpdef int change_section(self, str name) except -1
    cpdef int begin_row(self, Start start) except -1
    @cython.locals(found=cython.longlong, first=Py_ssize_t, align=int)
    cpdef int add_cell(self, str text) except -1
    cdef int add_slot(self, str text, Py_ssize_t origin) except -1
    cdef Column column_at(self, Py_ssize_t index)
    @cython.locals(across=Py_ssize_t, index=Py_ssize_t)
    cdef int span(self, Start start, str text, Py_ssize_t first) except -1
    @cython.locals(size=Py_ssize_t)
    cdef bint affords_slots(self, Py_ssize_t count, str text) except -1
    cdef int skip_covered(self) except -1
    cdef int add_filler(self) except -1
    cdef int end_spans(self) except -1
    cpdef int end_row(self) except -1
    cdef int hold(self, Row row) except -1
    cdef int begin_streaming(self) except -1
    cpdef int finish(self) except -1
    cdef int write_held(self, bint with_footer, bint has_more, bint streams) except -1
    cdef list planned(self, list[Row] rows)
    cdef int stream(self, Row row) except -1
    cpdef list texts(self, Row row)
    cpdef list header(self, list[Row] head)
    cdef list joined(self, list[Row] head)
    cdef str one_text(self, list[str] parts)


cdef bint _ends_in_filler(Row row) except -1
@cython.locals(style=cython.longlong)
cdef int alignment_of(Start start) except -1
cdef Py_ssize_t _span(Start cell, str name, Py_ssize_t if_zero, Py_ssize_t most) except -1
