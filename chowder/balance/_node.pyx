# cython: nonecheck=False
"""The record of an element. One is made for nearly every tag, so they come from a free list."""

cimport cython

cdef extern from "Python.h":
    """
    static PyObject *chowder_roomy_list(Py_ssize_t room) {
        PyObject *made = PyList_New(0);
    #if !defined(Py_GIL_DISABLED) && !defined(PYPY_VERSION)
        PyListObject *list = (PyListObject *)made;
        if (list && (list->ob_item = PyMem_New(PyObject *, room))) list->allocated = room;
    #endif
        return made;
    }
    """
    list chowder_roomy_list(Py_ssize_t room)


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
