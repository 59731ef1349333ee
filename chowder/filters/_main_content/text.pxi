# Byte loops for text and for names.

cdef enum:
    LANE = 12  # Bits for each count, as several are added at once.
    LONGEST_STRETCH = 1024
    SKIMMED = 64
    SHORT_LINE = 80
    REMEMBERED_NAMES = 1024
    MOST_WORDS_IN_ID = 3

# Running totals. A size is in letters, and leaves out white space.
ctypedef struct TextStats:
    int size, linked, stops, digits, prices, links, images, fields

# What each byte adds to the size, stops, commas, digits and prices.
cdef uint64_t[256] COUNTS


cdef void tabulate_counts():
    cdef int c
    for c in range(256):
        # An ideograph says about as much as three letters, and kana or Hangul as much as two.
        COUNTS[c] = 3 if 0xE4 <= c <= 0xE9 else 2 if 0xE3 <= c <= 0xED else 0x20 < c < 0x80 or c > 0xC2
        COUNTS[c] |= <uint64_t>is_digit(c) << 3 * LANE
    for c in b".?!":
        COUNTS[c] |= 1ULL << LANE
    for c in b",;":
        COUNTS[c] |= 1ULL << 2 * LANE
    COUNTS[c"$"] |= 1ULL << 4 * LANE


tabulate_counts()


cdef void measure(TextStats* stats, Slice text) noexcept:
    cdef Bytes stop, first, p = text.data, end = p + text.size
    cdef uint64_t counts
    cdef unsigned char seen
    cdef int mask = (1 << LANE) - 1
    while p < end:
        first, stop, counts, seen = p, min(p + LONGEST_STRETCH, end), 0, 0
        while p < stop:
            counts += COUNTS[p[0]]
            seen |= p[0]
            p += 1
        while seen >= 0x80 and (first := skip_ascii(first, stop)) < stop:
            if first[0] >= 0xC2:
                counts += sign_counts(first)
            first += 1
        stats.size += counts & mask
        stats.stops += (counts >> LANE & mask) + (counts >> 2 * LANE & mask)
        stats.digits += counts >> 3 * LANE & mask
        stats.prices += counts >> 4 * LANE & mask


cdef inline uint64_t sign_counts(Bytes p) noexcept:
    """For the punctuation and currency signs beyond ASCII."""
    cdef unsigned int code = (p[0] & 0x1F) << 6 | p[1] & 0x3F
    if p[0] >= 0xE0:
        code = (code << 6 | p[2] & 0x3F) & 0xFFFF
    if code in (0x3002, 0xFF01, 0xFF0E, 0xFF1F, 0x06D4, 0x0964, 0x0F0D, 0x104B, 0x1362, 0x17D4):
        return 1ULL << LANE
    if code in (0x3001, 0xFF0C, 0x060C, 0x0E48):  # Thai has none: its commonest tone mark stands in.
        return 1ULL << 2 * LANE
    return 1ULL << 4 * LANE if code == 0xA3 or code == 0xA5 or 0x20A0 <= code <= 0x20BF else 0


cdef bint ends_sentence(Slice text) noexcept:
    cdef Bytes end = text.data + text.size
    while end > text.data and ((end - 1)[0] <= c" " or (end - 1)[0] == c'"' or (end - 1)[0] == c")"):
        end -= 1
    while end > text.data and (end - 1)[0] & 0xC0 == 0x80:
        end -= 1
    if end == text.data:
        return False
    if (end - 1)[0] < 0x80:
        return COUNTS[(end - 1)[0]] >> LANE & 1 or (end - 1)[0] == c":"
    return sign_counts(end - 1) >> LANE & 1 or ((end - 1)[0] == 0xE2 and end[0] == 0x80 and end[1] == 0x9D)


cdef Py_ssize_t add_words(unsigned char* out, Py_ssize_t size, Py_ssize_t room, Slice text) noexcept:
    """Add `text` in lower case, with one space for each run of signs. Returns the new size."""
    cdef Bytes p = text.data, end = p + text.size
    cdef unsigned char c
    while p < end and size < room:
        c = FOLDED[p[0]]
        if c == 0xE2 or (c == 0xC2 and p[1] != 0xA9):  # Quotes, dashes and spaces.
            p += 1 + (c == 0xE2)
            c = c" "
        p += 1
        out[size] = c
        size += c != c" " or (size > 0 and out[size - 1] != c" ")
    return size


cdef unsigned char[256] FOLDED = [
    to_lower(c) if c >= 0x80 or is_alphanumeric(c) else 0x20 for c in range(256)
]


cdef bint is_in(Bytes part, Py_ssize_t size, Bytes text, Py_ssize_t text_size) noexcept:
    cdef Py_ssize_t at
    for at in range(text_size - size + 1 if size else 0):
        if text[at] == part[0] and memcmp(text + at, part, size) == 0:
            return True
    return False


cdef bytes words_of(str text):
    cdef bytes source = text[:400].encode("utf-8", "replace")
    cdef unsigned char[1600] words
    return words[: add_words(words, 0, 1600, make_slice(source, len(source)))].rstrip()


cdef int cues_in(Bytes p, Bytes end) noexcept:
    cdef int cues = 0
    cdef Bytes stop
    while p < end:
        stop = p
        while stop < end and stop[0] != c" ":
            stop += 1
        while p < stop and is_digit(p[0]):
            p += 1
        cues |= flags_of(LINES, p, stop - p) if p < stop else 0
        p = stop + 1
    return cues


cdef inline uint64_t hash_of(Bytes p, Py_ssize_t size) noexcept:
    cdef uint64_t piece, mixed = size
    while size >= 8:
        memcpy(&piece, p, 8)
        mixed = (mixed ^ piece ^ mixed >> 29) * 0x9E3779B97F4A7C15ULL
        p, size = p + 8, size - 8
    piece = 0
    while size:
        size -= 1
        piece = piece << 8 | p[size]
    return (mixed ^ piece ^ mixed >> 29) * 0x9E3779B97F4A7C15ULL


ctypedef struct Names:
    uint64_t key
    long long hints
    uint32_t look  # Alike for `post-1 odd` and `post-2 even`.
    int words

cdef Names[REMEMBERED_NAMES] remembered  # Most classes come again and again.


cdef Names* names_in(Slice value) noexcept:
    cdef uint64_t key = hash_of(value.data, value.size)
    cdef Names* names = &remembered[key >> 40 & REMEMBERED_NAMES - 1]
    if names.key == key:
        return names
    names[0] = Names(key, 0, 0, 0)
    cdef Bytes stop, p = value.data, end = p + value.size
    while p < end:
        stop = find_blank(p, end)
        if stop > p:
            read_name(names, p, stop)
        p = stop + 1
    return names


cdef void read_name(Names* names, Bytes p, Bytes end) noexcept:
    cdef long long found, hints = 0, longer = 0, whole = flags_of(NAMES, p, end - p) & ~CANCELS
    cdef Py_ssize_t size = end - p
    cdef uint32_t look = 0
    cdef bint is_generated = False
    cdef Bytes first
    while p < end:
        if not is_letter(p[0]):
            if p[0] == c":" or p[0] == c"[":  # Such as `lg:sidebar`, which is style and no name.
                return
            is_generated |= is_digit(p[0]) and p + 1 < end and is_letter(p[1])
            p += 1
            continue
        first = p
        while p < end and c"A" <= p[0] <= c"Z":
            p += 1
        while p < end and c"a" <= p[0] <= c"z":
            p += 1
        names.words += 1
        look = look * 31 + first[0] + ((p - 1)[0] << 8) + (p - first << 16)
        found = (whole if p - first == size else flags_of(NAMES, first, p - first)) & ~SURE
        if found & CANCELS and p < end:
            break
        hints |= found
        longer |= found if p - first > 3 else 0
    hints = longer if is_generated else hints  # A random id may well hold `ad`.
    if hints & ARTICLE and hints & ~(ARTICLE | CONTENT) == 0 and hints & CONTENT:
        hints |= BODY  # Such as `entry-content`.
    names.hints |= (whole | hints) & ~CANCELS
    names.look = names.look or look


ctypedef struct Attributes:
    long long hints, id_hints
    uint32_t look
    Slice href


cdef int read_attributes(Attributes* read, Start start, bint reads_id) except -1:
    cdef Py_ssize_t index
    cdef Slice name, value
    cdef Names* names
    read[0] = Attributes(TAGS[start._tag.id], 0, start._tag.id, make_slice(NULL, -1))
    if start._state == SPANS_ABSENT:
        start._clean_spans()
    for index in range(start._count):
        name, value = start._name_at(index), start._value_at(index)
        if name.size == 5 and equals_folded(name.data, "class", 5):
            names = names_in(value)
            read.hints |= names.hints
            read.look += names.look << 9
        elif name.size == 4 and equals_folded(name.data, "href", 4):
            read.href = value
        elif name.size == 2 and reads_id and equals_folded(name.data, "id", 2):
            names = names_in(value)  # A long one is a title, or is generated.
            read.id_hints = ANCHORED | (names.hints if names.words <= MOST_WORDS_IN_ID else 0)
        elif name.size == 4 and equals_folded(name.data, "role", 4):
            read.hints |= ROLES.in_tokens(value)
        elif name.size == 8 and equals_folded(name.data, "itemprop", 8):
            read.hints |= PROPERTIES.in_tokens(value)
    return 0


cpdef long long hints_of(Start start) except -1:
    cdef Attributes read
    read_attributes(&read, start, False)
    return read.hints
