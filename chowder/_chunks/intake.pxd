from chowder._events cimport End, Event, Raw, Start, Text

cdef int UNRENDERED
