# cython: nonecheck=False
"""A queue that hands its references on. `_queue.pyi` describes it."""

cimport cython
from cpython.mem cimport PyMem_Free, PyMem_Realloc
from cpython.ref cimport Py_INCREF, Py_XDECREF
from libc.string cimport memcpy

cdef extern from "Python.h":
    """
    #define chowder_adopt(item) (item)
    #define chowder_disown_items(list) Py_SET_SIZE(list, 0)
    """
    object adopt "chowder_adopt" (PyObject* item)
    void disown_items "chowder_disown_items" (list items)
    PyObject** PySequence_Fast_ITEMS(list items)


@cython.final
cdef class Queue:
    def __dealloc__(self):
        cdef Py_ssize_t index
        for index in range(self.first, self.first + self.size):
            Py_XDECREF(self.items[index])
        PyMem_Free(self.items)

    cpdef int put(self, item) except -1:
        if self.first + self.size == self.capacity:
            grow(self, 1)
        Py_INCREF(item)
        self.items[self.first + self.size] = <PyObject*>item
        self.size += 1
        return 0

    cpdef int take_over(self, list items) except -1:
        cdef Py_ssize_t count = len(items)
        if count:
            if self.first + self.size + count > self.capacity:
                grow(self, count)
            memcpy(
                self.items + self.first + self.size,
                PySequence_Fast_ITEMS(items),
                count * sizeof(PyObject*),
            )
            disown_items(items)
            self.size += count
        return 0

    cpdef object peek(self, Py_ssize_t index):
        return <object>self.items[self.first + index] if 0 <= index < self.size else None

    cpdef object take(self):
        if self.size == 0:
            return None
        cdef PyObject* item = self.items[self.first]
        self.size -= 1
        self.first = self.first + 1 if self.size else 0
        return adopt(item)


cdef int grow(Queue self, Py_ssize_t count) except -1:
    cdef Py_ssize_t capacity = 2 * (self.first + self.size + count) + 64
    cdef void* room = PyMem_Realloc(self.items, capacity * sizeof(PyObject*))
    if room == NULL:
        raise MemoryError
    self.items = <PyObject**>room
    self.capacity = capacity
    return 0
