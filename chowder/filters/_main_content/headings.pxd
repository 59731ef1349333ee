from chowder._events cimport Start
from chowder.filters._main_content.box cimport Box
from chowder.filters._main_content.outline cimport Outline

cdef int HEADING

cdef str letters_of(str text)
cdef bint is_slug(Start start, str letters) except -1
