# The sanitizer's stack of open elements.


@cython.final
cdef class Ancestors:
    def __dealloc__(self):
        cdef Py_ssize_t index
        for index in range(self.depth):
            release(&self.levels[index])
        PyMem_Free(self.levels)

    cpdef int push(self, Rule rule, Tag written) except -1:
        cdef void* room
        if self.depth == self.capacity:
            room = PyMem_Realloc(self.levels, (2 * self.capacity + 64) * sizeof(Level))
            if room == NULL:
                raise MemoryError
            self.levels = <Level*>room
            self.capacity = 2 * self.capacity + 64
        cdef PyObject* parent = innermost_kept(self) if written is None else <PyObject*>rule.tag
        Py_INCREF(rule)
        Py_INCREF(written)
        self.levels[self.depth] = Level(<PyObject*>rule, <PyObject*>written, parent)
        self.depth += 1
        return 0

    cpdef Tag pop(self):
        cdef Level* level = innermost(self)
        written = <Tag>level.written
        self.depth -= 1
        release(level)
        return written

    cpdef Rule rule(self):
        return <Rule>innermost(self).rule

    cpdef Tag parent(self):
        return <Tag>innermost_kept(self)

    cpdef bint has_kept(self, str name) except -1:
        cdef Py_ssize_t index
        cdef Level* level
        for index in range(self.depth):
            level = &self.levels[index]
            if level.written != <PyObject*>None and (<Rule>level.rule).tag.name == name:
                return True
        return False


cdef inline Level* innermost(Ancestors ancestors) except NULL:
    if ancestors.depth == 0:
        raise IndexError("no element is open")
    return &ancestors.levels[ancestors.depth - 1]


cdef inline PyObject* innermost_kept(Ancestors ancestors) noexcept:
    return ancestors.levels[ancestors.depth - 1].parent if ancestors.depth else <PyObject*>None


cdef inline void release(Level* level) noexcept:
    Py_XDECREF(level.rule)
    Py_XDECREF(level.written)
