cimport cython

from chowder._events cimport End, Start, Tag
from chowder._words cimport Words, value_starts_with

cdef Tag A, BASE, TEMPLATE
cdef Words BESIDE_HREF


@cython.final
cdef class Resolver:
    cdef object base_url, resolve
    cdef bint seen_base
    cdef Py_ssize_t templates

    cdef Start start(self, Start start)
    cdef Start adopt(self, Start base)
    cdef Start link(self, Start start)
