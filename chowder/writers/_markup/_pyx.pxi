# The lines of PYX.


@cython.final
cdef class PyxBuffer(Buffer):
    def fill(self, events, Py_ssize_t size):
        for event in events:
            self.write_event(event)
            if self.size >= size:
                return True
        return False

    cdef int write_event(self, event) except -1:
        if isinstance(event, Text):
            return self.write_lines(<Text>event)
        if isinstance(event, Start):
            return self.write_start(<Start>event)
        if isinstance(event, End):
            return self.write_end((<End>event)._tag)
        if isinstance(event, Instruction):
            return self.write_instruction(event.target, event.text)
        if isinstance(event, Raw):
            return self.write(event.text)
        if isinstance(event, (Comment, Doctype)):
            return 0
        raise TypeError(f"the PYX writer takes events, not {type(event).__name__}")

    cdef int write_start(self, Start start) except -1:
        cdef Py_ssize_t index
        put_line_start(self, c"(", bytes_slice(start._tag.utf8), c"\n")
        for index in range(start._attribute_count()):
            put_line_start(self, c"A", start._name_at(index), c" ")
            put_line_end(self, start._value_at(index))
        return 0

    cdef int write_end(self, Tag tag) except -1:
        return put_line_start(self, c")", bytes_slice(tag.utf8), c"\n")

    cdef int write_lines(self, Text text) except -1:
        """As in TagSoup, each line feed has a line of its own."""
        cdef Slice piece = text._utf8()
        cdef Bytes stop, p = piece.data, end = piece.data + piece.size
        while p < end:
            put_byte(self, c"-")
            if p[0] == c"\n":
                put_escape(self, p[0])
                p += 1
            else:
                while p < end and p[0] != c"\n":
                    stop = find_escape(p, end)
                    put(self, p, stop - p)
                    p = stop
                    if p < end and p[0] != c"\n":
                        put_escape(self, p[0])
                        p += 1
            put_byte(self, c"\n")
        return 0

    cdef int write_instruction(self, str target, str text) except -1:
        cdef bytes name = encode_utf8(target), value = encode_utf8(text)
        put_line_start(self, c"?", bytes_slice(name), c" ")
        return put_line_end(self, bytes_slice(value))


cdef inline Bytes find_escape(Bytes p, Bytes end) noexcept:
    return find_any(p, end, c"\\", c"\t", c"\n", c"\r")


cdef inline int put_escape(Buffer out, unsigned char byte) except -1:
    put_byte(out, c"\\")
    return put_byte(
        out, c"t" if byte == c"\t" else c"n" if byte == c"\n" else c"r" if byte == c"\r" else byte
    )


cdef int put_line_end(Buffer out, Slice value) except -1:
    """TagSoup escapes nothing here, so a backslash is doubled only where it could be misread."""
    cdef Bytes stop, p = value.data, end = value.data + value.size
    while True:
        stop = find_escape(p, end)
        put(out, p, stop - p)
        if stop == end:
            return put_byte(out, c"\n")
        p = stop + 1
        if stop[0] != c"\\" or p < end and p[0] in b"nrt\\\n\r\t":
            put_escape(out, stop[0])
        else:
            put_byte(out, c"\\")


cdef int put_line_start(Buffer out, unsigned char kind, Slice name, unsigned char after) except -1:
    """White space and controls would end the name, or its line for some reader."""
    cdef Py_ssize_t index
    cdef bint is_plain = name.size > 0
    for index in range(name.size):
        is_plain &= c" " < name.data[index] < 0x80
    put_byte(out, kind)
    if is_plain:
        put(out, name.data, name.size)
    else:
        out.write("".join(["_" if c <= " " or c.isspace() else c for c in slice_text(name)]) or "_")
    return put_byte(out, after)
