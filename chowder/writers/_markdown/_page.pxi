# The buffers of whole blocks.


@cython.final
cdef class Frames(Buffer):
    cpdef int push(self, unsigned char role) except -1:
        return put_byte(self, role)

    cpdef int pop(self) except -1:
        if self.size == 0:
            raise IndexError
        self.size -= 1
        return self.data[self.size]

    cpdef int top(self) noexcept:
        return self.data[self.size - 1] if self.size else -1


@cython.final
cdef class Page(Buffer):
    cpdef int add(self, str text) except -1:
        if len(text) and PyUnicode_IS_ASCII(text):
            return put(self, PyUnicode_1BYTE_DATA(text), len(text))
        return self.write(text)

    cpdef int end_line(self, str prefix, bint leaves_blank) except -1:
        put_byte(self, c"\n")
        if leaves_blank:
            self.add(prefix)
            drop_last_spaces(self)
            put_byte(self, c"\n")
        return self.add(prefix) if prefix else 0

    cpdef int move_lines(self, Buffer lines, str prefix) except -1:
        cdef Bytes p = lines.data
        cdef Bytes end = p + lines.size
        cdef Bytes stop
        while prefix and p < end:
            stop = <Bytes>memchr(p, c"\n", end - p)
            if stop == NULL:
                break
            put(self, p, stop - p)
            self.end_line(prefix, False)
            p = stop + 1
            if p < end and p[0] == c"\n":
                drop_last_spaces(self)
        put(self, p, end - p)
        lines.size = 0
        return 0


cdef inline void drop_last_spaces(Buffer buffer) noexcept:
    while buffer.size and buffer.data[buffer.size - 1] == c" ":
        buffer.size -= 1


cpdef str code_text(Buffer buffer):
    cdef Py_ssize_t at
    for at in range(buffer.size):
        if buffer.data[at] < c" " and buffer.data[at] not in b"\t\n\r":
            buffer.data[at] = c" "
    text = buffer.take()
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


cpdef bint ends_line(Buffer buffer) noexcept:
    return buffer.size > 0 and buffer.data[buffer.size - 1] == c"\n"


cpdef Py_ssize_t longest_run_of(str text, str character) except -1:
    cdef Py_ssize_t size
    cdef Bytes data = <Bytes>PyUnicode_AsUTF8AndSize(text, &size)
    return longest_run(data, data + size, ord(character))


cpdef Py_ssize_t count_lines(Buffer buffer) noexcept:
    cdef Py_ssize_t at, count = 1
    for at in range(buffer.size):
        count += buffer.data[at] == c"\n"
    return count
