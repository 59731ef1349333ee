cimport cython

from chowder._events cimport End, Event, Raw, Start, Text
from chowder._chunks.nesting cimport Open

cdef int BLOCK


@cython.final
cdef class Tape:
    cdef readonly list events, places, gaps, headings
    cdef readonly list[Open] opens
    cdef readonly long long end, section_end
    cdef object longest_header
    cdef Open current, last_content, last_heading
    cdef tuple outermost
    cdef bint is_parted

    cdef note_content(self, str text)
    cdef note_heading_text(self, str text)
