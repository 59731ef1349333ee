from chowder._events cimport Tag
from chowder._parser.balance.builder cimport Builder
from chowder._parser.balance._node cimport Node

cdef int SCOPE_BOUNDARY, SPECIAL

cpdef bint run_adoption_agency(Builder builder, Tag subject) except -1
cdef bint is_in_scope(list[Node] nodes, Py_ssize_t index) except -1
cdef int adopt(Builder builder, Py_ssize_t index, Py_ssize_t block_index) except -1
cdef int reopen_from(Builder builder, Py_ssize_t first) except -1
