cimport cython





@cython.final
cdef class Options:
    cdef readonly str bullet, emphasis, code_style, code_language
    cdef readonly bint is_djot, underlines, breaks_with_spaces, autolinks, raw_html, unsafe
    cdef readonly bint has_links, has_references, has_alt_text, has_images, has_data_images
    cdef readonly bint pads_tables, repeats_spans
    cdef readonly Py_ssize_t wrap
    cdef readonly frozenset keep_tags
    cdef readonly object limits, on_warning


cdef str _choice(dict given, str name, tuple choices)
cdef bint _switch(dict given, str name) except -1


@cython.final
cdef class Bounds:
    cdef readonly Py_ssize_t window, window_bytes, nesting
    cdef public long long earned
    cdef long long spent, indented
    cdef object on_warning
    cdef list warned

    cpdef bint spend(self, long long size) except -1
    cpdef bint spend_on_indents(self, long long size) except -1
    cpdef int warn(self, str cause) except -1
    cpdef int tell(self, str message) except -1
