# Escapes what a Djot parser would misread, which includes the quotes and dashes that it curls.


cdef int escape_djot(Line line, Buffer out, int place) except -1:
    cdef Scan scan
    begin_scan(&scan, line, place, True)
    cdef int stops = STRUCTURE | (line.seen & DJOT_SUSPECTS)
    cdef Bytes p = scan.start
    if place & WITH_WRAPPING:
        stops |= PLAIN_SPACE
    if place & (IN_PARAGRAPH | IN_CELL) and p < scan.end:
        guard_first_link(out, p, scan.end)
        p = escape_djot_line_start(&scan, out, p)
    while p < scan.end:
        p = copy_plain(out, p, scan.end, stops)
        if p == scan.end:
            break
        if p[0] == c"\n":
            put(out, <const char*>b"\\\n", 2)
            p += 1
        elif KINDS[p[0]] & DJOT_SUSPECTS:
            p = escape_djot_suspect(&scan, out, p)
        elif p[0] == MARKUP_START:
            p = copy_djot_markup(&scan, out, p)
        else:
            p = copy_structure(&scan, out, p, line.seen)
    return 0


cdef Bytes copy_djot_markup(Scan* scan, Buffer out, Bytes p) except NULL:
    cdef Bytes at, stop = markup_end(p, scan.end)
    cdef bint is_image = stop - p > 2 and p[1] == c"!" and p[2] == c"["
    cdef bint follows_text = p > scan.start and p[-1] < LINK_START and p[-1] != c"\n"
    if is_image and follows_text:
        put(out, <const char*>b"{}", 2)  # Without it, djot.js 0.3.2 loses that text.
    if stop - p <= 3:
        scan.open_styles ^= (KINDS[p[1]] | KINDS[stop[-1]]) & DELIMITERS
    cdef int unclosed = scan.open_styles | scan.bare_delimiters
    if not unclosed or not (is_image or (p > scan.start and p[-1] == LINK_END)):
        return copy_structure(scan, out, p, 0)
    # A delimiter in an address would close one that is open.
    at = p + 1
    while at < stop:
        if at[0] == c"\\" and at + 1 < stop:
            put_byte(out, at[0])
            at += 1
        elif KINDS[at[0]] & unclosed:
            put_byte(out, c"\\")
        put_byte(out, at[0])
        at += 1
    return min(stop + 1, scan.end)


cdef Bytes escape_djot_line_start(Scan* scan, Buffer out, Bytes p) except NULL:
    """Only a first line: nothing interrupts a Djot paragraph."""
    cdef Bytes mark = NULL
    if not scan.place & IN_CELL:
        mark = djot_block_marker(p, scan.end)
    elif p[0] in b"-:" and is_line_of(p, scan.end, b"-: ", 3):
        mark = p
    if mark == NULL:
        return p
    put(out, p, mark - p)
    put_escaped(out, mark, mark + 1)
    return mark + 1


cdef Bytes djot_block_marker(Bytes p, Bytes end) noexcept:
    cdef unsigned char byte = p[0]
    cdef Bytes stop = skip_numeral(p + (byte == c"("), end)
    cdef bint acts = False
    if stop > p + (byte == c"(") and stop < end and ends_word(stop + 1, end):
        if stop[0] == c")" or (stop[0] == c"." and byte != c"("):
            return stop
    if byte == c"#":
        acts = ends_word(run_end(p, end), end)
    elif byte in b">+^":
        acts = ends_word(p + 1, end)
    elif byte in b"-*":
        acts = ends_word(p + 1, end) or is_line_of(run_end(p, end), end, b"-* ", 3)
    elif byte == c":":
        acts = ends_word(p + 1, end) or run_end(p, end) - p >= 3
    elif byte == c"[":
        acts = looks_like_definition(p, end)
    return p if acts or byte == c"|" else NULL


cdef Bytes skip_numeral(Bytes p, Bytes end) noexcept:
    """Past the digits, the Roman numeral or the one letter that could number a list item."""
    cdef Bytes start = p
    while p < end and is_digit(p[0]):
        p += 1
    if p == start:
        while p < end and p[0] in b"ivxlcdmIVXLCDM":
            p += 1
    return p + 1 if p == start and p < end and is_letter(p[0]) else p


cdef Bytes escape_djot_suspect(Scan* scan, Buffer out, Bytes p) except NULL:
    cdef unsigned char byte = p[0], following = byte_at(p + 1, scan.end)
    cdef Bytes stop = p + 1
    cdef bint acts = True
    if byte in b"*_~^":
        stop = run_end(p, scan.end)
        acts = stop - p > 1 or could_pair(scan, p, stop)
        acts |= byte == c"^" and p > scan.start and byte_at(p - 1, p) == c"["  # A footnote.
        scan.bare_delimiters |= 0 if acts else KINDS[byte] & DELIMITERS
    elif byte == c"\\":
        acts = not is_alphanumeric(following)
    elif byte == c"<":
        acts = following != c" " and (scan.last_greater_than != NULL or scan.live & LESS_THAN)
    elif byte == c"$":
        acts = following == c"$"
        if following == c"`":  # djot.js 0.3.2 reads maths there even after a backslash.
            put(out, <const char*>b"${}", 3)
            return stop
    elif byte == c"{" and stop < scan.end and stop[0] in b"=+-":
        stop += 1  # And it reads "\{=" as an opener.
    elif byte == c"-":
        acts = following == c"-" or (p > scan.start and p[-1] == MARKUP_END and p[-2] in b"-*")
    elif byte == c".":
        acts = following == c"." and byte_at(p + 2, scan.end) == c"."
    elif byte == c":":
        acts = begins_symbol(p, scan.end) or (p > scan.start and p[-1] == c"]")
    elif byte == c"=":
        acts = scan.live & DASH_OR_DOT  # "{-a=b-}" is an attribute.
    elif byte == c"|":
        acts = scan.place & (IN_CELL | IN_LABEL)
    elif byte in b"[]":
        acts = bracket_acts(scan, p) or (byte == c"]" and following in b"[{!")
    if acts or following == 0 and scan.place & IN_PART:
        put_escaped(out, p, stop)
    else:
        put(out, p, stop - p)
    return stop


cdef bint begins_symbol(Bytes p, Bytes end) noexcept:
    """Such as `:smile:`. Emphasis inside would not stop it from being one."""
    cdef Bytes stop = p + 1
    while stop < end and (
        is_alphanumeric(stop[0]) or stop[0] in b"_+-" or stop[0] >= MARKUP_START
    ):
        stop += 1
    return p + 1 < stop < end and stop[0] == c":"
