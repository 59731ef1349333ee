# Reading a selector into parts. What cannot be read becomes a part that says so.

cdef enum:
    MOST_PARTS = 48
    MOST_NESTING = 4
    # Specificity.
    PER_ID = 1 << 16
    PER_CLASS = 1 << 8

cdef enum:
    AT_REST = 1, NEGATION, CHOICE, WEIGHTLESS, FIRST, PLACE, TOP, LINK

# Any other is unknown. `:checked` and `:target` are, because what they show is a click away.
cdef TokenSet PSEUDO_CLASSES = TokenSet({
    AT_REST: """
        hover focus focus-within focus-visible active visited host fullscreen modal popover-open
        before after first-letter first-line
        """,
    NEGATION: "not",
    CHOICE: "is matches",
    WEIGHTLESS: "where",
    FIRST: "first-child",
    PLACE: "nth-child",
    TOP: "root",
    LINK: "link any-link",
})
cdef bytes HREF = b"href"


cdef Bytes find_css(Bytes p, Bytes end, unsigned char wanted) noexcept:
    """The first `wanted` outside brackets, strings and escapes."""
    cdef int depth = 0
    cdef unsigned char quote
    while p < end and (p[0] != wanted or depth):
        if p[0] >= c"a":
            p = max(p, skip_css_name(p, end) - 1)
        elif p[0] == c"(" or p[0] == c"[":
            depth += 1
        elif p[0] == c")" or p[0] == c"]":
            depth -= depth > 0
        elif p[0] == c'"' or p[0] == c"'":
            quote = p[0]
            p += 1
            while p < end and p[0] != quote:
                p += 1 + (p[0] == c"\\")
        elif p[0] == c"\\":
            p += 1
        p += 1
    return min(p, end)


cdef inline Bytes read_name(SelectorIndex self, Bytes p, Bytes end, Slice* name) except NULL:
    name.data, p = p, skip_css_name(p, end)
    name.size = p - name.data
    return read_escaped_name(self, p, end, name) if p + 1 < end and p[0] == c"\\" else p


cdef Bytes read_escaped_name(SelectorIndex self, Bytes p, Bytes end, Slice* name) except NULL:
    cdef bytearray spelled = bytearray(name.data[: name.size])
    cdef Bytes digits
    while p < end and (skip_css_name(p, p + 1) > p or (p[0] == c"\\" and p + 1 < end)):
        digits = p = p + (p[0] == c"\\")
        if (p - 1)[0] == c"\\":
            while p < end and p - digits < 6 and (is_digit(p[0]) or c"a" <= p[0] | 0x20 <= c"f"):
                p += 1
        if p == digits:
            spelled.append(p[0])
            p += 1
        else:
            spelled += chr(min(int(digits[: p - digits], 16), 0x10FFFF)).encode("utf-8", "replace")
            p += p < end and is_space(p[0])
    cdef bytes owner = bytes(spelled)
    self.owners.append(owner)
    name[0] = make_slice(owner, len(owner))
    return p


cdef int read_selector(SelectorIndex self, Bytes p, Bytes end, int nesting) except -1:
    """Returns its number, from 1."""
    cdef Part[MOST_PARTS + 2] parts  # Gathered here, since those within `:not()` are stored first.
    cdef Part* part
    cdef int index, count = 0, specificity = 0
    cdef Bytes after
    p = skip_css_blank(p, end)
    while p < end and count < MOST_PARTS:
        part = &parts[count]
        memset(part, 0, sizeof(Part))
        after = skip_css_blank(p, end)
        if after == end:
            p = end
            break
        if after[0] in b">+~":
            part.kind = CHILD if after[0] == c">" else NEXT if after[0] == c"+" else LATER
            p = skip_css_blank(after + 1, end)
        elif after > p:
            part.kind, p = DESCENDANT, after
        elif p[0] == c"*":
            part.kind, p = NTH, p + 1
            part.step = part.offset = 1
        else:
            p = read_simple(self, p, end, part, &specificity, nesting)
        count += 1
    if p < end or count == 0 or parts[0].kind >= DESCENDANT or parts[count - 1].kind >= DESCENDANT:
        parts[0].kind, count = IMPOSSIBLE, 1
    cdef int first = self.parts.count
    for index in range(count):
        if parts[index].kind <= TAG:
            set_key(&parts[index])
        (<Part*>extend(&self.parts, sizeof(Part)))[0] = parts[index]
    (<Selector*>extend(&self.selectors, sizeof(Selector)))[0] = Selector(
        first, first + count - 1, 0, min(specificity, 255 * PER_ID)
    )
    return self.selectors.count


cdef Bytes read_simple(
    SelectorIndex self, Bytes p, Bytes end, Part* part, int* specificity, int nesting
) except NULL:
    cdef Bytes close
    if p[0] == c":":
        return read_pseudo_class(self, p + 1, end, part, specificity, nesting)
    if p[0] == c"[":
        specificity[0] += PER_CLASS
        close = find_css(p + 1, end, c"]")
        read_attribute(self, p + 1, close, part)
        return min(close + 1, end)
    part.kind = ID if p[0] == c"#" else CLASS if p[0] == c"." else TAG
    specificity[0] += PER_ID if part.kind == ID else PER_CLASS if part.kind == CLASS else 1
    p = read_name(self, p + (part.kind != TAG), end, &part.name)
    if part.name.size == 0:
        part.kind = IMPOSSIBLE
        return end
    if self.is_table and p < end and p[0] == c"*" and part.kind == CLASS:
        part.kind = PREFIX if part.name.size >= PREFIX_SIZE else IMPOSSIBLE
        return p + 1
    return p


cdef int read_attribute(SelectorIndex self, Bytes p, Bytes end, Part* part) except -1:
    cdef Py_ssize_t index
    cdef Bytes close
    p = skip_css_blank(read_name(self, skip_css_blank(p, end), end, &part.name), end)
    part.kind = ATTRIBUTE if part.name.size else IMPOSSIBLE
    for index in range(part.name.size):
        if to_lower(part.name.data[index]) != part.name.data[index]:
            part.kind = UNKNOWN
    if p == end:
        return 0
    part.operator = p[0]
    p += p[0] in b"~|^$*"
    if p == end or p[0] != c"=":
        part.kind = UNKNOWN
        return 0
    p = skip_css_blank(p + 1, end)
    if p < end and p[0] in b"\"'":
        close = find_any(p + 1, end, p[0], c"\\", p[0], p[0])
        part.value = make_slice(p + 1, close - p - 1)
        p = close + 1
    else:
        p = read_name(self, p, end, &part.value)
    if skip_css_blank(min(p, end), end) < end:  # An escape, or a flag.
        part.kind = UNKNOWN
    return 0


cdef Bytes read_pseudo_class(
    SelectorIndex self, Bytes p, Bytes end, Part* part, int* specificity, int nesting
) except NULL:
    if p < end and p[0] == c":":
        part.kind = IMPOSSIBLE
        return end
    p = read_name(self, p, end, &part.name)
    cdef int meaning = PSEUDO_CLASSES.lookup(part.name.data, part.name.size)
    cdef Bytes argument = p, close = p
    if p < end and p[0] == c"(":
        argument, close = p + 1, find_css(p + 1, end, c")")
        p = min(close + 1, end)
    if NEGATION <= meaning <= WEIGHTLESS and nesting < MOST_NESTING:
        part.kind = NOT if meaning == NEGATION else IS
        specificity[0] += read_choices(self, argument, close, part, nesting) * (
            meaning != WEIGHTLESS
        )
        return p
    specificity[0] += PER_CLASS
    part.kind = IMPOSSIBLE if meaning == AT_REST else ROOT if meaning == TOP else UNKNOWN
    if meaning == FIRST:
        part.kind, part.offset = NTH, 1
    elif meaning == PLACE:
        read_place(argument, close, part)
    elif meaning == LINK:
        part.kind, part.name = ATTRIBUTE, make_slice(HREF, len(HREF))
    return p


cdef int read_choices(SelectorIndex self, Bytes p, Bytes end, Part* part, int nesting) except -1:
    """Returns the highest specificity among them."""
    cdef int number, highest = 0
    cdef Bytes comma
    cdef Selector* choice
    while p < end:
        comma = find_css(p, end, c",")
        number = read_selector(self, p, comma, nesting + 1)
        choice = <Selector*>self.selectors.items + number - 1
        choice.next, part.offset = part.offset, number
        highest = max(highest, choice.specificity)
        p = comma + 1
    return highest


cdef int read_place(Bytes p, Bytes end, Part* part) except -1:
    """The `an+b` of `:nth-child()`."""
    text = b"".join(p[: min(end - p, 16)].lower().split())
    text = {b"odd": b"2n+1", b"even": b"2n"}.get(text, text)
    step, has_step, offset = text.rpartition(b"n")
    try:
        part.step = int(step + b"1" if step in (b"", b"+", b"-") else step) if has_step else 0
        part.offset = int(offset or b"0")
    except (ValueError, OverflowError):
        return 0
    part.kind = NTH
    return 0
