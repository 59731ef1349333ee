cimport cython

from chowder._core.buffer cimport Buffer
from chowder._events cimport Start, Text
from chowder.writers._markdown._line cimport (
    Line, has_title, is_fragment, is_plain_phrase, needs_encoding, plain_url,
)
from chowder.writers._markdown.delimiters cimport Span, delimit
from chowder.writers._markdown.options cimport Bounds, Options

cdef tuple _USUAL
cdef int LEADING_SPACE, WORDS, LINK, LOWERED, RAISED, STRUCK
cdef Py_ssize_t NOWHERE, EVERY_STYLE
cdef long long IN_PAGE
cdef Text NO_URL


@cython.final
cdef class Targets:
    cdef Options options
    cdef Bounds bounds
    cdef dict labels
    cdef Py_ssize_t labels_size
    cdef Line alt_line
    cdef Buffer escaped_alt

    cdef Text image_url(self, Start start)
    cdef Text checked(self, str url, Start start)
    cdef str spelled(self, str url)
    cdef str title(self, str title)
    cdef str alt_text(self, str alt)
    cdef Text label(self, Text url, str title)
    cdef str definitions(self)


cdef str autolink(Line line, Py_ssize_t start, Text url)
@cython.locals(depth=Py_ssize_t)
cdef bint _is_balanced(str url) except -1
cdef str _without_references(str text)
cdef str _collapsed(str text)


cdef class Style:
    cdef int kind
    cdef Py_ssize_t serial
    cdef Text url
    cdef str title
    cdef bint is_repeat

    cdef int become(self, int kind, Py_ssize_t serial, Text url, str title) noexcept


@cython.final
cdef class Written(Style):
    cdef Span span
    cdef Py_ssize_t start, words_before, ends_before


@cython.final
cdef class Phrases:
    cdef Options options
    cdef Bounds bounds
    cdef Targets targets
    cdef Line line, spare_line
    cdef list wanted, written, outer_links, ends
    cdef int wanted_kinds
    cdef Py_ssize_t elements, wanted_count, written_count
    cdef Py_ssize_t code_depth, code_start, unbroken, breaks, words
    cdef bint is_settled, breaks_code
    cdef str break_markup, last_alt
    cdef Py_ssize_t last_alt_serial, mark_start, mark_words, mark_count, mark_code
    cdef int mark_kinds
    cdef bint follows_anchors, has_keys, is_in_mark

    cdef bint open_style(self, int kind) except -1
    cdef int want(self, int kind, Text url, str title) except -1
    @cython.locals(is_in_page=bint)
    cdef bint open_link(self, Start start) except -1
    cdef int close_style(self, int kind) except -1
    cdef Style swap_link(self, Style link)
    cdef int change_code(self, int change) except -1
    cdef bint is_bare(self) except -1
    @cython.locals(found=int)
    cdef int text(self, Text text) except -1
    cdef int gap(self) except -1
    cdef int note_gap(self) except -1
    cdef int line_break(self) except -1
    cdef int begin_markup(self) except -1
    cdef int markup(self, str markup) except -1
    cdef bint can_take_mark(self) noexcept
    cdef int begin_mark(self, bint is_styled) except -1
    cdef str mark_text(self)
    cdef int end_mark(self, bint takes_back, str markup) except -1
    cdef int image(self, Start start) except -1
    cdef int drawing(self, Start start) except -1
    cdef int alt_text(self, str alt) except -1
    @cython.locals(kept=Py_ssize_t)
    cdef int settle(self, bint in_code) except -1
    cdef bint goes_on(self, Py_ssize_t index) except -1
    cdef int write_break(self) except -1
    cdef int end_code(self) except -1
    cdef int begin_style(self, Style wanted) except -1
    cdef int end_style(self) except -1
    cdef int end_link(self, Written link) except -1
    cdef bint respell_script(self, Written style) except -1
    cdef bint opens_link_to_note(self, Written style) except -1
    cdef int end_styles(self) except -1
    cdef Line finished_line(self)
    cdef int move(self, Buffer out, int place) except -1
