# Escapes what a CommonMark or GFM parser would misread where it stands, and nothing else.

cdef enum:
    LONGEST_REFERENCE = 33
    MOST_DIGITS = 9


cdef inline bint copy_if_harmless(Line line, Buffer out, int place) except -1:
    """Most lines have no punctuation that could be misread, and need only their links spelled."""
    reserve(line, 16)[0] = MARKUP_END  # Where `copy_text` stops.
    cdef Bytes p = line.data
    cdef Bytes end = p + line.size
    if line.seen & MARKDOWN_SUSPECTS or line.live & BRACKET or line.has_lines or p == end:
        return False
    if place & WITH_WRAPPING or end[-1] == c"#":
        return False
    if p[0] < 0x80 and not is_letter(p[0]) and not place & (IN_CELL | IN_HEADING):
        return False
    cdef unsigned char* start = reserve(out, line.size + 16)
    cdef unsigned char* to = start
    cdef Bytes stop
    while True:
        stop = copy_text(to, p)
        to += stop - p
        if stop == end:
            break
        if stop[0] <= LINK_END:
            to[0] = c"[" if stop[0] == LINK_START else c"]"
            to += 1
        if stop > p and stop[-1] == c"!":
            return False
        p = stop + 1
    out.size += to - start
    return True


cdef int escape_markdown(Line line, Buffer out, int place) except -1:
    cdef Scan scan
    begin_scan(&scan, line, place, False)
    cdef int stops = STRUCTURE | (line.seen & MARKDOWN_SUSPECTS)
    cdef Bytes p = scan.start
    cdef Bytes end = scan.end
    cdef Bytes hashes = closing_hashes(p, end) if place & IN_HEADING else end
    if place & WITH_WRAPPING:
        stops |= PLAIN_SPACE
    if place & IN_PARAGRAPH and p < end:
        guard_first_link(out, p, end)
        p = escape_line_start(&scan, out, p, not place & CONTINUED)
    elif place & IN_LABEL and p < end and p[0] == c"^":
        put_byte(out, c"\\")  # cmark-gfm takes "![^" for a footnote.
    while p < hashes:
        p = copy_plain(out, p, hashes, stops)
        if p == hashes:
            break
        if p[0] == c"\n":
            write_hard_break(&scan, out, p)
            p = escape_line_start(&scan, out, p + 1, False)
        elif KINDS[p[0]] & MARKDOWN_SUSPECTS:
            p = escape_suspect(&scan, out, p)
        else:
            p = copy_structure(&scan, out, p, line.seen)
    if hashes < end:
        put_byte(out, c"\\")
        put(out, hashes, end - hashes)
    return 0


cdef Bytes closing_hashes(Bytes start, Bytes end) noexcept:
    """The run of "#" that a heading would lose, or `end`."""
    cdef Bytes p = end
    while p > start and p[-1] == c"#":
        p -= 1
    return p if p == start or p[-1] == c" " else end


cdef int write_hard_break(Scan* scan, Buffer out, Bytes p) except -1:
    # A tag alone on its line would begin an HTML block, in which nothing is escaped.
    cdef bint follows_tag = p - scan.start >= 2 and p[-1] == MARKUP_END and p[-2] == c">"
    if scan.place & WITH_SPACE_BREAKS and not follows_tag:
        return put(out, <const char*>b"  \n", 3)
    return put(out, <const char*>b"\\\n", 2)


cdef Bytes escape_line_start(Scan* scan, Buffer out, Bytes p, bint is_first) except NULL:
    cdef Bytes mark = block_marker(p, scan.end, is_first) if p < scan.end else NULL
    if mark == NULL:
        return p
    cdef Bytes stop = run_end(mark, scan.end) if mark[0] in b"*_~`" else mark + 1
    put(out, p, mark - p)
    put_escaped(out, mark, stop)
    return stop


cdef Bytes block_marker(Bytes p, Bytes end, bint is_first) noexcept:
    """The character that would make the line at `p` a block of another kind, or NULL."""
    cdef unsigned char byte = p[0]
    cdef Bytes stop = p
    cdef bint acts = False
    if is_digit(byte):
        while stop < end and is_digit(stop[0]):
            stop += 1
        if stop == end or stop[0] not in b".)" or not ends_word(stop + 1, end):
            return NULL
        # Only a list that starts at 1 can interrupt a paragraph.
        acts = is_first or (stop[-1] == c"1" and (stop - p == 1 or byte == c"0"))
        return stop if acts and stop - p <= MOST_DIGITS else NULL
    if not KINDS[byte] & ASCII_PUNCTUATION:
        return NULL
    stop = run_end(p, end)
    if byte == c">":
        acts = True
    elif byte == c"#":
        acts = stop - p <= 6 and ends_word(stop, end)
    elif byte == c"+":
        acts = ends_word(p + 1, end)
    elif byte == c"*":
        acts = ends_word(p + 1, end) or is_line_of(stop, end, b"* ", 2)
    elif byte == c"-":
        acts = ends_word(p + 1, end) or is_line_of(stop, end, b"-|: ", 4)
    elif byte == c"_":
        acts = is_line_of(stop, end, b"_ ", 2)
    elif byte == c"=":
        acts = not is_first and is_line_of(stop, end, b"=", 1)
    elif byte in b"|:":
        acts = not is_first and is_delimiter_row(p, end)
    elif byte in b"`~":
        acts = stop - p >= 3
    elif byte == c"<":
        acts = could_begin_tag(byte_at(p + 1, end))
    elif byte == c"[":
        acts = is_first and looks_like_definition(p, end)
    return p if acts else NULL


cdef bint is_delimiter_row(Bytes p, Bytes end) noexcept:
    while p < end and p[0] in b"|: ":
        p += 1
    return p < end and p[0] == c"-" and is_line_of(p, end, b"-|: ", 4)


cdef inline bint could_begin_tag(unsigned char byte) noexcept:
    return is_letter(byte) or byte in b"/!?"


cdef Bytes escape_suspect(Scan* scan, Buffer out, Bytes p) except NULL:
    cdef unsigned char byte = p[0], following = byte_at(p + 1, scan.end)
    cdef bint is_open_ended = following == 0 and scan.place & (IN_PART | IN_LABEL | IN_CELL)
    cdef Bytes stop = p + 1
    cdef bint acts
    if byte in b"*_~":
        stop = run_end(p, scan.end)
        acts = could_pair(scan, p, stop)
    elif byte == c"`":
        stop = run_end(p, scan.end)
        acts = scan.backtick_runs > 1 or scan.live & BACKTICK
    elif byte == c"\\":
        acts = KINDS[following] & ASCII_PUNCTUATION or following == c"\n" or is_open_ended
    elif byte == c"<":
        acts = begins_tag(scan, p, following)
    elif byte == c"&":
        acts = begins_reference(p, scan.end, scan.place & IN_PART)
    elif byte == c"$":
        acts = scan.has_maths
    else:
        acts = bracket_acts(scan, p) or (byte == c"[" and (following == c"^" or ends_key(scan, p)))
    if acts:
        put_escaped(out, p, stop)
    else:
        put(out, p, stop - p)
    return stop


cdef inline bint ends_key(Scan* scan, Bytes p) noexcept:
    """cmark-gfm does not see a footnote's reference if a lone bracket follows it."""
    return p - scan.start > 3 and p[-3] == KEY_END and p[-2] == c"]"


cdef bint begins_tag(Scan* scan, Bytes p, unsigned char following) noexcept:
    """Or an autolink, which may be an email address."""
    if following == c" " or following == c"<":
        return False
    if scan.place & (IN_PART | IN_LABEL):
        return True
    if scan.last_greater_than == NULL or scan.last_greater_than < p:
        return False
    return could_begin_tag(following) or (scan.last_at_sign != NULL and scan.last_at_sign > p)


cdef bint begins_reference(Bytes p, Bytes end, bint may_go_on) noexcept:
    cdef Bytes name = p + 1 + (p + 1 < end and p[1] == c"#")
    cdef Bytes stop = name
    while stop < end and stop - name < LONGEST_REFERENCE and is_alphanumeric(stop[0]):
        stop += 1
    if stop == end:
        return may_go_on
    return stop[0] == MARKUP_START and is_alphanumeric(byte_at(stop, end)) or (
        stop - p > 2 and byte_at(stop, end) == c";"
    )
