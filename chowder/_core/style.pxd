from chowder._core.slices cimport Bytes
from chowder._events cimport Start

ctypedef struct Declared:
    long long decided  # The flags of the properties that were given,
    long long flags  # those of them that are set,
    long long important  # and those that were given with `!important`.

cdef Declared read_declarations(Bytes p, Bytes end, long long wanted) noexcept
cdef Declared own_declarations(Start start, bint* is_marked_hidden) except *
cdef long long settled(Start start, long long flags, bint is_marked_hidden) noexcept
cpdef long long style_of(Start start) except -1
cpdef bint is_hidden(Start start) except -1
cpdef bint is_tracking_pixel(Start start) except -1
