# The features, each a byte. A row lies across the columns of a tile, and a change to one needs new
# training. None counts words or capitals, which vary by language. None of a passage's is the same
# for its whole page, as there are too few pages to learn from that.

cdef inline unsigned char scale(float amount) noexcept:
    """Eight steps for each doubling."""
    cdef uint32_t bits
    amount = max(amount, 0) + 1
    memcpy(&bits, &amount, 4)
    return (bits >> 20) - 127 * 8


cdef inline unsigned char signed_scale(float amount) noexcept:
    return 128 + (scale(amount) >> 1) if amount >= 0 else 127 - (scale(-amount) >> 1)


cdef inline unsigned char share(float part, float whole) noexcept:
    return <unsigned char>(250 * min(max(part, 0) / (whole + <float>1e-3), <float>1))


cdef inline void put(unsigned char** cell, unsigned char value) noexcept:
    cell[0][0] = value
    cell[0] += LANES


cdef inline Block wider(Features self, Block block, int times):
    """The nearest ancestor with so many times as many passages, within a few steps."""
    cdef int step, least = times * passages_in(block)
    for step in range(4):
        block = block_at(self, self.places[block.number].wider)
        if passages_in(block) >= least:
            break
    return block


cdef inline void put_passage(unsigned char** row, Block block, Place* place) noexcept:
    cdef int index
    put(row, scale(block.size))
    put(row, scale(block.prose))
    put(row, share(block.linked, block.size))
    put(row, scale(block.links))
    put(row, scale(block.size // (block.links + 1)))
    put(row, share(block.digits, block.size))
    put(row, block.ends_sentence)
    put(row, block.level)
    put(row, block.parent.look & 511 == P)
    put(row, block.start is None and block.parent.size > block.size)
    put(row, share(block.likeness, 1))
    put(row, scale(place.earlier_copies))
    put(row, scale(place.copies.count))
    put(row, share(place.trust, 1))
    for index in range(HINTS):
        put(row, place.scopes[index])


cdef inline void put_container(unsigned char** row, Features self, Block block) noexcept:
    cdef float passages = passages_in(block)
    put(row, scale(passages))
    put(row, scale(block.size / passages))
    put(row, share(block.linked, block.size))
    put(row, share(block.prose, block.size))
    put(row, share(prose_in(self, block), self.sums[self.count].prose))
    put(row, share(block.headings, passages))
    put(row, share(block.linked_headings, block.headings))
    put(row, share(block.images, passages))
    put(row, share(block.prices, passages))
    put(row, share(block.fields, passages))


cdef inline void put_position(unsigned char** row, Features self, Block block) noexcept:
    cdef int at = block.first_passage, title = self.title.first_passage
    cdef Block core = self.core, whole = self.whole
    cdef Block with_title = block_at(self, self.places[block.number].with_title)
    cdef Block with_core = block_at(self, self.places[block.number].with_core)
    cdef Sums before = self.sums[at], total = self.sums[self.count]
    put(row, share(at, self.count))
    put(row, share(before.prose, total.prose))
    put(row, scale(total.prose - before.prose))
    put(row, signed_scale(at - title))
    put(row, signed_scale(before.prose - self.sums[title].prose))
    put(row, signed_scale(before.noise - self.sums[title].noise))
    put(row, share(with_title.size, whole.size))
    put(row, share(prose_in(self, with_title), total.prose))
    put(row, signed_scale(min(at - core.first_passage, 0) + max(at + 1 - core.after_passage, 0)))
    put(row, scale(before.noise - self.sums[core.after_passage].noise))
    put(row, share(core.size, with_core.size))
    put(row, share(with_core.size, whole.size))
    put(row, scale(block.depth - with_core.depth))
    # How much the core is like an article, which would leave little to keep outside it.
    cdef bint is_outside = with_core is not core
    put(row, is_outside * scale(self.places[core.number].focus))
    put(row, is_outside * share(self.places[core.number].focus, core.size))
    put(row, is_outside * scale(self.sums[core.first_passage].noise - self.sums[title].noise))
    put(row, scale(self.sums[core.first_passage].noise - before.noise))
    put(row, 2 if block.context & MAIN else not whole.inner & MAIN)
    put(row, 2 if block.context & BODY else not core.context & BODY)


cdef int describe_passages(Features self) except -1:
    cdef Block block, near, far, entry, item
    cdef Block whole = self.whole, heading = whole, story = self.core
    cdef int[LINE_CUES] cue_place, cue_end, cue_level
    cdef int at, index
    cdef unsigned char* cell
    memset(cue_end, 0, sizeof(cue_end))
    memset(cue_level, 0, sizeof(cue_level))
    while story is not whole and not (story.hints & ARTICLE and story.holds(self.title)):
        story = story.parent
    for at in range(self.count):
        block, cell, row = passage_at(self, at), cell_of(self, at), &cell
        place = &self.places[block.number]
        near, entry = wider(self, block, 1), block_at(self, place.entry)
        far = wider(self, near, 3)
        item = entry if entry is not whole and passages_in(entry) < 30 else near
        heading = block if block.level else heading
        put_passage(row, block, place)
        put_position(row, self, block)
        put_container(row, self, near)
        put_container(row, self, far)
        put_container(row, self, entry)
        put(row, scale(self.places[entry.number].siblings.count) if entry is not whole else 0)
        put(row, share(at - near.first_passage, passages_in(near) - 1))
        put(row, share(at - far.first_passage, passages_in(far) - 1))
        put(row, 1 if story is whole else 2 * story.holds(block))
        put(row, item.inner & CONTROL != 0)
        put(row, item.inner & OF_OPINIONS != 0)
        put(row, item.cues & LEGAL_LINE != 0)
        put(row, item.cues & STOCK_LINE != 0)
        put(row, scale(place.series.count))
        put(row, scale(place.series.size / <float>place.series.count))
        put(row, share(place.series.size - place.series.linked, whole.size - whole.linked))
        put(row, scale(passage_at(self, at - 1).size))
        put(row, scale(passage_at(self, at + 1).size))
        put(row, passage_at(self, at - 1).level)
        put(row, heading.level)
        put(row, scale(heading.size))
        put(row, scale(at - heading.first_passage))
        # How near a line with each cue is. That of a heading or a label lasts for its section.
        is_label = block.level or (block.size < 40 and not block.linked and far.first_passage == at)
        for index in range(LINE_CUES):
            if 0 < block.level <= cue_level[index]:
                cue_end[index] = 0
            if block.cues >> index & 1 and (block.level or at >= cue_end[index]):
                cue_place[index], cue_level[index] = at, block.level
                cue_end[index] = wider(self, block, 4).after_passage if is_label else at + 1
            put(row, 255 - scale(at - cue_place[index]) if at < cue_end[index] else 0)
            block.section_cues |= (at < cue_end[index] and cue_level[index] > 0) << index
    assert not self.count or cell == cell_of(self, self.count - 1) + WIDTH * LANES
    return 0


cdef int describe_page(Features self) except -1:
    """The mean of each feature over what is likely to be content, and what the page declares."""
    cdef short[LANES] weights
    cdef float[WIDTH] totals
    cdef float total = 1, likely = 0
    cdef int first, lane, index, weighted, anchored = 0, code = 0
    cdef Block block, whole = self.whole
    memset(totals, 0, sizeof(totals))
    for first in range(0, self.count, LANES):
        memset(weights, 0, sizeof(weights))
        for lane in range(min(self.count - first, LANES)):
            block = passage_at(self, first + lane)
            weights[lane] = <short>(4 * scale(block.size) * block.probability)
            total += weights[lane]
            likely += block.size * block.probability
            anchored += block.hints & ANCHORED != 0
            code += block.hints & CODE != 0
        for index in range(WIDTH):
            column, weighted = cell_of(self, first) + index * LANES, 0
            for lane in range(LANES):
                weighted += weights[lane] * column[lane]
            totals[index] += weighted
    cdef unsigned char* cell = self.page
    for index in range(WIDTH):
        put(&cell, <unsigned char>(totals[index] / total + 0.5))
    for index in range(SUBJECT_CUES):
        put(&cell, self.tree.subjects >> index & 1)
    put(&cell, self.tree.address_depth)
    put(&cell, scale(likely))
    put(&cell, share(likely, whole.size))
    put(&cell, scale(prose_in(self, self.core)))
    put(&cell, share(prose_in(self, self.core), likely))
    put(&cell, share(whole.linked, whole.size))
    put(&cell, scale(whole.prices))
    put(&cell, share(self.title.likeness, 1))
    put(&cell, share(anchored, whole.headings))
    put(&cell, scale(code))
    assert cell == self.page + PAGE_WIDTH * LANES
    return 0
