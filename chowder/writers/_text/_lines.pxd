cimport cython

from chowder._events cimport Text
from chowder._core.buffer cimport Buffer


@cython.final
cdef class Lines(Buffer):
    cdef public Py_ssize_t indent
    cdef public str lead
    cdef public str digit_gap
    cdef readonly bint has_begun
    cdef str separator
    cdef Py_ssize_t breaks
    cdef Py_ssize_t tabs
    cdef bint space
    cdef bint after_digit
    cdef Py_ssize_t cell_at
    cdef bint cell_has_lines

    cpdef int write_words(self, Text text) except -1
    cpdef int write_lines(self, Text text, bint verbatim) except -1
    cpdef void add_space(self) noexcept
    cpdef void add_break(self) noexcept
    cpdef void need_breaks(self, Py_ssize_t count) noexcept
    cpdef void begin_cell(self, Py_ssize_t tabs) noexcept
    cpdef bint end_cell(self) noexcept
    cpdef void leave_row(self) noexcept
    cpdef bint holds_cell(self) noexcept
