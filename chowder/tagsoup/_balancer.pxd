cimport cython

from chowder._events cimport Doctype, End, Event, Start, Tag, Text, tag_named
from chowder._scan cimport Scanner
from chowder.tagsoup._spans cimport declares_namespaces

cdef Py_ssize_t BATCH


@cython.final
cdef class Open:
    cdef Tag tag
    cdef str key
    cdef Py_ssize_t key_hash
    cdef bint hides
    cdef dict[int, int] owed
    cdef long long contains
    cdef long long reach
    cdef Py_ssize_t barrier
    cdef bint is_marked
    cdef bint restartable
    cdef Start start


cdef class Balancer:
    cdef readonly object scanner
    cdef Scanner own_scanner
    cdef object on_limit
    cdef object on_error
    cdef object limits
    cdef Py_ssize_t depth_limit
    cdef Open top
    cdef list[Open] stack
    cdef Py_ssize_t depth
    cdef list[Event] out
    cdef Event token
    cdef bint in_prolog
    cdef bint is_done

    cdef Event borrowed_token(self)
    cdef int start(self, Start token) except -1
    cdef int end(self, End token) except -1
    cdef int text(self, Text token) except -1
    cdef int finish(self) except -1
    cdef int doctype(self, Doctype token) except -1
    cdef int report(self, str code) except -1
    cdef bint make_room(self, str key, bint awaits_end) except -1
    cdef int owe(self, str key) except -1
    cdef bint absorbs(self, str key) except -1
    cdef Py_ssize_t depth_of(self, str key) except -1
    cdef Open push(self, Start start, str key)
    cdef Open pop(self)
    cdef int pop_to(self, Py_ssize_t depth) except -1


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
