cimport cython

from chowder._metadata.recorder cimport Element, Collected
from chowder._core.url_bytes cimport BaseUrl

cdef int ID, ITEMPROP, ITEMSCOPE, _VALUE_COST
cdef dict _URL_ATTRIBUTES, _VALUE_ATTRIBUTES


@cython.final
cdef class _Node:
    cdef Element element
    cdef readonly Py_ssize_t order
    cdef readonly list names, properties
    cdef readonly bint is_item, seen
    cdef object value


cdef int _close_ids(list open_ids, dict runs, Py_ssize_t depth) except -1


@cython.final
cdef class _Builder:
    cdef Collected page
    cdef BaseUrl resolver
    cdef dict runs
    cdef object warn
    cdef Py_ssize_t allowance
    cdef list trail

    cdef item(self, _Node node)
    cdef list properties_of(self, _Node item)
    cdef dict values(self, list[_Node] properties)
    cdef value(self, _Node node)
    cdef Py_ssize_t cost(self, _Node node) except -1
    cdef bint spend(self, Py_ssize_t cost) except -1
    cdef plain_value(self, Element element)
