cimport cython

from chowder._core.buffer cimport Buffer
from chowder._events cimport Start, Text
from chowder.writers._markdown._line cimport code_text, display_width, ends_line, longest_run_of
from chowder.writers._markdown.blocks cimport Blocks
from chowder.writers._markdown.notes cimport Anchors
from chowder.writers._markdown.options cimport Bounds, Options
from chowder.writers._markdown.phrases cimport Phrases
from chowder.writers._markdown.table cimport Table

cdef int CONTINUED, IN_HEADING, IN_PARAGRAPH, IN_PART, BLOCK, PARAGRAPH
cdef Py_ssize_t LONGEST_SEPARATOR
cdef int IS_BLOCK, BREAK, CODE


@cython.final
cdef class Flow:
    cdef Options options
    cdef Bounds bounds
    cdef Blocks blocks
    cdef Phrases phrases
    cdef Anchors anchors
    cdef Py_ssize_t words_before_heading
    cdef Table table
    cdef Buffer escaped
    cdef int heading, place, paragraph_place
    cdef bint in_cell, is_continued

    cdef int text_past_window(self, Text text) except -1
    cdef int make_room(self) except -1
    cdef int leave_cell(self) except -1
    cdef int write_part(self) except -1
    cdef int line_break(self) except -1
    cdef int boundary(self) except -1
    cdef int end_block(self) except -1
    cdef int write_block(self, int place) except -1
    cdef bint is_between_items(self) except -1
    cdef int write_heading(self, int place) except -1
    cdef int begin_cell(self, Table table) except -1
    cdef str take_cell(self, Table table)
    cdef int raw(self, str text) except -1
    cdef int formula(self, Start start, str text) except -1
    cdef int code_line(self, str code) except -1


@cython.final
cdef class CodeBlock:
    cdef Options options
    cdef Bounds bounds
    cdef Blocks blocks
    cdef Buffer held
    cdef Py_ssize_t most_held
    cdef str language, fence
    cdef bint wants_new_line, is_begun, is_html, is_indented

    cdef int describe(self, Start start) except -1
    cdef int note_language(self, Start start) except -1
    cdef int start(self, Start start, int role) except -1
    cdef int text(self, Text text) except -1
    cdef str take(self)
    cdef int write_some(self) except -1
    cdef int finish(self) except -1
    cdef int write(self, str code, Py_ssize_t least) except -1
    cdef int begin(self, str code, Py_ssize_t least) except -1
    cdef str reopen(self, str code)
    cdef str fence_around(self, str code, Py_ssize_t least)
