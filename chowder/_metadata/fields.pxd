cimport cython

from chowder._core.words cimport TokenSet, value_contains
from chowder._events cimport Start
from chowder._metadata.recorder cimport Element, Collected

cdef frozenset _OPEN_GRAPH, _STRUCTURED, _DUBLIN_CORE, _FEED_TYPES
cdef int _MOST_DIGITS, _TITLE, _ADDRESS, _TYPE, _GENERATOR
cdef dict _BLANK_LINK
cdef TokenSet _ASKED, _LAZY_SOURCES


@cython.locals(index=Py_ssize_t, character=Py_UCS4)
cdef str _term(str name, frozenset[str] prefixes)
cdef str _target(Collected page, Start link)
cdef bint _is_feed(Start link, list[str] rels) except -1
cdef bint _is_alternate(Start link, list[str] rels) except -1


cdef str _source(Start image)
cpdef str heading_text(Collected page, Element heading)
cdef bint _is_permalink(Collected page, Element anchor) except -1
cdef object _id(Collected page, Element heading)
cdef object _pixels(str value)
