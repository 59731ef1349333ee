# cython: boundscheck=False, wraparound=False, nonecheck=False
"""The few inline CSS declarations that change what a page says. `style.pyi` lists the flags."""

from chowder._core.slices cimport (
    Bytes, Slice, equals_folded, find_any, is_alphanumeric, is_space,
)
from chowder._core.words cimport TokenSet, peek_value

UNDISPLAYED, DISPLAYED, INVISIBLE, VISIBLE = 1, 2, 4, 8
BOLD, NOT_BOLD, ITALIC, NOT_ITALIC = 1 << 4, 1 << 5, 1 << 6, 1 << 7
STRUCK, RAISED, LOWERED, MONOSPACE = 1 << 8, 1 << 9, 1 << 10, 1 << 11
KEEPS_SPACES, WRAPS_SPACES, WORD_ITEM, WORD_MARKER = 1 << 12, 1 << 13, 1 << 14, 1 << 15
NARROW, WIDE, FLAT, TALL = 1 << 16, 1 << 17, 1 << 18, 1 << 19
UNSELECTABLE = 1 << 20
LEFT, CENTER, RIGHT = 1 << 21, 1 << 22, 1 << 23
BLOCKED, FLOATS, KEEPS_LINES, JOINS_LINES = 1 << 24, 1 << 25, 1 << 26, 1 << 27
cdef int INLINED = 1 << 28  # No property decides it: it only cancels `BLOCKED`.
EMPHASES = BOLD | NOT_BOLD | ITALIC | NOT_ITALIC | STRUCK | RAISED | LOWERED | MONOSPACE

# The flags that each property decides.
cdef TokenSet PROPERTIES = TokenSet({
    UNDISPLAYED | DISPLAYED | BLOCKED: "display",
    FLOATS: "float",
    INVISIBLE | VISIBLE: "visibility",
    BOLD | NOT_BOLD: "font-weight",
    ITALIC | NOT_ITALIC: "font-style",
    BOLD | ITALIC | MONOSPACE: "font",
    STRUCK: "text-decoration text-decoration-line",
    RAISED | LOWERED: "vertical-align",
    MONOSPACE: "font-family",
    KEEPS_SPACES | WRAPS_SPACES | KEEPS_LINES | JOINS_LINES: "white-space",
    WORD_ITEM | WORD_MARKER: "mso-list",
    UNSELECTABLE: "user-select -webkit-user-select",
    LEFT | CENTER | RIGHT: "text-align",
    NARROW | WIDE: "width",
    FLAT | TALL: "height",
})
# The flags that each word of a value sets, where its property decides them.
cdef TokenSet VALUES = TokenSet({
    UNDISPLAYED | UNSELECTABLE: "none",
    DISPLAYED: "block inline* flex grid table* list-item contents flow-root",
    INLINED: "inline",
    BLOCKED: "block flex grid list-item flow-root",
    FLOATS: "left right",
    INVISIBLE: "hidden collapse",
    VISIBLE: "visible",
    BOLD: "bold bolder 600 700 800 900",
    NOT_BOLD: "normal lighter 100 200 300 400",
    ITALIC: "italic oblique",
    NOT_ITALIC: "normal",
    STRUCK: "line-through",
    RAISED: "super",
    LOWERED: "sub",
    MONOSPACE: "monospace ui-monospace mono courier consolas menlo monaco inconsolata code",
    KEEPS_SPACES: "pre",
    WRAPS_SPACES: "pre-wrap",
    KEEPS_LINES: "pre pre-wrap pre-line break-spaces",
    JOINS_LINES: "normal nowrap",
    LEFT: "left",
    CENTER: "center",
    RIGHT: "right",
    WORD_ITEM: "level*",
    WORD_MARKER: "ignore",
    NARROW | FLAT: "0 0px 1px",
})
cdef int HIDES = UNDISPLAYED, SHOWS = DISPLAYED, SMALL = NARROW | FLAT, LARGE = WIDE | TALL


cdef inline bint is_word_byte(unsigned char c) noexcept:
    return is_alphanumeric(c) or c == c"-" or c == c"."


cdef Bytes declaration_end(Bytes p, Bytes end) noexcept:
    """The next semicolon outside strings and brackets."""
    cdef unsigned char closer
    while True:
        p = find_any(p, end, c";", c"(", c'"', c"'")
        if p == end or p[0] == c";":
            return p
        closer = c")" if p[0] == c"(" else p[0]
        p = find_any(p + 1, end, closer, closer, closer, closer)
        if p == end:
            return p
        p += 1


cdef Bytes skip_blank(Bytes p, Bytes end) noexcept:
    """Past white space and comments."""
    while p < end:
        if is_space(p[0]):
            p += 1
        elif p[0] == c"/" and p + 1 < end and p[1] == c"*":
            p += 3
            while p < end and not (p[0] == c"/" and (p - 1)[0] == c"*"):
                p += 1
            p += 1
        else:
            return p
    return end


cdef int value_flags(Bytes p, Bytes end, int decided) noexcept:
    cdef int flags = 0
    cdef Bytes first
    while p < end:
        if p[0] == c"(":  # What `var()` or `calc()` comes to is unknown.
            flags = 0
            break
        first = p
        while p < end and is_word_byte(p[0]):
            p += 1
        if p == first:
            p += 1
        else:
            flags |= VALUES.lookup(first, p - first)
    if flags & INLINED:
        flags &= ~<int>BLOCKED
    return flags & decided if flags & decided & SMALL else (flags | LARGE) & decided


cdef int declared_flags(Bytes p, Bytes end) noexcept:
    cdef int decided, flags = 0, important = 0
    cdef Bytes name, stop
    while p < end:
        name = p = skip_blank(p, end)
        while p < end and is_word_byte(p[0]):
            p += 1
        decided = PROPERTIES.lookup(name, p - name)
        stop = declaration_end(p, end)
        if decided:
            p = skip_blank(p, stop)
            if p < stop and p[0] == c":":
                if find_any(p, stop, c"!", c"!", c"!", c"!") < stop:
                    important |= decided
                else:
                    decided &= ~important
                flags = flags & ~decided | value_flags(p, stop, decided)
        p = stop + 1
    return flags


cpdef int style_of(Start start) except -1:
    cdef int flags = 0
    cdef Slice value = peek_value(start, "style", 5)
    if value.size > 0:
        flags = declared_flags(value.data, value.data + value.size)
    if flags & SHOWS:
        return flags
    value = peek_value(start, "hidden", 6)
    if value.size < 0:
        return flags if peek_value(start, "popover", 7).size < 0 else flags | HIDES
    # The browser's own search reveals such content, as it does a closed `details`.
    if value.size == 11 and equals_folded(value.data, "until-found", 11):
        return flags
    return flags | HIDES
