# Where TagSoup's syntax and XML's differ from the standard's. Start tags, raw text and CDATA are
# scanned as ever; the rest is delimited here and read by `self.dialect`, which has already cleaned
# the input of CRs and NULs.


cdef Event scan_dialect(Scanner self):
    cdef Bytes p = self.token
    if p[0] != c"<" or opens_dialect_markup(self, p) != YES:
        return scan_dialect_text(self)
    if p[1] == c"/":
        return scan_dialect_end_tag(self)
    if p[1] == c"?":
        return scan_dialect_instruction(self)
    if p[1] == c"!":
        return scan_dialect_declaration(self)
    self.in_subset = False
    return scan_tag(self, False)


cdef inline Match opens_dialect_markup(Scanner self, Bytes p) except? UNDECIDED:
    if p + 1 == self.end:
        return NO if self.closed else UNDECIDED
    if p[1] < 0x80:
        return YES if is_letter(p[1]) or p[1] in b"/!?_:" else NO
    cdef Py_ssize_t size = 2 + (p[1] >= 0xE0) + (p[1] >= 0xF0)
    if self.end - p <= size:
        return NO if self.closed else UNDECIDED
    return YES if decoded(p + 1, p + 1 + size).isalpha() else NO


cdef inline str decoded(Bytes first, Bytes stop):
    return first[: stop - first].decode("utf-8", "replace")


cdef Event scan_dialect_text(Scanner self):
    """TagSoup starts a new text at each `<` and `&`. That shows in PYX and in ignored spaces."""
    cdef Bytes p = self.token + self.scanned, limit = piece_limit(self)
    cdef Match match
    while True:
        p = find_any(p, limit, c"<", c"&", c"<", c"&")
        if p == limit:
            return resolved(self, text_at_limit(self, p))
        if p > self.token and not self.xml:
            return resolved(self, finish_text(self, p))
        match = opens_dialect_markup(self, p) if p[0] == c"<" else NO
        if match == YES:
            return resolved(self, finish_text(self, p))
        if match == UNDECIDED:
            self.scanned = p - self.token
            return None
        p += 1


cdef Event resolved(Scanner self, Event token):
    if token is None:
        return None
    cdef Bytes first = (<Text>token)._slice.data, stop = first + (<Text>token)._slice.size
    if self.in_subset:
        self.in_subset = find_byte(first, stop, c">") == stop
        return None
    if find_byte(first, stop - 1, c"&") == stop - 1:
        return token
    cdef bytes text = self.dialect.resolve(first[: stop - first], False)
    return new_text(text, text, len(text), CLEAN) if text else None


cdef Tag tag_as_written(Bytes name, Py_ssize_t size):
    cdef Py_ssize_t index
    for index in range(size):
        if c"A" <= name[index] <= c"Z":
            return tag_named(decoded(name, name + size))
    return tag_for(name, size) if size else tag_named("")


cdef Event finish_dialect_tag(Scanner self, Bytes after, bint self_closing):
    """Names stay as written. An attribute with no value has its name for one."""
    cdef Bytes token = self.token, first, stop
    cdef Py_ssize_t index, size = after - token
    cdef Span* span
    cdef list values = None  # Those that differ from the source go after a copy of it.
    check_size(self, after, "a tag")
    # One search of the tag, which may run on past it, is quicker than one of each value.
    cdef Bytes special = find_any(token, min(after + 16, self.end), c"&", c"\t", c"\n", c"&")
    for index in range(self.span_count):
        span = &self.spans[index]
        first = token + span.value
        stop = first + span.value_size
        if span.value == 0:
            span.value = span.name
            first = token + span.name + span.name_size
            if index + 1 < self.span_count or find_byte(first, after, c"=") == after:
                span.value_size = span.name_size
        elif special < stop and needs_resolving(first, stop):
            value = self.dialect.resolve(first[: stop - first], True)
            values = values or []
            values.append(value)
            span.value = size
            span.value_size = len(value)
            size += span.value_size
    cdef bytes owner = self.buffer
    if values is not None:
        owner = b"".join([token[: after - token], *values])
    cdef Start start = new_start(
        tag_as_written(token + 1, self.name_end - 1),
        owner,
        token if values is None else <Bytes>PyBytes_AS_STRING(owner),
        self.spans,
        self.span_count,
        SPANS_CLEAN,
    )
    start._self_closing = self_closing
    self.seen_names = None
    consume(self, after, None)
    return start


cdef inline bint needs_resolving(Bytes value, Bytes stop) noexcept:
    return find_any(value, stop, c"&", c"\t", c"\n", c"&") < stop


cdef Event finish_cut_dialect_tag(Scanner self):
    """A start tag that the input ends in survives, if its name is whole."""
    cdef Py_ssize_t size = self.end - self.token
    if self.state == TAG_NAME or self.state == SELF_CLOSING and self.name_end == size - 1:
        check_size(self, self.end, "a tag")
        consume(self, self.end, None)
        return None
    if self.state == NAME:
        self.span.name_size = size - self.span.name
        add_span(self)
    elif self.state == DOUBLE_QUOTED or self.state == SINGLE_QUOTED or self.state == UNQUOTED:
        end_value(self, &self.spans[self.span_count - 1 + self.ignores_value], size)
    return finish_dialect_tag(self, self.end, False)


cdef bint delimit(Scanner self, Bytes stop, str what) except -1:
    """Whether a token that ends with the byte at `stop`, or with the input, can be finished."""
    if stop == self.end and not self.closed:
        wait(self, stop, what)
        return False
    check_size(self, min(stop + 1, self.end), what)
    consume(self, min(stop + 1, self.end), None)
    return True


cdef Event scan_dialect_end_tag(Scanner self):
    """Everything up to `>` is the name, which may be empty. The balancer repairs it."""
    cdef Bytes first = self.token + 2
    cdef Bytes stop = find_byte(self.token + max(self.scanned, 2), self.end, c">")
    if not delimit(self, stop, "a tag"):
        return None
    first = skip_space(first, stop)
    if self.xml:
        stop = find_any(first, stop, c" ", c"\t", c"\n", c"/")
    return tag_as_written(first, stop - first).end()


cdef Event scan_dialect_instruction(Scanner self):
    cdef Bytes first = self.token + 2
    cdef Bytes stop = find_byte(self.token + max(self.scanned, 2), self.end, c">")
    if self.xml and not self.lacks_instruction_end:
        while stop < self.end and (stop - 1)[0] != c"?":
            stop = find_byte(stop + 1, self.end, c">")
        if stop == self.end and self.closed:  # Make do with `>`, rather than lose the rest.
            self.lacks_instruction_end = True
            stop = find_byte(first, self.end, c">")
    if not delimit(self, stop, "a processing instruction"):
        return None
    return self.dialect.instruction(decoded(first, stop))


cdef Event scan_dialect_declaration(Scanner self):
    cdef Bytes p = self.token, stop
    cdef Match comment = looks_like(self, p, b"<!-", 3)
    cdef Match cdata = looks_like(self, p, b"<![cdata[", 9)
    if comment == YES:
        return scan_dialect_comment(self)
    if comment == UNDECIDED or cdata == UNDECIDED:
        return None
    if cdata == YES and memcmp(p, b"<![CDATA[", 9) == 0:
        self.token += 9
        self.content = CDATA
        return None
    if self.xml:
        stop = xml_declaration_end(self)
    else:
        stop = find_byte(p + max(self.scanned, 2), self.end, c">")
    if not delimit(self, stop, "a declaration"):
        return None
    self.in_subset |= stop < self.end and stop[0] == c"["
    return self.dialect.declaration(decoded(p + 2, stop))


cdef Bytes xml_declaration_end(Scanner self) noexcept:
    """A doctype also ends at its internal subset, whose declarations are then tokens of their own.

    Only those may have `>` in quotes. `state` holds the quote that is open.
    """
    cdef Bytes p = self.token + max(self.scanned, 2)
    if not self.scanned:
        self.state = 0
    while p < self.end:
        if p[0] == c">" and not (self.state and self.in_subset):
            break
        if p[0] == self.state:
            self.state = 0
        elif not self.state and p[0] in b"\"'":
            self.state = p[0]
        elif not self.state and p[0] == c"[" and looks_like(self, self.token, b"<!doctype", 9) == YES:
            break
        p += 1
    return p


cdef Event scan_dialect_comment(Scanner self):
    """One dash opens a comment, and only `-->` ends it."""
    cdef Bytes first = self.token + 3
    first += first < self.end and first[0] == c"-"
    cdef Bytes stop = find_byte(max(first, self.token + self.scanned), self.end, c">")
    while stop < self.end and (stop - first < 2 or (stop - 1)[0] != c"-" or (stop - 2)[0] != c"-"):
        stop = find_byte(stop + 1, self.end, c">")
    if not delimit(self, stop, "a comment"):
        return None
    cdef Bytes last = stop
    while last > first and (last - 1)[0] == c"-" and stop - last < 2:
        last -= 1
    return new_comment(new_text(self.buffer, first, last - first, CLEAN))
