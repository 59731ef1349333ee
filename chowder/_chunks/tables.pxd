cimport cython

from chowder._events cimport End, Event, Start, Text

cdef int TABLE_CELL, TABLE_PART, TABLE_SECTION


@cython.final
cdef class DataTable:
    cdef Py_ssize_t header_rows
    cdef bint repeats
    cdef object bounds
    cdef readonly Py_ssize_t depth
    cdef Py_ssize_t cell_depth
    cdef Py_ssize_t rows
    cdef Py_ssize_t column
    cdef dict covers
    cdef list copy
    cdef list footer
    cdef bint in_footer

    cpdef list rewritten(self, event)
    cdef list within_cell(self, event)
    cdef list around_cells(self, event)
    cdef list fillers(self)
