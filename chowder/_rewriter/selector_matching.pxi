# Matching a selector from right to left, against the open elements.

ctypedef struct Element:
    PyObject* start
    uint64_t marks
    int parent  # Its level.
    int position  # Among its siblings, from 1.
    bint is_latest  # Only then is its previous sibling remembered.

cdef uint64_t ALL_MARKS = ~0ULL

ctypedef struct Search:
    Element element
    Level* levels
    uint64_t wanted
    uint64_t* above  # A Bloom filter of the ancestors' keys.


cdef inline Element element_at(Level* levels, Py_ssize_t level) noexcept:
    return Element(levels[level].start, levels[level].marks, level - 1, levels[level - 1].children + 1, True)


cdef Answer match_from(
    SelectorIndex self, int first, int last, Element element, Level* levels
) except FAILED:
    """It recurses once for each combinator, of which there are few."""
    cdef Part* parts = <Part*>self.parts.items
    cdef Answer answer, best, own = YES
    self.steps += 8
    while last >= first and parts[last].kind < DESCENDANT:
        own = min(own, match_part(self, &parts[last], element, levels))
        if own == NO:
            return NO
        last -= 1
    if last < first:
        return own
    cdef int combinator = parts[last].kind
    cdef Py_ssize_t level = element.parent
    if combinator >= NEXT:
        if element.position == 1:
            return NO
        if not element.is_latest:
            return MAYBE
        element = Element(levels[level].last_child, ALL_MARKS, level, element.position - 1, False)
        answer = match_from(self, first, last - 1, element, levels)
        is_open = combinator == LATER and answer == NO and element.position > 1
        return min(own, MAYBE if is_open else answer)
    while level:
        self.steps += 1
        answer = NO
        if not parts[last].marks & ~levels[level].marks:
            answer = match_from(self, first, last - 1, element_at(levels, level), levels)
        if answer != NO or combinator == CHILD:
            return min(own, answer)
        level -= 1
    return NEVER


cdef inline Answer match_part(
    SelectorIndex self, Part* part, Element element, Level* levels
) except FAILED:
    cdef int kind = part.kind, distance
    cdef bint holds
    cdef Slice value
    if part.marks & ~element.marks:
        return NO
    if kind == CLASS or kind == PREFIX:
        value = peek_value(<Start>element.start, "class", 5)
        holds = has_token(value, part.name, kind == PREFIX, self.is_table)
    elif kind == TAG:
        holds = is_named((<Start>element.start)._tag, part.name)
    elif kind == ID:
        holds = is_same(peek_value(<Start>element.start, "id", 2), part.name, self.is_table)
    elif kind == ATTRIBUTE:
        value = peek_value(<Start>element.start, <const char*>part.name.data, part.name.size)
        holds = value.size >= 0 and has_value(value, part, self.is_table)
    elif kind == NTH:
        distance = element.position - part.offset
        holds = distance == 0 or (
            part.step != 0 and distance % part.step == 0 and distance // part.step > 0
        )
    elif kind == ROOT:
        holds = element.parent == 0
    elif kind == NOT or kind == IS:
        return match_choices(self, part, element, levels)
    else:
        return MAYBE if kind == UNKNOWN else NO
    return YES if holds else NO


cdef Answer match_choices(
    SelectorIndex self, Part* part, Element element, Level* levels
) except FAILED:
    cdef Answer best = NO
    cdef Selector* choice
    cdef int number = part.offset
    while number and best != YES:
        choice = <Selector*>self.selectors.items + number - 1
        best = max(best, match_from(self, choice.first, choice.last, element, levels))
        number = choice.next
    return best if part.kind == IS else <Answer>(NO + YES - best)


cdef inline bint is_same(Slice first, Slice second, bint ignores_case) noexcept:
    cdef Py_ssize_t index
    if first.size != second.size:
        return False
    if memcmp(first.data, second.data, first.size) == 0:
        return True
    if not ignores_case:
        return False
    for index in range(first.size):
        if to_lower(first.data[index]) != to_lower(second.data[index]):
            return False
    return True


cdef inline bint is_named(Tag tag, Slice name) noexcept:
    return is_same(make_slice(<Bytes>tag.utf8, len(tag.utf8)), name, True)


cdef bint has_token(Slice value, Slice token, bint is_prefix, bint ignores_case) noexcept:
    cdef Bytes stop, p = value.data, end = value.data + max(value.size, 0)
    while end - p >= token.size:
        stop = find_blank(p, end)
        if is_same(
            make_slice(p, min(stop - p, token.size) if is_prefix else stop - p), token, ignores_case
        ):
            return True
        p = stop + 1
    return False


cdef bint has_value(Slice value, Part* part, bint ignores_case) noexcept:
    cdef Slice wanted = part.value
    cdef Py_ssize_t spare = value.size - wanted.size
    if not part.operator:
        return True
    if part.operator == c"=":
        return is_same(value, wanted, ignores_case)
    if spare < 0 or wanted.size == 0:
        return False
    if part.operator == c"~":
        return has_token(value, wanted, False, ignores_case)
    if part.operator == c"|" and spare and value.data[wanted.size] != c"-":
        return False
    if part.operator != c"*":
        value.data += spare if part.operator == c"$" else 0
        return is_same(make_slice(value.data, wanted.size), wanted, ignores_case)
    cdef unsigned char first = wanted.data[0], other = first ^ 0x20 * ignores_case
    cdef Bytes end = value.data + spare + 1
    cdef Bytes p = find_any(value.data, end, first, other, first, other)
    while p < end and not is_same(make_slice(p, wanted.size), wanted, ignores_case):
        p = find_any(p + 1, end, first, other, first, other)
    return p < end
