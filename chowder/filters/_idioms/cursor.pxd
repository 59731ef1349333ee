cimport cython

from chowder._events cimport Event, Start
from chowder.filters._idioms.reader cimport Reader

cdef int FARTHEST_WRAPPER


@cython.final
cdef class Scope:
    cdef Py_ssize_t depth, wrapper_depth, source_drawbacks
    cdef object closers
    cdef public Start source, heading, before_heading, wrapper
    cdef public str language, label
    cdef bint in_picture, in_noscript, is_literal
    cdef public bint keeps_lines, holds_text

    cdef Scope begin(self, Scope outer, Py_ssize_t depth)


@cython.final
cdef class Cursor:
    cdef readonly Reader reader
    cdef readonly list out
    cdef Py_ssize_t depth
    cdef readonly Scope scope
    cdef list[Scope] scopes
    cdef Py_ssize_t level
    cdef readonly Start last_image
    cdef bint last_image_in_noscript

    cpdef Scope open_scope(self)
    cdef bint close_scope(self) except -1
    cpdef bint rewrite(self, list[Event] openers, closers) except -1
    cpdef bint replace(self, list[Event] events) except -1
    cdef open_wrapper(self, Start start)
    cpdef bint in_wrapper(self) except -1
    @cython.locals(scope=Scope)
    cpdef list near_scopes(self)
