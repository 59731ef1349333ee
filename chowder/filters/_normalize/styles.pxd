cimport cython

from chowder._events cimport Event, Start
from chowder._style cimport style_of
from chowder._words cimport Words
from chowder.filters._normalize.cursor cimport Cursor

cdef int BOLD, ITALIC, LOWERED, MONOSPACE, NOT_BOLD, NOT_ITALIC, RAISED, STRUCK, WRAPS_SPACES
cdef int MEANINGFUL
cdef tuple ELEMENTS
cdef Words FONTS

@cython.locals(style=int, flag=int)
cpdef bint restyle(Start start, Words sheet, Cursor cursor) except -1
