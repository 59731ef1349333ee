cimport cython

from chowder._events cimport Start
from chowder.writers._markdown.blocks cimport Blocks
from chowder.writers._markdown.options cimport Bounds
from chowder.writers._markdown.phrases cimport Phrases, is_in_page

cdef Py_ssize_t NOWHERE, ENTRY_SIZE, MOST_ADJACENT, NOTE_INDENT
cdef str KEY_START, KEY_END, BRACKETS

cpdef str github_slug(str title)
cdef bint _is_in_slugs(Py_UCS4 character) except -1
cdef str _decoded(str name)


@cython.final
cdef class Anchor:
    cdef str name
    cdef Py_ssize_t heading, words, depth
    cdef bint is_heading

    cdef int place(self, str name, Py_ssize_t heading, Py_ssize_t words, bint is_heading) noexcept


@cython.final
cdef class Anchors:
    cdef bint is_djot
    cdef Bounds bounds
    cdef dict by_name, repeats
    cdef list titles, slugs, open, adjacent
    cdef set missed
    cdef str heading_id
    cdef Py_ssize_t room, open_depth, adjacent_words, heading_words

    cdef int add(self, str name, Py_ssize_t words, Py_ssize_t depth) except -1
    cdef int leave(self) except -1
    cdef str add_heading(self, str title, Py_ssize_t words_before, Py_ssize_t words)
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
    cdef int finish(self) except -1


cdef str after_reference(str before, str after, bint is_djot)


@cython.final
cdef class Backlog:
    cdef Anchors anchors
    cdef Notes notes
    cdef list pieces, parts
    cdef Py_ssize_t size, spelled

    cdef list released(self, str piece, bint is_end)
    cdef bint spell(self, Py_ssize_t index, bint must_decide, bint is_end) except -1
