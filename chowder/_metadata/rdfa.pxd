cimport cython

from chowder._events cimport Start
from chowder._metadata.recorder cimport Element, Collected
from chowder._core.url_bytes cimport BaseUrl

cdef int CONTENT, PREFIX, PROPERTY, RELATION, RESOURCE, TYPEOF, VOCAB
cdef int _OWN, _STATING, _STATEMENT_COST
cdef list _NO_NAMES


@cython.final
cdef class _Context:
    cdef Py_ssize_t depth
    cdef str subject, target, vocabulary
    cdef list forward, backward


@cython.final
cdef class _Graph:
    cdef Collected page
    cdef BaseUrl resolver
    cdef str base
    cdef Py_ssize_t allowance, blank_count
    cdef dict nodes, prefixes
    cdef set stated
    cdef list[_Context] contexts
    cdef list shadowed

    cdef read(self, Element element)
    cdef open_relations(self, _Context inner, tuple[str, str] related, str target)
    cdef leave_to(self, Py_ssize_t depth)
    cdef declare_prefixes(self, Start start, Py_ssize_t depth)
    cdef str vocabulary(self, Start start)
    cdef tuple relations(self, Start start, int marks)
    cdef tuple subject_alone(self, Element element, _Context context)
    cdef tuple subject_and_object(self, Element element, _Context context)
    cdef dict value(self, Element element, str typed, bint related, str vocabulary)
    cdef relate(self, str subject, list[str] forward, list[str] backward, str target)
    cdef state(self, str subject, str name, value)
    cdef spend(self, Py_ssize_t cost)
    cdef list names(self, str words, str vocabulary)
    cdef str expanded(self, str prefix, str rest)
    cdef str about(self, Element element)
    cdef str resource(self, Start start)
    cdef str identifier(self, str written)
    cdef str blank(self)


cdef Py_ssize_t _size(str text) except -1
