cimport cython

from chowder._core.words cimport TokenSet, value_starts_with
from chowder._events cimport Comment, Doctype, End, Instruction, Raw, Start, Text
from chowder.writers._grid.grid cimport Survey
from chowder.writers._markdown._line cimport Frames, Line, names_in
from chowder.writers._markdown.blocks cimport Blocks
from chowder.writers._markdown.flow cimport CodeBlock, Flow
from chowder.writers._markdown.notes cimport Anchors, Notes
from chowder.writers._markdown.options cimport Bounds, Options
from chowder.writers._markdown.phrases cimport Phrases
from chowder.writers._markdown.table cimport Table

cdef int BLOCK, BREAK, BULLETS, CELL, CODE, DEFINITION, DEFINITIONS, HEADING, HIDDEN, IMAGE, INPUT
cdef int INSERTED, ITEM, LINK, MARKED, MATHS, NUMBERS, PARAGRAPH, PLAIN, PREFORMATTED, QUOTATION
cdef int QUOTE, ROW, RUBY_TEXT, RULE, SECTION, SPACED, STRONG, SUMMARY, TABLE, TERM, IS_BLOCK
cdef int DRAWING, LIST, SUBLIST, NOTE_MARK, HAS_ID, HAS_NAME, HAS_ROLE, CITES, IS_NOTE, LEADS_BACK
cdef TokenSet NOTE_ROLES
cdef Py_ssize_t CREDIT_PER_ELEMENT
cdef bytes ROLES


@cython.final
cdef class Writer:
    cdef Options options
    cdef object events
    cdef Bounds bounds
    cdef Blocks blocks
    cdef Flow flow
    cdef Phrases phrases
    cdef Line line
    cdef Anchors anchors
    cdef Notes notes
    cdef Frames frames, outer_headings
    cdef list tables
    cdef Survey survey
    cdef Py_ssize_t quotations, taken_depth, hidden_depth, depth, piece_size
    cdef CodeBlock code
    cdef Start formula

    cdef bint fill(self) except -1
    cdef inline int handle(self, object event) except -1
    cdef inline int text(self, Text text) except -1
    cdef bint is_in_text(self) noexcept
    @cython.locals(role=int)
    cdef inline int start(self, Start start) except -1
    @cython.locals(role=int)
    cdef inline int end(self, End end) except -1
    cdef inline int end_role(self, int role) except -1
    cdef int start_named(self, Start start, int role, int names) except -1
    cdef int add_anchor(self, Start start, bint is_name, Py_ssize_t words, Py_ssize_t depth) except -1
    cdef bint can_be_note(self, int role) except -1
    cdef int open_style(self, Start start, int role) except -1
    cdef int start_simple(self, Start start, int role) except -1
    cdef bint is_task(self, Start start) except -1
    cdef int open_phrase(self, int role) except -1
    cdef int open_block(self, Start start, int role) except -1
    cdef int open_item(self, Start start) except -1
    cdef int open_quote(self, Start start) except -1
    cdef int open_list(self, Start start, int role) except -1
    cdef int open_term(self, int role) except -1
    cdef int open_definition(self, int role) except -1
    cdef int start_table(self, Start start) except -1
    cdef Table current_table(self)
    cdef int open_table_part(self, Start start, int role) except -1
    cdef int close(self, int role) except -1
    cdef int close_table_part(self, int role) except -1
    cdef int raw(self, Raw raw) except -1
    cdef int mark_record(self, Raw mark) except -1
    cdef int begin_code(self, Start start, int role) except -1
    @cython.locals(role=int)
    cdef int handle_in_code(self, object event, CodeBlock code) except -1
    cdef int end_code(self, CodeBlock code) except -1
    cdef int end_all(self) except -1
    cdef int finish(self) except -1
