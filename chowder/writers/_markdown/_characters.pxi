# What kind of character a byte or a code point is.

cdef extern from "Python.h":
    bint PyUnicode_IS_ASCII(object text)

# The bits of `KINDS`.
cdef enum:
    STAR = 1 << 0
    UNDERSCORE = 1 << 1
    TILDE = 1 << 2
    CARET = 1 << 3
    BACKTICK = 1 << 4
    BRACKET = 1 << 5
    LESS_THAN = 1 << 6
    AMPERSAND = 1 << 7
    BACKSLASH = 1 << 8
    DOLLAR = 1 << 9
    BRACE = 1 << 10
    QUOTE = 1 << 11
    DASH_OR_DOT = 1 << 12
    COLON = 1 << 13
    PIPE = 1 << 14
    SEMICOLON = 1 << 15
    ASCII_PUNCTUATION = 1 << 16
    MAY_BE_BLANK = 1 << 17
    NOT_IN_URL = 1 << 18
    STRUCTURE = 1 << 19  # A line break, or a byte that is not text.
    PLAIN_SPACE = 1 << 20
    PARENTHESIS = 1 << 21
    EQUALS = 1 << 22

    DELIMITERS = STAR | UNDERSCORE | TILDE | CARET
    SUSPECTS = STAR | UNDERSCORE | TILDE | BACKTICK | BRACKET | LESS_THAN | BACKSLASH | DOLLAR
    MARKDOWN_SUSPECTS = SUSPECTS | AMPERSAND
    DJOT_SUSPECTS = SUSPECTS | CARET | BRACE | QUOTE | DASH_OR_DOT | COLON | PIPE | EQUALS

cdef int[256] KINDS
# For the first two planes, once asked for: 1 + a `Neighbour`, and 1 + a width.
cdef unsigned char[0x20000] NEIGHBOURS
cdef unsigned char[0x20000] WIDTHS


cdef int fill_kinds() except -1:
    controls = bytes(range(0x21))
    members = {
        STAR: b"*",
        UNDERSCORE: b"_",
        TILDE: b"~",
        CARET: b"^",
        BACKTICK: b"`",
        BRACKET: b"[]",
        LESS_THAN: b"<",
        AMPERSAND: b"&",
        BACKSLASH: b"\\",
        DOLLAR: b"$",
        BRACE: b"{}",
        QUOTE: b"\"'",
        DASH_OR_DOT: b"-.",
        COLON: b":",
        PIPE: b"|",
        EQUALS: b"=",
        SEMICOLON: b";",
        ASCII_PUNCTUATION: b"!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~",
        MAY_BE_BLANK: controls + b"\xc2\xe1\xe2\xe3\xef",
        NOT_IN_URL: controls + b"\x7f<>\\`|[]{}\"",
        PARENTHESIS: b"()",
        STRUCTURE: b"\n\xfc\xfd\xfe",
        PLAIN_SPACE: b" ",
    }
    for kind, characters in members.items():
        for byte in characters:
            KINDS[<unsigned char>byte] |= <int>kind
    return 0


fill_kinds()


cdef inline int kinds_in(Slice text) noexcept:
    cdef int seen = 0
    cdef Py_ssize_t at
    for at in range(text.size):
        seen |= KINDS[text.data[at]]
    return seen


cdef inline Py_ssize_t character_size(unsigned char lead) noexcept:
    return 1 if lead < 0xC0 or lead >= LINK_START else 2 if lead < 0xE0 else 3 if lead < 0xF0 else 4


cdef inline Bytes character_start(Bytes start, Bytes p) noexcept:
    while p > start and p[0] & 0xC0 == 0x80:
        p -= 1
    return p


cdef inline int code_point(Bytes p, Bytes end) noexcept:
    cdef Py_ssize_t at, size = character_size(p[0])
    if size == 1 or size > end - p:
        return p[0]
    cdef int code = p[0] & (0x7F >> size)
    for at in range(1, size):
        code = code << 6 | (p[at] & 0x3F)
    return code


cdef inline bint is_wide_space(int code) noexcept:
    """Unicode's spaces beyond ASCII, which HTML does not collapse."""
    if 0x2000 <= code <= 0x200A:
        return True
    return code in (0xA0, 0x1680, 0x2028, 0x2029, 0x202F, 0x205F, 0x3000)


cdef inline bint is_zero_width(int code) noexcept:
    return code == 0x200B or code == 0xFEFF


cdef int neighbour_before(Bytes start, Bytes p) except -1:
    if p > start and p[-1] == MARKUP_END:
        p -= 1
    return neighbour_at(character_start(start, p - 1), p) if p > start else SPACE


cdef int neighbour_after(Bytes p, Bytes end) except -1:
    if p < end and p[0] == MARKUP_START:
        p += 1
    return neighbour_at(p, end) if p < end else SPACE


cdef inline int neighbour_at(Bytes p, Bytes end) except -1:
    if p[0] <= c" ":
        return SPACE
    if p[0] >= LINK_START or KINDS[p[0]] & ASCII_PUNCTUATION:
        return PUNCTUATION
    if p[0] < 0x80:
        return LETTER
    cdef int code = code_point(p, end)
    if code >= 0x20000:
        return LETTER
    if not NEIGHBOURS[code]:
        NEIGHBOURS[code] = 1 + look_up_neighbour(code)
    return NEIGHBOURS[code] - 1


cdef int look_up_neighbour(int code) except -1:
    import unicodedata

    category = unicodedata.category(chr(code))
    if category == "Zs":
        return SPACE
    # Symbols count as punctuation since CommonMark 0.31, and each parser has its own Unicode.
    was_punctuation = unicodedata.ucd_3_2_0.category(chr(code))[0] == "P"
    if category[0] == "P" and was_punctuation:
        return PUNCTUATION
    return UNSURE if was_punctuation or category[0] in "PSZ" else LETTER


cpdef Py_ssize_t display_width(str text) except -1:
    cdef Py_ssize_t width = 0
    cdef Py_UCS4 character
    cdef int code
    if PyUnicode_IS_ASCII(text) and memchr(PyUnicode_DATA(text), KEY_START, len(text)) == NULL:
        return len(text)
    for character in text:
        code = <int>character
        if code < 0x300:
            width += code > KEY_END
        elif code >= 0x20000:
            width += look_up_width(code)
        else:
            if not WIDTHS[code]:
                WIDTHS[code] = 1 + look_up_width(code)
            width += WIDTHS[code] - 1
    return width


cdef int look_up_width(int code) except -1:
    import unicodedata

    if unicodedata.category(chr(code)) in ("Mn", "Me", "Cf"):
        return 0
    return 2 if unicodedata.east_asian_width(chr(code)) in "WF" else 1
