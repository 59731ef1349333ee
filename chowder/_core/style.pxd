from chowder._events cimport Start

cpdef int style_of(Start start) except -1
