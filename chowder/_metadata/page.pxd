cimport cython

from chowder._events cimport Start
from chowder._metadata._keeping cimport Transcript
from chowder._metadata.resolver cimport Resolver

cdef Py_ssize_t _FREE_ALLOWANCE, _ALLOWANCE_FACTOR


@cython.final
@cython.no_gc
cdef class Element:
    cdef readonly Start start
    cdef readonly Py_ssize_t depth
    cdef readonly int marks
    cdef public Py_ssize_t begin, end
    cdef public str label, href, title, rel
    cdef public list anchors


cpdef Element new_element(Start start, Py_ssize_t depth, int marks)


@cython.final
cdef class Page:
    cdef readonly str url
    cdef public str base_href, title
    cdef readonly dict root_attrs
    cdef readonly list prefixes, json_ld, unread_json_ld
    cdef readonly list[Start] metas, head_links, images
    cdef readonly list[Element] links, headings, annotated
    cdef readonly Transcript transcript
    cdef public Py_ssize_t markup_size
    cdef public int marks
    cdef public bint finished
    cdef Resolver final_resolver

    cpdef Py_ssize_t size(self) except -1
    cpdef Py_ssize_t allowance(self) except -1
    cpdef Resolver resolver(self)
    cpdef str text(self, Element element, bint lines)
