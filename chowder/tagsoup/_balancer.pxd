cimport cython

from chowder._events cimport Doctype, End, Event, Start, Tag, Text, tag_named
from chowder._scan cimport Scanner
from chowder.tagsoup._spans cimport AttributeRules, declares_namespaces, written_size

cdef Py_ssize_t BATCH
cdef long long ANY, GROWTH, ROOT, TEXT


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
