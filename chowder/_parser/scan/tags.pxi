# Start and end tags.

ctypedef struct CachedTag:
    uint64_t head
    uint64_t tail
    Py_ssize_t size
    PyObject* tag  # Interned, so never freed.

cdef enum:
    CACHE_BITS = 10

cdef CachedTag[1 << CACHE_BITS] TAG_CACHE
cdef const char* ZEROS_THEN_ONES = b"\0\0\0\0\0\0\0\0\xff\xff\xff\xff\xff\xff\xff\xff"


cdef inline CachedTag key_of(Bytes name, Py_ssize_t size) noexcept:
    """A name's spelling in the source. Up to 16 bytes are the whole of it."""
    cdef CachedTag key = CachedTag(0, 0, size, NULL)
    cdef uint64_t mask
    memcpy(&key.tail, name + size - 8, 8)  # At worst from the header of the `bytes`.
    if size > 8:
        memcpy(&key.head, name, 8)
    else:
        memcpy(&mask, ZEROS_THEN_ONES + size, 8)
        key.tail &= mask
    return key


cdef inline CachedTag* slot_of(CachedTag key) noexcept:
    cdef uint64_t mixed = 31 * key.head + (key.tail ^ key.tail >> 32)
    return &TAG_CACHE[mixed * 0x9E3779B97F4A7C15ULL >> 64 - CACHE_BITS]


cdef inline bint is_same_key(CachedTag* slot, CachedTag key) noexcept:
    return slot.head == key.head and slot.tail == key.tail and slot.size == key.size


cdef Tag tag_for(Bytes name, Py_ssize_t size):
    cdef CachedTag key = key_of(name, size)
    cdef CachedTag* slot = slot_of(key)
    if is_same_key(slot, key):
        return <Tag>slot.tag
    cdef Tag tag = tag_named(folded_name(name, size).decode("utf-8", "replace"))
    if size <= 16 and tag.shared_end is not None:
        key.tag = <PyObject*>tag
        slot[0] = key
    return tag


cdef bytes folded_name(Bytes name, Py_ssize_t size):
    return unescaped(name, size, NULS_REPLACED).lower()


cdef inline Bytes skip_run(Bytes p, int state) noexcept:
    """Pass the bytes that change nothing. The NUL after the input ends any run."""
    while IN_RUN[state][p[0]]:
        p += 1
    return p


cdef inline Event scan_tag(Scanner self, bint is_end):
    if self.scanned:
        return step_through_tag(self, self.token + self.scanned, self.state, is_end)
    cdef Bytes p = skip_run(skip_word(self.token + 2 + is_end, self.end), TAG_NAME)
    self.name_end = p - self.token
    self.span_count = 0
    if self.checker is None:
        p = stride_over_attributes(self, p)
    if p[0] == c">":
        return finish_tag(self, p + 1, is_end, False)
    return step_through_tag(
        self, p, TAG_NAME if p == self.token + self.name_end else BEFORE_NAME, is_end
    )


cdef inline Bytes stride_over_attributes(Scanner self, Bytes p) noexcept:
    """Take each plainly written attribute in one stride. Nearly all are."""
    cdef Bytes token = self.token, end = self.end, name, equals, value, stop
    cdef Py_ssize_t count = 0, most = min(self.span_capacity - 1, self.attribute_limit)
    cdef unsigned char quote
    while is_space(p[0]) and count < most:
        name = p + 1
        while is_space(name[0]):
            name += 1
        p = name
        equals = skip_run(skip_word(name, end), NAME)
        if equals == name:
            break
        if equals[0] != c"=":
            if equals[0] != c">" and not (equals[0] == c" " and is_letter(equals[1])):
                break
            value, stop, p = token, token, equals
        elif equals[1] == c'"' or equals[1] == c"'":
            quote, value = equals[1], equals + 2
            stop = find_any(value, end, quote, c"&", c"\r", 0)
            if stop[0] != quote:
                stop = find_byte(stop, end, quote)
                if stop == end:
                    break
                self.escaped = True
            p = stop + 1
        else:
            value = equals + 1
            stop = skip_run(value, UNQUOTED)
            if stop == value or not (stop[0] == c">" or is_space(stop[0])):
                break
            p = stop
        self.spans[count] = Span(name - token, equals - name, value - token, stop - value)
        count += 1
    self.span_count = count
    return p


cdef Event step_through_tag(Scanner self, Bytes p, int state, bint is_end):
    cdef Bytes end = self.end
    cdef Step next_step
    while True:
        if state == DOUBLE_QUOTED:
            p = find_any(p, end, c'"', c"&", c"\r", 0)
        elif state == SINGLE_QUOTED:
            p = find_any(p, end, c"'", c"&", c"\r", 0)
        else:
            p = skip_run(p, state)
        if p == end:
            self.state = state
            return unfinished_tag(self)
        next_step = STEPS[state][p[0]]
        if next_step.actions:
            act(self, state, next_step, p)
            if next_step.actions & EMIT:
                return finish_tag(self, p + 1, is_end, state == SELF_CLOSING)
        state = next_step.state
        p += 1


cdef inline int act(Scanner self, int state, Step next_step, Bytes p) except -1:
    cdef Py_ssize_t at = p - self.token
    cdef int actions = next_step.actions
    if actions & END_TAG_NAME:
        self.name_end = at
    elif actions & END_NAME:
        self.span.name_size = at - self.span.name
        add_span(self)
    elif actions & BEGIN_NAME:
        self.span.name = at
    elif actions & BEGIN_VALUE:
        self.spans[self.span_count - 1 + self.ignores_value].value = (
            at + (next_step.state != UNQUOTED)
        )
    elif actions & END_VALUE:
        end_value(self, &self.spans[self.span_count - 1 + self.ignores_value], at)
    if actions & ESCAPE:
        self.escaped = True
    if actions & ERROR and self.checker is not None:
        self.checker.tag_error(at, ERROR_CODES[state * 256 + p[0]])
    return 0


cdef inline int end_value(Scanner self, Span* span, Py_ssize_t at) except -1:
    span.value_size = at - span.value
    if self.checker is not None:
        self.checker.attribute_value(span.value, at)
    return 0


cdef inline int add_span(Scanner self) except -1:
    """Add the attribute whose name has just ended. One slot more always stays free."""
    if self.checker is not None:
        self.checker.attribute_name(self.span.name, self.span.name + self.span.name_size)
    self.ignores_value = False
    if self.span_count >= self.attribute_limit or self.seen_names is not None:
        if not admits_crowded(self):
            self.ignores_value = True
            return 0
    if self.span_count + 2 > self.span_capacity:
        grow_spans(self)
    self.spans[self.span_count] = self.span
    self.span_count += 1
    return 0


cdef int grow_spans(Scanner self) except -1:
    cdef Py_ssize_t capacity = 2 * self.span_capacity + 32
    cdef void* spans = PyMem_Realloc(self.spans, capacity * sizeof(Span))
    if spans == NULL:
        raise MemoryError
    self.spans = <Span*>spans
    self.span_capacity = capacity
    return 0


cdef bint admits_crowded(Scanner self) except -1:
    """Repeated names are left for later, until they would count against the limit."""
    cdef Py_ssize_t index, kept = 0
    if self.seen_names is None:
        self.seen_names = set()
        for index in range(self.span_count):
            self.seen_names.add(
                folded_name(self.token + self.spans[index].name, self.spans[index].name_size)
            )
            if len(self.seen_names) > kept:
                self.spans[kept] = self.spans[index]
                kept += 1
        self.span_count = kept
    name = folded_name(self.token + self.span.name, self.span.name_size)
    if name in self.seen_names:
        return False
    if self.span_count < self.attribute_limit:
        self.seen_names.add(name)
        return True
    if self.on_limit is not None:
        self.on_limit("attributes")
    return False


cdef inline Event finish_tag(Scanner self, Bytes after, bint is_end, bint self_closing):
    cdef Bytes token = self.token
    cdef Tag tag
    cdef Start start
    if self.dialect is not None:
        return finish_dialect_tag(self, after, self_closing)
    check_size(self, after, "a tag")
    tag = tag_for(token + 1 + is_end, self.name_end - 1 - is_end)
    if self.seen_names is not None:
        self.seen_names = None
    if is_end:
        if self.checker is not None:
            self.checker.end_tag(after - 1 - token, self.span_count > 0, self_closing)
        consume(self, after, "tag")
        return tag.shared_end if tag.shared_end is not None else new_end(tag)
    start = new_start(tag, self.buffer, token, self.spans, self.span_count, state_of_spans(self))
    start._self_closing = self_closing
    consume(self, after, "tag")
    return start


cdef inline SpanState state_of_spans(Scanner self) noexcept:
    return SPANS_ESCAPED if self.escaped else SPANS_CLEAN if self.span_count > 1 else SPANS_UNIQUE


cdef Event unfinished_tag(Scanner self):
    if self.closed and self.dialect is not None:
        return finish_cut_dialect_tag(self)
    if self.closed:
        check_size(self, self.end, "a tag")
        consume(self, self.end, "cut tag")
    else:
        wait(self, self.end, "a tag")
    return None
