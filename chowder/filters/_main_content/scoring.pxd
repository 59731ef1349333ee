from chowder._events cimport Tag
from chowder.filters._main_content.box cimport Box

cdef int CAPTION, HIDDEN, HEADING, PREFORMATTED, TABLE_CELL
cdef Tag LI

cdef double own_prose(Box box) except -1
cdef bint is_own_text(Box box) except -1
cdef score_own_text(Box box)
cpdef bint is_teaser(Box box) except -1
