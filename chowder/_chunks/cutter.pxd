cimport cython

from chowder._core.words cimport TokenSet
from chowder._events cimport Start
from chowder.writers._markdown._line cimport Page, Strings
from chowder.writers._markdown.blocks cimport Container, Observer
from chowder.writers._markdown.options cimport Options
from chowder.writers._markdown.phrases cimport Phrases
from chowder.writers._markdown.writer cimport Writer

cdef int LABEL, CAPTION, ASIDE, PLAIN_BLOCK, PARAGRAPH, QUOTE, FARTHEST_ASIDE, BLOCK_SIZE
cdef int AFTER_LABEL, IN_SPAN, MUST_CUT, NEVER, SENTENCE
cdef bytes KINDS
cdef str KEY_START
cdef TokenSet ASIDES, ASIDE_ROLES


@cython.final
cdef class Section:
    cdef Section outer
    cdef int level
    cdef str url
    cdef tuple headings


cdef class Unit:
    cdef readonly str text, opening, closing
    cdef readonly Py_ssize_t lead, cost
    cdef readonly tuple notes
    cdef object note
    cdef Section section

    cdef int become(self, str text, Py_ssize_t lead, str opening, str closing, int cost) noexcept


cdef class Block(Unit):
    cdef readonly int kind, level, label
    cdef readonly str markers
    cdef readonly Block caption
    cdef object form

    cdef int describe(self, int kind, str markers, int level, int label) noexcept


cdef class Outline(Observer):
    cdef Writer writer
    cdef Page out
    cdef object footnotes
    cdef str address
    cdef list ancestors, asides, markers, ready
    cdef Py_ssize_t label, label_depth, level, gap, given, held, unheaded, named_words
    cdef Start named
    cdef Section section
    cdef Block last
    cdef bint is_done

    cdef int enter(self, Start start, Py_ssize_t depth) except -1
    cdef int leave(self, Py_ssize_t depth) except -1
    cdef int anchor(self, Start start, Py_ssize_t words) except -1
    @cython.locals(start=Start, named=Start)
    cdef str heading_id(self, Py_ssize_t words)
    cdef int heading(self, int level, Py_ssize_t words) except -1
    cdef Py_ssize_t aside_depth(self) except -1
    @cython.locals(index=Py_ssize_t)
    cdef int begin_block(self, int kind, Py_ssize_t shared, Py_ssize_t gap) except -1
    cdef int end_block(self) except -1
    cdef Block next_block(self)
    cdef bint must_wait(self) except -1
    cdef int write_more(self) except -1


cdef str _reopened(Container container, str outer, Py_ssize_t outer_width)


@cython.final
cdef class Cutter:
    cdef Outline outline
    cdef Phrases phrases
    cdef readonly Options options
    cdef readonly Py_ssize_t size
    cdef Py_ssize_t reach, overlap, repeated, fitted
    cdef object length, footnotes
    cdef list units, sources, targets
    cdef str fitted_text

    cdef inline Unit unit(self, Py_ssize_t index)
    cdef bint has(self, Py_ssize_t index) except -1
    cdef Block next_block(self)
    cdef Unit adopted(self, Unit unit, Unit whole)
    cdef bint split(self, Py_ssize_t index) except -1
    cdef str text_of(self, Py_ssize_t start, Py_ssize_t stop)
    cpdef str completed(self, str text, dict notes)
    cdef Py_ssize_t size_of(self, str text) except? -1
    cdef bint fits(self, Py_ssize_t start, Py_ssize_t stop) except -1
    @cython.locals(probe=long, total=long, low=long, high=long, step=long)
    cdef Py_ssize_t most_that_fit(self) except -1
    cdef Py_ssize_t next_cut(self) except -1
    @cython.locals(best=Py_ssize_t, cost=Py_ssize_t)
    cdef Py_ssize_t best_cut(self, Py_ssize_t count) except -1
    cdef bint lighten(self, Py_ssize_t index, bint can_wait) except -1
