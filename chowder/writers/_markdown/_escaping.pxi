# What escaping for Markdown and for Djot share.

# For one delimiter: where the first run that could open is, and the last that could close.
ctypedef struct Mates:
    Bytes first_opener
    Bytes last_closer

# One line as it is escaped.
ctypedef struct Scan:
    Bytes start
    Bytes end
    int place
    bint is_djot
    int live  # The kinds of delimiter that may find a mate in markup, or outside the line.
    Mates[4] mates
    Py_ssize_t backtick_runs
    Bytes last_greater_than
    Bytes last_at_sign
    # In Djot, the kinds of delimiter that are open, and that were left unescaped.
    int open_styles
    int bare_delimiters
    bint escapes_brackets
    bint has_maths


cdef inline Bytes markup_end(Bytes p, Bytes end) noexcept:
    return find_any(p, end, MARKUP_END, MARKUP_END, MARKUP_END, MARKUP_END)


cdef inline Bytes run_end(Bytes p, Bytes end) noexcept:
    cdef unsigned char byte = p[0]
    while p < end and p[0] == byte:
        p += 1
    return p


cdef Py_ssize_t longest_run(Bytes p, Bytes end, unsigned char byte) noexcept:
    cdef Py_ssize_t longest = 0
    cdef Bytes start
    while True:
        start = find_any(p, end, byte, byte, byte, byte)
        if start == end:
            return longest
        p = run_end(start, end)
        longest = max(longest, p - start)


cdef inline unsigned char byte_at(Bytes p, Bytes end) noexcept:
    """The byte that the output has there, or 0 at the end."""
    if p < end and p[0] == MARKUP_START:
        p += 1
    if p >= end:
        return 0
    return c"[" if p[0] == LINK_START else c"]" if p[0] == LINK_END else p[0]


cdef inline bint ends_word(Bytes p, Bytes end) noexcept:
    return p >= end or p[0] == c" " or p[0] == c"\n"


cdef bint is_line_of(Bytes p, Bytes end, const char* allowed, Py_ssize_t size) noexcept:
    while p < end and memchr(allowed, p[0], size) != NULL:
        p += 1
    return p == end or p[0] == c"\n"


cdef inline Mates* mates_of(Scan* scan, unsigned char byte) noexcept:
    return &scan.mates[0 if byte == c"*" else 1 if byte == c"_" else 2 if byte == c"~" else 3]


cdef enum:
    OPENS = 1
    CLOSES = 2


cdef int powers_of(Scan* scan, Bytes p, Bytes stop) except -1:
    """Whether the run of delimiters from `p` to `stop` could open emphasis, or close it."""
    cdef int before = neighbour_before(scan.start, p), after = neighbour_after(stop, scan.end)
    if stop < scan.end and stop[0] == c"\n":
        after = PUNCTUATION  # The backslash of a line break.
    if scan.place & (IN_PART | IN_LABEL) and (p == scan.start or stop == scan.end):
        return OPENS | CLOSES
    if scan.is_djot:  # Whose only white space is ASCII's.
        return (OPENS if stop < scan.end and stop[0] != c" " else 0) | (
            CLOSES if p > scan.start and p[-1] not in b" \n" else 0
        )
    cdef int powers = (OPENS if after != SPACE else 0) | (CLOSES if before != SPACE else 0)
    # cmark-gfm looks through tildes.
    if before == LETTER and after == PUNCTUATION and byte_at(stop, scan.end) != c"~":
        return CLOSES
    if after == LETTER and before == PUNCTUATION and p[-1] != c"~" and p[-1] != MARKUP_END:
        return OPENS
    if p[0] == c"_":
        powers &= (0 if before == LETTER else OPENS) | (0 if after == LETTER else CLOSES)
    return powers


cdef int begin_scan(Scan* scan, Line line, int place, bint is_djot) except -1:
    memset(scan, 0, sizeof(Scan))
    scan.start = line.data
    scan.end = line.data + line.size
    scan.place = place
    scan.is_djot = is_djot
    scan.live = -1 if place & (IN_PART | IN_LABEL) else line.live
    scan.has_maths = line.live & DOLLAR != 0
    scan.escapes_brackets = place & (IN_PART | IN_LABEL | WITH_REFERENCES) != 0
    if place & (IN_PART | IN_LABEL):
        return 0
    if line.seen & DELIMITERS:
        find_mates(scan)
    if line.seen & (BACKTICK | LESS_THAN):
        find_closers(scan)
    return 0


cdef int find_mates(Scan* scan) except -1:
    cdef Bytes stop, p = scan.start
    cdef Mates* mates
    cdef int powers
    while p < scan.end:
        stop = p + 1
        if p[0] == MARKUP_START:
            stop = markup_end(p, scan.end)
        elif KINDS[p[0]] & DELIMITERS:
            stop = run_end(p, scan.end)
            powers = powers_of(scan, p, stop)
            mates = mates_of(scan, p[0])
            if powers & OPENS and mates.first_opener == NULL:
                mates.first_opener = p
            if powers & CLOSES:
                mates.last_closer = p
        p = stop
    return 0


cdef void find_closers(Scan* scan) noexcept:
    """Code and tags bind tighter than links, so what ends them counts inside markup too."""
    cdef Bytes p = find_any(scan.start, scan.end, c"`", c">", c"@", c"@")
    while p < scan.end:
        if p[0] == c">":
            scan.last_greater_than = p
        elif p[0] == c"@":
            scan.last_at_sign = p
        elif p == scan.start or p[-1] != c"`":
            scan.backtick_runs += 1
        p = find_any(p + 1, scan.end, c"`", c">", c"@", c"@")


cdef inline bint touches_markup(Scan* scan, Bytes p, Bytes stop) noexcept:
    """Delimiters were chosen with punctuation beside them, and cmark-gfm looks through tildes."""
    return (p > scan.start and p[-1] == MARKUP_END) or (stop < scan.end and stop[0] == MARKUP_START)


cdef bint could_pair(Scan* scan, Bytes p, Bytes stop) except -1:
    cdef int powers = powers_of(scan, p, stop)
    cdef Mates* mates = mates_of(scan, p[0])
    if scan.live & KINDS[p[0]] & DELIMITERS or (scan.live and touches_markup(scan, p, stop)):
        return powers != 0
    if powers & OPENS and mates.last_closer != NULL and mates.last_closer > p:
        return True
    return powers & CLOSES and mates.first_opener != NULL and mates.first_opener < p


cdef bint has_loose_brackets(Bytes p, Bytes end) noexcept:
    """Whether the text of the link at `p` has a bracket without a mate, or one that acts."""
    cdef Py_ssize_t depth = 0
    while p < end and p[0] != LINK_END and depth >= 0:
        if p[0] == MARKUP_START:
            p = markup_end(p, end)
        elif p[0] == c"[":
            depth += 1
            if byte_at(p + 1, end) == c"^" or p[-1] == c"!":
                return True
        elif p[0] == c"]":
            depth -= 1
            if byte_at(p + 1, end) in b"([:":
                return True
        p += 1
    return depth != 0


cdef bint looks_like_definition(Bytes p, Bytes end) noexcept:
    """Whether a paragraph that begins with the "[" at `p` could define a link, or be a task."""
    if end - p >= 3 and p[1] in b" xX" and p[2] == c"]" and ends_word(p + 3, end):
        return True
    while True:
        p = find_any(p + 1, end, c"]", c"]", c"]", c"]")
        if p == end or byte_at(p + 1, end) == c":":
            return p != end


cdef int guard_first_link(Buffer out, Bytes p, Bytes end) except -1:
    """A paragraph that begins "[`a]: b`](c)" is a definition, and nothing in it can be escaped."""
    if p == end or p[0] != LINK_START:
        return 0
    cdef Bytes stop = find_any(p, end, LINK_END, LINK_END, LINK_END, LINK_END)
    p = find_any(p, stop, MARKUP_START, MARKUP_START, MARKUP_START, MARKUP_START)
    while p < stop:
        p = find_any(p + 1, stop, c"]", c"]", c"]", c"]")
        if p < stop and p[1] == c":":
            return put(out, <const char*>b"\xe2\x80\x8b", 3)  # A zero-width space.
    return 0


cdef inline Bytes copy_plain(Buffer out, Bytes p, Bytes end, int stops) except NULL:
    """Copy up to the next byte of one of the kinds `stops`."""
    cdef Bytes start = p
    if stops == STRUCTURE:
        p = find_any(p, end, c"\n", LINK_START, LINK_END, MARKUP_START)
    else:
        while p < end and not KINDS[p[0]] & stops:
            p += 1
    put(out, start, p - start)
    return p


cdef int put_escaped(Buffer out, Bytes p, Bytes stop) except -1:
    cdef unsigned char* to = reserve(out, 2 * (stop - p))
    cdef Py_ssize_t done = 2, size = 2 * (stop - p)
    out.size += size
    if size > 64 and memcmp(p, p + 1, stop - p - 1) == 0:  # A long run is written by doubling.
        to[0] = c"\\"
        to[1] = p[0]
        while done < size:
            memcpy(to + done, to, min(done, size - done))
            done *= 2
        return 0
    while p < stop:
        to[0] = c"\\"
        to[1] = p[0]
        to += 2
        p += 1
    return 0


cdef Bytes copy_structure(Scan* scan, Buffer out, Bytes p, int seen) except NULL:
    """Write the markup, bracket or breakable space at `p`, and return what follows it."""
    cdef Bytes stop
    if p[0] == c" ":
        put_byte(out, BREAKABLE_SPACE)
        return p + 1
    if p[0] == LINK_END:
        put_byte(out, c"]")
        scan.escapes_brackets = scan.place & (IN_PART | WITH_REFERENCES) != 0
        return p + 1
    if p > scan.start and p[-1] == c"!" and byte_at(p, scan.end) == c"[":
        out.size -= 1  # It would make an image of the link.
        put(out, <const char*>b"\\!", 2)
        if scan.is_djot and p - scan.start > 1 and p[-2] == c"\\":
            put(out, <const char*>b"{}", 2)
    if p[0] == LINK_START:
        put_byte(out, c"[")
        if seen & BRACKET and (scan.is_djot or has_loose_brackets(p, scan.end)):
            scan.escapes_brackets = True
        return p + 1
    stop = markup_end(p, scan.end)
    put(out, p + 1, stop - p - 1)
    return min(stop + 1, scan.end)


cdef inline bint bracket_acts(Scan* scan, Bytes p) noexcept:
    return scan.escapes_brackets or (p[0] == c"]" and byte_at(p + 1, scan.end) == c"(")
