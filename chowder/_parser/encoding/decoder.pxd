cimport cython

from chowder._events cimport Start, Tag
from chowder._scan cimport Scanner, ascii_prefix, mentions_meta, utf8_prefix

cdef Py_ssize_t _PRESCAN_SIZE
cdef int DATA
cdef Tag BODY, META
cdef bytes TEXT_KINDS


cdef class MetaFinder


@cython.final
cdef class Decoder:
    cdef readonly object encoding
    cdef object _label, _limits, _to_text, _declared
    cdef MetaFinder _meta_finder
    cdef bint _is_xml, _has_begun, _is_chosen
    cdef bytes _held, _head
    cdef bytearray _sample
    cdef Py_ssize_t _sample_size
    cdef long long _passed

    cpdef bytes decode(self, chunk, bint final=*)
    cdef bytes _step(self, bytes data, bint final)
    cdef bytes _begin(self, bytes data, bint final)
    @cython.locals(size=Py_ssize_t)
    cdef bytes _undecided(self, bytes data, bint final)
    cdef _look_for_declaration(self, bytes data, Py_ssize_t ascii_size)
    cdef bytes _by_guess(self, bytes data, bytes sample, bint final)
    cdef _choose(self, name)
    @cython.locals(size=Py_ssize_t)
    cdef bytes _validate(self, bytes data, bint final)


cdef bint _is_plain_utf8(bytes whole) except -1
cdef _from_valid_sample(bytes sample)
cdef _from_meta(Start meta)
cdef _as_declared(str label)


cdef class MetaFinder:
    cdef Scanner scanner
    cdef bint skips_scripts
    cdef long long fed

    @cython.locals(start=Start)
    cdef feed(self, bytes data, long long stop)
