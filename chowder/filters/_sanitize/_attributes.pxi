# Choosing among attributes without making a `str`.

cdef extern from "Python.h":
    const bint PY_LITTLE_ENDIAN

cdef enum:
    SPANS_ON_STACK = 32

ctypedef struct Entry:
    uint64_t tail
    Slice name
    int check


cdef inline uint64_t tail_of(Slice name) noexcept:
    """The last 8 bytes of a name that is not empty. It reads back, as `simd.h` may."""
    cdef uint64_t tail
    cdef int spare = 8 * max(8 - name.size, 0)
    memcpy(&tail, name.data + name.size - 8, 8)
    return tail >> spare if PY_LITTLE_ENDIAN else tail << spare


cdef inline Py_ssize_t hash_of(uint64_t tail) noexcept:
    """The same in any case."""
    return (tail | 0x2020202020202020ULL) * 0x9E3779B97F4A7C15ULL >> 40


@cython.final
cdef class Rule:
    """`entries` is a hash table of `mask + 1` slots, followed by the prefixes."""

    cdef public int action, refusal, traits
    cdef readonly Tag tag
    cdef list names
    cdef Entry* entries
    cdef Py_ssize_t mask, prefix_count

    def __cinit__(self, Tag tag not None, checks):
        cdef Py_ssize_t slot, slots = 1 << (3 * len(checks)).bit_length()
        cdef Slice piece
        cdef bytes encoded
        self.tag = tag
        self.names = []  # Owns the bytes that the entries point to.
        self.mask = slots - 1
        self.entries = <Entry*>PyMem_Calloc(slots + len(checks), sizeof(Entry))
        if self.entries == NULL:
            raise MemoryError
        for name, check in checks.items():
            encoded = name.removesuffix("*").encode()
            self.names.append(encoded)
            piece = make_slice(<Bytes><const char*>encoded, len(encoded))
            if name.endswith("*"):
                slot = slots + self.prefix_count
                self.prefix_count += 1
            else:
                slot = hash_of(tail_of(piece)) & self.mask
                while self.entries[slot].check:
                    slot = (slot + 1) & self.mask
            self.entries[slot] = Entry(tail_of(piece) if piece.size else 0, piece, check)

    def __dealloc__(self):
        PyMem_Free(self.entries)

    cdef inline int check_for(self, Slice name) noexcept:
        if name.size == 0:
            return REFUSED
        cdef uint64_t tail = tail_of(name)
        cdef Py_ssize_t slot = hash_of(tail) & self.mask
        cdef Entry* entry
        while self.entries[slot].check:
            entry = &self.entries[slot]
            if entry.name.size == name.size and (
                (entry.tail == tail and name.size <= 8) or begins_with(name, entry.name)
            ):
                return entry.check
            slot = (slot + 1) & self.mask
        for slot in range(self.prefix_count):
            entry = &self.entries[self.mask + 1 + slot]
            if entry.name.size <= name.size and begins_with(name, entry.name):
                return entry.check
        return REFUSED


cdef inline bint begins_with(Slice name, Slice lower) noexcept:
    return equals_folded(name.data, <const char*>lower.data, lower.size)


cdef inline Bytes web_scheme_before(Bytes first, Bytes colon) noexcept:
    """Where the `http` or `https` before a colon starts, or NULL."""
    if colon - first >= 5 and memcmp(colon - 5, b"https", 5) == 0:
        return colon - 5
    if colon - first >= 4 and memcmp(colon - 4, b"http", 4) == 0:
        return colon - 4
    return NULL


cdef inline bint is_web_url(Bytes first, Bytes end) noexcept:
    cdef Bytes p = find_any(first, end, c":", c"/", c"?", c"#")
    return p == end or p[0] != c":" or web_scheme_before(first, p) == first


cdef bint is_plain(Slice value, int check) noexcept:
    """Whether `values.py` would surely keep it as it is."""
    cdef Bytes url, p = value.data, end = value.data + value.size
    if check == WEB_URL:
        return is_web_url(p, end)
    if check == NO_FUNCTION:
        return find_any(p, end, c"(", c"\\", c"(", c"\\") == end
    if check != WEB_URLS or find_any(p, end, c"\f", c"\r", c"\t", c"\t") < end:
        return False
    while p < end:
        url = skip_space(p, end)
        p = find_any(url, end, c" ", c"\n", c" ", c" ")
        if url == end or url[0] == c"," or not is_web_url(url, p):
            return url == end
        if (p - 1)[0] != c",":
            while p < end and p[0] in b"0123456789.whx ":
                p += 1
            if p < end and p[0] != c",":
                return False
            p += 1
    return True


cdef str plain_scheme(Slice url):
    """Its scheme if that is in small letters, and so needs no cleaning, or else None."""
    cdef Py_ssize_t size = 0
    while size < url.size and c"a" <= url.data[size] <= c"z":
        size += 1
    if 0 < size < url.size and url.data[size] == c":":
        return slice_text(make_slice(url.data, size))
    return None


cdef inline Start with_allowed_attributes(Start start, Rule rule, object values, bint reports):
    """`start` itself, or a copy with fewer attributes that still shares its bytes."""
    cdef Span[SPANS_ON_STACK] on_stack
    if not start._count:
        return start
    if reports or start._state == SPANS_ABSENT:
        start._attribute_count()
    if start._count <= SPANS_ON_STACK:
        return choose(start, rule, values, reports, on_stack)
    cdef Span* spans = <Span*>PyMem_Malloc(start._count * sizeof(Span))
    if spans == NULL:
        raise MemoryError
    try:
        return choose(start, rule, values, reports, spans)
    finally:
        PyMem_Free(spans)


cdef inline bint needs_decoding(Slice name, int check) noexcept:
    """Decoding changes a name only in its case, which `check_for` ignores, and in its NULs."""
    return check not in (REFUSED, ANY_VALUE) or memchr(name.data, 0, name.size) != NULL


cdef Start choose(Start start, Rule rule, object values, bint reports, Span* spans):
    """The tag stays undecoded, with any repeated names, unless that could bear on the choice."""
    cdef Py_ssize_t index, kept = 0
    cdef int check
    cdef dict changed = None
    for index in range(start._count):
        check = rule.check_for(start._name_at(index))
        if start._state == SPANS_ESCAPED and needs_decoding(start._name_at(index), check):
            start._attribute_count()
            return choose(start, rule, values, reports, spans)
        if check == REFUSED:
            if reports:
                values.refuse("attribute", slice_text(start._name_at(index)), start)
            continue
        if check != ANY_VALUE and not is_plain(start._value_at(index), check):
            if start._state != SPANS_UNIQUE:  # Or refusing a value could uncover another.
                start._attribute_count()
                return choose(start, rule, values, reports, spans)
            scheme = plain_scheme(start._value_at(index))
            if check == WEB_URL and scheme is not None and scheme != "data" and not reports:
                if scheme not in values.policy.url_schemes:
                    continue
            else:
                name, old = slice_text(start._name_at(index)), slice_text(start._value_at(index))
                new = values.attribute(start, name, old)
                if new is None:
                    continue
                if new != old:
                    changed = changed or {}
                    changed[name] = new
        spans[kept] = start._spans[index]
        kept += 1
    if kept == start._count and changed is None:
        return start
    if Py_REFCNT(start) == 1 and changed is None and start._attrs is None:  # No one else can tell.
        for index in range(kept):
            start._spans[index] = spans[index]
        start._count = kept
        return start
    cdef Start copy = new_start(start._tag, start._owner, start._base, spans, kept, start._state)
    copy._like(start)
    return copy if changed is None else copy.replace(attrs=copy._dict() | changed)
