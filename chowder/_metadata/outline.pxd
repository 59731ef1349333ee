from chowder._events cimport Start
from chowder._core.words cimport TokenSet
from chowder._metadata.page cimport Element, Page

cdef int _MOST_DIGITS
cdef dict _BLANK_LINK
cdef TokenSet _LAZY_SOURCES

cdef str _source(Start image)
cpdef str heading_text(Page page, Element heading)
cdef bint _is_permalink(Page page, Element anchor) except -1
cdef object _id(Page page, Element heading)
cdef object _pixels(str value)
