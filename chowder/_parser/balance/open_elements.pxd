cimport cython

from chowder._events cimport Tag
from chowder._parser.balance._node cimport Node
from chowder._parser.balance.window cimport Window

cdef int IMPLIED_END, SCOPE_BOUNDARY, SPECIAL
cdef int IN_FORMATTING, IN_PARAGRAPH, IN_SELECT, IN_TEMPLATE
cdef int[512] ADDS, KEEPS
cdef Tag OL, TABLE, TEMPLATE, UL


@cython.final
cdef class OpenElements:
    cdef public list[Node] nodes
    cdef public Node current
    cdef public Window window
    cdef public object on_pop

    cpdef int push(self, Node node) except -1
    cpdef Node pop(self)
    cpdef int pop_through(self, Node node) except -1
    cpdef int remove(self, Node node) except -1
    cpdef int refresh(self, Py_ssize_t first) except -1
    cpdef Py_ssize_t index(self, Node node) except -2
    cpdef Node in_scope(self, Tag tag)
    cpdef Node in_list_item_scope(self, Tag tag)
    cpdef Node in_table_scope(self, Tag tag)
    cpdef Node kind_in_scope(self, int flag)
    cpdef Node kind_in_table_scope(self, int flag)
    cdef Node find(self, Tag tag, int flag, int boundary, Tag stop, Tag other_stop)
    cpdef bint has_paragraph_in_button_scope(self) except -1
    cpdef bint has_select_in_scope(self) except -1
    cpdef bint has_template(self) except -1
    cpdef int generate_implied_end_tags(self, Tag spared) except -1


cdef int inherit(Node node, Node above) except -1
