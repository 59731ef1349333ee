cimport cython

from chowder._events cimport Tag
from chowder._parser.balance._node cimport Node, new_node
from chowder._parser.balance.window cimport Window

cdef int IMPLIED_END, SCOPE_BOUNDARY, SPECIAL
cdef int IN_FORMATTING, IN_PARAGRAPH, IN_SELECT, IN_TEMPLATE
cdef int[512] ADDS, KEEPS
cdef Tag OL, TABLE, TEMPLATE, UL
cdef int ACTIVE, COPIES_PER_BYTE, FLOOR, FREE_COPIES, KINDS


@cython.final
cdef class OpenElements:
    cdef public list[Node] nodes
    cdef public Node current
    cdef public Window window
    cdef public object on_pop

    cpdef int push(self, Node node) except -1
    cpdef Node pop(self)
    cpdef int pop_through(self, Node node) except -1
    cdef int remove(self, Node node) except -1
    cdef int refresh(self, Py_ssize_t first) except -1
    cpdef Py_ssize_t index(self, Node node) except -2
    cdef Node in_scope(self, Tag tag)
    cdef Node in_list_item_scope(self, Tag tag)
    cpdef Node in_table_scope(self, Tag tag)
    cdef Node kind_in_scope(self, int flag)
    cdef Node kind_in_table_scope(self, int flag)
    cdef Node find(self, Tag tag, int flag, int boundary, Tag stop, Tag other_stop)
    cdef bint has_paragraph_in_button_scope(self) except -1
    cdef bint has_select_in_scope(self) except -1
    cpdef bint has_template(self) except -1
    cdef int generate_implied_end_tags(self, Tag spared) except -1


cdef int inherit(Node node, Node above) except -1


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
    cdef int push_marker(self) except -1
    cpdef int clear_to_marker(self) except -1
    cdef Node find(self, Tag tag)
    @cython.locals(kinds=int)
    cdef int open_kinds(self) except? -1
    cpdef Py_ssize_t index(self, Node node) except -1
    cdef int remove(self, Node node) except -1
    cdef int replace(self, Py_ssize_t index, Node node) except -1
    cdef Py_ssize_t first_to_reopen(self) except -1
    cdef bint affords(self, Node node) except -1
    cdef Node copy(self, Node node)
