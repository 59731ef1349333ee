cimport cython

from chowder._text cimport Buffer
from chowder.writers._markdown._line cimport Page, count_lines
from chowder.writers._markdown.bounds cimport Bounds
from chowder.writers._markdown.options cimport Options

cdef int BLOCK, ITEM, PARAGRAPH, PLAIN, PREFORMATTED, QUOTE
cdef long long LARGEST_NUMBER
cdef dict MARKERS

cdef class Container


@cython.final
cdef class Listing:
    cdef str mark
    cdef long long number, step
    cdef Py_ssize_t depth, skipped
    cdef Container last_item
    cdef bint is_implied, ends_in_text


@cython.final
@cython.freelist(16)
cdef class Container:
    cdef int kind, last
    cdef long long number
    cdef Listing listing, last_listing
    cdef str task, prefix
    cdef bint has_blank_line, lacks_marker


@cython.final
cdef class Blocks:
    cdef Page out
    cdef Options options
    cdef Bounds bounds
    cdef Container top
    cdef list containers, listings
    cdef Py_ssize_t depth, written, count

    cdef bint open_quote(self) except -1
    cdef bint open_list(self, str mark, long long number, long long step) except -1
    cdef bint reopen_item(self) except -1
    cdef bint is_in_definitions(self) except -1
    cdef int close_list(self) except -1
    cdef Listing current_listing(self)
    cdef bint open_item(self, long long number) except -1
    cdef bint push(self, Container container) except -1
    cdef int close(self) except -1
    cdef bint is_at_item_start(self) except -1
    cdef bint allows_indented_code(self) except -1
    @cython.locals(width=Py_ssize_t)
    cdef Py_ssize_t indent(self) except -1
    cdef bint is_deep(self) except -1
    cdef int begin(self, int kind, Py_ssize_t lines) except -1
    cdef int pay_for_indents(self, Py_ssize_t lines) except -1
    cdef int write_empty_items(self, Listing listing, Container item, Container host) except -1
    cdef int write_block(self, int kind, Buffer lines) except -1
    cdef int separate(self, Container host) except -1
    cdef bint is_tight(self, Container host) except -1
    cdef int write_marker(self, Container container, Container host) except -1
    cdef int choose_mark(self, Listing listing, Listing previous) except -1
    cdef int write_task(self, Container item, int kind) except -1
    cdef int write(self, Buffer lines) except -1
    cdef int write_text(self, str text) except -1
    cdef int write_item(self, str text) except -1
    cdef int write_rule(self) except -1
    cdef int finish(self) except -1
