cimport cython

from chowder._events cimport Event, Start


@cython.final
cdef class AttributePattern:
    cdef tuple html_names
    cdef tuple foreign_names
    cdef tuple xml_names
    cdef char operator
    cdef int folding
    cdef bytes value
    cdef bytes lower

    cpdef bint matches(self, Start start, bint quirks) except -1


cpdef str ascii_lower(str text)
cpdef Event detached(Event event)
