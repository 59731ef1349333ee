# The commonest tokens, whole in the buffer and plainly written, measured with no bookkeeping.
# Each function returns where its token ends, or NULL to leave it to the full states.

cdef enum:
    FAST_PATH_MARGIN = 16  # So many bytes from a token's start can be read without a check.


cdef inline Bytes fast_text(Scanner self, Bytes p, int* escapes, bint* is_spacing) noexcept:
    cdef Bytes limit = piece_limit(self)
    cdef bint has_return = False
    p = skip_spacing(p, limit, &has_return)
    escapes[0] = NEWLINES if has_return else CLEAN
    is_spacing[0] = p[0] == c"<"
    while p[0] != c"<":
        p = find_any(p, limit, c"<", c"&", c"\r", 0)
        if p == limit or p[0] == 0:
            return NULL
        if p[0] != c"<":
            escapes[0] = NEWLINES | REFERENCES
            p += 1
    if p == limit:
        return NULL
    return p if is_letter(p[1 + (p[1] == c"/")]) or p[1] == c"!" else NULL


cdef inline Bytes fast_tag(
    Scanner self, Bytes name, PyObject** tag, bint* is_self_closing
) noexcept:
    cdef Bytes p = skip_run(skip_word(name, self.end), TAG_NAME)
    cdef CachedTag key = key_of(name, p - name)
    cdef CachedTag* slot = slot_of(key)
    if not is_same_key(slot, key):
        return NULL
    tag[0] = slot.tag
    self.span_count = 0
    if p[0] != c">":
        p = stride_over_attributes(self, p)
    is_self_closing[0] = p[0] == c"/"
    p += is_self_closing[0]
    return p + 1 if p[0] == c">" and p + 1 - self.token <= self.size_limit else NULL
