# cython: boundscheck=False, wraparound=False, nonecheck=False
"""CSS declarations as `style_flags`. `style.pyi` describes the calls."""

from chowder._core.slices cimport (
    Slice, equals_folded, find_any, is_alphanumeric, is_digit, skip_css_blank, skip_css_name,
)
from chowder._core.words cimport TokenSet, peek_value, peek_value_at
from chowder._events cimport SPANS_ABSENT, Tag, tag_named

from chowder._core import style_flags as css

FONTS = css.MONOSPACE | css.SYMBOL | css.WINGDINGS
# The flags that each property decides.
cdef TokenSet PROPERTIES = TokenSet({
    css.DISPLAY: "display",
    css.COLUMN: "flex-direction flex-flow",
    css.FLOATS: "float",
    css.INVISIBLE | css.VISIBLE: "visibility",
    css.BOLD | css.NOT_BOLD: "font-weight",
    css.ITALIC | css.NOT_ITALIC: "font-style",
    css.BOLD | css.ITALIC | FONTS: "font",
    FONTS: "font-family",
    css.STRUCK: "text-decoration text-decoration-line",
    css.RAISED | css.LOWERED: "vertical-align",
    css.KEEPS_SPACES | css.WRAPS_SPACES | css.KEEPS_LINES: "white-space",
    css.NO_MARKER | css.LETTERS | css.ROMAN | css.CAPITALS: "list-style list-style-type",
    css.MARGIN_BEFORE: "margin margin-inline margin-left margin-inline-start padding-left",
    css.MARGIN_AFTER: "margin margin-inline margin-right margin-inline-end padding-right",
    css.OUT_OF_FLOW: "position",
    css.FAR_LEFT: "left",
    css.FAR_UP: "top",
    css.CLIPPED: "clip",
    css.WORD_ITEM | css.WORD_MARKER: "mso-list",
    css.NARROW | css.WIDE: "width",
    css.FLAT | css.TALL: "height",
    css.COLLAPSED: "max-height",
    css.TRANSPARENT: "opacity",
    css.TINY: "font-size max-width mso-hide",
    css.UNSELECTABLE: "user-select -webkit-user-select",
    css.LEFT | css.CENTER | css.RIGHT: "text-align",
})
# The flags that each word of a value sets, where its property decides them.
cdef TokenSet VALUES = TokenSet({
    css.UNDISPLAYED | css.UNSELECTABLE | css.NO_MARKER: "none",
    css.DISPLAYED: """
        block inline* flex grid table* list-item contents flow-root initial unset revert inherit
        -webkit-box -webkit-flex
        """,
    css.BLOCKED: "block flex grid list-item flow-root",
    css.INLINED: "inline",
    css.FLEX: "flex grid inline-flex inline-grid",
    css.INLINE_BOX: "inline-block inline-flex inline-grid",
    css.AS_TABLE: "table inline-table",
    css.AS_ROW: "table-row",
    css.AS_CELL: "table-cell",
    css.COLUMN: "column column-reverse",
    css.FLOATS: "left right",
    css.INVISIBLE: "hidden collapse",
    css.VISIBLE: "visible",
    css.BOLD: "bold bolder 600 700 800 900",
    css.NOT_BOLD: "normal lighter 100 200 300 400",
    css.ITALIC: "italic oblique",
    css.NOT_ITALIC: "normal",
    css.STRUCK: "line-through",
    css.RAISED: "super",
    css.LOWERED: "sub",
    css.MONOSPACE: "monospace ui-monospace mono courier consolas menlo monaco inconsolata code",
    css.SYMBOL: "symbol",
    css.WINGDINGS: "wingdings",
    css.KEEPS_SPACES: "pre",
    css.WRAPS_SPACES: "pre-wrap",
    css.KEEPS_LINES: "pre pre-wrap pre-line break-spaces",
    css.LETTERS: "lower-alpha lower-latin upper-alpha upper-latin",
    css.ROMAN: "lower-roman upper-roman",
    css.CAPITALS: "upper-alpha upper-latin upper-roman",
    css.OUT_OF_FLOW: "absolute fixed",
    css.WORD_ITEM: "level*",
    css.WORD_MARKER: "ignore",
    css.NARROW | css.FLAT | css.COLLAPSED | css.TINY: "0 0px 1px",
    css.TINY: "all",
    css.TRANSPARENT: "0 0.0",
    css.LEFT: "left",
    css.CENTER: "center",
    css.RIGHT: "right",
})
cdef TokenSet PIXEL_SIZES = TokenSet({1: "0 1 0px 1px"})
HIDING_ATTRIBUTES = ("hidden", "popover", "style")

cdef long long UNDISPLAYED = css.UNDISPLAYED, DISPLAYED = css.DISPLAYED, HIDING = css.HIDING
cdef long long INLINED = css.INLINED, BLOCKED = css.BLOCKED, COMPUTED = css.COMPUTED
cdef long long NARROW = css.NARROW, WIDE = css.WIDE, FLAT = css.FLAT, TALL = css.TALL
cdef long long MARGIN_BEFORE = css.MARGIN_BEFORE, MARGIN_AFTER = css.MARGIN_AFTER
cdef long long MARGINS = MARGIN_BEFORE | MARGIN_AFTER
cdef long long FAR = css.FAR_LEFT | css.FAR_UP, CLIPPED = css.CLIPPED
cdef long long SYMBOLS = css.SYMBOL | css.WINGDINGS, OUT_OF_FLOW = css.OUT_OF_FLOW
cdef long long COLLAPSED = css.COLLAPSED, TRANSPARENT = css.TRANSPARENT, TINY = css.TINY
cdef long long OFF_SCREEN = css.OFF_SCREEN
cdef Tag HTML = tag_named("html"), BODY = tag_named("body"), DIALOG = tag_named("dialog")


cdef inline bint is_word_byte(unsigned char c) noexcept:
    return is_alphanumeric(c) or c == c"-" or c == c"."


cdef inline Bytes word_end(Bytes p, Bytes end) noexcept:
    while p < end and is_word_byte(p[0]):
        p += 1
    return p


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


cdef long long value_flags(Bytes p, Bytes end, long long decided) noexcept:
    cdef long long flags = 0, found
    cdef Bytes first
    cdef int words = 0
    if decided & MARGINS:
        return margin_flags(p, end, decided)
    if decided & (FAR | CLIPPED):
        return decided if is_out_of_sight(skip_css_blank(p, end), end) else 0
    while p < end:
        if p[0] == c"(":  # What `var()` or `calc()` comes to is unknown.
            flags = 0
            break
        first, p = p, word_end(p, end)
        if p == first:
            p += 1
            continue
        found = VALUES.lookup(first, p - first)
        # Only as the whole of the first family: "Segoe UI Symbol" has letters, "Wingdings 3" others.
        if found & SYMBOLS and (words or (end - p > 1 and p[0] == c" " and is_word_byte(p[1]))):
            found = SYMBOLS if not words and p[1] == c"2" else 0
        flags |= found
        words += 1
    if flags & INLINED:
        flags &= ~BLOCKED
    return flags & decided if flags & decided & (NARROW | FLAT) else (flags | WIDE | TALL) & decided


cdef long long margin_flags(Bytes p, Bytes end, long long decided) noexcept:
    """Which sides have room for a space."""
    cdef bint[4] is_wide
    cdef int count = 0
    cdef Bytes first
    while count < 4 and (first := skip_css_blank(p, end)) < (p := word_end(first, end)):
        while first < p and (first[0] == c"0" or first[0] == c"."):
            first += 1
        is_wide[count] = first < p and is_digit(first[0]) and not is_hairline(first, p)
        count += 1
    if count == 0:
        return 0
    return decided & (
        MARGIN_BEFORE * is_wide[3 if count == 4 else count > 1] | MARGIN_AFTER * is_wide[count > 1]
    )


cdef inline bint is_hairline(Bytes p, Bytes end) noexcept:
    return end - p == 3 and p[0] <= c"2" and p[1] == c"p"


cdef bint is_out_of_sight(Bytes p, Bytes end) noexcept:
    """An offset of -999 or beyond, or a `rect()` with no area."""
    cdef int digits = 0
    if end - p > 5 and equals_folded(p, "rect(", 5):
        while p < end and not (is_digit(p[0]) and (p[0] > c"1" or digits)):
            digits = is_digit(p[0])
            p += 1
        return p == end
    while p + digits + 1 < end and is_digit(p[digits + 1]):
        digits += 1
    return digits >= 3 and p[0] == c"-" and (digits > 3 or p[1] == c"9")


cdef Declared read_declarations(Bytes p, Bytes end, long long wanted) noexcept:
    cdef Declared found = Declared(0, 0, 0)
    cdef long long decided
    cdef Bytes name, stop
    while p < end:
        name = skip_css_blank(p, end)
        p = skip_css_name(name, end)
        decided = PROPERTIES.lookup(name, p - name) & wanted
        stop = declaration_end(p, end)
        if decided & MARGINS and name[0] | 0x20 == c"p":  # No padding takes a margin away.
            decided = margin_flags(min(skip_css_blank(p, stop) + 1, stop), stop, decided)
        if decided:
            p = skip_css_blank(p, stop)
            if p < stop and p[0] == c":":
                if find_any(p, stop, c"!", c"!", c"!", c"!") < stop:
                    found.important |= decided
                else:
                    decided &= ~found.important
                found.decided |= decided
                found.flags = found.flags & ~decided | value_flags(p + 1, stop, decided)
        p = stop + 1
    return found


def declared(str css_text):
    cdef bytes text = css_text.encode()
    cdef Declared found = read_declarations(text, <Bytes>text + len(text), -1)
    return found.decided, found.flags


cdef Declared own_declarations(Start start, bint* is_marked_hidden) except *:
    """Its `style`, and whether `hidden` or `popover` hides it."""
    cdef Py_ssize_t index, style = -1
    cdef Slice name, value
    is_marked_hidden[0] = False
    if start._state == SPANS_ABSENT:
        start._clean_spans()
    for index in range(start._count - 1, -1, -1):
        name = start._name_at(index)
        if name.size == 5 and equals_folded(name.data, "style", 5):
            style = index
        elif name.size == 6 and equals_folded(name.data, "hidden", 6):
            # The browser's own search reveals such content, as it does a closed `details`.
            value = peek_value_at(start, index)
            is_marked_hidden[0] |= value.size != 11 or not equals_folded(value.data, "until-found", 11)
        elif name.size == 7 and equals_folded(name.data, "popover", 7):
            is_marked_hidden[0] = True
    if style < 0:
        return Declared(0, 0, 0)
    value = peek_value_at(start, style)
    return read_declarations(value.data, value.data + value.size, -1)


cdef long long settled(Start start, long long flags, bint is_marked_hidden) noexcept:
    """What the declared `flags` come to for this element."""
    if start._tag is HTML or start._tag is BODY:
        return flags & ~HIDING
    if (is_marked_hidden and not flags & DISPLAYED) or (
        start._tag is DIALOG and peek_value(start, "open", 4).size < 0
    ):
        return flags | UNDISPLAYED
    # A mail's preview text. Either sign alone may be the start of an animation.
    if flags & TINY and (flags & COLLAPSED or (flags & FLAT and flags & TRANSPARENT)):
        return flags | UNDISPLAYED
    return flags | OFF_SCREEN if flags & OUT_OF_FLOW and flags & (FAR | CLIPPED) else flags


cpdef long long style_of(Start start) except -1:
    if start._style & COMPUTED:
        return start._style
    cdef bint is_marked_hidden
    cdef long long flags = own_declarations(start, &is_marked_hidden).flags
    return start._style | settled(start, flags, is_marked_hidden)


cpdef bint is_hidden(Start start) except -1:
    return style_of(start) & HIDING != 0


cpdef bint is_tracking_pixel(Start start) except -1:
    cdef long long style = style_of(start)
    cdef bint narrow = style & NARROW or (not style & WIDE and PIXEL_SIZES.in_value(start, "width"))
    cdef bint flat = style & FLAT or (not style & TALL and PIXEL_SIZES.in_value(start, "height"))
    if not narrow and not flat:
        return False
    # Responsive images give a size of 0 or 1 to leave the real one to a style sheet.
    return not start._has("srcset") and not (style & WIDE and not style & FLAT)


def revealed(Start start):
    cdef bint is_marked_hidden
    cdef long long style = style_of(start) & ~(HIDING | OFF_SCREEN) | COMPUTED
    own = own_declarations(start, &is_marked_hidden).flags & HIDING
    attrs = {
        name: value
        for name, value in start.attrs.items()
        if name not in HIDING_ATTRIBUTES or (name == "style" and not own)
    }
    return start.replace(attrs={**attrs, "open": ""} if start._tag is DIALOG else attrs)._with_style(
        style
    )


def hidden(Start start):
    return start.replace(attrs={**start.attrs, "hidden": ""})._with_style(UNDISPLAYED | COMPUTED)
