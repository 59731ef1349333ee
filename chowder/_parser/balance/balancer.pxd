cimport cython

from chowder._events cimport Doctype, End, Event, Start, Text
from chowder._scan cimport Scanner
from chowder._parser.balance.builder cimport Builder, Mode
from chowder._parser.balance._node cimport Node, roomy_list
from chowder._parser.balance.open_elements cimport OpenElements
from chowder._parser.balance.shortcut cimport Shortcut
from chowder._parser.balance.window cimport Window

cdef int BATCH, FOREIGN


@cython.final
cdef class Balancer:
    cdef readonly Scanner scanner
    cdef Builder builder
    cdef OpenElements stack
    cdef Mode foreign
    cdef Shortcut shortcut
    cdef bint context_is_foreign
    cdef object depth_guard
    cdef int crowded_depth
    cdef bint positions
    cdef bint done
    cdef object failure

    cpdef list run(self)
    cdef int fill(self) except -1
    cdef inline int process(self, Event token) except -1
    cdef inline int process_start(self, Mode mode, Start token) except -1
    cdef inline bint is_in_foreign_content(self) except -1
