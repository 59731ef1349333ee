from chowder.filters._main_content.box cimport Box
from chowder.filters._main_content.outline cimport Outline

cdef int PERSON

cdef bint is_sign(Box box) except -1
