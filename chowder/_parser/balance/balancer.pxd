cimport cython

from chowder._events cimport Doctype, End, Event, Start, Text, tag_named
from chowder._parser.balance.builder cimport Builder, Mode, insert_foreign
from chowder._parser.balance.fast_path cimport FastPath
from chowder._parser.balance.stacks cimport OpenElements
from chowder._parser.balance._node cimport Node, new_node, roomy_list
from chowder._parser.balance.window cimport Window
from chowder._scan cimport Scanner

cdef int BATCH, FOREIGN
cdef int HTML_INTEGRATION_POINT, LEAVES_FOREIGN, MATH_TEXT
cdef dict SVG_ELEMENT_CASE
cdef int FOSTERS, MARKER, RAW_TEXT, TABLE_PART, UNRENDERED, VOID


cdef class DepthGuard


@cython.final
cdef class Balancer:
    cdef readonly Scanner scanner
    cdef Builder builder
    cdef OpenElements stack
    cdef Mode foreign
    cdef FastPath fast_path
    cdef bint context_is_foreign
    cdef DepthGuard depth_guard
    cdef int crowded_depth
    cdef bint positions
    cdef bint done
    cdef public bint reads_xml_syntax
    cdef int declared
    cdef object failure

    cpdef list run(self)
    cdef int fill(self) except -1
    cdef inline int process(self, Event token) except -1
    cdef inline int process_start(self, Mode mode, Start token) except -1
    cdef inline bint is_in_foreign_content(self) except -1


cdef class InForeignContent(Mode):
    cpdef int start(self, Start token) except -1
    cpdef int end(self, End token) except -1
    cpdef int text(self, Text token) except -1
    cdef Node adjusted_current(self)
    cdef Mode break_out(self)


@cython.final
cdef class DepthGuard:
    cdef Builder builder
    cdef Py_ssize_t limit, base
    cdef dict owed
    cdef bint dropped_table

    @cython.locals(height=Py_ssize_t, levels=int)
    cdef bint admits(self, Start token) except -1
    cdef bint absorbs(self, End token) except -1
    cdef bint is_open_above_base(self, str name) except -1
    cdef expire(self)
    cdef bint drop(self, Start token) except -1
    cdef owe(self, str name)
    cdef Node close_early(self)
