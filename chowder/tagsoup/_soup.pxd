cimport cython

from chowder._events cimport End, Start, Tag, Text, tag_named
from chowder.tagsoup._spans cimport AttributeRules, written_size
from chowder.tagsoup._balancer cimport Balancer, Open

cdef long long ANY, GROWTH, ROOT, TEXT

cpdef bint is_white_space(Text text) except -1


@cython.final
cdef class Kind:
    cdef readonly Tag tag
    cdef readonly str key
    cdef readonly long long contains
    cdef readonly long long member_of
    cdef readonly AttributeRules attributes
    cdef readonly Py_ssize_t size
    cdef public Kind parent
    cdef public bint restartable
    cdef public bint unclosable
    cdef public bint raw_text


cdef class SoupBalancer(Balancer):
    cdef object kinds
    cdef Kind text_kind
    cdef object schema
    cdef bint ignores_bogons
    cdef bint keeps_ignorable
    cdef dict[str, Kind] known
    cdef list restarts
    cdef long long budget
    cdef Py_ssize_t heaviest_restart
    cdef Kind raw_kind
    cdef bint is_fragment
    cdef Py_ssize_t floor

    cdef Kind kind_named(self, str written)
    cdef int start(self, Start token) except -1
    cdef int text(self, Text token) except -1
    cdef int end(self, End token) except -1
    cdef str key_of(self, str written)
    cdef int finish(self) except -1
    cdef int place(self, Kind item) except -1
    cdef bint open(self, Kind kind, Start start, bint awaits_end) except -1
    cdef int close(self, Py_ssize_t depth) except -1
    cdef int force_close(self) except -1
    cdef int restart(self, Kind following) except -1
