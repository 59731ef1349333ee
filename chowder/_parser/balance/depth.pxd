cimport cython

from chowder._events cimport End, Start
from chowder._parser.balance._node cimport Node
from chowder._parser.balance.builder cimport Builder

cdef int FOREIGN, FOSTERS, MARKER, RAW_TEXT, TABLE_PART, UNRENDERED, VOID


@cython.final
cdef class DepthGuard:
    cdef Builder builder
    cdef Py_ssize_t limit, base
    cdef dict owed
    cdef bint dropped_table

    @cython.locals(height=Py_ssize_t, levels=int)
    cpdef bint admits(self, Start token) except -1
    cpdef bint absorbs(self, End token) except -1
    cdef bint is_open_above_base(self, str name) except -1
    cdef expire(self)
    cdef bint drop(self, Start token) except -1
    cdef owe(self, str name)
    cdef Node close_early(self)
