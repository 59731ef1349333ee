cimport cython

from chowder._events cimport Event, Start
from chowder._core.style cimport style_of
from chowder._core.words cimport TokenSet
from chowder.filters._idioms.cursor cimport Cursor

cdef int BOLD, ITALIC, LOWERED, MONOSPACE, NOT_BOLD, NOT_ITALIC, RAISED, STRUCK, WRAPS_SPACES
cdef int MEANINGFUL
cdef tuple ELEMENTS
cdef TokenSet FONTS

@cython.locals(style=int, flag=int)
cpdef bint restyle(Start start, TokenSet sheet, Cursor cursor) except -1
