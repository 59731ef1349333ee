cimport cython

from chowder._events cimport End, Event, Start, Tag


@cython.final
cdef class Node:
    cdef public Start start
    cdef public Tag tag
    cdef public int flags
    cdef public End end
    cdef public Node parent
    cdef public list[object] pending
    cdef public Py_ssize_t flushed
    cdef public long long offset
    cdef public int depth
    cdef public int context
    cdef public bint is_open
    cdef public bint is_held
    cdef public bint has_started
    cdef public bint is_active


cpdef Node new_node(Start start)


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

    cpdef int add(self, Node parent, Event event) except -1
    cpdef int open(self, Node parent, Node node) except -1
    cpdef int close(self, Node node) except -1
    cpdef int mark_closed(self, Node node) except -1
    cpdef int attach(self, Node parent, object item, Node before) except -1
    cpdef int detach(self, Node node) except -1
    cpdef int flush(self) except -1
    cdef int emit_end(self, Node node) except -1
    cpdef bint has_room(self) noexcept
    cpdef int enforce_limits(self) except -1


cdef Py_ssize_t index_of(list[object] items, object item) except -1
