cimport cython

from chowder._events cimport Start

cdef int HEADING, PREFORMATTED, TABLE_CELL, VOID


@cython.final
@cython.trashcan(True)
cdef class Open:
    cdef readonly Start start
    cdef readonly Open parent, heading, header_of
    cdef readonly long long depth, units, header_start, header_end, number, count, step
    cdef readonly bint in_code_block, in_row, is_label, in_phrase, is_enclosed
    cdef readonly list header

    cdef inherit(self, Open parent)
