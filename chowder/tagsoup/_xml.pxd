from chowder._events cimport Doctype, End, Start, Text, tag_named
from chowder.tagsoup._attributes cimport declares_namespaces
from chowder.tagsoup._balancer cimport Balancer


cdef class XmlBalancer(Balancer):
    cdef bint is_fragment
    cdef bint has_root
    cdef bint has_cut_namespace
    cdef dict namespaces
    cdef list shadowed

    cdef int doctype(self, Doctype token) except -1
    cdef int start(self, Start token) except -1
    cdef str namespace_of(self, str name)
    cdef Start declare(self, Start token)
    cdef int leave_scopes(self) except -1
    cdef int end(self, End token) except -1
    cdef int text(self, Text token) except -1
    cdef int finish(self) except -1
