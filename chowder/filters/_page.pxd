cimport cython

from chowder._core.words cimport SubstringSet, opens_with, value_contains
from chowder._events cimport Start, Tag, Text
from chowder._rewriter.rewriter cimport Rewriter

cdef long long DOLLARS, FROM_GOOGLE_DOCS, TYPESET, UNREAD_SHEETS
cdef SubstringSet TYPESETTERS
cdef Tag SCRIPT, STYLE
cdef tuple DOCS_SHEETS


@cython.final
cdef class Page:
    cdef readonly bint has_scripts
    cdef bint has_missed_tex
    cdef Py_ssize_t next_look
    cdef readonly list docs_sheet


@cython.locals(facts=cython.longlong, weight=Py_ssize_t, distance=Py_ssize_t)
cpdef bint look_for_typesetter(Text text, Rewriter rewriter) except -1
@cython.locals(size=Py_ssize_t)
cpdef bint read_sheet(Start start, Rewriter rewriter) except -1
cpdef bint note_link(Start start, Rewriter rewriter) except -1
cpdef bint note_script(Start start, Rewriter rewriter) except -1
cdef long long typesetting(Start script, code, long long facts) except -1
