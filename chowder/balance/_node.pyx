# cython: nonecheck=False
"""The record of an element. One is made for nearly every tag, so they come from a free list."""

cimport cython
from cpython.list cimport PyList_New

cdef extern from "Python.h":
    void Py_SET_SIZE(list items, Py_ssize_t size)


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
    cdef list made = PyList_New(room)
    Py_SET_SIZE(made, 0)
    return made
