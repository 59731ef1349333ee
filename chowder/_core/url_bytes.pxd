cimport cython

from chowder._events cimport Start, Tag
from chowder._core.words cimport TokenSet

cpdef int form_of(Start start, Py_ssize_t index) except -1
cpdef bint has_absolute_candidates(Start start, Py_ssize_t index) except -1
cpdef long long name_flags(Start start, Py_ssize_t index, TokenSet names) except -1
cpdef bint may_be_relative(Start start, TokenSet names, long long single) except -1
cpdef Start with_value(Start start, Py_ssize_t index, str text)
cpdef Start with_added(Start start, str name, str text)
cpdef Start with_prefix(Start start, Py_ssize_t index, bytes prefix)
cpdef bint has_either(list events, Tag first, Tag second) except -1


@cython.final
cdef class BaseUrl:
    cdef readonly str url
    cdef readonly list prefixes
    cdef object resolver

    cpdef str resolve(self, str url)
    cdef str resolve_any(self, str url)
    cpdef BaseUrl after_base(self, str href)
