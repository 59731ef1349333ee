cimport cython

from chowder._events cimport Start, Tag

cdef Tag A, BLOCKQUOTE, CODE, LI, OL
cdef list HOLDS_BLOCKS, NODE_TYPES


@cython.final
cdef class VisitContext:
    cdef readonly Py_ssize_t depth
    cdef readonly Py_ssize_t index_in_parent
    cdef readonly Start _start
    cdef readonly Start _above
    cdef object _renderer
    cdef Py_ssize_t _children
    cdef readonly long long _number
    cdef int _step
    cdef readonly Py_ssize_t _quotes
    cdef readonly bint _in_code
    cdef readonly bint _in_link
    cdef readonly bint _in_list
    cdef readonly bint _between_items
    cdef readonly bint _on_one_line
    cdef readonly bint _among_blocks


cpdef bint is_custom(Start start) except -1
cpdef VisitContext child_context(VisitContext parent, Start start)
