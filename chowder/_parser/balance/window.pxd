cimport cython

from chowder._events cimport End, Event, Start
from chowder._parser.balance._node cimport Node, new_node

cdef Start _ROOT


@cython.final
cdef class Stretch:
    cdef readonly list[Event] events
    cdef readonly Py_ssize_t count


@cython.final
cdef class Window:
    cdef public list output
    cdef public Node document
    cdef public Node cursor
    cdef public Node blocker
    cdef public Py_ssize_t count
    cdef public long long offset
    cdef public long long since
    cdef public Event position
    cdef Py_ssize_t most_nodes
    cdef Py_ssize_t most_bytes

    cdef int add(self, Node parent, Event event) except -1
    cdef int hold(self, Node parent, list[Event] events) except -1
    cdef int open(self, Node parent, Node node) except -1
    cpdef int close(self, Node node) except -1
    cpdef int mark_closed(self, Node node) except -1
    cpdef int attach(self, Node parent, object item, Node before) except -1
    cpdef int detach(self, Node node) except -1
    cpdef int flush(self) except -1
    cdef inline int emit_end(self, Node node) except -1
    cdef bint has_room(self) noexcept
    cdef Py_ssize_t nodes_left(self) noexcept
    cdef long long last_offset(self, long long offset) noexcept
    cdef int enforce_limits(self) except -1


cdef Py_ssize_t index_of(list[object] items, object item) except -1
