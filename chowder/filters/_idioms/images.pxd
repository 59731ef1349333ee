cimport cython

from chowder._core.style cimport is_hidden, is_tracking_pixel
from chowder._core.url_bytes cimport name_flags, with_added, with_value
from chowder._core.words cimport SubstringSet, TokenSet, value_starts_with
from chowder._events cimport End, Event, Start, Tag, Text
from chowder._rewriter.rewriter cimport Rewriter

cdef Tag NOSCRIPT
cdef int IN_NOSCRIPT, SRC, LAZY, SRCSET
cdef SubstringSet PLACEHOLDERS
cdef TokenSet IMAGE_ATTRIBUTES, LAZY_BITS
cdef tuple LAZY_SOURCES, PLACEHOLDER_NAMES


@cython.final
cdef class Images:
    cdef Start last, picture, source
    cdef bint last_in_noscript
    cdef Py_ssize_t text_before_last, source_drawbacks


cpdef Start last_image(Rewriter rewriter)
cpdef bint show_once(Start start, Rewriter rewriter) except -1
cpdef Start with_real_source(Start image, Start source)
cpdef str lazy_url(Start start)
cdef str first_url(Start start, tuple[str, ...] names, long long present)
cdef bint has_no_address(Start image) except -1
cdef bint is_placeholder(Start image) except -1
cdef str file_name(Start image)
cpdef bint offer_source(Start source, Rewriter rewriter) except -1
cdef bint are_twins(Start first, Start second) except -1
cdef bint noscript_replaces(Start image, Rewriter rewriter) except -1
