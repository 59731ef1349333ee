"""A queue that hands its references on. `_queue.pyi` describes it."""

cimport cython
from cpython.mem cimport PyMem_Free, PyMem_Realloc
from cpython.ref cimport Py_INCREF, Py_XDECREF

cdef extern from *:
    """
    #define chowder_adopt(item) (item)
    """
    object adopt "chowder_adopt" (PyObject* item)


@cython.final
cdef class Queue:
    def __dealloc__(self):
        cdef Py_ssize_t index
        for index in range(self.first, self.first + self.size):
            Py_XDECREF(self.items[index])
        PyMem_Free(self.items)

    cpdef int put(self, item) except -1:
        cdef void* room
        if self.first + self.size == self.capacity:
            room = PyMem_Realloc(self.items, (2 * self.capacity + 64) * sizeof(PyObject*))
            if room == NULL:
                raise MemoryError
            self.items = <PyObject**>room
            self.capacity = 2 * self.capacity + 64
        Py_INCREF(item)
        self.items[self.first + self.size] = <PyObject*>item
        self.size += 1
        return 0

    cpdef object take(self):
        if self.size == 0:
            raise IndexError("the queue is empty")
        cdef PyObject* item = self.items[self.first]
        self.size -= 1
        self.first = self.first + 1 if self.size else 0
        return adopt(item)
