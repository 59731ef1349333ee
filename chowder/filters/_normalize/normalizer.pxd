cimport cython

from chowder._events cimport End, Event, Start, Tag, Text
from chowder._style cimport style_of
from chowder._words cimport Words, opens_with, value_contains, value_starts_with
from chowder.filters._normalize.code cimport CodeBlock
from chowder.filters._normalize.images cimport (
    are_twins, better_source, noscript_replaces, with_real_source,
)
from chowder.filters._normalize.reader cimport Reader
from chowder.filters._preset cimport Sieve
from chowder.visibility cimport is_hidden

cdef int BOLD, ITALIC, KEEPS_SPACES, LOWERED, MONOSPACE, NOT_BOLD, NOT_ITALIC, RAISED, STRUCK
cdef int WORD_ITEM, WRAPS_SPACES, MEANINGFUL_STYLES, BLOCK, FOREIGN, TABLE_PART
cdef int ORDINARY, LINK, SPAN, DIV, ITEM, PARAGRAPH, EMPHASIS, HEADING, IMAGE, PICTURE, SOURCE
cdef int NOSCRIPT, SCRIPT, STYLE, PRE, TABLE, BUTTON, EMBED, LITERAL, BASE, TEMPLATE, ROOT
cdef int MATHS, PERMALINKS, FARTHEST_WRAPPER
cdef bytes KINDS
cdef Tag A, MATH
cdef Words ATTRIBUTES, CLASSES
cdef dict CUSTOM_ELEMENTS, PLAYERS


@cython.final
cdef class Scope:
    cdef Scope outer
    cdef Py_ssize_t depth, wrapper_depth
    cdef list closers
    cdef object lists
    cdef Start source, heading, before_heading, wrapper
    cdef str label
    cdef bint in_picture, in_noscript, in_template, is_literal


@cython.final
cdef class Normalizer:
    cdef Reader reader
    cdef frozenset spare
    cdef object on_warning, lists, delimiters
    cdef bint honor_base, last_image_in_noscript
    cdef list out
    cdef Py_ssize_t depth, links
    cdef Scope scope
    cdef Start previous, last_image
    cdef CodeBlock code
    cdef Words sheet

    cdef bint passes(self, Event event) except -1
    cdef bint text(self, Text text) except -1
    cdef bint start(self, Start start) except -1
    cdef bint end(self, End end) except -1
    cdef Scope open_scope(self)
    cdef bint rewrite(self, list[Event] openers, list[Event] closers) except -1
    cdef bint replace(self, list[Event] events) except -1
    cdef bint taken(self) except -1
    cdef bint marked(self, Start start, int kind, long long marks) except -1
    cdef bint in_wrapper(self) except -1
    cdef bint by_kind(self, Start start, int kind, long long marks) except -1
    cdef bint rare_kind(self, Start start, int kind, long long marks) except -1
    cdef bint foreign(self, Start start) except -1
    cdef bint custom(self, Start start) except -1
    cdef bint link(self, Start start, long long marks) except -1
    cdef bint styled(self, Start start) except -1
    cdef bint paragraph(self, Start start, long long marks) except -1
    cdef bint image(self, Start start, long long marks) except -1
    cdef bint script(self, Start start) except -1
