cimport cython

from chowder.writers._markdown._line cimport Line
from chowder.writers._markdown.options cimport Options

cdef int LETTER, PUNCTUATION, SPACE, UNSURE, EMPHASIS, STRONG, STRUCK, MOST_ROUNDS


@cython.final
cdef class Span:
    cdef int style
    cdef Py_ssize_t start, end, opening_run
    cdef str marker
    cdef Span joined
    cdef bint is_dropped, is_last_try, is_open


@cython.final
cdef class Edge:
    cdef Span span
    cdef bint opens
    cdef Py_ssize_t at


cpdef int delimit(Line line, list[Span] ends, Line out, Options options) except -1
@cython.locals(at=Py_ssize_t, follows_space=bint)
cdef list _joined_around_links(Line line, list[Span] ends)
cdef bint _fills_link_before(Line line, Span inner, Span span) except -1
cdef bint _are_twins(Span first, Span second) except -1
@cython.locals(last_end=Py_ssize_t, index=Py_ssize_t)
cdef bint _are_all_simple(Line line, list[Span] ends) except -1
@cython.locals(copied=Py_ssize_t, at=Py_ssize_t)
cdef int _delimit_simply(Line line, list[Span] ends, Line out, Options options) except -1
cdef str _delimiter(str marker, int style)
cdef list _edges(list[Span] ends)
cdef str _djot_delimiter(Line line, Edge edge)
cdef str _first_marker(int style, Options options)
cdef Py_ssize_t _length(Span span) except -1
cdef list _shed_punctuation(Line line, list[Edge] edges)
cdef int _keep(list[Edge] kept, Edge edge) except -1
cdef bint _touches_word(Line line, Edge edge) except -1
cdef int _move_into_links(Line line, list[Edge] edges) except -1
cdef int _settle_markers(Line line, list[Edge] edges, Options options) except -1
cdef list _with_markers(list[Edge] edges)
@cython.locals(first=Py_ssize_t, stop=Py_ssize_t)
cdef list _misread_spans(Line line, list[Edge] edges)
cdef bint _is_same_run(Edge edge, Edge other) except -1
@cython.locals(length=Py_ssize_t)
cdef int _check_run(
    Line line, list[Edge] edges, Py_ssize_t first, Py_ssize_t stop,
    list[Span] around, list[Span] misread,
) except -1
cdef int _beside(Line line, list[Edge] edges, Py_ssize_t index, Py_ssize_t step) except -1
cdef bint _is_flanking(int inside, int outside, str marker) except -1
cdef bint _may_be_flanking(int inside, int outside) except -1
cdef bint _closes_any(list[Span] around, str marker, Py_ssize_t length, Py_ssize_t in_run) except -1
