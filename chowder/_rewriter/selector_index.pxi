# Many selectors, found by an element's tag, id, classes and attribute names.
#
# It serves the tables of rules and a page's own style sheets, which may run to megabytes. So, unlike
# `chowder.selectors`, it reads bytes, never fails and never waits: where only what follows could
# tell, as for `:has()`, its answer is "maybe". A table's selectors ignore case, and may end a class
# with `*` for a prefix.

cdef enum Answer:
    NEVER  # Nor further up the tree, which ends a search at once.
    NO
    MAYBE
    YES

# One simple selector, or a combinator.
ctypedef struct Part:
    unsigned char kind
    unsigned char operator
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
    int rule
    uint64_t needs  # It is tried only in a search that wants one of these flags.
    int selector  # Counted from 1, or 0 while it is only `text`.
    uint32_t[2] ancestors  # Keys that some ancestor must have, or 0.
    Slice text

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


cdef void* extend(Array* array, size_t size) except NULL:
    """Room for one more item."""
    cdef void* items
    if array.count == array.room:
        items = PyMem_Realloc(array.items, (2 * array.room + 32) * size)
        if items == NULL:
            raise MemoryError
        array.items, array.room = items, 2 * array.room + 32
    array.count += 1
    return <char*>array.items + (array.count - 1) * size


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
    last = (last + 31 * first + 64 * size + kind) * 0x9E3779B97F4A7C15ULL
    return <uint32_t>((last ^ last >> 29) * 0xBF58476D1CE4E5B9ULL >> 32) | 1


cdef inline uint32_t key_of_tag(Tag tag) noexcept:
    return key_of(TAG, <Bytes>tag.utf8, len(tag.utf8))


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

    cdef int add(self, Slice text, int rule, uint64_t needs) except -1:
        """One complex selector, from a `bytes` that lasts. Returns whether it is all understood."""
        cdef int number = new_entry(self, text, rule, needs)
        cdef int index, first = self.parts.count
        compile_entry(self, number)
        for index in range(first, self.parts.count):
            if (<Part*>self.parts.items)[index].kind in (UNKNOWN, IMPOSSIBLE):
                return False
        return True

    cdef int add_dormant(self, Slice text, int rule) except -1:
        """The same, but left unread until an element has the first class or id that it names.

        Most of a site's rules are for other pages.
        """
        cdef int kind
        cdef Slice name = first_name(self, text, &kind)
        if name.size == 0:
            needs = self.needs_of(rule)
            return compile_entry(self, new_entry(self, text, rule, needs)) if needs else 0
        return file(self, new_entry(self, text, rule, 0), key_of(kind, name.data, name.size))

    cdef uint64_t needs_of(self, int rule) noexcept:
        """Asked as a dormant selector wakes. With 0 it is never read."""
        return 0


cdef int read_keys(Keys* keys, Start start, SelectorIndex table, SelectorIndex sheets) except -1:
    """One look at the attributes serves the table, the sheets and the element's own style."""
    cdef Py_ssize_t index, classes = -1, identifier = -1
    cdef Slice name, value
    cdef Bytes stop, p, end
    cdef unsigned int bit
    if start._state == SPANS_ABSENT:
        start._clean_spans()
    for index in range(start._count - 1, -1, -1):
        name = start._name_at(index)
        if name.size == 0:
            continue
        bit = name_bit(name)
        if bit == CLASS_BIT and spells(name, b"class", 5):
            classes = index
        elif bit == ID_BIT and spells(name, b"id", 2):
            identifier = index
        keys.has_style |= has_bit(STYLE_NAMES, bit)
        if has_bit(table.names, bit) or (sheets is not None and has_bit(sheets.names, bit)):
            add_key(keys, key_of(ATTRIBUTE, name.data, name.size))
    if identifier >= 0 and (sheets is not None or table.has_ids):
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


cdef inline void add_key(Keys* keys, uint32_t key) noexcept:
    keys.items[keys.count] = key
    keys.count += keys.count < MOST_KEYS


cdef unsigned int CLASS_BIT = name_bit(make_slice(b"class", 5))
cdef unsigned int ID_BIT = name_bit(make_slice(b"id", 2))
cdef uint64_t[4] STYLE_NAMES
for spelled in (b"style", b"hidden", b"popover"):
    set_bit(STYLE_NAMES, name_bit(make_slice(<bytes>spelled, len(spelled))))


cdef inline int find(SelectorIndex self, Search* search, Keys* keys, int count) except -1:
    """By the tag and the first `count` keys. Returns the number of matches."""
    cdef int index, tag = (<Start>search.element.start)._tag.id
    cdef uint32_t key
    while True:
        self.matches.count = 0
        self.has_woken = False
        for index in range(count):
            key = keys.items[index]
            if has_bit(self.known, key >> 1 & (64 * KNOWN_WORDS - 1)):
                try_chain(self, self.buckets[key >> self.bucket_shift], key, search)
        if self.tag_needs[tag & 255] & search.wanted:
            key = TAG_KEYS[tag] if tag else key_of_tag((<Start>search.element.start)._tag)
            try_chain(self, self.buckets[key >> self.bucket_shift], key, search)
        if self.universal_needs & search.wanted:
            try_chain(self, self.universal, 0, search)
        if not self.has_woken:
            return self.matches.count


cdef int try_chain(SelectorIndex self, int number, uint32_t key, Search* search) except -1:
    cdef Entry* entry
    cdef Selector* selector
    cdef Answer answer
    while number:
        entry = <Entry*>self.entries.items + number - 1
        number = entry.next
        self.steps += 1
        if entry.key != key:
            continue
        if not entry.selector:
            return wake(self, key)
        if not entry.needs & search.wanted:
            continue
        if search.above != NULL and entry.ancestors[0] and not (
            has_bit(search.above, entry.ancestors[0] >> 1 & 511)
            and has_bit(search.above, entry.ancestors[1] >> 1 & 511)
        ):
            continue
        selector = <Selector*>self.selectors.items + entry.selector - 1
        answer = match_from(self, selector.first, selector.last, search.element, search.levels)
        if answer >= MAYBE:
            (<Match*>extend(&self.matches, sizeof(Match)))[0] = Match(
                entry.rule, selector.specificity, answer == YES
            )
    return 0


cdef int wake(SelectorIndex self, uint32_t key) except -1:
    """Read the dormant selectors that waited for `key`, and file them by their subject."""
    cdef Entry* entries = <Entry*>self.entries.items
    cdef int* link = &self.buckets[key >> self.bucket_shift]
    cdef int number, woken = 0
    while link[0]:
        number = link[0]
        if entries[number - 1].key == key and not entries[number - 1].selector:
            link[0] = entries[number - 1].next
            entries[number - 1].next, woken = woken, number
        else:
            link = &entries[number - 1].next
    while woken:
        number, woken = woken, entries[woken - 1].next
        entries[number - 1].key = 0
        entries[number - 1].needs = self.needs_of(entries[number - 1].rule)
        if entries[number - 1].needs:
            compile_entry(self, number)
    self.has_woken = True
    return 0


cdef int new_entry(SelectorIndex self, Slice text, int rule, uint64_t needs) except -1:
    cdef Entry* entry = <Entry*>extend(&self.entries, sizeof(Entry))
    memset(entry, 0, sizeof(Entry))
    entry.text, entry.rule, entry.needs = text, rule, needs
    if self.buckets == NULL or self.entries.count > 1 << (30 - self.bucket_shift):
        spread(self)
    return self.entries.count


cdef int spread(SelectorIndex self) except -1:
    """Keep most buckets empty, so that most classes cost one look."""
    cdef int number, shift = self.bucket_shift - 2 if self.buckets else 32 - FIRST_BUCKET_BITS
    cdef int* buckets = <int*>PyMem_Calloc(1 << (32 - shift), sizeof(int))
    if buckets == NULL:
        raise MemoryError
    PyMem_Free(self.buckets)
    self.buckets, self.bucket_shift = buckets, shift
    for number in range(1, self.entries.count + 1):
        if (<Entry*>self.entries.items)[number - 1].key:
            file(self, number, (<Entry*>self.entries.items)[number - 1].key)
    return 0


cdef inline int file(SelectorIndex self, int number, uint32_t key) noexcept:
    cdef Entry* entry = <Entry*>self.entries.items + number - 1
    cdef int* chain = &self.buckets[key >> self.bucket_shift] if key else &self.universal
    entry.key, entry.next = key, chain[0]
    chain[0] = number
    set_bit(self.known, key >> 1 & (64 * KNOWN_WORDS - 1))
    return 0


cdef int compile_entry(SelectorIndex self, int number) except -1:
    cdef Entry* entry = <Entry*>self.entries.items + number - 1
    entry.selector = read_selector(self, entry.text.data, entry.text.data + entry.text.size, 0)
    cdef Selector selector = (<Selector*>self.selectors.items)[entry.selector - 1]
    cdef Part* part
    cdef Part* subject = NULL
    cdef int index, combinator = 0
    for index in range(selector.last, selector.first - 1, -1):
        part = <Part*>self.parts.items + index
        if part.kind == IMPOSSIBLE:
            return 0
        if part.kind >= DESCENDANT:
            combinator = part.kind
        elif not combinator and part.kind <= TAG:
            if subject == NULL or rarity(self, part) > rarity(self, subject):
                subject = part
            if part.kind < TAG and self.is_table and entry.needs == ANYWHERE:
                entry.needs = WITH_ATTRIBUTES  # Most cells of a table have none.
        elif part.kind <= CLASS and combinator in (DESCENDANT, CHILD):
            entry.ancestors[1] = key_of(part.kind, part.name.data, part.name.size)
            entry.ancestors[0] = entry.ancestors[0] or entry.ancestors[1]
    self.universal_needs |= entry.needs if subject == NULL else 0
    return file(self, number, 0 if subject == NULL else announce(self, subject, entry.needs))


cdef frozenset PLAIN_ELEMENTS = frozenset(["html", "head", "body", "meta", "link", "option"])
cdef int PLAIN_FLAGS = tags.FOREIGN | tags.TABLE_PART | tags.UNRENDERED


cpdef bint is_plain(Tag tag) except -1:
    """Whether no class or attribute makes an idiom of it, unless the selector names its tag."""
    return tag.flags & PLAIN_FLAGS != 0 or tag.name in PLAIN_ELEMENTS


cdef TokenSet COMMON_NAMES = TokenSet({1: "class href id name src style type"})


cdef int rarity(SelectorIndex self, Part* part) except -1:
    """How good a key it makes."""
    if part.kind == TAG:
        return 9 if self.is_table and PLAIN[TAG_IDS.get(lowered(part.name), (0,))[0]] else 2
    if part.kind == ATTRIBUTE:
        return 1 if COMMON_NAMES.lookup(part.name.data, part.name.size) else 3
    return 8 - part.kind


cdef inline bytes lowered(Slice name):
    return name.data[: name.size].lower()


cdef uint32_t announce(SelectorIndex self, Part* part, uint64_t needs) except 0:
    """The key of a part, which elements are searched for from now on."""
    if part.kind == PREFIX:
        set_bit(self.prefixes, prefix_bit(part.name.data))
        return key_of(PREFIX, part.name.data, PREFIX_SIZE)
    self.has_ids |= part.kind == ID
    if part.kind == ATTRIBUTE:
        set_bit(self.names, name_bit(part.name))
    elif part.kind == TAG:
        for tag_id in TAG_IDS.get(lowered(part.name), (0,)):
            self.tag_needs[tag_id & 255] |= needs
    return key_of(part.kind, part.name.data, part.name.size)


cdef dict TAG_IDS = {}
cdef uint32_t[MOST_TAGS] TAG_KEYS
cdef unsigned char[MOST_TAGS] PLAIN


cdef int list_tags() except -1:
    cdef Tag tag
    for namespace, names in tags.ELEMENTS.items():
        for name in names:
            tag = tag_named(name, namespace)
            TAG_IDS.setdefault(tag.utf8.lower(), []).append(tag.id)
            TAG_KEYS[tag.id], PLAIN[tag.id] = key_of_tag(tag), is_plain(tag)
    return 0


list_tags()
