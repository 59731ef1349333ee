cimport cython

from chowder._core.buffer cimport Buffer
from chowder._events cimport Start
from chowder.writers._markdown._line cimport Page, count_lines
from chowder.writers._markdown.options cimport Bounds, Options

cdef int BLOCK, ITEM, NOTE, PARAGRAPH, PLAIN, PREFORMATTED, QUOTE
cdef int DASH, STAR, PERIOD, PARENTHESIS, COLON, QUOTE_MARK
cdef long long LARGEST_NUMBER


@cython.final
cdef class Listing:
    cdef int mark, item_last, item_last_mark
    cdef long long number, step
    cdef Py_ssize_t serial, depth, skipped, item_indent
    cdef bint is_implied, is_loose
    cdef object markers

    cdef int begin(
        self, Py_ssize_t serial, int mark, long long number, long long step, Py_ssize_t depth
    ) noexcept
    cdef bint is_numbered(self) noexcept


@cython.final
cdef class Container:
    cdef int kind, task, last, last_mark
    cdef long long number
    cdef Py_ssize_t width, last_serial
    cdef Listing listing
    cdef str label
    cdef bint lacks_marker, last_lacks_marker

    cdef int begin(self, int kind, Listing listing, long long number) noexcept


cdef class Observer:
    cdef int enter(self, Start start, Py_ssize_t depth) except -1
    cdef int leave(self, Py_ssize_t depth) except -1
    cdef int anchor(self, Start start, Py_ssize_t words) except -1
    cdef int heading(self, int level, Py_ssize_t words) except -1
    cdef int end_block(self) except -1
    cdef int begin_block(self, int kind, Py_ssize_t shared, Py_ssize_t gap) except -1


@cython.final
cdef class Blocks:
    cdef Observer observer
    cdef Page out
    cdef bint is_djot
    cdef int bullet
    cdef Bounds bounds
    cdef Container top
    cdef list containers, listings
    cdef Py_ssize_t depth, written, list_depth, lists, count, note_indent
    cdef str note_marker

    cdef bint open_note(self, str marker) except -1
    cdef Py_ssize_t skip_item(self) except? -1
    cdef bint is_at_note_start(self) noexcept
    cdef int continue_list(self) except -1
    cdef int write_label(self, Container container, bint is_before_text) except -1
    cdef bint open_quote(self) except -1
    cdef bint open_list(self, int mark, long long number, long long step) except -1
    cdef Listing push_list(self, int mark, long long number, long long step)
    cdef bint reopen_item(self) except -1
    cdef bint is_in_definitions(self) except -1
    cdef bint is_in_numbers(self) except -1
    cdef int close_list(self) except -1
    cdef Listing current_listing(self)
    cdef int renumber(self, long long number) except -1
    cdef bint open_item(self) except -1
    cdef bint push(self, int kind, Listing listing, long long number) except -1
    cdef int close(self) except -1
    cdef bint is_at_item_start(self) noexcept
    cdef bint follows_item(self) except -1
    cdef bint allows_indented_code(self) noexcept
    @cython.locals(width=Py_ssize_t)
    cdef Py_ssize_t indent(self) except -1
    cdef bint is_deep(self) noexcept
    cdef int begin(self, int kind, Py_ssize_t lines) except -1
    cdef int pay_for_indents(self, Py_ssize_t lines) except -1
    cdef int separate(self, Container host) except -1
    cdef bint is_tight(self, Container host) except -1
    @cython.locals(number=cython.longlong)
    cdef int write_marker(self, Container container, Container host) except -1
    cdef int write_note_marker(self, Container note, Container host, int kind) except -1
    cdef int note_item(self, Listing listing, Container host, bint lacks_marker) noexcept
    cdef int write_empty_items(self, Listing listing, Container item, Container host) except -1
    cdef int write_task(self, Container item, int kind) except -1
    cdef int write(self, Buffer lines) except -1
    cdef int write_block(self, int kind, Buffer lines) except -1
    cdef int write_text(self, str text) except -1
    cdef int write_item(self, str text) except -1
    cdef int write_rule(self) except -1
    cdef int finish(self) except -1


cdef int _other_mark(int mark) noexcept
