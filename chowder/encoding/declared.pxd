from chowder._events cimport Start, Tag
from chowder._scan cimport Scanner

cdef Tag META
cdef list TEXT_KINDS


cdef _from_meta(Start meta)


cdef class MetaFinder:
    cdef Scanner scanner
    cdef bint skips_scripts
