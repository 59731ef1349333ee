cimport cython

from chowder._events cimport Start

cdef int BLOCK


@cython.final
@cython.trashcan(True)
cdef class Box:
    cdef readonly Start start
    cdef public Box parent, block
    cdef public Py_ssize_t number, after, first, last, read_before
    cdef public long long hints, id_hints
    cdef public bint in_link, in_code, is_clutter, is_vital, is_whole, is_dropped
    cdef public Py_ssize_t own_size, own_linked, own_stops, size, linked, plain, pointing
    cdef public Py_ssize_t links, images, quotes, exhibits, paragraphs, headings, linked_headings
    cdef public double prose, noise, focus, prose_before, trust

    cpdef bint holds(self, Box other) except -1
    cpdef Box around(self, Box other)
    cpdef str kind(self)
