cimport cython

from chowder._events cimport End, Event, Raw, Start, Tag, Text
from chowder._core.words cimport TokenSet, marks_of, value_contains
from chowder._rewriter.rewriter cimport Rewriter
from chowder._core.style cimport is_hidden, style_of

cdef long long HIDING, UNSELECTABLE
cdef int CONTROL, FOLDED, GUTTER, GUTTER_CELL, LINE, POPUP
cdef int BLOCK, FOSTERS, PREFORMATTED, TABLE_CELL, UNRENDERED
cdef int PIECE_SIZE, LONGEST_TITLE, IS_LINE, IS_BLOCK, IS_FRAME, HIDES, VERBATIM, SILENT, ONE_LINE, IN_CODE
cdef TokenSet ATTRIBUTES, CLASSES
cdef Tag BR, BUTTON, CODE, IMG, LI, PRE, SPAN

cdef bint is_clickable(Start start) except -1
cdef bint is_medium_line(Start span) except -1


@cython.final
cdef class CodeBlock:
    cdef Start root
    cdef str language
    cdef Rewriter rewriter
    cdef list out, open, parts
    cdef int state
    cdef Py_ssize_t size
    cdef bint plain_spaces, started, seen_code, after_code, in_hidden
    cdef bint at_line_start, line_is_empty, owes_newline, after_block, after_box
    cdef tuple before_hidden

    cpdef bint advance(self) except -1
    cdef bint feed(self, Event event) except -1
    cdef text(self, str text)
    cdef write(self, str text)
    @cython.locals(marks=int)
    cdef start(self, Start start)
    cdef bint is_control(self, Start start) except -1
    cdef bint takes(self, Start start, long long marks, long long style) except -1
    cdef learn_language(self, Start start)
    cdef int lay_out(self, Start start, long long marks) except -1
    cdef begin_line(self, bint by_force)
    cdef end(self)
    cdef int hide(self) except -1
    cdef flush(self)
