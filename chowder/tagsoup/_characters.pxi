# How TagSoup and XML read characters: line ends, controls and references.

cdef enum:
    BLOCK = 64
    C1_LEAD = 0xC2  # The first byte of U+0080 to U+00BF.
    REPLACEMENT = 0xFFFD

cdef long long LARGEST_NUMBER = 0x7FFFFFFF  # TagSoup leaves a larger one as it stands.
cdef str WINDOWS_1252 = bytes(range(0x80, 0xA0)).decode("cp1252", "replace")


cdef class Characters:
    cdef readonly bint xml
    cdef object entities
    cdef unsigned char last  # Of the chunk before.

    def __init__(self, entities, xml):
        self.entities = entities
        self.xml = xml

    def clean(self, bytes chunk not None):
        if self.last == C1_LEAD:
            chunk = b"\xc2" + chunk
        if not chunk:
            return chunk
        cdef Bytes first = <Bytes>PyBytes_AS_STRING(chunk), end = first + len(chunk)
        cdef Bytes p = first + (self.last == c"\r" and first[0] == c"\n")
        cdef Bytes stop = find_control(p, end)
        self.last = (end - 1)[0]
        if p == first and stop == end:
            return chunk
        cdef Buffer out = Buffer()
        while True:
            put(out, p, stop - p)
            if stop == end:
                return out.data[: out.size]
            p = stop + 1
            if stop[0] == c"\r" and (p == end or p[0] != c"\n"):
                put_byte(out, c"\n")
            elif stop[0] == C1_LEAD and p < end:
                put_character(self, out, p[0])
                p += 1
            stop = find_control(p, end)

    def resolve(self, bytes source not None, bint in_attribute):
        cdef Bytes p = <Bytes>PyBytes_AS_STRING(source), end = p + len(source), stop
        cdef Buffer out = Buffer()
        while True:
            if in_attribute:
                stop = find_any(p, end, c"&", c"\t", c"\n", c"&")
            else:
                stop = find_any(p, end, c"&", c"&", c"&", c"&")
            put(out, p, stop - p)
            if stop == end:
                return out.data[: out.size]
            if stop[0] == c"&":
                p = put_reference(self, out, stop, end, in_attribute)
            else:
                put_byte(out, c" ")
                p = stop + 1


cdef inline bint is_suspect(unsigned char byte) noexcept:
    return (byte < c" ") & (byte != c"\n") & (byte != c"\t") | (byte == C1_LEAD)


cdef Bytes find_control(Bytes p, Bytes end) noexcept:
    """The first C0 control but tab and LF, or the first C1 control, whole or cut."""
    cdef unsigned char found
    cdef Py_ssize_t index
    cdef Bytes stop
    while p < end:
        while end - p >= BLOCK:  # Without a branch inside, so that the compiler vectorizes it.
            found = 0
            for index in range(BLOCK):
                found |= <unsigned char>is_suspect(p[index])
            if found:
                break
            p += BLOCK
        stop = p + min(end - p, BLOCK)
        while p < stop:
            if is_suspect(p[0]) and (p[0] != C1_LEAD or p + 1 == end or p[1] < 0xA0):
                return p
            p += 1
    return end


cdef int put_character(Characters self, Buffer out, long long code) except -1:
    if 0x80 <= code < 0xA0 and not self.xml:
        code = <Py_UCS4>WINDOWS_1252[code - 0x80]
    elif code > 0x10FFFF:
        code = REPLACEMENT
    elif 0xD800 <= code < 0xE000 or code < c" " and code not in (c"\t", c"\n", c"\r"):
        return 0
    out.size += put_code_point(reserve(out, 4), code)
    return 0


cdef Bytes put_reference(
    Characters self, Buffer out, Bytes ampersand, Bytes end, bint in_attribute
) except NULL:
    """Write what the `&` stands for, and return where to go on."""
    cdef long long code = 0
    cdef Bytes name = ampersand + 1
    cdef bint is_number = name < end and name[0] == c"#"
    cdef Bytes stop = read_number(name + 1, end, &code) if is_number else name_end(self, name, end)
    cdef bint closed = stop < end and stop[0] == c";"
    if closed or not (in_attribute or self.xml):
        if 0 < code <= LARGEST_NUMBER:
            if code != c"\r" or in_attribute or self.xml:
                put_character(self, out, code)
            return stop + closed
        if not is_number and stop > name:
            meaning = self.entities.get(slice_text(make_slice(name, stop - name)))
            if meaning is not None:
                out.write(meaning)
                return stop + closed
    if in_attribute and not self.xml and stop < end and stop[0] == c"&":
        stop += 1  # TagSoup spends it on ending the first name.
    put(out, ampersand, stop - ampersand)
    return stop


cdef Bytes read_number(Bytes p, Bytes end, long long* code) noexcept:
    cdef int base = 16 if p < end and p[0] | 0x20 == c"x" else 10, digit
    p += base == 16
    while p < end:
        if is_digit(p[0]):
            digit = p[0] - 0x30
        elif base == 16 and c"a" <= p[0] | 0x20 <= c"f":
            digit = (p[0] | 0x20) - 0x57
        else:
            if base == 10 and p[0] | 0x20 == c"x":  # TagSoup leaves `&#65x` as it stands.
                code[0] = 0
            break
        code[0] = min(code[0] * base + digit, LARGEST_NUMBER + 1)
        p += 1
    return p


cdef Bytes name_end(Characters self, Bytes p, Bytes end) except NULL:
    cdef Py_ssize_t size
    while p < end:
        if is_alphanumeric(p[0]) or self.xml and p[0] in b"-._":
            p += 1
            continue
        if not 0xC0 <= p[0] < 0xF0:
            break
        size = min(2 if p[0] < 0xE0 else 3, end - p)
        character = slice_text(make_slice(p, size))
        if not (character.isalpha() or character.isdecimal()):
            break
        p += size
    return p
