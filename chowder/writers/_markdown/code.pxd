cimport cython

from chowder._events cimport Start, Text
from chowder._core.buffer cimport Buffer
from chowder.writers._markdown._line cimport code_text, ends_line, longest_run_of
from chowder.writers._markdown.blocks cimport Blocks
from chowder.writers._markdown.bounds cimport Bounds
from chowder.writers._markdown.options cimport Options

cdef int BLOCK, IS_BLOCK, BREAK, CODE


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
