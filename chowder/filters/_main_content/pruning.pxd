cimport cython

from chowder.filters._main_content.box cimport Box
from chowder.filters._main_content.outline cimport Outline
from chowder.filters._main_content.scoring cimport is_teaser

cdef int BLOCK, CAPTION, CONCEALED, HEADING, TRIMMING, WIDGET


@cython.final
cdef class Pruner:
    cdef Outline outline
    cdef list[Box] boxes
    cdef Box core, root, title
    cdef object site, kind, captions
    cdef long long excused

    cdef bint is_data_table(self, Box box) except -1
    cdef bint is_unwanted(self, Box box) except -1
