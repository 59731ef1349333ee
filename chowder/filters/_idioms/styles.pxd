cimport cython

from chowder._core.url_bytes cimport with_added
from chowder._core.words cimport TokenSet, first_word, value_contains, words_touch
from chowder._events cimport End, Event, Start, Tag, Text
from chowder._rewriter.rewriter cimport Rewriter

cdef long long BOLD, ITALIC, LOWERED, MONOSPACE, NOT_BOLD, NOT_ITALIC, RAISED, STRUCK, WRAPS_SPACES
cdef long long BLOCKED, FLEX_ITEM, FLOATS, FROM_GOOGLE_DOCS, INLINE_BOX, IN_MONOSPACE, LETTERS, ROMAN
cdef long long MARGIN_AFTER, MARGIN_BEFORE, UNREAD_SHEETS, IN_PAGE
cdef int OTHER, PHRASE, STRONG, EMPHASIS, LINK, PARAGRAPH, DIVISION, ITEM
cdef int BLOCK, TABLE_PART, VOID, IN_TITLE, IN_CODE_WRAPPER, FARTHEST_MARKER, FARTHEST_ANCHOR
cdef int LONGEST_MARKER, FARTHEST_CLASS, IN_MENU
cdef tuple ELEMENTS
cdef bytes KINDS, MAY_STAND_APART
cdef Tag A, FOOTER, LABEL, LI, OL, P, SUP, TIME
cdef Start DIV
cdef TokenSet WIKI_MARKS, FIELDS


@cython.final
cdef class Citations:
    cdef public dict marks
    cdef public set ids
    cdef public Py_ssize_t count


@cython.locals(style=cython.longlong, flag=cython.longlong)
cpdef bint emphasize(Start start, Rewriter rewriter) except -1
cdef bint begins_with_text(Rewriter rewriter) except -1
cdef bint _is_another_link(Start link, Text before, Rewriter rewriter) except -1
cdef bint _may_be_styled(Start link, Rewriter rewriter) except -1
cdef bint _reads_apart(str last, Start start, Rewriter rewriter) except -1
