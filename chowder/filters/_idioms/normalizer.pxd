cimport cython

from chowder._core.style cimport style_of
from chowder._core.words cimport (
    SubstringSet, TokenSet, marks_of, opens_with, value_contains, value_starts_with,
)
from chowder._events cimport End, Event, Start, Tag, Text
from chowder.filters._idioms._queue cimport Queue
from chowder.filters._idioms.cursor cimport Cursor
from chowder.filters._idioms.images cimport offer_source, show_once
from chowder.filters._idioms.reader cimport Reader
from chowder.filters._idioms.spacing cimport as_block, break_lines, part_words
from chowder.filters._preset cimport Sieve

cdef int EMPHASES, KEEPS_SPACES, MONOSPACE, WORD_ITEM, BLOCK, FOREIGN, TABLE_PART, UNRENDERED
cdef int BESIDE_CODE, CHECKED, CODE_ROOTS, CODE_WRAPPER, COPY_BUTTON, DOCS_LIST, EDIT_LINK
cdef int DARK_THEME
cdef int EMBEDDED, FONT_CLASS, LATEXML, MATHS, PERMALINKS, SIFTED, STYLED, TEX_IMAGE, WORD_STYLE
cdef int ORDINARY, INLINE, DIV, ITEM, PARAGRAPH, LITERAL, LINK, METADATA, HEADING, IMAGE, PICTURE
cdef int SOURCE, NOSCRIPT, SCRIPT, STYLE, PRE, TABLE, BUTTON, EMBED
cdef int SHADOW, BLOCKED, FLOATS, JOINS_LINES, KEEPS_LINES, AFTER_OTHER, AFTER_TEXT, AFTER_PHRASE
cdef bytes KINDS, TEXTLESS
cdef int LARGEST_BATCH
cdef Tag A, BASE, MATH, TEMPLATE
cdef SubstringSet TYPESETTERS
cdef TokenSet ATTRIBUTES, CLASSES
cdef dict CUSTOM_ELEMENTS, MODULES
cdef tuple DOCS_SHEETS

cdef idiom(str name)


@cython.final
cdef class Normalizer:
    cdef Reader reader
    cdef frozenset spare
    cdef object on_warning, code, sheet, delimiters
    cdef Sieve sieve
    cdef Cursor cursor
    cdef Queue ready
    cdef int marks, after
    cdef Text last_text
    cdef bint rewrites_text
    cdef Py_ssize_t enough, links, literals
    cdef Start previous

    cdef inline bint is_idle(self, Text text) noexcept
    cdef inline bint watches_text(self) noexcept
    cdef inline bint is_unshown(self) noexcept
    cdef bint refill(self) except -1
    cdef put_all(self, list[Event] events)
    cdef int release(self, list[Event] out) except -1
    cdef continue_code(self)
    cdef finish(self)
    cdef bint text(self, Text text) except -1
    @cython.locals(marks=int, is_plain=bint)
    cdef inline bint start(self, Start start) except -1
    cdef inline bint end(self, End end) except -1
    cdef bint by_mark(self, Start start, int kind, int marks) except -1
    cdef int guard_text(self, Start start, int kind) except -1
    cdef bint by_style(self, Start start, int kind, int marks) except -1
    cdef bint by_kind(self, Start start, int kind, int marks, int style) except -1
    cdef bint by_rare_kind(self, Start start, int kind, int marks) except -1
    cdef take_note(self, Start start, int kind)
    cdef bint text_opens_with(self, str wanted, Py_ssize_t within) except -1
    cdef bint begin_code(self, Start start, bint verbatim) except -1
    cdef bint link(self, Start start, int marks) except -1
    cdef bint embed(self, Start start) except -1
    cdef bint script(self, Start start) except -1
    cdef bint maths(self, Start start, int marks) except -1
