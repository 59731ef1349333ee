cimport cython

from chowder._core.style cimport is_hidden
from chowder._core.words cimport TokenSet
from chowder._events cimport Start, Text
from chowder._rewriter.rewriter cimport Rewriter, text_of

cdef int FOLDED, OVERLAY, FARTHEST_WIDGET, FARTHEST_PANEL, IN_MENU, LITTLE_TEXT, MUCH_TEXT, OUTWEIGHS
cdef TokenSet WORDS, PANELS


@cython.final
cdef class Disclosure:
    cdef set controlled
    cdef Py_ssize_t looks, cloak_depth
    cdef bint shows_text


cpdef bint note_control(Start start, Rewriter rewriter) except -1
cpdef bint reveal(Start start, Rewriter rewriter) except -1
cdef int kind_of(Start start) except -1
@cython.locals(around=int)
cdef bint _is_folded(Start start, int kind, Disclosure state, Rewriter rewriter) except -1
@cython.locals(shown=Py_ssize_t)
cdef bint _is_cloaked(Start start, Disclosure state, Rewriter rewriter) except -1
cpdef bint keep_button(Start button, Rewriter rewriter) except -1
cdef bint _is_in_sentence(list[str] words, Rewriter rewriter) except -1
cdef bint _is_title(Start button, list[str] words, Rewriter rewriter) except -1
cdef int _kind_around(Rewriter rewriter) except -1
