from chowder._events cimport Tag

cdef int FOREIGN, HTML_INTEGRATION_POINT, MATH_TEXT, TABLE_PART

cpdef bint fits(Tag tag, list[Tag] ancestors) except -1
