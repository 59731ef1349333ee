# Telling quickly that an address, a title or alt text can be written as it is.

cdef extern from "Python.h":
    bint PyUnicode_IS_COMPACT_ASCII(object text)
    str PyUnicode_New(Py_ssize_t size, Py_UCS4 largest)
    Bytes PyUnicode_DATA(object text)


cdef inline object utf8_owner(str text):
    """An ASCII `str` is its own UTF-8, and like a `bytes` has a header in front of it."""
    return text if PyUnicode_IS_COMPACT_ASCII(text) else encode_utf8(text)


cdef inline Slice utf8_in(owner) noexcept:
    if type(owner) is bytes:
        return make_slice(<bytes>owner, len(<bytes>owner))
    return make_slice(PyUnicode_DATA(owner), len(<str>owner))


cpdef int names_in(Start start) except -1:
    cdef Py_ssize_t index
    cdef Slice name
    cdef int found = 0
    if start._state == SPANS_ABSENT:
        start._clean_spans()
    for index in range(start._count):
        name = start._name_at(index)
        if name.size == 2 and equals_folded(name.data, "id", 2):
            found |= HAS_ID
        elif name.size == 4 and name.data[3] | 0x20 == c"e":
            found |= HAS_NAME * equals_folded(name.data, "name", 4)
            found |= HAS_ROLE * equals_folded(name.data, "role", 4)
    return found


cpdef bint is_fragment(Text url) except -1:
    cdef Slice address = url._slice if is_clean(url) else url._utf8()
    return address.size > 1 and address.data[0] == c"#"


cpdef bint has_title(Start start) except -1:
    return start._count > 1 and start._find("title", 5) >= 0


cpdef Text plain_url(Start start, bint is_image):
    cdef Py_ssize_t index = start._find("src", 3) if is_image else start._find("href", 4)
    if index < 0:
        return None
    cdef Slice url = start._value_at(index)
    cdef Bytes p = url.data
    cdef Bytes end = p + url.size
    cdef int seen = 0
    while p < end:
        p = skip_path(p, end)
        if p < end:
            seen |= KINDS[p[0]]
            p += 1
    if url.size == 0 or seen & (NOT_IN_URL | PARENTHESIS):
        return None
    if seen & AMPERSAND and seen & SEMICOLON:
        return None
    return new_text(start._owner, url.data, url.size, CLEAN) if is_of_the_web(url) else None


cdef inline bint is_of_the_web(Slice url) noexcept:
    cdef Bytes end = url.data + url.size
    if url.size >= 6 and memcmp(url.data, b"http", 4) == 0:
        if url.data[4 + (url.data[4] == c"s")] == c":":
            return True
    return url.data[0] in b"/#?" or find_any(url.data, end, c":", c":", c":", c":") == end


cpdef bint is_plain_phrase(str text, bint is_djot) except -1:
    owner = utf8_owner(text)
    cdef Slice piece = utf8_in(owner)
    cdef Bytes p = piece.data
    cdef Bytes end = p + piece.size
    cdef int suspects = DJOT_SUSPECTS if is_djot else MARKDOWN_SUSPECTS | CARET
    if p[0] == c" ":
        return False
    while p < end:
        if not is_djot:
            p = skip_prose(p, end)
        if p < end:
            if KINDS[p[0]] & suspects or p[0] < c" " or (p[0] == c" " and ends_word(p + 1, end)):
                return False
            p += 1
    return True


cpdef bint needs_encoding(str url) except -1:
    owner = utf8_owner(url)
    return kinds_in(utf8_in(owner)) & NOT_IN_URL != 0
