from chowder._events cimport Start, Tag
from chowder._core.style cimport style_of
from chowder._core.words cimport TokenSet

cdef int FLAT, INVISIBLE, NARROW, TALL, UNDISPLAYED, WIDE
cdef Tag HTML, BODY, DIALOG
cdef TokenSet SPECK_SIZES

cpdef bint is_hidden(Start start) except -1
cpdef int hiding_of(Start start, int style) except -1
cpdef bint is_speck(Start start) except -1
cpdef bint is_speck_in(Start start, int style) except -1
