cimport cython

from chowder.filters._main_content.model cimport Block, BlockTree

cdef long long HIDDEN


@cython.final
cdef class Choice:
    cdef readonly BlockTree tree
    cdef readonly list blocks, passages
    cdef readonly Block whole, title, first_kept, last_kept
    cdef readonly dict bylines
    cdef readonly bint is_cloaked
    cdef readonly double confidence
    cdef public str kind

    @cython.locals(shown=double, hidden=double, cut=double, size=double, right=double)
    cpdef keep_likely(self)
    cpdef keep(self, Block block)
    cpdef drop(self, Block block)
    cpdef tally(self)
    cpdef Block root(self)
    cpdef Block passage_at(self, Py_ssize_t place)
    cpdef bint is_over_title(self, Block block) except -1
    cpdef bint is_before_title(self, Block block) except -1
