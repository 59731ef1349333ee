cimport cython
from cpython.object cimport PyObject
from libc.stdint cimport uint32_t, uint64_t

from chowder._core.slices cimport Bytes
from chowder._core.stage cimport Stage
from chowder._events cimport Event, Start, Tag, Text

cdef enum:
    MOST_KEYS = 127
    KNOWN_WORDS = 256

# An open element. The first level stands for the document.
ctypedef struct Level:
    PyObject* start
    PyObject* last_child
    PyObject* closers
    uint64_t marks
    int children  # That have ended.
    int context
    int unopened  # Elements open within a hidden one, which get no level.

# The hashes of an element's classes, id and attribute names.
ctypedef struct Keys:
    int count
    bint has_style
    uint64_t marks
    uint32_t[MOST_KEYS + 1] items

ctypedef struct Array:
    void* items
    int count, room

ctypedef struct Condition:
    long long style
    int within, outside
    bint unless_empty


cdef class SelectorIndex:
    cdef Array parts, selectors, entries, matches
    cdef int* buckets
    cdef int bucket_shift, universal
    cdef uint64_t[4] names
    cdef uint64_t[64] prefixes
    cdef uint64_t[256] tag_needs
    cdef uint64_t universal_needs
    cdef uint64_t[KNOWN_WORDS] known
    cdef bint is_table
    cdef long long steps
    cdef list owners

    cdef bint add(self, Bytes p, Bytes end, int rule, uint64_t needs) except -1


@cython.final
cdef class Sheets(SelectorIndex):
    cdef Array rules, sleepers, blooms
    cdef int* beds
    cdef int bed_mask
    cdef dict layers
    cdef long long allowance


@cython.final
cdef class RuleTable(SelectorIndex):
    cdef readonly tuple sets
    cdef list rules, actions, finishers
    cdef Condition* conditions
    cdef int[32] by_style, by_text  # Each ends with a number past the last rule's.
    cdef long long any_style, any_text
    cdef int first_judge
    cdef bint computes_style
    cdef readonly bint drops_unread


cdef class Lookahead(Stage):
    cdef PyObject** items
    cdef Py_ssize_t first, last, capacity, fresh, settled, most, credit
    cdef readonly Py_ssize_t window, window_bytes
    cdef readonly object limits

    cdef bint fetch(self) except -1
    cpdef Event read(self)
    cpdef Event peek(self, Py_ssize_t distance=*)
    cpdef int unread(self, Event event) except -1
    cpdef int give_back(self, list events) except -1
    cpdef str peek_text(self)
    cpdef list take_blanks(self)
    cpdef Start next_start(self)
    cpdef list take_element(self, Start start, Py_ssize_t most_text=*)
    cpdef bint take_rest(self, list held, Py_ssize_t most_text) except -1


cdef class Rewriter(Lookahead):
    cdef readonly RuleTable table
    cdef Sheets sheets
    cdef Level* levels
    cdef Py_ssize_t room, skipped, sheets_size
    cdef readonly Py_ssize_t depth
    cdef public Start current
    cdef public int context
    cdef public long long facts
    cdef public Py_ssize_t filled
    cdef public object on_warning, delegate
    cdef readonly frozenset spare
    cdef readonly Text last_text
    cdef readonly Start last_heading
    cdef readonly bint line_has_text
    cdef readonly Py_ssize_t kept, kept_in_noscript, lost
    cdef list wrappers
    cdef dict states, resumed
    cdef int rule, gap, after
    cdef uint64_t marks
    cdef bint at_edge

    cpdef Start ancestor(self, Py_ssize_t distance)
    cpdef Start previous_sibling(self, Py_ssize_t distance=*)
    cpdef bint is_within(self, int context) except -1
    cpdef int set_context(self, int flag, bint is_on) except -1
    cpdef bint is_spared(self, Start start) except -1
    cpdef object state(self, kind)
    cpdef bint replace(self, list events) except -1
    cpdef bint reread(self, list events, Start again=*) except -1
    cpdef bint unwrap(self) except -1
    cpdef bint skip(self) except -1
    cpdef int wrap_content(self, Start wrapper) except -1
    cpdef int keep_words_apart(self, Start dropped) except -1
    cpdef int add_sheet(self, list texts, str media, bint is_sure) except -1
    cpdef int part_words(self) except -1
    cpdef int warn(self, str message) except -1


cpdef bint is_plain(Tag tag) except -1
cpdef Py_ssize_t end_of(list events, Py_ssize_t index) except -1
cpdef str text_of(list events)
