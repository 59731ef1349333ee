cimport cython

from chowder._events cimport Tag
from chowder.tagsoup._attributes cimport AttributeRules, written_size


@cython.final
cdef class Kind:
    cdef readonly Tag tag
    cdef readonly str key
    cdef readonly long long contains
    cdef readonly long long member_of
    cdef readonly AttributeRules attributes
    cdef readonly Py_ssize_t size
    cdef public Kind parent
    cdef public bint restartable
    cdef public bint unclosable
    cdef public bint raw_text
