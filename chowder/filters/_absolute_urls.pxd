cimport cython

from chowder._events cimport End, Start, Tag
from chowder._core.words cimport TokenSet
from chowder._core.url_bytes cimport (
    encoded, form_of, has_absolute_candidates, may_be_relative, name_flags, prefixes_of,
    with_prefix, with_value,
)

cdef int ABSOLUTE, DOCUMENT, EMPTY, FOLDER, OTHER, ONE, CANDIDATES, LAZY, OBJECT_DATA
cdef frozenset LAZY_ELEMENTS
cdef Tag BASE, TEMPLATE
cdef TokenSet NAMES


@cython.final
cdef class Resolver:
    cdef object events, base_url, resolver
    cdef list prefixes
    cdef bint seen_base
    cdef Py_ssize_t templates

    @cython.locals(index=Py_ssize_t)
    cpdef list resolve_batch(self, list batch)
    cdef set_base(self, url)
    cdef resolving(self)
    cdef inline Start start(self, Start start)
    cdef Start all_resolved(self, Start start)
    cdef Start adopt(self, Start base)
    cdef Start resolved(self, Start start, Py_ssize_t index, int kind)
