# A page's style sheets, split into rules. Few of those are ever read further.

ctypedef struct StyleRule:
    Bytes block
    Declared declared
    int block_size
    unsigned char layer  # Its rank in the cascade.
    unsigned char is_read, is_sure

# A selector that is left unread until an element has the first class or id that it names. Most of
# a site's rules are for other pages.
ctypedef struct Sleeper:
    Bytes text
    int size, rule
    uint32_t key
    int next  # In the same bucket, counted from 1.

cdef enum:
    MOST_GROUPS = 8
    UNLAYERED = 255
    MEDIA_PLACES = 4093
    LONGEST_QUERY = 1024
    USUAL_RULE = 80  # Bytes.
    STEPS_PER_ELEMENT = 2048  # Of matching, on average. Real pages take a few dozen.
    FIRST_STEPS = 1 << 22


@cython.final
cdef class Sheets(SelectorIndex):
    def __dealloc__(self):
        PyMem_Free(self.rules.items)
        PyMem_Free(self.blooms.items)
        PyMem_Free(self.sleepers.items)
        PyMem_Free(self.beds)


cdef inline uint64_t needs_of(Sheets sheets, int number) noexcept:
    """The flags that a rule sets in the low half, and those that it decides in the high."""
    cdef StyleRule* rule = <StyleRule*>sheets.rules.items + number
    if not rule.is_read:
        rule.is_read = True
        rule.declared = read_declarations(rule.block, rule.block + rule.block_size, FROM_SHEETS)
    return folded(rule.declared.flags) | folded(rule.declared.decided) << 32


cdef int add_sheet(Sheets sheets, Slice source, bint is_sure) except -1:
    cdef int number, first = sheets.sleepers.count, expected = source.size // USUAL_RULE
    if expected > sheets.rules.room:
        reserve(&sheets.rules, sizeof(StyleRule), expected)
        reserve(&sheets.sleepers, sizeof(Sleeper), 2 * expected)
    read_rules(sheets, source.data, source.data + source.size, UNLAYERED, is_sure, 0)
    cdef Sleeper* sleepers = <Sleeper*>sheets.sleepers.items
    cdef int* bed
    for number in range(first, sheets.sleepers.count):
        if not sleepers[number].key:
            wake(sheets, &sleepers[number])
    if sheets.beds == NULL or sheets.sleepers.count > sheets.bed_mask:
        while sheets.bed_mask < 2 * sheets.sleepers.count + 63:
            sheets.bed_mask = 2 * sheets.bed_mask + 1
        PyMem_Free(sheets.beds)
        sheets.beds, first = <int*>PyMem_Calloc(sheets.bed_mask + 1, sizeof(int)), 0
        if sheets.beds == NULL:
            raise MemoryError
    for number in range(first, sheets.sleepers.count):
        if sleepers[number].key:
            bed = &sheets.beds[sleepers[number].key >> 1 & sheets.bed_mask]
            sleepers[number].next, bed[0] = bed[0], number + 1
    return 0


cdef inline int wake_all(Sheets sheets, uint32_t key) except -1:
    cdef int* link = &sheets.beds[key >> 1 & sheets.bed_mask]
    cdef Sleeper* sleeper
    while link[0]:
        sleeper = <Sleeper*>sheets.sleepers.items + link[0] - 1
        sheets.steps += 1
        if sleeper.key == key:
            link[0] = sleeper.next
            wake(sheets, sleeper)
        else:
            link = &sleeper.next
    return 0


cdef int wake(Sheets sheets, Sleeper* sleeper) except -1:
    cdef uint64_t needs = needs_of(sheets, sleeper.rule)
    sleeper.key = 0
    return sheets.add(sleeper.text, sleeper.text + sleeper.size, sleeper.rule, needs) if needs else 0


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
    cdef int count
    while (p := skip_css_blank(p, end)) < end:
        if p[0] in b"<-" and end - p > 4 and not (memcmp(p, b"<!--", 4) and memcmp(p, b"-->", 3)):
            p += 3 + (p[0] == c"<")
            continue
        count = sheets.sleepers.count
        brace = find_brace(p, end) if p[0] == c"@" else read_selectors(sheets, p, end)
        if p[0] == c"@" and (stop := find_semicolon(p, brace)) < brace:
            if equals_folded(p, "@layer", min(6, stop - p)):
                for name in p[6 : max(6, stop - p)].split(b","):
                    rank_of(sheets, name)
            p = stop + 1
        elif brace == end or brace[0] == c"}":
            sheets.sleepers.count = count
            if nesting:
                return brace
            p = brace + 1
        elif p[0] == c"@":
            p = read_at_rule(sheets, p, brace, end, layer, is_sure, nesting) + 1
        else:
            stop = block_end(brace + 1, end, &nested)
            add_rule(sheets, brace + 1, nested or stop, layer, is_sure)
            if nested != NULL:
                read_nested(sheets, count, brace + 1, stop, layer, is_sure)
            p = stop + 1
    return end


cdef inline int add_rule(Sheets sheets, Bytes p, Bytes end, int layer, bint is_sure) except -1:
    cdef StyleRule* rule = <StyleRule*>extend(&sheets.rules, sizeof(StyleRule))
    rule.block, rule.block_size = p, end - p
    rule.layer, rule.is_sure, rule.is_read = layer, is_sure, False
    return 0


cdef int read_nested(Sheets sheets, int first, Bytes p, Bytes end, int layer, bint is_sure) except -1:
    """Each `@media` within a rule is another rule for its selectors, the sleepers from `first` on."""
    cdef Bytes brace, stop, nested, semicolon
    cdef int number, last = sheets.sleepers.count
    cdef Answer answer
    cdef Sleeper sleeper
    for _ in range(MOST_GROUPS):
        brace = find_brace(p, end)
        if brace == end:
            break
        while (semicolon := find_semicolon(p, brace)) < brace:
            p = semicolon + 1
        stop = block_end(brace + 1, end, &nested)
        answer = condition_answer(skip_css_blank(p, brace), brace)
        if answer != NO:
            for number in range(first, last):
                sleeper = (<Sleeper*>sheets.sleepers.items)[number]
                sleeper.rule = sheets.rules.count
                (<Sleeper*>extend(&sheets.sleepers, sizeof(Sleeper)))[0] = sleeper
            add_rule(sheets, brace + 1, nested or stop, layer, is_sure and answer == YES)
        p = min(stop + 1, end)
    return 0


cdef inline Bytes find_semicolon(Bytes p, Bytes end) noexcept:
    return end if memchr(p, c";", end - p) == NULL else find_css(p, end, c";")


cdef inline Bytes read_selectors(Sheets sheets, Bytes p, Bytes end) except NULL:
    """Those of the next rule, as sleepers. Returns the brace after them."""
    cdef Bytes mark, sign, first = p
    cdef uint32_t key = 0
    cdef Slice name
    while True:
        mark = find_selector_mark(p, end)
        if not key and (sign := p if p[0] == c"." else find_any(p, mark, c".", c"#", 0, 0)) < mark:
            p = read_name(sheets, sign + 1, end, &name)
            key = key_of(CLASS if sign[0] == c"." else ID, name.data, name.size)
            if p > mark:
                continue
        if mark == end or mark[0] in b",{}":
            (<Sleeper*>extend(&sheets.sleepers, sizeof(Sleeper)))[0] = Sleeper(
                first, mark - first, sheets.rules.count, key, 0
            )
            if mark == end or mark[0] != c",":
                return mark
            first, key = mark + 1, 0
        elif mark[0] == c"/":
            mark = max(mark, skip_css_blank(mark, end) - 1)
        elif mark[0] == c"\\":
            mark += 1
        else:
            mark = find_css(mark + 1, end, c")" if mark[0] == c"(" else c"]")
        p = min(mark + 1, end)


cdef Bytes read_at_rule(
    Sheets sheets, Bytes p, Bytes brace, Bytes end, int layer, bint is_sure, int nesting
) except NULL:
    cdef Bytes nested
    cdef Answer answer = condition_answer(p, brace)
    if brace - p >= 6 and equals_folded(p, "@layer", 6):
        answer, layer = YES, min(layer, rank_of(sheets, p[6 : brace - p]))
    if answer == NO or nesting == MOST_GROUPS:
        return block_end(brace + 1, end, &nested)
    return read_rules(sheets, brace + 1, end, layer, is_sure and answer == YES, nesting + 1)


cdef Answer condition_answer(Bytes p, Bytes brace) except FAILED:
    if brace - p < 6:
        return NO
    if equals_folded(p, "@media", 6):
        return media_answer(p + 6, brace)
    if equals_folded(p, "@suppo", 6):
        return MAYBE if b"not" in p[: brace - p] else YES
    return MAYBE if equals_folded(p, "@conta", 6) or equals_folded(p, "@scope", 6) else NO


cdef int rank_of(Sheets sheets, bytes layer) except -1:
    if sheets.layers is None:
        sheets.layers = {}
    return sheets.layers.setdefault(layer.strip(), min(len(sheets.layers), UNLAYERED - 1))


# Sites share their few queries, so the answers are remembered, each in the place that its hash gives.
cdef list MEDIA_QUERIES = [b""] * MEDIA_PLACES
cdef Answer[MEDIA_PLACES] MEDIA_ANSWERS


cdef Answer media_answer(Bytes p, Bytes end) except FAILED:
    cdef unsigned int middle = key_of(0, p, (end - p) // 2)
    cdef unsigned int place = (key_of(0, p, end - p) + middle >> 8) % MEDIA_PLACES
    cdef bytes query = MEDIA_QUERIES[place]
    if end - p > LONGEST_QUERY:
        return MAYBE
    if not (MEDIA_ANSWERS[place] and is_same(make_slice(query, len(query)), make_slice(p, end - p), False)):
        from chowder._rewriter.media import applies

        query = p[: end - p]
        answer = {True: YES, False: NO, None: MAYBE}[applies(query.decode("latin-1"))]
        MEDIA_QUERIES[place], MEDIA_ANSWERS[place] = query, answer
    return MEDIA_ANSWERS[place]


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
