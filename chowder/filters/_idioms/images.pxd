from chowder._events cimport End, Event, Start, Tag, Text
from chowder._core.words cimport SubstringSet, TokenSet, value_starts_with
from chowder.filters._idioms.cursor cimport Cursor, Scope
from chowder.filters._idioms.reader cimport Reader
from chowder._core.url_bytes cimport name_flags, with_added, with_value
from chowder._core.visibility cimport is_hidden, is_speck

cdef Tag NOSCRIPT
cdef int EMOJI, SRC, LAZY, SRCSET
cdef SubstringSet PLACEHOLDERS
cdef TokenSet IMAGE_ATTRIBUTES, LAZY_BITS
cdef tuple LAZY_SOURCES, PLACEHOLDER_NAMES

cpdef bint show_once(Start start, int marks, Cursor cursor) except -1
cdef Start with_real_source(Start image, Start source)
cpdef str lazy_url(Start start)
cdef str first_url(Start start, tuple[str, ...] names, long long present)
cdef bint has_no_address(Start image) except -1
cdef bint is_placeholder(Start image) except -1
cdef str file_name(Start image)
cpdef offer_source(Start source, Scope scope)
cdef bint are_twins(Start first, Start second) except -1
cdef bint noscript_replaces(Start image, Reader reader) except -1
