cimport cython

from chowder._core.stage cimport Stage, stage_of
from chowder._events cimport End, Start, Tag
from chowder._core.words cimport TokenSet, value_starts_with
from chowder._core.url_bytes cimport (
    BaseUrl, form_of, has_either, has_absolute_candidates, may_be_relative, name_flags,
    with_prefix, with_value,
)

cdef int ABSOLUTE, DOCUMENT, EMPTY, FOLDER, OTHER, ONE, CANDIDATES, LAZY, OBJECT_DATA
cdef frozenset LAZY_ELEMENTS
cdef long long IN_PAGE
cdef Tag A, BASE, TEMPLATE
cdef TokenSet NAMES
cdef BaseUrl NO_BASE


cdef class AbsoluteUrls(Stage):
    cdef BaseUrl base
    cdef str own_address
    cdef bint seen_base
    cdef Py_ssize_t templates

    @cython.locals(index=Py_ssize_t)
    cpdef bint refill(self, Py_ssize_t most) except -1
    cdef inline Start start(self, Start start)
    cdef Start link(self, Start link)
    cdef Start all_resolved(self, Start start)
    cdef Start adopt(self, Start base)
    cdef Start resolved(self, Start start, Py_ssize_t index, int kind)
