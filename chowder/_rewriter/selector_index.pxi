# Many selectors, found by an element's tag, id, classes and attribute names.
#
# It serves the tables of rules and a page's own style sheets, which may run to megabytes. So, unlike
# `chowder.selectors`, it reads bytes, never fails and never waits: where only what follows could
# tell, as for `:has()`, its answer is "maybe". A table's selectors ignore case, and may end a class
# with `*` for a prefix.

cdef enum Answer:
    FAILED
    NEVER  # Nor further up the tree, which ends a search at once.
    NO
    MAYBE
    YES

# One simple selector, or a combinator.
ctypedef struct Part:
    unsigned char kind
    unsigned char operator
    uint32_t key
    uint64_t marks  # What it needs. For a combinator, what the compound selector before it does.
    Slice name
    Slice value
    int step, offset  # Of `:nth-child`; or, for `:not` and `:is`, `offset` is the first choice.

ctypedef struct Selector:
    int first, last  # Its parts.
    int next  # In the same list, counted from 1.
    int specificity

ctypedef struct Entry:
    uint32_t key
    int next  # In the same bucket, counted from 1.
    uint64_t needs  # It is tried only in a search that wants one of these flags.
    uint64_t marks, parent_marks  # What the element and its parent must have. See `mark_of`.
    uint32_t[2] ancestors  # Keys that some ancestor must have, or 0.
    int rule, selector

ctypedef struct Match:
    int rule
    int specificity
    bint is_sure

ctypedef struct Bloom:
    uint64_t[8] bits


cdef enum:
    # The kinds of part. The first five can be a key.
    ID, CLASS, PREFIX, ATTRIBUTE, TAG
    NTH, ROOT, NOT, IS, UNKNOWN, IMPOSSIBLE
    DESCENDANT, CHILD, NEXT, LATER

cdef enum:
    PREFIX_SIZE = 4  # So many bytes are the key of a prefix.
    FIRST_BUCKET_BITS = 8

cdef extern from "Python.h":
    const bint PY_LITTLE_ENDIAN

include "selector_syntax.pxi"
include "selector_matching.pxi"


cdef inline void* extend(Array* array, size_t size) except NULL:
    """Room for one more item."""
    if array.count == array.room:
        reserve(array, size, array.room + 32)
    array.count += 1
    return <char*>array.items + (array.count - 1) * size


cdef int reserve(Array* array, size_t size, int more) except -1:
    cdef void* items = PyMem_Realloc(array.items, (array.room + more) * size)
    if items == NULL:
        raise MemoryError
    array.items, array.room = items, array.room + more
    return 0


cdef inline uint32_t key_of(int kind, Bytes data, Py_ssize_t size) noexcept:
    """Never 0, and the same in any case. It reads up to 8 bytes back, as `simd.h` may."""
    cdef uint64_t first = 0, last
    memcpy(&last, data + size - 8, 8)
    last |= 0x2020202020202020ULL
    if size >= 8:
        memcpy(&first, data, 8)
        first |= 0x2020202020202020ULL
    elif size:
        last = last >> (64 - 8 * size) if PY_LITTLE_ENDIAN else last << (64 - 8 * size)
    last = (last + 31 * first + (8 * size + kind) * 0xD6E8FEB86659FD93ULL) * 0x9E3779B97F4A7C15ULL
    return <uint32_t>((last ^ last >> 29) * 0xBF58476D1CE4E5B9ULL >> 32) | 1


cdef inline uint32_t key_of_tag(Tag tag) noexcept:
    return TAG_KEYS[tag.id] or key_of(TAG, <Bytes>tag.utf8, len(tag.utf8))


cdef inline void set_key(Part* part) noexcept:
    cdef bint is_prefix = part.kind == PREFIX
    part.key = key_of(part.kind, part.name.data, PREFIX_SIZE if is_prefix else part.name.size)
    if part.kind == ATTRIBUTE:
        if part.operator == c"=" and spells(part.name, b"role", 4):
            part.key = key_of(ATTRIBUTE, part.value.data, part.value.size)
        elif part.operator == c"^" and spells(part.name, b"href", 4) and is_fragment(part.value):
            part.key = FRAGMENT_KEY
        part.marks = 1ULL << (name_bit(part.name) & 63)
    elif not is_prefix:
        part.marks = mark_of(part.key)


cdef inline uint64_t mark_of(uint32_t key) noexcept:
    """An element's marks are a Bloom filter of its tag, id, classes and attribute names."""
    return 1ULL << (key >> 26)


cdef inline unsigned int name_bit(Slice name) noexcept:
    return (name.size * 23 + (name.data[name.size - 1] | 0x20) * 5 + (name.data[0] | 0x20)) & 255


cdef inline unsigned int prefix_bit(Bytes data) noexcept:
    cdef uint32_t word
    memcpy(&word, data, PREFIX_SIZE)
    return <uint32_t>((word | 0x20202020U) * 2654435761U) >> 20


cdef inline bint has_bit(uint64_t* bits, unsigned int bit) noexcept:
    return bits[bit >> 6] >> (bit & 63) & 1


cdef inline void set_bit(uint64_t* bits, unsigned int bit) noexcept:
    bits[bit >> 6] |= 1ULL << (bit & 63)


cdef class SelectorIndex:
    """`find` leaves in `matches` the rules whose selectors an element may match."""

    def __cinit__(self):
        self.owners = []

    def __dealloc__(self):
        PyMem_Free(self.parts.items)
        PyMem_Free(self.selectors.items)
        PyMem_Free(self.entries.items)
        PyMem_Free(self.matches.items)
        PyMem_Free(self.buckets)

    cdef bint add(self, Bytes p, Bytes end, int rule, uint64_t needs) except -1:
        """One complex selector, from a `bytes` that lasts. Returns whether it is all understood."""
        cdef int index, first = self.parts.count
        add_entry(self, read_selector(self, p, end, 0), rule, needs)
        for index in range(first, self.parts.count):
            if (<Part*>self.parts.items)[index].kind in (UNKNOWN, IMPOSSIBLE):
                return False
        return True


cdef inline int read_keys(
    Keys* keys, Start start, SelectorIndex table, SelectorIndex sheets
) except -1:
    """One look at the attributes serves the table, the sheets and the element's own style."""
    cdef Py_ssize_t index, classes = -1, identifier = -1
    cdef Slice name, value
    cdef Bytes stop, p, end
    cdef unsigned int bit
    keys.count = keys.has_style = 0
    keys.marks = mark_of(key_of_tag(start._tag))
    if start._state == SPANS_ABSENT:
        start._clean_spans()
    for index in range(start._count - 1, -1, -1):
        name = start._name_at(index)
        if name.size == 0:
            continue
        bit = name_bit(name)
        keys.marks |= 1ULL << (bit & 63)
        if bit == CLASS_BIT and spells(name, b"class", 5):
            classes = index
        elif bit == ID_BIT and spells(name, b"id", 2):
            identifier = index
        elif bit == ROLE_BIT and spells(name, b"role", 4):  # Many rules ask for one, each its own.
            value = peek_value_at(start, index)
            add_key(keys, key_of(ATTRIBUTE, value.data, value.size))
            name = start._name_at(index)
        elif bit == HREF_BIT and may_be_fragment(start._value_at(index)):  # Few links are.
            add_key(keys, FRAGMENT_KEY)
        keys.has_style |= has_bit(STYLE_NAMES, bit)
        if has_bit(table.names, bit) or (sheets is not None and has_bit(sheets.names, bit)):
            add_key(keys, key_of(ATTRIBUTE, name.data, name.size))
    if identifier >= 0:
        value = peek_value_at(start, identifier)
        add_key(keys, key_of(ID, value.data, value.size))
    if classes >= 0:
        value = peek_value_at(start, classes)
        p, end = value.data, value.data + value.size
        while p < end:
            stop = find_blank(p, end)
            if stop > p:
                add_key(keys, key_of(CLASS, p, stop - p))
                if stop - p >= PREFIX_SIZE and has_bit(table.prefixes, prefix_bit(p)):
                    add_key(keys, key_of(PREFIX, p, PREFIX_SIZE))
            p = stop + 1
    return 0


cdef inline bint spells(Slice name, const char* lower, Py_ssize_t size) noexcept:
    return name.size == size and (
        memcmp(name.data, lower, size) == 0 or equals_folded(name.data, lower, size)
    )


cdef inline bint is_fragment(Slice url) noexcept:
    return url.size > 0 and url.data[0] == c"#"


cdef inline bint may_be_fragment(Slice source) noexcept:
    return source.size > 0 and source.data[0] in b"#&"


cdef inline void add_key(Keys* keys, uint32_t key) noexcept:
    keys.marks |= mark_of(key)
    keys.items[keys.count] = key
    keys.count += keys.count < MOST_KEYS


cdef unsigned int CLASS_BIT = name_bit(make_slice(b"class", 5))
cdef unsigned int ID_BIT = name_bit(make_slice(b"id", 2))
cdef unsigned int HREF_BIT = name_bit(make_slice(b"href", 4))
cdef uint32_t FRAGMENT_KEY = 3  # For `[href^="#"]`.
cdef unsigned int ROLE_BIT = name_bit(make_slice(b"role", 4))
cdef uint64_t[4] STYLE_NAMES
for spelled in (b"style", b"hidden", b"popover"):
    set_bit(STYLE_NAMES, name_bit(make_slice(<bytes>spelled, len(spelled))))


cdef inline int find(SelectorIndex self, Search* search, Keys* keys, int count) except -1:
    """By the tag and the first `count` keys. Returns the number of matches."""
    cdef int index
    self.matches.count = 0
    for index in range(count):
        if has_bit(self.known, keys.items[index] >> 1 & (64 * KNOWN_WORDS - 1)):
            try_chain(self, keys.items[index], search)
    if self.tag_needs[(<Start>search.element.start)._tag.id & 255] & search.wanted:
        try_chain(self, key_of_tag((<Start>search.element.start)._tag), search)
    if self.universal_needs & search.wanted:
        try_chain(self, 0, search)
    return self.matches.count


cdef inline int try_chain(SelectorIndex self, uint32_t key, Search* search) except -1:
    cdef Entry* entry
    cdef int number = self.buckets[key >> self.bucket_shift]
    cdef uint64_t missing = ~search.element.marks
    cdef uint64_t missing_above = ~search.levels[search.element.parent].marks
    while number:
        entry = <Entry*>self.entries.items + number - 1
        number = entry.next
        self.steps += 1
        if (entry.key == key) & (entry.needs & search.wanted != 0) & (
            entry.marks & missing | entry.parent_marks & missing_above == 0
        ):
            try_entry(self, entry, search)
    return 0


cdef int try_entry(SelectorIndex self, Entry* entry, Search* search) except -1:
    if search.above != NULL and entry.ancestors[0] and not (
        has_bit(search.above, entry.ancestors[0] >> 1 & 511)
        and has_bit(search.above, entry.ancestors[1] >> 1 & 511)
    ):
        return 0
    cdef Selector* selector = <Selector*>self.selectors.items + entry.selector - 1
    cdef Answer answer = YES
    cdef bint is_own_tag = 0 < entry.key == TAG_KEYS[(<Start>search.element.start)._tag.id]
    if not (is_own_tag and selector.specificity == 1 and selector.first == selector.last):
        answer = match_from(self, selector.first, selector.last, search.element, search.levels)
    if answer >= MAYBE:
        (<Match*>extend(&self.matches, sizeof(Match)))[0] = Match(
            entry.rule, selector.specificity, answer == YES
        )
    return 0


cdef int add_entry(SelectorIndex self, int number, int rule, uint64_t needs) except -1:
    """File a selector under the rarest key of its subject."""
    cdef Selector selector = (<Selector*>self.selectors.items)[number - 1]
    cdef Part* parts = <Part*>self.parts.items
    cdef Part* subject = NULL
    cdef int index, combinator = 0
    cdef Entry entry = Entry(0, 0, needs, 0, 0, [0, 0], rule, number)
    entry.marks = marks_before(parts, selector.first, selector.last)
    for index in range(selector.last, selector.first - 1, -1):
        if parts[index].kind == IMPOSSIBLE:
            return 0
        if parts[index].kind >= DESCENDANT:
            parts[index].marks = marks_before(parts, selector.first, index - 1)
            if not combinator and parts[index].kind == CHILD:
                entry.parent_marks = parts[index].marks
            combinator = parts[index].kind
        elif not combinator and parts[index].kind <= TAG:
            if subject == NULL or rarity(self, &parts[index]) > rarity(self, subject):
                subject = &parts[index]
        elif parts[index].kind <= CLASS and combinator in (DESCENDANT, CHILD):
            entry.ancestors[1] = parts[index].key
            entry.ancestors[0] = entry.ancestors[0] or parts[index].key
    if subject == NULL:
        self.universal_needs |= needs
    else:
        entry.key = subject.key
        announce(self, subject, needs)
    (<Entry*>extend(&self.entries, sizeof(Entry)))[0] = entry
    if self.buckets == NULL or self.entries.count > 1 << (30 - self.bucket_shift):
        return spread(self)
    return file(self, self.entries.count)


cdef uint64_t marks_before(Part* parts, int first, int last) noexcept:
    """Those of the compound selector that ends at `last`."""
    cdef uint64_t marks = 0
    while last >= first and parts[last].kind < DESCENDANT:
        marks |= parts[last].marks
        last -= 1
    return marks


cdef int spread(SelectorIndex self) except -1:
    """Keep most buckets empty, so that most classes cost one look."""
    cdef int number, shift = self.bucket_shift - 2 if self.buckets else 32 - FIRST_BUCKET_BITS
    cdef int* buckets = <int*>PyMem_Calloc(1 << (32 - shift), sizeof(int))
    if buckets == NULL:
        raise MemoryError
    PyMem_Free(self.buckets)
    self.buckets, self.bucket_shift = buckets, shift
    for number in range(1, self.entries.count + 1):
        file(self, number)
    return 0


cdef inline int file(SelectorIndex self, int number) noexcept:
    cdef Entry* entry = <Entry*>self.entries.items + number - 1
    entry.next = self.buckets[entry.key >> self.bucket_shift]
    self.buckets[entry.key >> self.bucket_shift] = number
    set_bit(self.known, entry.key >> 1 & (64 * KNOWN_WORDS - 1))
    return 0


cdef frozenset PLAIN_ELEMENTS = frozenset(["html", "head", "body", "meta", "link", "option"])
cdef int PLAIN_FLAGS = tags.FOREIGN | tags.TABLE_PART | tags.UNRENDERED


cpdef bint is_plain(Tag tag) except -1:
    """Whether no class or attribute makes an idiom of it, unless the selector names its tag."""
    return tag.flags & PLAIN_FLAGS != 0 or tag.name in PLAIN_ELEMENTS


cdef TokenSet COMMON_NAMES = TokenSet({1: "class href id name src style type"})


cdef int rarity(SelectorIndex self, Part* part) except -1:
    """How good a key it makes."""
    if part.kind == TAG:
        return 9 if self.is_table and PLAIN[TAG_IDS.get(part.key, (0,))[0]] else 2
    if part.kind == ATTRIBUTE and part.key != FRAGMENT_KEY:
        return 1 if COMMON_NAMES.lookup(part.name.data, part.name.size) else 3
    return 8 - part.kind


cdef int announce(SelectorIndex self, Part* part, uint64_t needs) except -1:
    """Have elements searched for a key from now on."""
    if part.kind == PREFIX:
        set_bit(self.prefixes, prefix_bit(part.name.data))
    elif part.kind == ATTRIBUTE and part.key != FRAGMENT_KEY:
        set_bit(self.names, name_bit(part.name))
    elif part.kind == TAG:
        for tag_id in TAG_IDS.get(part.key, (0,)):
            self.tag_needs[tag_id & 255] |= needs
    return 0


cdef dict TAG_IDS = {}  # By key.
cdef uint32_t[MOST_TAGS] TAG_KEYS
cdef unsigned char[MOST_TAGS] PLAIN


cdef int list_tags() except -1:
    cdef Tag tag
    for namespace, names in tags.ELEMENTS.items():
        for name in names:
            tag = tag_named(name, namespace)
            TAG_KEYS[tag.id], PLAIN[tag.id] = key_of_tag(tag), is_plain(tag)
            TAG_IDS.setdefault(TAG_KEYS[tag.id], []).append(tag.id)
    return 0


list_tags()
