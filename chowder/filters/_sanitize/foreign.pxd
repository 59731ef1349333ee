from chowder._events cimport Tag

cdef int FOREIGN, HTML_INTEGRATION_POINT, MATH_TEXT, TABLE_PART

cpdef bint fits(Tag tag, list ancestors) except -1
