# A page's style sheets, split into rules. Few of those are ever read further.

ctypedef struct StyleRule:
    Slice block
    Declared declared
    int layer  # Its rank in the cascade.
    bint is_read, is_sure

cdef enum:
    MOST_GROUPS = 8
    UNLAYERED = 255
    STEPS_PER_ELEMENT = 2048  # Of matching, on average. Real pages take a few dozen.
    FIRST_STEPS = 1 << 22


cdef class Sheets(SelectorIndex):
    def __dealloc__(self):
        PyMem_Free(self.rules.items)
        PyMem_Free(self.blooms.items)

    cdef uint64_t needs_of(self, int number) noexcept:
        """The flags that a rule sets in the low half, and those that it decides in the high."""
        cdef StyleRule* rule = <StyleRule*>self.rules.items + number
        if not rule.is_read:
            rule.is_read = True
            rule.declared = read_declarations(rule.block.data, rule.block.data + rule.block.size)
            rule.declared.decided &= FROM_SHEETS
            rule.declared.flags &= FROM_SHEETS
        return folded(rule.declared.flags) | folded(rule.declared.decided) << 32


cdef inline uint64_t folded(long long flags) noexcept:
    return <uint32_t>(flags | flags >> 32)


cdef inline Bytes find_brace(Bytes first, Bytes end) noexcept:
    """The next one outside strings, comments and escapes."""
    cdef Bytes p = first
    cdef unsigned char mark
    while (p := find_css_mark(p, end)) < end:
        mark = p[0]
        if mark == c"{" or mark == c"}":
            break
        if mark == c"*":
            p = skip_css_blank(p - 1, end) if p > first and (p - 1)[0] == c"/" else p + 1
            first = p
            continue
        if mark != c"\\":
            while (p := find_any(p + 1, end, mark, c"\\", c"\n", mark)) < end - 1 and p[0] == c"\\":
                p += 1
        p = min(p + 1 + (mark == c"\\"), end)
    return p


cdef inline Bytes block_end(Bytes p, Bytes end, Bytes* first_nested) noexcept:
    cdef Py_ssize_t depth = 0
    first_nested[0] = NULL
    while (p := find_brace(p, end)) < end and (p[0] == c"{" or depth):
        depth += 1 if p[0] == c"{" else -1
        first_nested[0] = first_nested[0] or p
        p += 1
    return p


cdef Bytes read_rules(
    Sheets sheets, Bytes p, Bytes end, int layer, bint is_sure, int nesting
) except NULL:
    """Up to the brace that ends them."""
    cdef Bytes brace, stop, nested
    while (p := skip_css_blank(p, end)) < end:
        if p[0] in b"<-" and end - p > 4 and not (memcmp(p, b"<!--", 4) and memcmp(p, b"-->", 3)):
            p += 3 + (p[0] == c"<")
            continue
        brace = find_brace(p, end)
        if p[0] == c"@" and (stop := find_css(p, brace, c";")) < brace:
            if equals_folded(p, "@layer", min(6, stop - p)):
                for name in p[6 : max(6, stop - p)].split(b","):
                    rank_of(sheets, name)
            p = stop + 1
        elif brace == end or (brace[0] == c"}" and nesting):
            return brace
        elif brace[0] == c"}":
            p = brace + 1
        elif p[0] == c"@":
            p = read_at_rule(sheets, p, brace, end, layer, is_sure, nesting) + 1
        else:
            stop = block_end(brace + 1, end, &nested)
            add_rule(sheets, p, brace, nested or stop, layer, is_sure)
            p = stop + 1
    return end


cdef Bytes read_at_rule(
    Sheets sheets, Bytes p, Bytes brace, Bytes end, int layer, bint is_sure, int nesting
) except NULL:
    cdef Bytes nested
    cdef Answer answer = NO
    if nesting < MOST_GROUPS and brace - p >= 6:
        if equals_folded(p, "@media", 6):
            answer = media_answer(p[6 : brace - p])
        elif equals_folded(p, "@layer", 6):
            answer, layer = YES, min(layer, rank_of(sheets, p[6 : brace - p]))
        elif equals_folded(p, "@suppo", 6):
            answer = MAYBE if b"not" in p[: brace - p] else YES
        elif equals_folded(p, "@conta", 6) or equals_folded(p, "@scope", 6):
            answer = MAYBE
    if answer == NO:
        return block_end(brace + 1, end, &nested)
    return read_rules(sheets, brace + 1, end, layer, is_sure and answer == YES, nesting + 1)


cdef int rank_of(Sheets sheets, bytes layer) except -1:
    if sheets.layers is None:
        sheets.layers = {}
    return sheets.layers.setdefault(layer.strip(), min(len(sheets.layers), UNLAYERED - 1))


cdef dict MEDIA_ANSWERS = {}


cdef Answer media_answer(bytes query) except? NEVER:
    """Sites share their few queries, so the answers are remembered."""
    answer = MEDIA_ANSWERS.get(query)
    if answer is None:
        from chowder._rewriter.media import applies

        if len(MEDIA_ANSWERS) > 4096:
            MEDIA_ANSWERS.clear()
        if len(query) > 1024:
            return MAYBE
        answer = MEDIA_ANSWERS[query] = {True: YES, False: NO, None: MAYBE}[
            applies(query.decode("latin-1"))
        ]
    return answer


cdef inline int add_rule(
    Sheets sheets, Bytes p, Bytes brace, Bytes stop, int layer, bint is_sure
) except -1:
    cdef StyleRule* rule = <StyleRule*>extend(&sheets.rules, sizeof(StyleRule))
    cdef Bytes comma
    rule.block = make_slice(brace + 1, stop - brace - 1)
    rule.layer, rule.is_sure, rule.is_read = layer, is_sure, False
    while p < brace:
        comma = find_any(p, brace, c",", c"(", c"[", c"\\")
        if comma < brace and comma[0] != c",":
            comma = find_css(comma, brace, c",")
        sheets.add_dormant(make_slice(p, comma - p), sheets.rules.count - 1)
        p = comma + 1
    return 0


cdef inline uint64_t precedence(Sheets sheets, Match* match) noexcept:
    cdef uint64_t layer = (<StyleRule*>sheets.rules.items)[match.rule].layer
    return layer << 56 | <uint64_t>match.specificity << 32 | match.rule


cdef Declared cascaded(Sheets sheets) noexcept:
    """What the last search's matches come to. One that is not sure may only show."""
    cdef Match* matches = <Match*>sheets.matches.items
    cdef Declared own, result = Declared(0, 0, 0)
    cdef StyleRule* rule
    cdef int index, best, count = sheets.matches.count
    cdef long long won
    while count:
        best = 0
        for index in range(1, count):
            if precedence(sheets, &matches[index]) > precedence(sheets, &matches[best]):
                best = index
        sheets.steps += count
        rule = <StyleRule*>sheets.rules.items + matches[best].rule
        own = rule.declared
        if not (rule.is_sure and matches[best].is_sure):
            own.decided &= (DISPLAY if own.flags & DISPLAYED else 0) | (
                INVISIBLE if own.flags & VISIBLE else 0
            )
            own.flags &= DISPLAYED
        elif matches[best].specificity < PER_CLASS:
            own.flags &= ~UNEMPHATIC  # The page's look, or a reset that another sheet undoes.
        won = own.decided & (~result.decided | own.important & ~result.important)
        result.flags = result.flags & ~won | own.flags & won
        result.decided |= won
        result.important |= own.important & won
        count -= 1
        matches[best] = matches[count]
    return result
