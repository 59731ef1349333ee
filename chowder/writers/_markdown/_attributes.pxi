# Telling quickly that an address, a title or alt text can be written as it is.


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
        if end - p < 16:
            seen |= kinds_in(make_slice(p, end - p))
            break
    if url.size == 0 or seen & (NOT_IN_URL | PARENTHESIS):
        return None
    if seen & AMPERSAND and seen & SEMICOLON:
        return None
    return new_text(start, url.data, url.size, CLEAN) if is_of_the_web(url) else None


cdef inline bint is_of_the_web(Slice url) noexcept:
    cdef Bytes end = url.data + url.size
    if url.size >= 6 and memcmp(url.data, b"http", 4) == 0:
        if url.data[4 + (url.data[4] == c"s")] == c":":
            return True
    return url.data[0] in b"/#?" or find_any(url.data, end, c":", c":", c":", c":") == end


cpdef bint is_plain_phrase(str text, bint is_djot) except -1:
    cdef bytes encoded = encode_utf8(text)
    cdef Slice piece = make_slice(encoded, len(encoded))
    cdef Bytes end = piece.data + piece.size
    cdef Py_ssize_t at
    if piece.size == 0:
        return True
    if kinds_in(piece) & (DJOT_SUSPECTS if is_djot else MARKDOWN_SUSPECTS | CARET):
        return False
    for at in range(piece.size):
        if piece.data[at] < c" ":
            return False
        if piece.data[at] == c" " and ends_word(piece.data + at + 1, end):
            return False
    return piece.data[0] != c" "


cpdef bint needs_encoding(str url) except -1:
    cdef bytes encoded = encode_utf8(url)
    return kinds_in(make_slice(encoded, len(encoded))) & NOT_IN_URL != 0
