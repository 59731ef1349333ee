cimport cython

from chowder._core.slices cimport Bytes
from chowder._events cimport Start, Text
from chowder._core.buffer cimport Buffer

# What stands beside a delimiter.
cpdef enum:
    SPACE
    PUNCTUATION
    UNSURE  # Punctuation to some versions of CommonMark, and a letter to others.
    LETTER

# What `Line.read` found.
cpdef enum:
    LEADING_SPACE = 1
    WORDS = 2

# What `names_in` found.
cpdef enum:
    HAS_ID = 1
    HAS_NAME = 2
    HAS_ROLE = 4

# Where a line stands, which decides what it must escape.
cpdef enum:
    IN_PARAGRAPH = 1
    IN_HEADING = 2
    IN_CELL = 4
    IN_LABEL = 8
    IN_PART = 16  # More of the paragraph comes before or after, so any delimiter may find a mate.
    CONTINUED = 32
    WITH_REFERENCES = 64
    WITH_WRAPPING = 128
    WITH_SPACE_BREAKS = 256


@cython.final
cdef class Line(Buffer):
    cdef public int gap
    cdef public Py_ssize_t indent
    cdef public bint is_continued
    cdef readonly bint has_lines
    cdef int seen
    cdef int live
    cdef Text source
    cdef Bytes words
    cdef Bytes words_end

    cpdef int read(self, Text text) except -1
    cpdef Py_ssize_t write_words(self) except -1
    cpdef int write_plain(self, str text) except -1
    cpdef int write_gap(self) except -1
    cpdef int write_break(self) except -1
    cpdef int write_markup(self, str markup) except -1
    cpdef int write_live_markup(self, str markup) except -1
    cpdef int begin_code(self) except -1
    cpdef int end_code(self, Py_ssize_t start, bint is_djot) except -1
    cpdef int begin_link(self) except -1
    cpdef int end_link(self, Text url, str title, bint is_inline) except -1
    cpdef bint end_plain_link(self, Py_ssize_t start, Text url) except -1
    cpdef int write_image(self, str alt, Text url, str title, bint is_inline) except -1
    cpdef int copy(self, Line other, Py_ssize_t start, Py_ssize_t end) except -1
    cpdef int cut(self, Py_ssize_t size) except -1
    cpdef bint holds(self, Py_ssize_t start, Text text) except -1
    cpdef bint echoes(self, Py_ssize_t start, str title) except -1
    cpdef bint has_markup(self, Py_ssize_t start) noexcept
    cpdef str text_from(self, Py_ssize_t start)
    cpdef int add_shown_text(self, Buffer text) except -1
    cpdef int before(self, Py_ssize_t at) except -1
    cpdef int after(self, Py_ssize_t at) except -1
    cpdef Py_ssize_t skip_punctuation(self, Py_ssize_t at, Py_ssize_t limit) except -1
    cpdef Py_ssize_t link_end(self, Py_ssize_t start, Py_ssize_t end) except -2
    cpdef bint follows_digit(self, Py_ssize_t at) noexcept
    cpdef bint is_between_code(self, Py_ssize_t at) noexcept
    cpdef int move_as_markdown(self, Buffer out, int place) except -1
    cpdef int move_as_djot(self, Buffer out, int place) except -1


@cython.final
cdef class Frames(Buffer):
    cpdef int push(self, unsigned char role) except -1
    cpdef int pop(self) except -1
    cpdef int top(self) noexcept


@cython.final
cdef class Page(Buffer):
    cdef Buffer prefix
    cdef public bint is_in_note

    cpdef Py_ssize_t write_marker(self, Py_ssize_t width, int number, int mark) except -1
    cpdef Py_ssize_t indent(self, Py_ssize_t width, Py_ssize_t more) except -1
    cpdef int end_line(self, Py_ssize_t width, bint leaves_blank) except -1
    cpdef int move_lines(self, Buffer lines, Py_ssize_t width) except -1


cpdef int names_in(Start start) except -1
cpdef bint is_fragment(Text url) except -1
cpdef bint has_title(Start start) except -1
cpdef Text plain_url(Start start, bint is_image)
cpdef bint needs_encoding(str url) except -1
cpdef bint is_plain_phrase(str text, bint is_djot) except -1
cpdef Py_ssize_t display_width(str text) except -1
cpdef str code_text(Buffer buffer)
cpdef bint ends_line(Buffer buffer) noexcept
cpdef Py_ssize_t longest_run_of(str text, str character) except -1
cpdef Py_ssize_t count_lines(Buffer buffer) noexcept
cpdef str cell_text(Buffer buffer)
cpdef int write_row(Buffer out, list cells, Py_ssize_t columns) except -1
cpdef int write_padded_row(Buffer out, list cells, list widths, list aligns) except -1


@cython.final
cdef class Strings(Buffer):
    cpdef int add_value(self, Start start, bint is_name) except -1
    cpdef str at(self, Py_ssize_t start)
    cpdef list since(self, Py_ssize_t start)


@cython.final
cdef class KeyedText(Buffer):
    cdef readonly Buffer ready
    cdef readonly Py_ssize_t done
    cdef Py_ssize_t after_key

    cpdef int add(self, Buffer more) except -1
    cpdef str next_key(self)
    cpdef int spell(self, str text) except -1
    cpdef int spell_reference(self, str text, bint is_djot) except -1
