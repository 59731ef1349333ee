cdef object MARK
