cimport cython

from chowder._events cimport End, Event, Start, Tag, Text, tag_named
from chowder._parser.balance.stacks cimport FormattingList, OpenElements
from chowder._parser.balance._node cimport Node, new_node
from chowder._parser.balance.window cimport Window
from chowder._scan cimport Scanner

cdef int FOSTERS
cdef dict _CONTENTS
cdef Tag P, TABLE, TEMPLATE
cdef int SCOPE_BOUNDARY, SPECIAL


cdef class Builder


cdef class Mode:
    cdef public Builder builder
    cdef int content

    cpdef int start(self, Start token) except -1
    cpdef int end(self, End token) except -1
    cpdef int text(self, Text token) except -1
    cpdef int comment(self, Event token) except -1
    cpdef bint finish(self) except -1


@cython.final
cdef class Builder:
    cdef public Scanner scanner
    cdef public Window window
    cdef public OpenElements stack
    cdef public FormattingList formatting
    cdef public dict mode_classes
    cdef dict[str, Mode] modes
    cdef public Mode mode
    cdef public Mode in_body
    cdef public Mode original_mode
    cdef public list template_modes
    cdef public Node context
    cdef public Node head
    cdef public Node body
    cdef public Node form
    cdef public bint scripting
    cdef public bint quirks
    cdef public bint frameset_ok
    cdef public bint awaits_body_tag
    cdef public bint fosters
    cdef bint is_catching_up
    cdef public bint skips_newline
    cdef public bint self_closing_allowed
    cdef public object limits
    cdef public object on_limit
    cdef public object on_error
    cdef int most_depth

    cpdef Mode rules(self, str name)
    cpdef Mode switch(self, str name)
    cpdef int error(self, str code) except -1
    cdef Start implied(self, str name)
    cpdef Node insert(self, Start token)
    cpdef int insert_void(self, Start token) except -1
    cpdef int insert_leaf(self, Event event) except -1
    cdef int insert_text(self, Text token) except -1
    cdef bint passes_through(self) noexcept
    cdef int reopen_formatting(self) except -1
    cdef int insert_text_element(self, Start token, int kind) except -1
    cpdef int attach(self, Node target, object item) except -1
    cpdef int reconstruct_formatting(self) except -1
    cpdef int close(self, Node node) except -1
    cdef int close_paragraph(self) except -1
    cdef int forbid_frameset(self) except -1
    cpdef int release_body(self) except -1


cpdef int insert_foreign(Builder builder, Start token, str namespace) except -1


cpdef bint run_adoption_agency(Builder builder, Tag subject) except -1
cdef bint is_in_scope(list[Node] nodes, Py_ssize_t index) except -1
cdef int adopt(Builder builder, Py_ssize_t index, Py_ssize_t block_index) except -1
cdef int reopen_from(Builder builder, Py_ssize_t first) except -1
