# A start tag's attributes as spans: resolved, encoded and made unique when first needed.

cdef Span* allocate_spans(Py_ssize_t count) except NULL:
    cdef Span* spans = <Span*>PyMem_Malloc(count * sizeof(Span))
    if spans == NULL:
        raise MemoryError
    return spans


cdef inline bint is_same(Bytes first, Bytes second, Py_ssize_t size) noexcept:
    """Names are short, so two loads of each beat a call."""
    if 4 <= size <= 8:
        return memcmp(first, second, 4) == 0 and memcmp(first + size - 4, second + size - 4, 4) == 0
    return memcmp(first, second, size) == 0


cdef Py_ssize_t find_unless_escaped(Start start, Slice name) noexcept:
    """Most often the escapes are in another attribute, which need not be decoded for this one."""
    cdef Py_ssize_t index
    cdef Slice value
    for index in range(start._count):
        if start._spans[index].name_size == name.size and equals_folded(
            start._name_at(index).data, <const char*>name.data, name.size
        ):
            value = start._value_at(index)
            if needs_unescaping(value, REFERENCES) or memchr(name.data, 0, name.size) != NULL:
                return UNDECIDED
            return index
    # A NUL in a name becomes U+FFFD.
    return -1 if memchr(name.data, 0xEF, name.size) == NULL else UNDECIDED


cdef inline Py_ssize_t copy_unescaped(Slice text, unsigned char* out, int escapes) except -1:
    if needs_unescaping(text, escapes):
        return unescape(text.data, text.data + text.size, out, escapes)
    memcpy(out, text.data, text.size)
    return text.size


cdef int unescape_spans(Start start) except -1:
    """Rewrite the names and values of a tag from the source into a buffer of their own."""
    cdef Py_ssize_t index, at, count = start._count, bound = 0, size = 0
    cdef Span span
    source = start._owner  # Kept alive here, should another thread finish the job first.
    cdef Bytes base = start._base
    for index in range(count):
        bound += unescaped_bound(start._spans[index].name_size + start._spans[index].value_size)
    cdef bint is_foreign = start._tag.flags & FOREIGN
    cdef dict case = ATTRIBUTE_CASE.get(start._tag.namespace) if is_foreign else None
    cdef Span* spans = allocate_spans(count)
    cdef unsigned char* out = <unsigned char*>PyMem_Malloc(bound)
    try:
        if out == NULL:
            raise MemoryError
        memcpy(spans, start._spans, count * sizeof(Span))
        for index in range(count):
            span = spans[index]
            spans[index].name = size
            spans[index].name_size = copy_unescaped(
                make_slice(base + span.name, span.name_size), out + size, NULS_REPLACED
            )
            for at in range(size, size + spans[index].name_size):
                out[at] = to_lower(out[at])
            if case is not None and span.name_size > 3:
                restore_case(out + size, spans[index].name_size, case)
            size += spans[index].name_size
            spans[index].value = size
            spans[index].value_size = copy_unescaped(
                make_slice(base + span.value, span.value_size),
                out + size,
                NEWLINES | NULS_REPLACED | REFERENCES | IN_ATTRIBUTE,
            )
            size += spans[index].value_size
        owner = PyBytes_FromStringAndSize(<char*>out, size)
        if start._owner is source:
            adopt_spans(start, owner, spans, count, SPANS_CLEAN)
    finally:
        PyMem_Free(out)
        PyMem_Free(spans)
    return 0


cdef int restore_case(unsigned char* name, Py_ssize_t size, dict case) except -1:
    proper = case.get(slice_text(make_slice(name, size)))
    if proper is not None:
        memcpy(name, PyUnicode_AsUTF8AndSize(proper, NULL), size)
    return 0


cdef int encode_spans(Start start) except -1:
    """Give spans to a tag that was made from a mapping."""
    cdef list parts = [encode_utf8(part) for pair in start._attrs.items() for part in pair]
    cdef Py_ssize_t index, size = 0, count = len(start._attrs)
    cdef Span* spans = allocate_spans(count)
    try:
        for index in range(count):
            spans[index].name = size
            spans[index].name_size = len(parts[2 * index])
            spans[index].value = size + spans[index].name_size
            spans[index].value_size = len(parts[2 * index + 1])
            size = spans[index].value + spans[index].value_size
        owner = b"".join(parts)
        if start._state == SPANS_ABSENT:
            adopt_spans(start, owner, spans, count, SPANS_UNIQUE)
    finally:
        PyMem_Free(spans)
    return 0


cdef int adopt_spans(
    Start start, bytes owner, Span* spans, Py_ssize_t count, SpanState state
) except -1:
    start._set_spans(spans, count)
    start._owner = owner
    start._base = <Bytes>PyBytes_AS_STRING(owner)
    start._state = state
    return 0


cdef int drop_repeated_names(Start start) except -1:
    cdef Py_ssize_t index, kept = 0
    cdef Slice name
    cdef unsigned long long bit, bits = 0  # By a hash, to spare most names the search.
    cdef set seen = set() if start._count > MOST_COMPARED_IN_PAIRS else None
    for index in range(start._count):
        name = start._name_at(index)
        bit = 1ULL << ((name.size + 9 * name.data[name.size - 1] if name.size else 0) & 63)
        if seen is not None:
            seen.add(PyBytes_FromStringAndSize(<char*>name.data, name.size))
            if len(seen) == kept:
                continue
        elif bits & bit and start._find(<const char*>name.data, name.size) < kept:
            continue
        bits |= bit
        start._spans[kept] = start._spans[index]
        kept += 1
    start._count = kept
    start._state = SPANS_UNIQUE
    return 0
