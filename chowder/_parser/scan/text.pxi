# Runs of text. Each scan returns None either to wait for input or, having changed state, to be
# asked again.

# Where a script stands among its `<!--` escapes.
cdef enum:
    SCRIPT_PLAIN
    SCRIPT_ESCAPED
    SCRIPT_DOUBLE_ESCAPED

cdef enum Match:
    NO
    YES
    UNDECIDED


cdef inline Match looks_like(Scanner self, Bytes p, const char* lower, Py_ssize_t size) noexcept:
    cdef Py_ssize_t available = min(size, self.end - p)
    if not equals_folded(p, lower, available):
        return NO
    return YES if available == size else NO if self.closed else UNDECIDED


cdef inline Match is_name(Scanner self, Bytes p, const char* lower, Py_ssize_t size) noexcept:
    """Whether a whole tag name stands at `p`."""
    cdef Match match = looks_like(self, p, lower, size)
    if match != YES:
        return match
    if p + size == self.end:
        return NO if self.closed else UNDECIDED
    return YES if STEPS[TAG_NAME][p[size]].actions else NO


cdef inline Match is_closer(Scanner self, Bytes p) except? UNDECIDED:
    cdef Match match = looks_like(self, p, b"</", 2)
    if match != YES or self.closer is None:
        return NO if match == YES else match
    if self.dialect is not None:  # TagSoup also takes `</ script>`.
        p = skip_space(p + 2, min(p + 16, self.end)) - 2
    return is_name(self, p + 2, self.closer.utf8, len(self.closer.utf8))


cdef inline Match opens_markup(Scanner self, Bytes p) noexcept:
    """Whether the `<` at `p` is anything but text."""
    if p + 1 == self.end or (p[1] == c"/" and p + 2 == self.end):
        return NO if self.closed else UNDECIDED
    return YES if is_letter(p[1]) or p[1] == c"/" or p[1] == c"!" or p[1] == c"?" else NO


cdef inline Bytes piece_limit(Scanner self) noexcept:
    return self.token + PIECE if self.end - self.token > PIECE else self.end


cdef inline Event scan_data(Scanner self):
    cdef Bytes p = self.token + self.scanned, limit = piece_limit(self)
    cdef Match match
    while True:
        p = find_any(p, limit, c"<", c"&", c"\r", 0)
        if p == limit:
            return text_at_limit(self, p)
        if p[0] == c"<":
            match = opens_markup(self, p)
            if match == YES and (p[1] != c"/" or p[2] != c">" or limit - p < 3):
                return finish_text(self, p)
            if match == UNDECIDED:
                self.scanned = p - self.token
                return None
            if match == YES:  # `</>` is no token, so the run goes on. A table minds that.
                self.escaped = True
                p += 2
        else:
            self.escaped = True
            self.has_nul |= p[0] == 0
        p += 1


cdef Event scan_raw_text(Scanner self):
    cdef Bytes p = self.token + self.scanned, limit = piece_limit(self)
    cdef Match match
    while p < limit and self.content != PLAINTEXT:
        if self.script_state == SCRIPT_PLAIN:
            p = find_byte(p, limit, c"<")
        else:
            p = find_any(p, limit, c"<", c"-", c"<", c"-")
        if p == limit:
            break
        match = NO if self.script_state == SCRIPT_DOUBLE_ESCAPED else is_closer(self, p)
        if match == YES:
            return leave_content(self, p, 0)
        if match == NO and self.content == SCRIPT:
            match = follow_escapes(self, p)
        if match == UNDECIDED:
            self.scanned = p - self.token
            return None
        p += 1
    return text_at_limit(self, limit)


cdef inline Match follow_escapes(Scanner self, Bytes p) noexcept:
    """Take the step among the script's escape states that starts at `p`, if there is one."""
    cdef Match match
    cdef int next_state
    if self.script_state == SCRIPT_PLAIN:
        match, next_state = looks_like(self, p, b"<!--", 4), SCRIPT_ESCAPED
    elif p[0] == c"-":
        match, next_state = looks_like(self, p, b"-->", 3), SCRIPT_PLAIN
    elif self.script_state == SCRIPT_ESCAPED:
        match, next_state = is_name(self, p, b"<script", 7), SCRIPT_DOUBLE_ESCAPED
    else:
        match, next_state = is_name(self, p, b"</script", 8), SCRIPT_ESCAPED
    if match == YES:
        self.script_state = next_state
    return match


cdef Event scan_cdata(Scanner self):
    cdef Bytes p = self.token + self.scanned, limit = piece_limit(self)
    cdef Match match
    while True:
        p = find_any(p, limit, c"]", 0, c"]", 0)
        if p == limit:
            return text_at_limit(self, p)
        self.has_nul |= p[0] == 0
        match = looks_like(self, p, b"]]>", 3)
        if match == YES:
            return leave_content(self, p, 3)
        if match == UNDECIDED:
            self.scanned = p - self.token
            return None
        p += 1


cdef Event leave_content(Scanner self, Bytes p, Py_ssize_t delimiter_size):
    cdef Event text = finish_text(self, p) if p > self.token else None
    self.token += delimiter_size
    self.read_text(DATA, None)
    return text


cdef Event text_at_limit(Scanner self, Bytes limit):
    """No end is in sight. Cut a piece off a long run, at a place that the chunks don't decide."""
    cdef Bytes cut = limit, name = limit
    if limit == self.end:
        if self.closed:
            return finish_text(self, limit)
        self.scanned = limit - self.token
        return None
    if self.content == DATA or self.content == RCDATA:
        while name > self.token + 1 and (is_alphanumeric((name - 1)[0]) or (name - 1)[0] == c"#"):
            name -= 1
        if name > self.token + 1 and (name - 1)[0] == c"&":
            cut = name - 1
    while cut[0] & 0xC0 == 0x80 and limit - cut < 3:
        cut -= 1
    if (cut - 1)[0] == c"\r" and cut[0] == c"\n":
        cut -= 1
    return finish_text(self, cut)


cdef inline Event finish_text(Scanner self, Bytes after):
    cdef int escapes
    if self.content == DATA:
        escapes = NEWLINES | REFERENCES if self.escaped else CLEAN
    elif self.content == CDATA:
        escapes = NEWLINES
    else:
        escapes = NEWLINES | NULS_REPLACED | (REFERENCES if self.content == RCDATA else 0)
    cdef Text text = new_text(self.buffer, self.token, after - self.token, escapes)
    if self.content == DATA and self.escaped and self.dialect is None:
        text = without_nameless_tags(text)
    text._has_nul = self.has_nul
    consume(self, after, None if self.checker is None else kind_of_text(self, after))
    return text


cdef Text without_nameless_tags(Text text):
    cdef bytes part, source = text._slice.data[: text._slice.size]
    if b"</>" not in source:
        return text
    source = b"".join([unescaped(part, len(part), text._escapes) for part in source.split(b"</>")])
    return new_text(source, source, len(source), CLEAN)


cdef str kind_of_text(Scanner self, Bytes after):
    if self.content == DATA:
        return "last data" if after == self.end else "data"
    return "rcdata" if self.content == RCDATA else "cdata" if self.content == CDATA else "raw text"
