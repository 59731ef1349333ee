from chowder._events cimport Start, Tag
from chowder._parser.balance._node cimport Node, new_node
from chowder._parser.balance.builder cimport Builder

cdef Tag FORM, OPTGROUP, OPTION, SELECT, SELECTEDCONTENT

cdef bint _is_select_fragment(Builder builder) except -1
cdef bint _close_select(Builder builder) except -1
