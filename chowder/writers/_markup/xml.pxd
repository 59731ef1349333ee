cimport cython

from chowder._events cimport Comment, Doctype, End, Instruction, Raw, Start, Tag, Text
from chowder.writers._buffers cimport MarkupBuffer, has_name_as_value, has_plain_names, may_declare

cdef int FOREIGN, VOID
cdef Py_ssize_t PIECE_SIZE, NOWHERE
cdef Tag META


@cython.final
cdef class Namespaces:
    cdef str encoding
    cdef bint declare_default
    cdef dict conventional
    cdef readonly dict bound
    cdef set ids
    cdef list replaced

    cdef tuple _split(self, str name)
    cdef str _lookup(self, str prefix, dict[str, str] declared)
    cdef str _declared_prefix(self, str name)
    cdef dict[str, str] _declarations(self, Start start)
    cdef str _element_uri(self, str namespace, str prefix, str local, dict[str, str] declared)
    cdef str _invented_uri(self, str prefix)
    cdef dict[str, str] _attributes(self, Start start, dict[str, str] declared)


@cython.final
cdef class XmlWriter:
    cdef MarkupBuffer out
    cdef object dialect
    cdef Namespaces namespaces
    cdef object on_warning
    cdef str default_namespace
    cdef list open
    cdef bint html_method
    cdef bint self_closes
    cdef bint in_start_tag
    cdef bint in_root
    cdef bint has_doctype
    cdef bint is_wrapped
    cdef Py_ssize_t raw_depth
    cdef Py_ssize_t window
    cdef Py_ssize_t wrapper_at
    cdef Py_ssize_t root_end_at

    cdef int start(self, Start start) except -1
    cdef int start_respelled(self, Start start) except -1
    cdef int end(self, End end) except -1
    cdef int text(self, Text text) except -1
    cdef int other(self, object event) except -1
    cdef int finish_start_tag(self) except -1
    cdef str pop_end_tag(self)
    cdef int begin_root(self, Start start) except -1
    cdef int make_room(self) except -1
    cdef int wrap(self, str name) except -1
    cdef bint can_flush(self) except -1
    cdef int finish(self) except -1
