cimport cython

from chowder._events cimport Start, Tag


@cython.final
cdef class AttributeRules:
    cdef list names
    cdef list defaults
    cdef bytes collapses
    cdef bint has_defaults
    cdef bint translate_colons
    cdef frozenset unique
    cdef readonly dict types

    cpdef Start fit(self, Start token, Tag tag)
    cpdef Start restarted(self, Start start)


cpdef bint declares_namespaces(Start start) except -1
cpdef Py_ssize_t written_size(Start start) except -1
