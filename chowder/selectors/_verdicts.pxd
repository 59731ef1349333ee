cimport cython

cdef class Circuit


cdef class Listener:
    cdef readonly bint pending

    cdef int hear(self, bint answer, Circuit circuit) except -1


cdef class Verdict(Listener):
    cdef readonly bint answer
    cdef bint decisive
    cdef bint outcome
    cdef Py_ssize_t awaited
    cdef list[Listener] listeners
    cdef Py_ssize_t prune_at

    cdef int add_listener(self, Listener listener) except -1


@cython.final
cdef class Circuit:
    cdef Py_ssize_t records
    cdef list[Verdict] news

    cdef Verdict gate(self, bint decisive, bint outcome)
    cdef Verdict any_of(self)
    cdef int feed(self, Verdict gate, Verdict verdict) except -1
    cdef int close(self, Verdict gate) except -1
    cdef int decide(self, Verdict gate, bint answer) except -1
    cdef int spread(self) except -1
    cdef Verdict join(self, Verdict left, Verdict right, bint decisive)
    cdef Verdict either(self, Verdict left, Verdict right)
    cdef Verdict both(self, Verdict left, Verdict right)
    cdef Verdict opposite(self, Verdict verdict)


cdef Verdict _YES, _NO

cpdef Verdict known(bint answer)
cpdef bint is_yes(Verdict verdict) except -1
cpdef bint is_no(Verdict verdict) except -1
