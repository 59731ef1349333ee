# Free lists for `Start` and `Text`, which are made and freed a batch at a time. Cython's own
# `freelist` does not serve subclasses. Both classes are final and unknown to the cycle collector.

from cpython.object cimport PyObject
from libc.string cimport memset

cdef extern from "Python.h":
    ctypedef struct TypeSlots "PyTypeObject":
        PyObject* (*tp_alloc)(TypeSlots*, Py_ssize_t) noexcept
        void (*tp_free)(void*) noexcept
    PyObject* PyType_GenericAlloc(TypeSlots*, Py_ssize_t)
    PyObject* PyObject_Init(PyObject*, TypeSlots*)
    void PyObject_Free(void*)

cdef enum:
    MOST_RECYCLED = 2048

ctypedef struct FreeList:
    int count
    void* items[MOST_RECYCLED]

cdef FreeList free_starts, free_texts


cdef inline PyObject* take(FreeList* free, TypeSlots* cls, size_t size) noexcept:
    if free.count == 0:
        return PyType_GenericAlloc(cls, 0)
    free.count -= 1
    return PyObject_Init(<PyObject*>memset(free.items[free.count], 0, size), cls)


cdef inline void give(FreeList* free, void* item) noexcept:
    if free.count == MOST_RECYCLED:
        PyObject_Free(item)
    else:
        free.items[free.count] = item
        free.count += 1


cdef PyObject* take_start(TypeSlots* cls, Py_ssize_t items) noexcept:
    return take(&free_starts, cls, sizeof(Start))


cdef PyObject* take_text(TypeSlots* cls, Py_ssize_t items) noexcept:
    return take(&free_texts, cls, sizeof(Text))


@cython.nonecheck(False)
cdef void give_start(void* item) noexcept:
    # Here and not in `__dealloc__`, around which Cython saves the exception state.
    if (<Start>item)._spans != (<Start>item)._inline and (<Start>item)._spans != NULL:
        PyMem_Free((<Start>item)._spans)
    give(&free_starts, item)


cdef void give_text(void* item) noexcept:
    give(&free_texts, item)


cdef void recycle_starts_and_texts() noexcept:
    (<TypeSlots*><PyObject*>Start).tp_alloc = take_start
    (<TypeSlots*><PyObject*>Start).tp_free = give_start
    (<TypeSlots*><PyObject*>Text).tp_alloc = take_text
    (<TypeSlots*><PyObject*>Text).tp_free = give_text
