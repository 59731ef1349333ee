from chowder._events cimport Tag
from chowder.filters._sanitize._ancestors cimport Ancestors

cdef int FOREIGN, HTML_INTEGRATION_POINT, MATH_TEXT, TABLE_PART

cpdef bint fits(Tag tag, Ancestors ancestors) except -1
