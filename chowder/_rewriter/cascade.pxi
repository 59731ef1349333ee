# Each element's computed style, from the page's own sheets and its attributes.

cdef enum:
    SHEETS_PER_WINDOW = 4  # The sheets may be this many times `window_bytes`.

cdef long long COMPUTED = css.COMPUTED, FROM_SHEETS = css.FROM_SHEETS
cdef long long DISPLAY = css.DISPLAY, DISPLAYED = css.DISPLAYED, UNDISPLAYED = css.UNDISPLAYED
cdef long long HIDING = css.HIDING
cdef long long VISIBLE = css.VISIBLE, INVISIBLE = css.INVISIBLE
cdef long long FLEX = css.FLEX, FLEX_ITEM = css.FLEX_ITEM, COLUMN = css.COLUMN
cdef long long BLOCKED = css.BLOCKED, MONOSPACE = css.MONOSPACE, IN_MONOSPACE = css.IN_MONOSPACE
cdef long long KEEPS_LINES = css.KEEPS_LINES, SYMBOLS = css.SYMBOL | css.WINGDINGS
cdef long long TYPESET = css.TYPESET, DOLLARS = css.DOLLARS, UNREAD_SHEETS = css.UNREAD_SHEETS
cdef long long UNEMPHATIC = css.NOT_BOLD | css.NOT_ITALIC | css.BOLD | css.ITALIC
cdef long long MAYBE_TEX = css.MAYBE_TEX, PADDED = css.PADDED, UNSPACED_BREAK = css.UNSPACED_BREAK
# These mean something only beside another flag.
cdef long long QUALIFIERS = css.COLUMN | css.FLOATS | css.OUT_OF_FLOW
# Their white space is only indentation.
cdef bytes TEXTLESS = bytes(tag_table({"ul ol menu dl table thead tbody tfoot tr colgroup": 1}, 0))
TOO_MUCH = (
    "styles: the page's style sheets are too large or too slow to apply, so what they hide is "
    "kept; raise window_bytes"
)

# What a sheet can change for each tag, as `folded` flags. It spares most rules a match.
ANY = css.HIDING | css.VISIBLE | css.FLEX | css.KEEPS_LINES | css.STRUCK | css.FAR_LEFT | css.FAR_UP
ANY |= css.CLIPPED | css.SYMBOL | css.WINGDINGS | css.MONOSPACE
ANY |= css.AS_TABLE | css.AS_ROW | css.AS_CELL
cdef uint32_t[512] INTERESTS


cdef int list_interests() except -1:
    inline = ANY | css.BLOCKED | css.INLINE_BOX | css.EMPHASES | css.MARGIN_BEFORE | css.MARGIN_AFTER
    inline |= css.FLOATS
    interests = {
        tags.BLOCKS: ANY,
        "div p": ANY | css.INLINED | css.BOLD | css.ITALIC,
        "ol ul li": ANY | css.NO_MARKER | css.LETTERS | css.ROMAN,
        "img br source input": css.HIDING | css.VISIBLE,
        "base head link meta script style title": 0,
    }
    for number, flags in enumerate(tag_table(interests, inline)):
        INTERESTS[number] = folded(flags)
    for name in tags.SVG_ELEMENTS:
        is_shown = name in ("svg", "g", "a", "text", "tspan", "foreignObject", "switch")
        INTERESTS[tag_named(name, "svg").id] = folded(css.HIDING) * is_shown
    return 0


list_interests()


cdef inline long long parent_style(Level* parent) noexcept:
    return 0 if parent.start == NULL else (<Start>parent.start)._style


cdef inline long long computed(Rewriter self, Search* search, Keys* keys) except -1:
    cdef Level* level = &search.levels[search.element.parent]
    cdef bint is_marked_hidden = False
    cdef Declared own = Declared(0, 0, 0)
    cdef long long parent = parent_style(level)
    if keys.has_style:
        own = own_declarations(<Start>search.element.start, &is_marked_hidden)
    if self.sheets is not None and not level.context & (IN_FOREIGN | IN_UNRENDERED):
        add_sheets(self, search, keys, &own, is_marked_hidden)
    cdef long long flags = own.flags | parent & (KEEPS_LINES | SYMBOLS) & ~own.decided
    flags |= IN_MONOSPACE if parent & (MONOSPACE | IN_MONOSPACE) else 0
    if parent & FLEX and LAYOUTS[(<Start>search.element.start)._tag.id] != EDGE:
        flags |= BLOCKED if parent & COLUMN else FLEX_ITEM
    if own.flags or is_marked_hidden or (<Start>search.element.start)._tag is DIALOG:
        flags = settled(<Start>search.element.start, flags, is_marked_hidden)
    return flags | self.facts | COMPUTED


cdef inline int add_sheets(
    Rewriter self, Search* search, Keys* keys, Declared* own, bint is_marked_hidden
) except -1:
    """First find what any rule would set, and only then the rules that might undo it."""
    cdef Sheets sheets = self.sheets
    cdef uint64_t wanted = INTERESTS[(<Start>search.element.start)._tag.id]
    cdef bint is_hidden = is_marked_hidden or own.flags & UNDISPLAYED
    cdef uint64_t contested = folded(UNDISPLAYED) if is_hidden else 0
    cdef int index
    sheets.allowance += STEPS_PER_ELEMENT
    if sheets.steps > sheets.allowance:
        return give_up(self)
    enter(sheets, search, keys)
    search.wanted = wanted
    for index in range(find(sheets, search, keys, keys.count)):
        contested |= needs_of(sheets, (<Match*>sheets.matches.items)[index].rule) & wanted
    # A sheet that is not at hand may well say that `hidden` beats all.
    if not contested or (is_marked_hidden and self.facts & UNREAD_SHEETS):
        return 0
    search.wanted = (contested | folded(QUALIFIERS)) << 32
    find(sheets, search, keys, keys.count)
    cdef Declared found = cascaded(sheets)
    cdef long long won = found.decided & (~own.decided | found.important & ~own.important)
    own.flags = own.flags & ~won | found.flags & won
    own.decided |= won
    return 0


cdef inline int enter(Sheets sheets, Search* search, Keys* keys) except -1:
    """Wake its selectors, and add its keys to the Bloom filter that its descendants get."""
    cdef int index
    while sheets.blooms.count < search.element.parent + 2:
        memset(extend(&sheets.blooms, sizeof(Bloom)), 0, sizeof(Bloom))
    cdef Bloom* blooms = <Bloom*>sheets.blooms.items + search.element.parent
    blooms[1] = blooms[0]
    for index in range(keys.count):
        set_bit(blooms[1].bits, keys.items[index] >> 1 & 511)
        wake_all(sheets, keys.items[index])
    search.above = blooms.bits
    return 0


cdef int revisit(Rewriter self) except -1:
    """Show the open elements to selectors that came after them."""
    cdef Py_ssize_t level
    cdef Search search
    cdef Keys keys
    for level in range(1, self.depth + 1 if self.sheets is not None else 0):
        search = Search(element_at(self.levels, level), self.levels, 0, NULL)
        read_keys(&keys, <Start>self.levels[level].start, self.table, self.sheets)
        enter(self.sheets, &search, &keys)
    return 0


cdef int give_up(Rewriter self) except -1:
    """A later rule may show what an earlier one hid, so a part of the sheets is of no use."""
    self.sheets, self.sheets_size = None, -1
    return self.warn(TOO_MUCH)


cdef int read_sheet(Rewriter self, list texts, str media, bint is_sure) except -1:
    cdef bytes query = media.encode("utf-8", "replace")
    cdef Answer answer = media_answer(query, <Bytes>query + len(query)) if query else YES
    cdef Text text
    cdef Slice source
    if answer == NO or self.sheets_size < 0 or not texts:
        return 0
    cdef Py_ssize_t size = 0
    for text in texts:
        source = source_of(text)
        size += source.size
    self.sheets_size += size
    if self.sheets_size > SHEETS_PER_WINDOW * self.window_bytes:
        return give_up(self)
    owner = text._owner
    if len(texts) > 1 and is_one_run(texts):
        source = make_slice(source_of(texts[0]).data, size)
    elif len(texts) > 1:
        owner = b"".join([source_of(text).data[: source_of(text).size] for text in texts])
        source = make_slice(<bytes>owner, len(<bytes>owner))
    if self.sheets is None:
        self.sheets = Sheets()
        self.sheets.allowance = FIRST_STEPS
    self.sheets.owners.append(owner)
    add_sheet(self.sheets, source, is_sure and answer == YES)
    return revisit(self)


cdef bint is_one_run(list texts) except -1:
    """Whether they lie end to end in the same input."""
    cdef Text text
    cdef Bytes end = source_of(texts[0]).data
    for text in texts:
        if text._owner is not (<Text>texts[0])._owner or source_of(text).data != end:
            return False
        end += source_of(text).size
    return True


cdef inline Slice source_of(Text text) except *:
    return text._slice if text._owner is not None else text._utf8()


cdef inline long long text_style(Rewriter self, Text text) except -1:
    cdef Level* parent = &self.levels[self.depth]
    cdef long long inherited = parent_style(parent), style = inherited & SYMBOLS
    if parent.context & IN_LITERAL or (text._is_spacing and not inherited & KEEPS_LINES):
        return 0
    cdef Slice source = text._utf8()
    cdef Bytes end = source.data + source.size, p = source.data - 1
    while (p := find_any(p + 1, end, c"\n", c"$", c"\\", 0xCD)) < end:
        if p[0] == c"\n" and inherited & KEEPS_LINES:
            style |= 0 if TEXTLESS[(<Start>parent.start)._tag.id] else KEEPS_LINES
        elif p[0] == c"\n":
            style |= UNSPACED_BREAK * is_beside_ideograph(source.data, p, end)
        elif p[0] == 0xCD:
            style |= PADDED * (p + 1 < end and p[1] == 0x8F)
        elif self.facts & TYPESET:
            style |= self.facts & (TYPESET | DOLLARS)
        elif p + 1 < end and (p[1] in b"([b" if p[0] == c"\\" else p[1] > c"9" or p[1] == c"$"):
            style |= MAYBE_TEX
    if not self.line_has_text and source.size >= 3 and memcmp(source.data, b"\xe2\x80\x8c", 3) == 0:
        style |= PADDED
    return style | PADDED * ends_in_joiners(source.data, end)


cdef inline bint is_beside_ideograph(Bytes first, Bytes line_end, Bytes end) noexcept:
    """A guess from the first byte of a character, which a rule makes sure of."""
    cdef Bytes before = line_end, after = line_end
    if line_end > first and (line_end - 1)[0] == c"\n":
        return False
    while before > first and (before - 1)[0] in b" \t":
        before -= 1
    if before == first:
        after = skip_space(after, end)
        return after < end and 0xE3 <= after[0] <= 0xF0
    if before - first < 3 or (before - 1)[0] < 0x80:
        return False
    if (before - 3)[0] == 0xE2:  # Quotation marks and dashes are Western too.
        after = skip_space(after, end)
        return after == end or after[0] >= 0xE3
    return 0xE3 <= (before - 3)[0] <= 0xEF or (before - first > 3 and (before - 4)[0] == 0xF0)


cdef inline bint ends_in_joiners(Bytes first, Bytes end) noexcept:
    if end - first < 16:
        return False
    cdef Bytes p = find_any(end - 16, end - 2, 0xE2, 0xE2, 0xE2, 0xE2)
    return p < end - 2 and p[1] == 0x80 and (p[2] == 0x8B or p[2] == 0x8C)


cdef tuple measure_ahead(Rewriter self, Py_ssize_t enough, int share):
    """See `Rewriter.text_ahead`. It works on a copy of the levels, and changes no event."""
    cdef Py_ssize_t distance = 0, weight = 0, depth = self.depth + 1, shown = 0, own = 0
    cdef Py_ssize_t hidden_from = depth, unrendered_from = 0
    cdef bint is_own = True
    cdef Keys keys
    cdef Search search
    cdef Array stack = Array(NULL, 0, 0)
    cdef Level* levels
    try:
        for distance in range(depth):
            (<Level*>extend(&stack, sizeof(Level)))[0] = self.levels[distance]
        (<Level*>extend(&stack, sizeof(Level)))[0] = Level(<PyObject*>self.current, NULL, NULL, ALL_MARKS, 0, 0, 0)
        for distance in range(self.window):
            event = self.peek(distance)
            if event is None or shown >= max(enough, own // share + 1):
                return own, shown
            if stack.count == 1 and type(event) is End:
                return own, shown
            weight += event._weight()
            if weight > self.window_bytes:
                break
            levels, depth = <Level*>stack.items, stack.count - 1
            if type(event) is Start:
                search = Search(
                    Element(<PyObject*>event, ALL_MARKS, depth, levels[depth].children + 1, True), levels, 0, NULL
                )
                if (<Start>event)._tag.flags & UNRENDERED:
                    unrendered_from = unrendered_from or depth + 1
                elif not hidden_from and not unrendered_from:
                    read_keys(&keys, <Start>event, self.table, self.sheets)
                    if ((<Start>event)._style or computed(self, &search, &keys)) & HIDING:
                        hidden_from = depth + 1
                (<Level*>extend(&stack, sizeof(Level)))[0] = Level(<PyObject*>event, NULL, NULL, ALL_MARKS, 0, 0, 0)
            elif type(event) is End:
                levels[depth - 1].last_child = levels[depth].start
                levels[depth - 1].children += 1
                stack.count -= 1
                unrendered_from *= unrendered_from != depth
                hidden_from *= hidden_from != depth
                is_own &= hidden_from != 0
            elif type(event) is Text and not unrendered_from:
                own += trimmed_size(<Text>event) * is_own
                shown += trimmed_size(<Text>event) * (not hidden_from)
        return own, None if is_own else shown
    finally:
        PyMem_Free(stack.items)
        open_level(self, self.current, 0, None)
        revisit(self)
        Py_XDECREF(self.levels[self.depth].start)
        self.depth -= 1


cdef Text styled_text(Text text, long long style):
    cdef Slice source = text._utf8()
    cdef Text copy = new_text(text._owner, source.data, source.size, text._escapes)
    copy._style = style | COMPUTED
    return <Text>copy._placed_like(text)
