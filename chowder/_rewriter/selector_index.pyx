# cython: boundscheck=False, wraparound=False, nonecheck=False, cdivision=True
"""Many selectors, found by an element's tag, id, classes and attribute names.

It serves the tables of rules and a page's own style sheets, which may run to megabytes. So, unlike
`chowder.selectors`, it reads bytes, never fails and never waits: where only what follows could
tell, as for `:has()`, its answer is "maybe".

A table's selectors ignore case, and may end a class with `*` for a prefix.
"""

from cpython.mem cimport PyMem_Calloc, PyMem_Free, PyMem_Realloc
from libc.string cimport memchr, memcmp, memcpy, memset

from chowder._core.slices cimport (
    equals_folded, find_any, is_alphanumeric, is_digit, is_space, make_slice, skip_css_blank,
    slice_text, to_lower,
)
from chowder._core.words cimport TokenSet, peek_value, peek_value_at
from chowder._events cimport SPANS_ABSENT, Tag, tag_named

from chowder._core import tags

cdef extern from "_core/words.h":
    Bytes find_blank "chowder_find_blank" (Bytes p, Bytes end) noexcept

cdef enum:
    # The kinds of part. The first five can be a key.
    ID, CLASS, PREFIX, ATTRIBUTE, TAG
    NTH, ROOT, NOT, IS, UNKNOWN, IMPOSSIBLE
    DESCENDANT, CHILD, NEXT, LATER

cdef enum:
    PREFIX_SIZE = 4  # So many bytes are the key of a prefix.
    FIRST_BUCKET_BITS = 8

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


cdef extern from "Python.h":
    const bint PY_LITTLE_ENDIAN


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
        PyMem_Free(self.blooms.items)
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
        self.has_classes |= kind == CLASS
        self.has_ids |= kind == ID
        return file(self, new_entry(self, text, rule, 0), key_of(kind, name.data, name.size))

    cdef uint64_t needs_of(self, int rule) noexcept:
        """Asked as a dormant selector wakes. With 0 it is never read."""
        return 0

    cdef int find(
        self, Start start, Level* levels, Py_ssize_t depth, uint64_t wanted, bint by_tag_alone
    ) except -1:
        """For a child of `levels[depth]`. Returns the number of matches."""
        cdef Search search
        cdef Bloom* blooms
        if self.buckets == NULL:
            return 0
        search.element = Element(<PyObject*>start, depth, levels[depth].children + 1, True)
        search.levels, search.wanted = levels, wanted
        search.above = search.within = NULL
        if not self.is_table:
            while self.blooms.count < depth + 2:
                memset(extend(&self.blooms, sizeof(Bloom)), 0, sizeof(Bloom))
            blooms = <Bloom*>self.blooms.items + depth
            blooms[1] = blooms[0]
            search.above, search.within = blooms.bits, (blooms + 1).bits
        while True:
            self.matches.count = 0
            self.has_woken = False
            if start._count and not by_tag_alone:
                find_by_attributes(self, start, &search)
            if has_bit(self.tags, start._tag.id & 255):
                look_up(self, key_of_tag(start._tag), &search)
            if self.universal:
                try_chain(self, self.universal, 0, &search)
            if not self.has_woken:
                return self.matches.count

    cdef int revisit(self, Level* levels, Py_ssize_t depth) except -1:
        """Show the open elements to selectors that came after them."""
        cdef Py_ssize_t level
        for level in range(depth):
            self.find(<Start>levels[level + 1].start, levels, level, 0, False)
        return 0


cdef inline int find_by_attributes(SelectorIndex self, Start start, Search* search) except -1:
    cdef Py_ssize_t index
    cdef Slice name, value
    if start._state == SPANS_ABSENT:
        start._clean_spans()
    for index in range(start._count):
        name = start._name_at(index)
        if name.size == 5 and self.has_classes and (
            memcmp(name.data, b"class", 5) == 0 or equals_folded(name.data, "class", 5)
        ):
            find_by_classes(self, peek_value_at(start, index), search)
        elif name.size == 2 and self.has_ids and equals_folded(name.data, "id", 2):
            value = peek_value_at(start, index)
            note_key(self, key_of(ID, value.data, value.size), search)
        if self.has_names:
            name = start._name_at(index)
            if name.size and has_bit(self.names, name_bit(name)):
                look_up(self, key_of(ATTRIBUTE, name.data, name.size), search)
    return 0


cdef inline int find_by_classes(SelectorIndex self, Slice classes, Search* search) except -1:
    # Matching may decode the tag, and so let go of the bytes that `classes` lies in.
    owner = (<Start>search.element.start)._owner
    cdef Bytes stop, p = classes.data, end = classes.data + classes.size
    while p < end:
        stop = find_blank(p, end)
        if stop > p:
            note_key(self, key_of(CLASS, p, stop - p), search)
            if self.has_prefixes and stop - p >= PREFIX_SIZE:
                if has_bit(self.prefixes, prefix_bit(p)):
                    look_up(self, key_of(PREFIX, p, PREFIX_SIZE), search)
        p = stop + 1
    return 0


cdef inline int note_key(SelectorIndex self, uint32_t key, Search* search) except -1:
    if search.within != NULL:
        set_bit(search.within, key >> 1 & 511)
    return look_up(self, key, search)


cdef inline int look_up(SelectorIndex self, uint32_t key, Search* search) except -1:
    cdef int first = self.buckets[key >> self.bucket_shift]
    return try_chain(self, first, key, search) if first else 0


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
    return 0


cdef int compile_entry(SelectorIndex self, int number) except -1:
    cdef Entry* entry = <Entry*>self.entries.items + number - 1
    entry.selector = read_selector(self, entry.text.data, entry.text.data + entry.text.size, 0)
    cdef Selector selector = (<Selector*>self.selectors.items)[entry.selector - 1]
    cdef Part* part
    cdef Part* subject = NULL
    cdef int index, combinator = 0
    cdef bint is_plain = False
    for index in range(selector.last, selector.first - 1, -1):
        part = <Part*>self.parts.items + index
        if part.kind == IMPOSSIBLE:
            return 0
        if part.kind >= DESCENDANT:
            combinator = part.kind
        elif not combinator and part.kind <= TAG:
            is_plain |= self.is_table and part.kind == TAG and is_found_by_tag_alone(part.name)
            if subject == NULL or (part.kind == TAG if is_plain else part.kind < subject.kind):
                subject = part
        elif part.kind <= CLASS and combinator in (DESCENDANT, CHILD):
            entry.ancestors[1] = key_of(part.kind, part.name.data, part.name.size)
            entry.ancestors[0] = entry.ancestors[0] or entry.ancestors[1]
            self.has_classes |= part.kind == CLASS
            self.has_ids |= part.kind == ID
    return file(self, number, 0 if subject == NULL else announce(self, subject))


cdef frozenset PLAIN_ELEMENTS = frozenset(["html", "head", "body", "meta", "link", "option"])
cdef int PLAIN_FLAGS = tags.FOREIGN | tags.TABLE_PART | tags.UNRENDERED


def is_plain(Tag tag):
    """Whether no class or attribute makes an idiom of it, unless the selector names its tag."""
    return tag.flags & PLAIN_FLAGS != 0 or tag.name in PLAIN_ELEMENTS


cdef bint is_found_by_tag_alone(Slice name) except -1:
    text = slice_text(name)
    return is_plain(tag_named(text)) or text == "svg" or text == "math"


cdef uint32_t announce(SelectorIndex self, Part* part) except 0:
    """The key of a part, which elements are searched for from now on."""
    if part.kind == PREFIX:
        self.has_classes = self.has_prefixes = True
        set_bit(self.prefixes, prefix_bit(part.name.data))
        return key_of(PREFIX, part.name.data, PREFIX_SIZE)
    self.has_classes |= part.kind == CLASS
    self.has_ids |= part.kind == ID
    if part.kind == ATTRIBUTE:
        self.has_names = True
        set_bit(self.names, name_bit(part.name))
    elif part.kind == TAG:
        for tag_id in TAG_IDS.get(part.name.data[: part.name.size].lower(), (0,)):
            set_bit(self.tags, tag_id & 255)
    return key_of(part.kind, part.name.data, part.name.size)


cdef dict ids_by_name():
    cdef dict ids = {}
    for namespace, names in tags.ELEMENTS.items():
        for name in names:
            ids.setdefault(name.lower().encode(), []).append(tag_named(name, namespace).id)
    return ids


cdef dict TAG_IDS = ids_by_name()
