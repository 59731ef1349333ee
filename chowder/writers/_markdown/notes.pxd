cimport cython

from chowder._core.buffer cimport Buffer
from chowder._events cimport Start
from chowder.writers._markdown._line cimport KeyedText, Line, Strings
from chowder.writers._markdown.blocks cimport Blocks
from chowder.writers._markdown.options cimport Bounds
from chowder.writers._markdown.phrases cimport Phrases

cdef Py_ssize_t NOWHERE, ENTRY_SIZE, NOTE_INDENT
cdef long long IN_PAGE
cdef str KEY_START, KEY_END, BRACKETS

cpdef str github_slug(str title)
cdef bint _is_in_slugs(Py_UCS4 character) except -1
cdef str _decoded(str name)


@cython.final
cdef class Anchors:
    cdef bint is_djot
    cdef Bounds bounds
    cdef Strings ids, titles
    cdef dict holders, numbers, repeats
    cdef list firsts, lasts, open, slugs
    cdef set missed
    cdef Py_ssize_t room, count, open_depth, adjacent, adjacent_words, heading_words
    cdef Py_ssize_t numbered, ids_read, titles_read

    cdef int add(self, Start start, bint is_name, Py_ssize_t words, Py_ssize_t depth) except -1
    cdef int leave(self) except -1
    cdef int add_heading(self, Line line, Py_ssize_t words_before, Py_ssize_t words) except -1
    cdef Py_ssize_t number_of(self, str name) except -2
    cdef Py_ssize_t heading_of(self, Py_ssize_t number) except -2
    cdef bint is_heading(self, Py_ssize_t number) except -1
    cdef str slug(self, Py_ssize_t heading)
    cdef str destination(self, str url, Py_ssize_t words, bint must_decide)
    cdef int report(self) except -1


@cython.final
cdef class Note:
    cdef str key, label, mark, url
    cdef readonly bint is_defined
    cdef bint is_cited, is_promised, is_item
    cdef Note earlier

    cpdef Note meant(self)


@cython.final
cdef class Notes:
    cdef Anchors anchors
    cdef Phrases phrases
    cdef Blocks blocks
    cdef readonly dict by_key
    cdef dict by_name
    cdef set labels
    cdef KeyedText held
    cdef Note open, cited
    cdef Py_ssize_t room, count, open_depth

    cdef Note new_note(self, str name, Note earlier)
    cdef bint begin_reference(self, Start link) except -1
    cdef bint begin_label(self) except -1
    cdef int end_mark(self) except -1
    cdef str cite(self, Note note, str mark)
    cdef str new_label(self, str mark)
    cdef bint begin_note(self, str name, Py_ssize_t depth, bint is_item) except -1
    cdef int call_it(self, str mark) except -1
    cdef int end_note(self) except -1
    cdef str link(self, str url, bint must_decide)
    cdef str reference(self, Note note, bint must_decide, bint is_end)
    cdef str plain_reference(self, Note note)
    cdef str closing_bracket(self, str mark)
    cdef str definition(self, Note note, bint must_decide)
    cdef str item_marker(self, Note note)
    @cython.locals(overdue=Py_ssize_t)
    cdef str released(self, Buffer out, bint is_end)
    cdef int finish(self) except -1
