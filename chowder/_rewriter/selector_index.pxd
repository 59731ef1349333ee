cimport cython
from cpython.object cimport PyObject
from libc.stdint cimport uint32_t, uint64_t

from chowder._core.slices cimport Bytes, Slice
from chowder._events cimport Start

cdef enum Answer:
    NEVER  # Nor further up the tree, which ends a search at once.
    NO
    MAYBE
    YES

# An open element. The first level stands for the document.
ctypedef struct Level:
    PyObject* start
    PyObject* last_child
    PyObject* closers
    int children  # That have ended.
    int context

# One simple selector, or a combinator.
ctypedef struct Part:
    unsigned char kind
    unsigned char operator
    Slice name
    Slice value
    int step, offset  # Of `:nth-child`; or, for `:not` and `:is`, `offset` is the first choice.

ctypedef struct Selector:
    int first, last  # Its parts.
    int next  # In the same list, counted from 1.
    int specificity

ctypedef struct Entry:
    uint32_t key
    int next  # In the same bucket, counted from 1.
    int rule
    uint64_t needs  # It is tried only in a search that wants one of these flags.
    int selector  # Counted from 1, or 0 while it is only `text`.
    uint32_t[2] ancestors  # Keys that some ancestor must have, or 0.
    Slice text

ctypedef struct Match:
    int rule
    int specificity
    bint is_sure

ctypedef struct Bloom:
    uint64_t[8] bits

ctypedef struct Array:
    void* items
    int count, room


cdef class SelectorIndex:
    cdef Array parts, selectors, entries, matches, blooms
    cdef int* buckets
    cdef int bucket_shift, universal
    cdef uint64_t[4] tags, names
    cdef uint64_t[64] prefixes
    cdef bint has_classes, has_ids, has_prefixes, has_names, is_table, has_woken
    cdef long long steps
    cdef list owners

    cdef int add(self, Slice text, int rule, uint64_t needs) except -1
    cdef int add_dormant(self, Slice text, int rule) except -1
    cdef uint64_t needs_of(self, int rule) noexcept
    cdef int find(
        self, Start start, Level* levels, Py_ssize_t depth, uint64_t wanted, bint by_tag_alone
    ) except -1
    cdef int revisit(self, Level* levels, Py_ssize_t depth) except -1

    cdef inline bint may_match_tag(self, int tag_id) noexcept:
        return self.universal or self.tags[tag_id >> 6 & 3] >> (tag_id & 63) & 1


cdef void* extend(Array* array, size_t size) except NULL
cdef Bytes find_css(Bytes p, Bytes end, unsigned char wanted) noexcept
