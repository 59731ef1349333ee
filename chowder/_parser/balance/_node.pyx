# cython: nonecheck=False
"""The record of an element. One is made for nearly every tag, so they come from a free list."""

cimport cython


@cython.final
@cython.no_gc
@cython.freelist(64)
cdef class Node:
    pass


cpdef Node new_node(Start start):
    cdef Node node = Node.__new__(Node)
    node.start = start
    node.tag = start._tag
    node.flags = start._tag.flags
    node.is_open = True
    return node


cpdef list roomy_list(Py_ssize_t room):
    return chowder_roomy_list(room)
