# What surrounds each passage: its ancestors, its like, and the core of the page.

# Like things: passages with one path or with one text, or siblings with one look.
ctypedef struct Group:
    uint32_t key
    int count, size, linked, shown, first

# What is worked out for a block. Its ancestors are given by number, and it may be one of them.
ctypedef struct Place:
    unsigned char[HINTS] scopes  # For each hint, the share of the page in the nearest that has it.
    int wider  # The nearest with more text,
    int with_title, with_core  # with those in it,
    int entry  # and with like siblings.
    uint32_t path
    float trust  # Less for each that is named as boilerplate.
    float focus  # Prose less links, of which only a part counts through each level.
    int earlier_copies
    (Group*) siblings, series, copies

# Over the passages before one.
ctypedef struct Sums:
    float prose, noise


@cython.final
cdef class Features:
    cdef BlockTree tree
    cdef Block whole, core, title
    cdef Place* places
    cdef Sums* sums
    cdef Group* groups
    cdef unsigned char* tiles
    cdef unsigned char[PAGE_WIDTH * LANES] page
    cdef int count, group_mask

    def __cinit__(self, BlockTree tree not None):
        self.tree, self.count, self.whole = tree, len(tree.passages), tree.blocks[0]
        self.title = tree.title or self.whole
        self.group_mask = (4 << (self.count + 1).bit_length()) - 1
        self.places = <Place*>allocated(self.whole.after * sizeof(Place))
        self.sums = <Sums*>allocated((self.count + 1) * sizeof(Sums))
        self.groups = <Group*>allocated((self.group_mask + 1) * sizeof(Group))
        self.tiles = <unsigned char*>allocated((self.count + LANES) * <size_t>WIDTH)
        hand_down(self)
        find_core(self)
        describe_passages(self)

    def __dealloc__(self):
        PyMem_Free(self.places)
        PyMem_Free(self.sums)
        PyMem_Free(self.groups)
        PyMem_Free(self.tiles)

    cpdef int weigh(self, Forest forest) except -1:
        cdef float[LANES] scores
        cdef int first, lane
        for first in range(0, self.count, LANES):
            forest.score(cell_of(self, first), scores, min(self.count - first, LANES))
            for lane in range(min(self.count - first, LANES)):
                passage_at(self, first + lane).probability = 1 / (1 + expf(-scores[lane]))
        return describe_page(self)

    def row(self, int place):
        if not 0 <= place < self.count:
            raise IndexError(place)
        return cell_of(self, place)[: WIDTH * LANES - LANES + 1][::LANES]

    def page_row(self):
        return self.page[: PAGE_WIDTH * LANES][::LANES]


cdef inline Block block_at(Features self, int number):
    return <Block>self.tree.blocks[number]


cdef inline Block passage_at(Features self, int place):
    return <Block>self.tree.passages[min(max(place, 0), self.count - 1)]


cdef inline unsigned char* cell_of(Features self, int place) noexcept:
    return self.tiles + <size_t>(place // LANES) * LANES * WIDTH + place % LANES


cdef inline int passages_in(Block block) noexcept:
    return block.after_passage - block.first_passage


cdef inline float prose_in(Features self, Block block) noexcept:
    return self.sums[block.after_passage].prose - self.sums[block.first_passage].prose


cdef Group* join(Features self, uint32_t key, Block block) noexcept:
    cdef uint32_t step, slot = key * 2654435761U
    cdef Group* group
    for step in range(16):  # After that, two groups may as well be one.
        group = &self.groups[((slot ^ slot >> 15) + step * step) & self.group_mask]
        if not group.count or group.key == key:
            break
    group.key = key
    group.count += 1
    group.size += block.size
    group.linked += block.linked
    return group


cdef int hand_down(Features self) except -1:
    """What a block's ancestors say of it, and which groups it is in."""
    cdef Block block, parent, whole = self.whole
    cdef long long hints
    cdef int number, at
    self.places.trust = 1
    for number in range(1, whole.after):
        block = block_at(self, number)
        if not block.size:
            continue
        parent = block.parent
        place, above = &self.places[number], &self.places[parent.number]
        memcpy(place.scopes, above.scopes, HINTS)
        hints = block.hints & (1LL << HINTS) - 1
        while hints:
            place.scopes[lowest_bit(hints)] = 255 - scale(whole.size) + scale(block.size)
            hints &= hints - 1
        place.wider = above.wider if parent.size == block.size else parent.number
        place.path = above.path if block.look == parent.look else above.path * 31 + block.look
        if passages_in(block) > 1 and parent.size > block.size:
            place.siblings = join(self, parent.number * 0x9E3779B1U + block.look, block)
        place.trust = above.trust
        if block.hints & (BOILERPLATE | HIDDEN):  # What holds most of the text is only named so.
            place.trust *= 0.6 if 2 * (block.size - block.linked) > whole.size - whole.linked else 0.2
        if block.is_passage:
            place.series = join(self, place.path + 1, block)
            count_copies(self, block, place)
            place.focus = block.prose - (block.linked // 2 if 2 * block.prose < block.size else 0)
            place.focus *= place.trust
            at = block.first_passage
            self.sums[at + 1] = self.sums[at]
            self.sums[at + 1].prose += place.trust * block.prose
            self.sums[at + 1].noise += block.size - place.trust * (block.size - block.linked)
    return 0


cdef void count_copies(Features self, Block block, Place* place) noexcept:
    """Pages repeat text for other screens. A sentence that its own series repeats is a refrain."""
    copies = place.copies = join(self, block.fingerprint, block)
    if copies.first and block.size > SENTENCE // 2 and self.places[copies.first].path == place.path:
        copies.count -= 1
        return
    block.twin, place.earlier_copies = copies.first, copies.shown
    if not block.context & HIDDEN:
        copies.shown += 1
        copies.first = copies.first or block.number


cdef inline float nearness(Features self, Block block) noexcept:
    """A text follows its title, with little prose between the two."""
    if self.title is self.whole:
        return 1
    if block.after <= self.title.number:
        return 0.25
    cdef float between = self.sums[block.first_passage].prose
    between -= self.sums[self.title.first_passage].prose + 4 * SENTENCE
    return 0.25 + 0.75 / (1 + max(between, 0) / (6 * SENTENCE))


cdef int find_core(Features self) except -1:
    """The element in which prose is gathered most closely, and how each block stands to it."""
    cdef Block block
    cdef int number
    cdef float merit, best = -1
    self.core = self.whole
    for number in range(self.whole.after - 1, 0, -1):
        block, place = block_at(self, number), &self.places[number]
        merit = place.focus * (1.3 if block.context & BODY else 1)
        merit *= nearness(self, block)
        if merit > best and not block.is_passage:
            self.core, best = block, merit
        self.places[block.parent.number].focus += place.focus * (0.6 if place.siblings else 1)
    for number in range(1, self.whole.after):
        block, place = block_at(self, number), &self.places[number]
        above = &self.places[block.parent.number]
        place.with_title = number if block.holds(self.title) else above.with_title
        place.with_core = number if block.holds(self.core) else above.with_core
        place.entry = number if place.siblings and place.siblings.count > 2 else above.entry
    return 0
