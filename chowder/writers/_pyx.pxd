from chowder._events cimport Comment, Doctype, End, Instruction, Raw, Start, Text
from chowder.writers._pyx_lines cimport PyxBuffer

cdef Py_ssize_t PIECE_SIZE

cdef int write_event(PyxBuffer out, object event) except -1
