# The tags and the escaped text of HTML and XML.


@cython.final
cdef class Escapes:
    def __init__(self, replacements, *, for_xml=False, ascii_only=False):
        cdef int byte
        self.for_xml = for_xml
        self.ascii_only = ascii_only
        self.replacements = [None] * 128
        for character, replacement in replacements.items():
            if character == "\xa0":
                self.no_break_space = replacement.encode()
            else:
                self.replacements[ord(character)] = replacement.encode()
            self.marked[character.encode()[0]] = True
        self.marked[0xEF] = for_xml
        if ascii_only:
            for byte in range(0x80, 0x100):
                self.marked[byte] = True


cdef inline Slice bytes_slice(bytes data) noexcept:
    return make_slice(<Bytes><const char*>data, len(data))


cdef inline int put_bytes(Buffer buffer, bytes data) except -1:
    return put(buffer, <const char*>data, len(data))


cdef int put_at(Buffer buffer, Py_ssize_t at, bytes data) except -1:
    if not 0 <= at <= buffer.size:
        raise IndexError(at)
    reserve(buffer, len(data))
    memmove(buffer.data + at + len(data), buffer.data + at, buffer.size - at)
    memcpy(buffer.data + at, <const char*>data, len(data))
    buffer.size += len(data)
    return 0


cdef inline Bytes skip_unmarked(Bytes p, Bytes end, Bytes marked) noexcept:
    while end - p >= 8 and not (
        marked[p[0]] | marked[p[1]] | marked[p[2]] | marked[p[3]]
        | marked[p[4]] | marked[p[5]] | marked[p[6]] | marked[p[7]]
    ):
        p += 8
    while p < end and not marked[p[0]]:
        p += 1
    return p


cdef int put_escaped(Buffer buffer, Slice text, Escapes escapes) except -1:
    cdef Bytes stop, p = text.data, end = text.data + text.size
    while p < end:
        stop = skip_unmarked(p, end, escapes.marked)
        put(buffer, p, stop - p)
        if stop == end:
            break
        p = stop + put_marked(buffer, stop, end, escapes)
    return 0


cdef Py_ssize_t put_marked(Buffer buffer, Bytes p, Bytes end, Escapes escapes) except -1:
    """Write the character at `p`, and return its size."""
    if p[0] < 0x80:
        put_bytes(buffer, <bytes>escapes.replacements[p[0]])
        return 1
    cdef Py_ssize_t index, size = min(2 + (p[0] >= 0xE0) + (p[0] >= 0xF0), end - p)
    cdef unsigned int code = p[0] & (0x7F >> size)
    for index in range(1, size):
        code = code << 6 | p[index] & 0x3F
    if escapes.for_xml and (code == 0xFFFE or code == 0xFFFF):
        code = 0xFFFD
        p = <Bytes>b"\xef\xbf\xbd"
    if escapes.ascii_only:
        put_reference(buffer, code)
    elif code == 0xA0 and escapes.no_break_space is not None:
        put_bytes(buffer, escapes.no_break_space)
    else:
        put(buffer, p, size)
    return size


cdef int put_reference(Buffer buffer, unsigned int code) except -1:
    cdef char[16] digits
    cdef Py_ssize_t at = 15
    digits[at] = c";"
    while code:
        at -= 1
        digits[at] = c"0" + code % 10
        code //= 10
    put(buffer, b"&#", 2)
    return put(buffer, digits + at, 16 - at)


cdef inline bint ends_name(unsigned char c) noexcept:
    return c <= c">" and (c == c">" or c == c"/" or is_space(c))


cdef int put_tag_name(Buffer buffer, Tag tag) except -1:
    cdef Slice name = bytes_slice(tag.utf8)
    cdef Py_ssize_t index
    if tag.id:
        return put(buffer, name.data, name.size)
    if name.size == 0 or not is_letter(name.data[0]):
        put_byte(buffer, c"x")  # Only a letter starts a tag.
    for index in range(name.size):
        put_byte(buffer, c"_" if ends_name(name.data[index]) else name.data[index])
    return 0


cdef inline int put_end_tag(Buffer buffer, Tag tag) except -1:
    put(buffer, b"</", 2)
    put_tag_name(buffer, tag)
    return put_byte(buffer, c">")


cdef inline int put_attribute_name(Buffer buffer, Slice name) except -1:
    """Write ` name="`."""
    cdef Py_ssize_t index
    cdef unsigned char c
    if name.size == 0:
        name = make_slice(<Bytes>b"_", 1)
    cdef unsigned char* out = reserve(buffer, name.size + 3)
    out[0] = c" "
    for index in range(name.size):
        c = name.data[index]
        out[index + 1] = c"_" if ends_name(c) or (c == c"=" and index) else c
    memcpy(out + name.size + 1, b'="', 2)
    buffer.size += name.size + 3
    return 0


@cython.final
cdef class MarkupBuffer(Buffer):
    def __init__(self, Escapes text_escapes not None, Escapes value_escapes not None):
        self.text_escapes = text_escapes
        self.value_escapes = value_escapes

    cpdef int write_escaped(self, Text text) except -1:
        return put_escaped(self, text._utf8(), self.text_escapes)

    cpdef int write_attribute(self, str name, str value) except -1:
        encoded = encode_utf8(value)
        self.write(f' {name}="')
        put_escaped(self, bytes_slice(encoded), self.value_escapes)
        return put_byte(self, c'"')

    cpdef int open_tag(self, Tag tag) except -1:
        put_byte(self, c"<")
        return put_tag_name(self, tag)

    cpdef int write_attributes(self, Start start) except -1:
        cdef Py_ssize_t index
        for index in range(start._attribute_count()):
            put_attribute_name(self, start._name_at(index))
            put_escaped(self, start._value_at(index), self.value_escapes)
            put_byte(self, c'"')
        return 0

    cpdef int close_tag(self) except -1:
        return put_byte(self, c">")

    cpdef int write_end_tag(self, Tag tag) except -1:
        return put_end_tag(self, tag)

    cpdef int insert(self, Py_ssize_t at, str text) except -1:
        return put_at(self, at, encode_utf8(text))

    cpdef bytes take_utf8(self):
        size, self.size = self.size, 0
        return self.data[:size] if size else b""


cdef inline bint is_plain_name(Slice name) noexcept:
    cdef Py_ssize_t index
    cdef unsigned char c
    if name.size == 0 or not is_letter(name.data[0]):
        return False
    for index in range(1, name.size):
        c = name.data[index]
        if not (is_alphanumeric(c) or c == c"-" or c == c"_" or c == c"."):
            return False
    return name.size != 5 or memcmp(name.data, b"xmlns", 5) != 0


cpdef bint has_plain_names(Start start) except -1:
    cdef Py_ssize_t index
    if not start._tag.id and not is_plain_name(bytes_slice(start._tag.utf8)):
        return False
    for index in range(start._attribute_count()):
        if not is_plain_name(start._name_at(index)):
            return False
    return True


cpdef bint has_name_as_value(Start start) except -1:
    cdef Py_ssize_t index
    cdef Slice name, value
    for index in range(start._attribute_count()):
        name, value = start._name_at(index), start._value_at(index)
        if name.size == value.size and memcmp(name.data, value.data, name.size) == 0:
            return True
    return False
