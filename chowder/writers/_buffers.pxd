cimport cython

from chowder._events cimport Start, Tag, Text
from chowder._core.buffer cimport Buffer


@cython.final
cdef class Escapes:
    cdef unsigned char[256] marked
    cdef list replacements
    cdef bytes no_break_space
    cdef bint for_xml
    cdef bint ascii_only


@cython.final
cdef class MarkupBuffer(Buffer):
    cdef Escapes text_escapes
    cdef Escapes value_escapes

    cpdef int write_escaped(self, Text text) except -1
    cpdef int write_attribute(self, str name, str value) except -1
    cpdef int open_tag(self, Tag tag) except -1
    cpdef int write_attributes(self, Start start) except -1
    cpdef int close_tag(self) except -1
    cpdef int write_end_tag(self, Tag tag) except -1
    cpdef int insert(self, Py_ssize_t at, str text) except -1
    cpdef bytes take_utf8(self)


cpdef bint may_declare(Start meta) except -1
cpdef bint has_plain_names(Start start) except -1
cpdef bint has_name_as_value(Start start) except -1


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
