cimport cython

from chowder._events cimport Start
from chowder._core.words cimport TokenSet, value_contains
from chowder._metadata.page cimport Page

cdef frozenset _OPEN_GRAPH, _STRUCTURED, _DUBLIN_CORE, _FEED_TYPES, _ICONS
cdef TokenSet _WANTED_RELATIONS

cpdef bint is_wanted_link(Start link) except -1

@cython.locals(index=Py_ssize_t, character=Py_UCS4)
cdef str _term(str name, frozenset[str] prefixes)
cdef str _target(Page page, Start link)
cdef bint _is_feed(Start link, list[str] rels) except -1
cdef bint _is_alternate(Start link, list[str] rels) except -1
