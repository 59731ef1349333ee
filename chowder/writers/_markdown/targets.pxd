cimport cython

from chowder._events cimport Start, Text
from chowder._core.buffer cimport Buffer
from chowder.writers._markdown._line cimport Line, is_plain_phrase, needs_encoding, plain_url
from chowder.writers._markdown.bounds cimport Bounds
from chowder.writers._markdown.options cimport Options

cdef tuple _USUAL


@cython.final
cdef class Targets:
    cdef Options options
    cdef Bounds bounds
    cdef dict labels
    cdef Py_ssize_t labels_size
    cdef Line alt_line
    cdef Buffer escaped_alt

    cdef Text image_url(self, Start start)
    cdef Text checked(self, str url)
    cdef str spelled(self, str url)
    cdef str title(self, str title)
    cdef str alt_text(self, str alt)
    cdef Text label(self, Text url, str title)
    cdef str definitions(self)


cpdef str autolink(Line line, Py_ssize_t start, Text url)
@cython.locals(depth=Py_ssize_t)
cdef bint _is_balanced(str url) except -1
cdef str _without_references(str text)
cdef str _collapsed(str text)
