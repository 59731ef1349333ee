cimport cython

from chowder._core.buffer cimport Buffer
from chowder.writers._markdown._line cimport display_width


cpdef list column_widths(list[list[str]] rows, Py_ssize_t columns)
@cython.locals(room=Py_ssize_t, left=Py_ssize_t)
cpdef int write_padded_row(Buffer out, list[str] cells, list widths, list aligns) except -1
cpdef int write_rule(Buffer out, list widths, list aligns, bint is_spaced) except -1
