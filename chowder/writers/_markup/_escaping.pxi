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
        if stop[0] < 0x80:
            put_bytes(buffer, <bytes>escapes.replacements[stop[0]])
            p = stop + 1
        else:
            p = stop + put_wide_character(buffer, stop, end, escapes)
    return 0


cdef Py_ssize_t put_wide_character(Buffer buffer, Bytes p, Bytes end, Escapes escapes) except -1:
    """Write the character of several bytes at `p`, and return their number."""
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
        put(self, b"</", 2)
        put_tag_name(self, tag)
        return put_byte(self, c">")

    cpdef int begin_raw_text(self, Tag tag) except -1:
        self.raw_name = tag.utf8
        self.script_state = UNESCAPED
        self.dashes = 0
        return 0

    cpdef int write_raw_text(self, Text text) except -1:
        cdef Slice piece = text._utf8()
        cdef Bytes stop, p = piece.data, end = piece.data + piece.size
        while p < end:
            if self.script_state == UNESCAPED and not self.undecided:
                stop = <Bytes>memchr(p, c"<", end - p)
                put(self, p, (end if stop == NULL else stop) - p)
                if stop == NULL:
                    break
                p = stop
            put_raw_byte(self, p[0])
            p += 1
        return 0

    cpdef int end_raw_text(self) except -1:
        if self.script_state == DOUBLE_ESCAPED:
            put(self, b"-->", 3)
        self.undecided = 0
        return 0

    cpdef int insert(self, Py_ssize_t at, str text) except -1:
        encoded = encode_utf8(text)
        cdef Slice piece = bytes_slice(encoded)
        if not 0 <= at <= self.size:
            raise IndexError(at)
        reserve(self, piece.size)
        memmove(self.data + at + piece.size, self.data + at, self.size - at)
        memcpy(self.data + at, piece.data, piece.size)
        self.size += piece.size
        return 0

    cpdef bytes take_utf8(self):
        size, self.size = self.size, 0
        return self.data[:size] if size else b""

    cpdef str take_decided(self):
        cdef Py_ssize_t ready = self.size - self.undecided
        text = slice_text(make_slice(self.data, ready))
        if self.undecided:
            memmove(self.data, self.data + ready, self.undecided)
        self.size = self.undecided
        return text


cdef int put_raw_byte(MarkupBuffer buffer, unsigned char c) except -1:
    """Follow the tokenizer's raw text and script states through one more byte.

    The last `undecided` bytes of the buffer are a `<` and what may yet become a tag or `<!--`.
    """
    put_byte(buffer, c)
    if c == c">" and buffer.dashes >= 2:
        buffer.script_state = UNESCAPED
    buffer.dashes = buffer.dashes + 1 if c == c"-" else 0
    if c == c"<":
        buffer.undecided = 1
    elif buffer.undecided:
        buffer.undecided += 1
        if not may_become_markup(buffer):
            buffer.undecided = 0
    return 0


cdef bint may_become_markup(MarkupBuffer buffer) except -1:
    """Judge the undecided bytes, and act on them if they are complete."""
    cdef Bytes seen = buffer.data + buffer.size - buffer.undecided
    cdef Slice name = bytes_slice(buffer.raw_name)
    cdef bint is_script = name.size == 6 and memcmp(name.data, b"script", 6) == 0
    cdef bint is_end = seen[1] == c"/"
    cdef Py_ssize_t letters = buffer.undecided - 1 - is_end
    if seen[1] == c"!":
        if not is_script or memcmp(seen, b"<!--", min(buffer.undecided, 4)) != 0:
            return False
        if buffer.undecided == 4 and buffer.script_state == UNESCAPED:
            buffer.script_state = ESCAPED
        return buffer.undecided < 4
    if letters <= name.size:
        return equals_folded(seen + 1 + is_end, <const char*>name.data, letters)
    if not ends_name(seen[buffer.undecided - 1]):
        return False
    if not is_end:
        if buffer.script_state == ESCAPED:
            buffer.script_state = DOUBLE_ESCAPED
    elif buffer.script_state == DOUBLE_ESCAPED:
        buffer.script_state = ESCAPED
    else:
        # JavaScript, JSON and CSS all read "\/" as "/".
        buffer.insert(buffer.size - buffer.undecided + 1, "\\")
    return False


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


cpdef bint starts_with_newline(Text text) except -1:
    cdef Slice piece = text._utf8()
    return piece.size != 0 and piece.data[0] == c"\n"
