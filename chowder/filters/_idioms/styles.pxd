cimport cython

from chowder._core.words cimport TokenSet, value_contains
from chowder._events cimport End, Event, Start, Tag, Text
from chowder._rewriter.rewriter cimport Rewriter

cdef long long BOLD, ITALIC, LOWERED, MONOSPACE, NOT_BOLD, NOT_ITALIC, RAISED, STRUCK, WRAPS_SPACES
cdef long long FLOATS, FROM_GOOGLE_DOCS
cdef int OTHER, STRONG, EMPHASIS, LINK, PARAGRAPH
cdef int BLOCK, TABLE_PART, IN_HEADING, IN_CODE_WRAPPER
cdef tuple ELEMENTS
cdef bytes KINDS, MAY_STAND_APART
cdef Tag A, LABEL, TIME

@cython.locals(style=cython.longlong, flag=cython.longlong)
cpdef bint emphasize(Start start, Rewriter rewriter) except -1
cpdef bint make_block(Start start, Rewriter rewriter) except -1
cpdef bint align(Start start, Rewriter rewriter) except -1
cpdef bint part_words(Start start, Rewriter rewriter) except -1
cdef bint _reads_apart(str last, Rewriter rewriter, Tag tag) except -1
cpdef bint open_code_wrapper(Start start, Rewriter rewriter) except -1
