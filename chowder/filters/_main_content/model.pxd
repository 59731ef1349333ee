cimport cython
from libc.stdint cimport uint32_t

from chowder._events cimport Start


@cython.final
@cython.no_gc
cdef class Block:
    cdef readonly Start start
    cdef readonly Block parent
    cdef readonly int number, after, depth, first, last, first_passage, after_passage, level
    cdef readonly long long hints, context, inner
    cdef long long id_hints
    cdef readonly int size, linked, prose, digits, prices, cues, section_cues, twin
    cdef readonly int links, images, fields, headings, linked_headings
    cdef readonly uint32_t look, fingerprint
    cdef readonly bint is_passage, ends_sentence
    cdef readonly float likeness
    cdef public float probability
    cdef public int kept

    cpdef bint holds(self, Block other) noexcept


@cython.final
@cython.no_gc
cdef class BlockTree:
    cdef readonly list events, blocks, passages
    cdef readonly Block title
    cdef readonly str site
    cdef readonly int subjects, address_depth


cpdef long long hints_of(Start start) except -1
