from chowder.filters._main_content.box cimport Box

cdef int BODY_TEXT, CLUTTER, COMMENTS, HIDDEN, MAIN, SIGNATURE

cdef bint is_named_clutter(Box box) except -1
cdef double trust_in(Box box, Py_ssize_t plain) except -1
