cimport cython

cdef extern from "_core/lists.h":
    list roomy_list "chowder_roomy_list" (Py_ssize_t room)
    object take_out "chowder_take_out" (list batch, Py_ssize_t index)


@cython.trashcan(True)
cdef class Stage:
    cdef public list out
    cdef readonly Stage source
    cdef list batch
    cdef Py_ssize_t index, stride, height
    cdef bint is_running, has_ended
    cdef public bint is_styled
    cdef readonly bint has_begun
    cdef object failure

    cpdef int follow(self, events) except -1
    cpdef bint refill(self, Py_ssize_t most) except -1
    cpdef list take(self, Py_ssize_t most)
    cpdef int put_back(self, list events) except -1
    cpdef int stop(self) except -1


cpdef Stage stage_of(events)
cpdef Stage read_whole(events)
