# cython: boundscheck=False, wraparound=False, nonecheck=False
"""Choosing among attributes without making a `str`. `_spans.pyi` describes it."""

cimport cython
from cpython.mem cimport PyMem_Calloc, PyMem_Free, PyMem_Malloc, PyMem_Realloc
from cpython.ref cimport Py_INCREF, Py_XDECREF
from libc.string cimport memchr, memcmp

from chowder._core.slices cimport (
    Bytes, equals_folded, find_any, make_slice, skip_space, slice_text, to_lower,
)
from chowder._events cimport SPANS_ABSENT, SPANS_ESCAPED, SPANS_UNIQUE, Span, new_start

cdef enum:
    REFUSED, C_ANY_VALUE, C_WEB_URL, C_WEB_URLS, C_NO_FUNCTION, C_ASK

cdef enum:
    SPANS_ON_STACK = 32

ANY_VALUE = C_ANY_VALUE
WEB_URL = C_WEB_URL
WEB_URLS = C_WEB_URLS
NO_FUNCTION = C_NO_FUNCTION
ASK = C_ASK

include "_ancestors.pxi"


cdef inline Py_ssize_t hash_of(Slice name) noexcept:
    return name.size * 29 + to_lower(name.data[0]) * 7 + to_lower(name.data[name.size - 1])


@cython.final
cdef class Rule:
    """`entries` is a hash table of `mask + 1` slots, followed by the prefixes."""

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
                slot = hash_of(piece) & self.mask
                while self.entries[slot].check:
                    slot = (slot + 1) & self.mask
            self.entries[slot].name = piece
            self.entries[slot].check = check

    def __dealloc__(self):
        PyMem_Free(self.entries)

    cdef int check_for(self, Slice name) noexcept:
        if name.size == 0:
            return REFUSED
        cdef Py_ssize_t slot = hash_of(name) & self.mask
        cdef Entry* entry
        while self.entries[slot].check:
            entry = &self.entries[slot]
            if entry.name.size == name.size and (
                memcmp(name.data, entry.name.data, name.size) == 0 or begins_with(name, entry.name)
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
    if check == C_WEB_URL:
        return is_web_url(p, end)
    if check == C_NO_FUNCTION:
        return find_any(p, end, c"(", c"\\", c"(", c"\\") == end
    if check != C_WEB_URLS or find_any(p, end, c"\f", c"\r", c"\t", c"\t") < end:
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


cpdef Start with_allowed_attributes(Start start, Rule rule, object values, bint reports):
    cdef Span[SPANS_ON_STACK] on_stack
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
    return check not in (REFUSED, C_ANY_VALUE) or memchr(name.data, 0, name.size) != NULL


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
        if check != C_ANY_VALUE and not is_plain(start._value_at(index), check):
            if start._state != SPANS_UNIQUE:  # Or refusing a value could uncover another.
                start._attribute_count()
                return choose(start, rule, values, reports, spans)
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
    cdef Start copy = new_start(start._tag, start._owner, start._base, spans, kept, start._state)
    copy._like(start)
    return copy if changed is None else copy.replace(attrs=copy._dict() | changed)
