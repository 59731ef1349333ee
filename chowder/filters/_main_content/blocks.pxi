# One pass over a body's events, which measures its blocks.

def count_before_body(list batch, bint in_head):
    cdef Py_ssize_t count = 0
    for event in batch:
        if type(event) is Start and (<Start>event)._tag is HEAD:
            in_head = True
        elif type(event) is End and (<End>event)._tag is HEAD:
            in_head = False
        elif type(event) is Start and not in_head and LAYOUTS[(<Start>event)._tag.id] != ROOT:
            break
        elif type(event) is Text and not in_head and not (<Text>event)._is_blank():
            break
        count += 1
    return count, in_head


def read_body(Stage source, limits):
    cdef list batch, held = []
    cdef Py_ssize_t index, depth = 0, room = min(limits.size, 0x7FFFFFFF)
    cdef Py_ssize_t source_depth = 0  # Of the script or style that is open.
    while batch := source.take(BATCH):
        for index in range(len(batch)):
            event = batch[index]
            if type(event) is Start:
                depth += 1
                if not source_depth and LAYOUTS[(<Start>event)._tag.id] == SOURCE:
                    source_depth = depth
            elif type(event) is End:
                depth -= 1
                if depth < 0:
                    source.put_back(batch[index:])
                    return held
                if depth < source_depth:
                    source_depth = 0
                    continue
            if not source_depth:
                held.append(event)
                room -= (<Event>event)._weight()
            if room < 0:
                raise limit_error("a document held to find its main content", "size", limits)
    return held


@cython.final
@cython.no_gc
cdef class Block:
    cpdef bint holds(self, Block other) noexcept:
        return self.number <= other.number < self.after


@cython.final
@cython.no_gc
cdef class BlockTree:
    def __init__(self, list events, declared):
        self.events, self.blocks, self.passages = events, [], []
        self.site, self.address_depth = declared.site, declared.address_depth
        subjects = " ".join(declared.subjects).encode("utf-8", "replace")
        self.subjects = SUBJECTS.in_tokens(make_slice(subjects, len(subjects)))
        Builder(self).read()
        skim(self, [words_of(title) for title in declared.titles if title])
        settle(self)

    def __dealloc__(self):
        for block in self.blocks or ():  # Or a deep one would free its ancestors by recursion.
            (<Block>block).parent = None

    def text_of(self, Block block):
        pieces, index = [], block.first
        while (index := index + 1) < block.last:
            event = self.events[index]
            if type(event) is Text:
                pieces.append(event.text)
            elif type(event) is Start and LAYOUTS[(<Start>event)._tag.id] in (UNREAD, FIELD):
                index = last_of(self.events, index)
            elif type(event) in (Start, End) and (event._tag.flags & tags.BLOCK or event.name == "br"):
                pieces.append(" ")
        return " ".join("".join(pieces).split())


# An open element, with the running totals as they were at its start.
ctypedef struct Open:
    TextStats text
    Attributes attributes
    int first, layout, items
    bint was_link
    long long context


@cython.final
cdef class Builder:
    cdef BlockTree tree
    cdef Open* opened
    cdef Py_ssize_t depth, room, boxed  # The first `boxed` open elements have a block each.
    cdef Block block
    cdef TextStats total, before_run
    cdef int run_first, run_hinted
    cdef long long run_hints, run_inner
    cdef bint in_link

    def __init__(self, BlockTree tree):
        self.tree = tree

    def __dealloc__(self):
        PyMem_Free(self.opened)

    cdef int read(self) except -1:
        cdef list events = self.tree.events
        cdef Py_ssize_t index = 0, count = len(events)
        cdef int size
        cdef TextStats nothing = self.total
        self.block = self.add_block(None, -1)
        while index < count:
            prefetch(<PyObject*>events[min(index + 4, count - 1)])
            event = events[index]
            if type(event) is Start:
                index = self.open(<Start>event, index)
            elif type(event) is End and self.depth:
                self.close(index)
            elif type(event) is Text and not (<Text>event)._is_spacing:
                size = self.total.size
                measure(&self.total, (<Text>event)._utf8())
                self.total.linked += self.total.size - size if self.in_link else 0
            index += 1
        while self.depth:
            self.close(count)
        self.end_run(count, &self.total)
        self.finish(self.block, count, &nothing, &self.total)
        return 0

    cdef inline Py_ssize_t open(self, Start start, Py_ssize_t index) except -1:
        """Returns the index of the last event that it has dealt with."""
        cdef int layout = LAYOUTS[start._tag.id]
        if layout == UNREAD or layout == FIELD:
            self.total.fields += layout == FIELD
            self.protect(start)
            return last_of(self.tree.events, index)
        if self.depth == self.room:
            room = PyMem_Realloc(self.opened, (2 * self.room + 32) * sizeof(Open))
            if room == NULL:
                raise MemoryError
            self.opened, self.room = <Open*>room, 2 * self.room + 32
        cdef Open* element = &self.opened[self.depth]
        cdef Attributes* read = &element.attributes
        cdef long long style = style_of(start), context = (element - 1).context if self.depth else 0
        element.text, element.first, element.layout, element.items = self.total, index, layout, 0
        element.was_link = self.in_link
        read_attributes(read, start, layout >= BOX or not start._tag.id)
        if context & CODE:  # A highlighter's `comment` is no reader's.
            read.hints = read.id_hints = 0
        read.hints |= (HIDDEN if style & HIDING else 0) | (CONCEALED if style & OFF_SCREEN else 0)
        read.hints |= PROTECTED if style & KEPT else 0
        element.context = context | read.hints
        self.depth += 1
        if layout >= BOX:
            self.open_blocks()
        elif layout == LINK and read.href.size >= 0 and not context & CODE:
            # Within a heading, a link to a fragment leads to the heading itself.
            if not context & HEADING_TEXT or not memchr(read.href.data, c"#", read.href.size):
                self.in_link = True
                self.total.links += 1
        self.total.images += layout == IMAGE
        if not context & PROTECTED:
            self.protect(start)
        return index

    cdef inline void protect(self, Start start) noexcept:
        if start._style & KEPT:  # It may have no text, so it counts as a picture.
            self.total.images += 1
            self.run_inner |= PROTECTED

    cdef int open_blocks(self) except -1:
        """For the element just opened, and for any inline ones around it."""
        cdef Open* element
        while self.boxed < self.depth:
            element = &self.opened[self.boxed]
            self.end_run(element.first, &element.text)
            self.block = self.add_block(<Start>self.tree.events[element.first], element.first)
            self.block.hints, self.block.look = element.attributes.hints, element.attributes.look
            self.block.id_hints = element.attributes.id_hints
            self.block.level = LEVELS[self.block.start._tag.id]
            self.run_first = element.first + 1
            self.boxed += 1
        return 0

    cdef inline int close(self, Py_ssize_t index) except -1:
        self.depth -= 1
        cdef Open* element = &self.opened[self.depth]
        cdef long long hints = element.attributes.hints
        cdef int size = self.total.size - element.text.size
        self.in_link = element.was_link
        if self.depth < self.boxed:
            self.boxed -= 1
            return self.close_block(element, index)
        self.run_inner |= hints
        if hints and size >= self.run_hinted:
            self.run_hints = hints | (self.run_hints if 2 * self.run_hinted > size else 0)
            self.run_hinted = size
        return 0

    cdef int close_block(self, Open* element, int index) except -1:
        cdef Block block = self.block
        self.end_run(index, &self.total)
        self.run_first = index + 1
        self.block = block.parent
        block.after_passage = len(self.tree.passages)
        block.size = self.total.size - element.text.size
        if block.size and is_one_passage(self.tree, block, element):
            if block.after_passage - block.first_passage == 1:
                block.hints |= (<Block>self.tree.passages[block.first_passage]).hints
            del self.tree.blocks[block.number + 1 :]
            del self.tree.passages[block.first_passage :]
            self.tree.passages.append(block)
            block.is_passage = True
        if self.depth:
            inner_items = 0 if block.is_passage else element.items
            (element - 1).items += block.size > 0 if element.layout == ITEM else inner_items
        self.finish(block, index, &element.text, &self.total)
        return 0

    cdef inline int end_run(self, int index, TextStats* total) except -1:
        """The inline content since the last edge of a block is a block of its own."""
        cdef Block run
        cdef int size = total.size - self.before_run.size
        if size or total.images > self.before_run.images:
            run = self.add_block(None, self.run_first - 1)
            run.hints = self.run_hints if 2 * self.run_hinted > size or not size else 0
            run.inner, run.is_passage = self.run_inner, size > 0
            if size:
                self.tree.passages.append(run)
            self.finish(run, index, &self.before_run, total)
        else:
            self.block.inner |= self.run_inner
        self.before_run = total[0]
        self.run_hints = self.run_inner = self.run_hinted = 0
        return 0

    cdef inline Block add_block(self, Start start, int first):
        cdef Block block = Block.__new__(Block)
        block.start, block.parent, block.first = start, self.block, first
        block.number, block.first_passage = len(self.tree.blocks), len(self.tree.passages)
        block.depth = self.block.depth + 1 if self.block is not None else 1
        self.tree.blocks.append(block)
        return block

    cdef inline void finish(self, Block block, int last, TextStats* before, TextStats* now) noexcept:
        block.size, block.linked = now.size - before.size, now.linked - before.linked
        block.digits, block.prices = now.digits - before.digits, now.prices - before.prices
        block.links, block.images = now.links - before.links, now.images - before.images
        block.fields = now.fields - before.fields
        block.last, block.after = last, len(self.tree.blocks)
        block.after_passage = len(self.tree.passages)
        if block.level:
            block.headings, block.prose = block.size > 0, 0
            block.linked_headings = block.size > 0 and (2 * block.linked > block.size)
        elif block.start is None and block.parent is not None:
            block.prose = prose_of(block, now.stops > before.stops)
        if block.parent is not None:
            block.parent.prose += block.prose
            block.parent.headings += block.headings
            block.parent.linked_headings += block.linked_headings
            block.parent.inner |= block.inner | block.hints


cdef Py_ssize_t last_of(list events, Py_ssize_t index) noexcept:
    cdef Py_ssize_t depth = 1
    while depth and index + 1 < len(events):
        index += 1
        depth += (type(events[index]) is Start) - (type(events[index]) is End)
    return index


cdef inline int prose_of(Block run, bint has_stops) noexcept:
    cdef int plain = run.size - run.linked
    if plain * 3 < run.size and plain < 2 * SENTENCE:
        return 0
    if plain < SENTENCE:
        plain = plain * max(plain - LABEL, 0) // (SENTENCE - LABEL)
    return plain if has_stops else plain // 2


cdef bint is_one_passage(BlockTree tree, Block block, Open* element) noexcept:
    """A heading, code, a plain list and a table of data are each kept or dropped whole."""
    cdef int index, count = block.after_passage - block.first_passage
    if element.layout == VERBATIM:
        return count <= 3 or not block.level  # Else it was left open.
    if element.layout not in (LIST, TABLE) or block.headings or block.inner & PROTECTED:
        return False
    if count > (element.items if block.inner & OF_ENTRIES else 2 * element.items):
        return False
    if element.layout == TABLE:
        for index in range(block.first_passage, block.after_passage):
            size = (<Block>tree.passages[index]).size
            if size > LARGEST_CELL and size * 3 > block.size:  # It is for layout.
                return False
    return count > 1


cdef int skim(BlockTree tree, list titles) except -1:
    """Read how each passage begins and ends."""
    cdef unsigned char[SKIMMED] words
    cdef Py_ssize_t size, index
    cdef Block block
    cdef bytes title
    for block in tree.passages:
        size, index = 0, block.first
        while (index := index + 1) < min(block.last, block.first + 40) and size < SKIMMED:
            event = tree.events[index]
            if type(event) is Text:
                size = add_words(words, size, SKIMMED, (<Text>event)._utf8())
        size -= size and words[size - 1] == c" "
        block.fingerprint = (hash_of(words, size) >> 32) + block.size
        block.cues = cues_in(words, words + size) if block.size < SHORT_LINE else 0
        for title in titles:
            if len(title) < 6 * block.size < 18 * len(title) and is_in(words, size, title, len(title)):
                block.likeness = max(block.likeness, <float>size / min(len(title), SKIMMED))
            elif block.level == 1 and size < 4 * len(title) and is_in(title, len(title), words, size):
                block.likeness = max(block.likeness, 0.8)  # "Class Gauge", of "Gauge".
        for index in range(block.last - 1, max(block.first, block.last - 8), -1):
            event = tree.events[index]
            if type(event) is Text and not (<Text>event)._is_spacing:
                block.ends_sentence = ends_sentence((<Text>event)._utf8())
                break
        if block.level:
            mark_anchored(block, words, size)
    return 0


cdef int mark_anchored(Block heading, Bytes words, Py_ssize_t size) except -1:
    """An id that repeats its heading says nothing of what the section is for."""
    cdef unsigned char[SKIMMED] slug
    cdef Block block = heading
    cdef Py_ssize_t length
    while block.first_passage == heading.first_passage and block.depth > max(heading.depth - 5, 1):
        if block.id_hints:
            length = add_words(slug, 0, SKIMMED, peek_value(block.start, "id", 2))
            if length > max(2, size // 2) and is_in(slug, length, words, size):
                heading.hints |= ANCHORED
                block.id_hints = 0
        block = block.parent
    heading.id_hints = 0
    return 0


cdef int settle(BlockTree tree) except -1:
    """Hand hints down and cues up, and find the title."""
    cdef Block block
    cdef float merit, best = 0.3
    cdef Py_ssize_t number
    for number in range(1, len(tree.blocks)):
        block = <Block>tree.blocks[number]
        block.hints |= block.id_hints & ~ANCHORED
        block.context = block.hints | block.parent.context
        if block.is_passage and (block.level == 1 or block.likeness):
            merit = block.likeness + (0.7 if block.level == 1 else 0.35 if block.level else 0)
            merit *= 0.3 if block.context & UNLIKE_TITLE else 1
            merit *= 0.7 if block.linked and block.likeness < 0.6 else 0.9 if block.linked else 1
            if merit > best + 0.01:
                tree.title, best = block, merit
    if tree.title is not None:  # Its words are its topic.
        tree.title.cues = 0
    for number in range(len(tree.blocks) - 1, 0, -1):
        block = <Block>tree.blocks[number]
        block.parent.cues |= block.cues
    return 0
