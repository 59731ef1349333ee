cimport cython

from chowder._core.slices cimport Bytes
from chowder._events cimport Event, Span, Tag, Text


@cython.final
cdef class Scanner:
    cdef public bint allows_cdata, expects_cdata
    cdef readonly bint finished
    cdef readonly long long offset
    cdef readonly long long line
    cdef readonly long long column

    cdef object limits
    cdef Py_ssize_t size_limit
    cdef Py_ssize_t attribute_limit
    cdef object on_limit
    cdef object checker
    cdef bint positions
    cdef bint counts_lines
    cdef bint is_plain  # The standard's syntax, with no positions or errors wanted.

    # The input. Bytes are only ever appended to `buffer`, since events point into it.
    cdef bytes buffer
    cdef Bytes token  # Where the next token begins.
    cdef Bytes end
    cdef Py_ssize_t spare
    cdef long long fed
    cdef bint closed
    cdef Bytes counted  # How far `next_line` and `next_column` have got.
    cdef long long next_line
    cdef long long next_column
    cdef bint after_return

    # TagSoup's syntax or XML's, in place of the standard's.
    cdef object dialect
    cdef bint xml
    cdef bint in_subset  # Of a doctype.
    cdef bint lacks_instruction_end  # No `?>` is left in the input.

    cdef int content
    cdef Tag closer  # Whose end tag ends raw text.
    cdef int script_state

    # An unfinished token, so that no byte is scanned twice however the input is cut.
    cdef Py_ssize_t scanned
    cdef int state
    cdef bint escaped
    cdef bint has_nul
    cdef Py_ssize_t name_end
    cdef Span* spans
    cdef Py_ssize_t span_count
    cdef Py_ssize_t span_capacity
    cdef Span span
    cdef bint ignores_value  # Its attribute was one too many.
    cdef set seen_names

    cpdef int feed(self, bytes data) except -1
    cpdef int close(self) except -1
    cpdef int read_text(self, int kind, Tag tag) except -1
    cpdef Event next_token(self)


cpdef Py_ssize_t utf8_prefix(bytes data) except -1
cpdef Py_ssize_t ascii_prefix(bytes data) except -1
cpdef bint mentions_meta(bytes data, Py_ssize_t start, Py_ssize_t stop) except -1
