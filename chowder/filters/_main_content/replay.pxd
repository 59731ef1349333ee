from chowder.filters._main_content.box cimport Box
from chowder.filters._main_content.outline cimport Outline

cdef int HIDDEN
