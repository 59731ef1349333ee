from chowder._events cimport Start, Tag
from chowder._scan cimport Scanner

cdef int DATA
cdef Tag BODY, META
cdef bytes TEXT_KINDS


cdef _from_meta(Start meta)
cdef _as_declared(str label)


cdef class MetaFinder:
    cdef Scanner scanner
    cdef bint skips_scripts
    cdef long long fed

    cpdef feed(self, bytes data, long long stop)
