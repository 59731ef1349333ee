cimport cython

from chowder._events cimport Comment, Doctype, End, Instruction, Raw, Start, Tag, Text
from chowder.writers._buffers cimport MarkupBuffer, may_declare, starts_with_newline

cdef int FOREIGN, RAW_TEXT, VOID
cdef Py_ssize_t PIECE_SIZE
cdef Tag LISTING, META, NOSCRIPT, PLAINTEXT, PRE, TEXTAREA, TITLE


@cython.final
cdef class HtmlWriter:
    cdef MarkupBuffer out
    cdef bint scripting
    cdef Py_ssize_t text_depth
    cdef bint in_raw_text
    cdef bint in_plaintext
    cdef bint drops_newline

    cdef int start(self, Start start) except -1
    cdef int end(self, End end) except -1
    cdef int text(self, Text text) except -1
    cdef int other(self, object event) except -1


cdef Tag read_as(Tag tag)
