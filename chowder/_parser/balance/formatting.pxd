cimport cython

from chowder._events cimport Tag
from chowder._parser.balance._node cimport Node, new_node
from chowder._parser.balance.window cimport Window

cdef int ACTIVE, COPIES_PER_BYTE, FREE_COPIES, KINDS
cdef int[512] ADDS


@cython.final
cdef class FormattingList:
    cdef public list[Node] entries
    cdef public Node marker
    cdef Window window
    cdef object on_limit
    cdef Py_ssize_t most
    cdef Py_ssize_t most_in_all
    cdef long long copied

    cpdef int push(self, Node node) except -1
    cdef int forget_third_twin(self, Node node, Py_ssize_t first) except -1
    cpdef int push_marker(self) except -1
    cpdef int clear_to_marker(self) except -1
    cpdef Node find(self, Tag tag)
    @cython.locals(kinds=int)
    cdef int open_kinds(self) except? -1
    cpdef Py_ssize_t index(self, Node node) except -1
    cpdef int remove(self, Node node) except -1
    cpdef int replace(self, Py_ssize_t index, Node node) except -1
    cpdef Py_ssize_t first_to_reopen(self) except -1
    cpdef bint affords(self, Node node) except -1
    cpdef Node copy(self, Node node)
