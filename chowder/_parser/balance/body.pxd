from chowder._events cimport End, Start, Tag, Text, tag_named
from chowder._parser.balance.builder cimport Builder, Mode, insert_foreign, run_adoption_agency
from chowder._parser.balance._node cimport Node, new_node

cdef int CONTAINER, FORMATTING, HEADING, SPECIAL
cdef Tag A, ADDRESS, BUTTON, DD, DIV, DT, LI, NOBR, P
cdef list START_RULES, END_RULES
cdef bytes ENDS_PLAINLY
cdef Tag FORM, OPTGROUP, OPTION, SELECT


cdef class InBody(Mode):
    cpdef int start(self, Start token) except -1
    cpdef int end(self, End token) except -1
    cpdef int text(self, Text token) except -1
    cpdef bint finish(self) except -1


cdef int start_ordinary(Builder builder, Start token) except -1
cdef int start_formatting(Builder builder, Start token) except -1
cpdef int start_item(Builder builder, Start token) except -1
cdef int end_ordinary(Builder builder, Tag tag) except -1
cdef int end_formatting(Builder builder, Tag tag) except -1


cdef bint _is_select_fragment(Builder builder) except -1
cdef bint _close_select(Builder builder) except -1
