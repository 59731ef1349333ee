cimport cython

from chowder._events cimport End, Start, Tag

cdef extern from "_core/lists.h":
    list chowder_roomy_list(Py_ssize_t room)


@cython.final
cdef class Node:
    cdef public Start start
    cdef public Tag tag
    cdef public int flags
    cdef public End end
    cdef public Node parent
    cdef public list[object] pending
    cdef public Py_ssize_t flushed
    cdef public long long offset
    cdef public int depth
    cdef public int context
    cdef public bint is_open
    cdef public bint is_held
    cdef public bint has_started
    cdef public bint is_active


cpdef Node new_node(Start start)
cpdef list roomy_list(Py_ssize_t room)
