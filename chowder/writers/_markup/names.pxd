cimport cython

from chowder._events cimport Start


@cython.final
cdef class Namespaces:
    cdef str encoding
    cdef bint declare_default
    cdef dict conventional
    cdef readonly dict bound
    cdef set ids
    cdef list replaced

    cdef str _lookup(self, str prefix, dict[str, str] declared)
    cdef str _declared_prefix(self, str name)
    cdef dict[str, str] _declarations(self, Start start)
    cdef str _element_uri(self, str namespace, str prefix, str local, dict[str, str] declared)
    cdef str _invented_uri(self, str prefix)
    cdef dict[str, str] _attributes(self, Start start, dict[str, str] declared)
