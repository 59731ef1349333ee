# cython: boundscheck=False, wraparound=False, nonecheck=False, cdivision=True
"""The rewriter's loop. `rewriter.pyi` describes what rules may ask of it."""

cimport cython
from cpython.mem cimport PyMem_Calloc, PyMem_Free, PyMem_Malloc, PyMem_Realloc
from cpython.ref cimport Py_INCREF, Py_REFCNT, Py_XDECREF
from libc.string cimport memchr, memcmp, memcpy, memset

from chowder._core.slices cimport (
    Bytes, equals_folded, find_any, find_css_mark, find_selector_mark, is_digit, is_space,
    Slice, make_slice, prefetch, skip_css_blank, skip_css_name, skip_space, to_lower,
)
from chowder._core.stage cimport stage_of
from chowder._core.style cimport Declared, own_declarations, read_declarations, settled
from chowder._core.words cimport TokenSet, peek_value, peek_value_at, trimmed_size, words_touch
from chowder._events cimport SPANS_ABSENT, Comment, End, new_text, tag_named

from chowder._core import style_flags as css
from chowder._core import tags
from chowder._events import tag_table
from chowder._rewriter import context as contexts
from chowder.limits import Limits

cdef extern from "_core/lists.h":
    list roomy_list "chowder_roomy_list" (Py_ssize_t room)
    object adopt "chowder_adopt" (PyObject* item)
    int move_into "chowder_move_into" (list items, PyObject* item) except -1
    void disown_items "chowder_disown_items" (list items)
    PyObject** PySequence_Fast_ITEMS(list items)

cdef extern from "_core/words.h":
    Bytes find_blank "chowder_find_blank" (Bytes p, Bytes end) noexcept

cdef enum:
    LARGEST_BATCH = 4096
    AHEAD = 8  # Events are prefetched this far ahead.
    MOST_MATCHES = 32
    MOST_TAGS = 512
    # Flags of the context.
    ANYWHERE = 1 << 15
    STANDS_APART = 1 << 14  # Not inherited.
    # What came last: text, text and then inline tags with an end among them, or anything else.
    AFTER_OTHER = 0, AFTER_TEXT, AFTER_PHRASE
    NO_GAP = 0, WORD_GAP, BOX_GAP, BLOCK_GAP
    # What a tag does to the line of text.
    OTHER = 0, PHRASE, SLIGHT, LINE_BREAK, EDGE

cdef int FOREIGN = tags.FOREIGN, HEADING = tags.HEADING, UNRENDERED = tags.UNRENDERED
cdef int IN_VERBATIM = contexts.IN_VERBATIM, IN_UNRENDERED = contexts.IN_UNRENDERED
cdef int IN_LITERAL = contexts.IN_LITERAL, IN_FOREIGN = contexts.IN_FOREIGN
cdef int IN_NOSCRIPT = contexts.IN_NOSCRIPT, FIRST_MUTING = contexts.FIRST_MUTING
cdef int HIDDEN = contexts.HIDDEN
cdef long long TOUCHES = css.TOUCHES
cdef int[MOST_TAGS] CONTEXTS
cdef unsigned char[MOST_TAGS] LAYOUTS, REACHES_PAGE
cdef Tag SPAN = tag_named("span"), DIALOG = tag_named("dialog"), IMG = tag_named("img")
cdef list PARTING = [Start("div"), End("div")]
cdef Text SPACE = Text(" ")
cdef list NO_EVENTS = []


cdef int fill_tables() except -1:
    layouts = {"font b strong i em cite u": PHRASE, "a span": SLIGHT, "br": LINE_BREAK}
    for index, layout in enumerate(tag_table({**layouts, tags.BLOCKS: EDGE}, OTHER)):
        LAYOUTS[index] = layout
        CONTEXTS[index] = contexts.BY_TAG[index]
        REACHES_PAGE[index] = CONTEXTS[index] & (IN_UNRENDERED | IN_NOSCRIPT) != 0
    REACHES_PAGE[tag_named("link").id] = True
    return 0


fill_tables()

include "lookahead.pxi"
include "selector_index.pxi"
include "sheets.pxi"
include "cascade.pxi"


@cython.final
cdef class RuleTable(SelectorIndex):
    def __init__(self, *rule_sets):
        cdef int number, styled = 0, textual = 0
        self.is_table = True
        self.sets = rule_sets
        self.rules = [rule for each in rule_sets for rule in each.rules]
        self.finishers = [each.finish for each in rule_sets if each.finish is not None]
        self.first_judge = sum([len(each.rules) for each in rule_sets if not each.judges])
        self.computes_style = any([each.computes_style for each in rule_sets])
        self.drops_unread = any([each.drops_unread for each in rule_sets])
        self.actions = [None] * len(self.rules)
        self.conditions = <Condition*>PyMem_Calloc(len(self.rules) + 1, sizeof(Condition))
        if self.conditions == NULL:
            raise MemoryError
        for number, rule in enumerate(self.rules):
            self.conditions[number] = Condition(
                rule.style, rule.within, rule.outside, rule.unless_empty
            )
            if rule.selector:
                add_list(self, rule, number)
            elif rule.is_for_text:
                self.by_text[textual], textual = number, textual + 1
                self.any_text |= rule.style
            else:
                self.by_style[styled], styled = number, styled + 1
                self.any_style |= rule.style
            if max(styled, textual) == 32:
                raise ValueError("a table has at most 31 rules of a kind without a selector")
        self.by_style[styled] = self.by_text[textual] = len(self.rules)

    def __dealloc__(self):
        PyMem_Free(self.conditions)


cdef int add_list(RuleTable table, rule, int number) except -1:
    cdef bytes text = rule.selector.encode()
    cdef Bytes comma, p = text, end = p + len(text)
    cdef uint64_t needs = rule.within or folded(rule.style) << 32 or ANYWHERE
    table.owners.append(text)
    while p < end:
        comma = find_css(p, end, c",")
        if not table.add(p, comma, number, needs):
            raise ValueError(f"a rule cannot have the selector {p[: comma - p].strip().decode()!r}")
        p = comma + 1
    return 0


@cython.final
cdef class Rewriter(Lookahead):
    def __init__(self, events, RuleTable table not None, limits, on_warning, frozenset spare):
        if not isinstance(limits, Limits):
            raise TypeError(f"limits must be a Limits, not {type(limits).__name__}")
        self.follow(events)
        self.is_styled |= table.computes_style
        self.table = table
        self.limits = limits
        self.window, self.window_bytes = limits.window, limits.window_bytes
        self.credit = MOST_READINGS * self.window
        self.on_warning = on_warning
        self.spare = spare
        grow_levels(self)
        memset(self.levels, 0, sizeof(Level))

    def __dealloc__(self):
        cdef Py_ssize_t level
        for level in range(self.depth + 1 if self.levels != NULL else 0):
            Py_XDECREF(self.levels[level].start)
            Py_XDECREF(self.levels[level].last_child)
            Py_XDECREF(self.levels[level].closers)
        PyMem_Free(self.levels)

    cpdef bint refill(self, Py_ssize_t most) except -1:
        """Work through what waits, and fetch more only while nothing is ready."""
        cdef PyObject* event
        self.most = most
        if self.first == self.last and self.delegate is None and not self.fetch():
            for finish in self.table.finishers:
                finish(self)
            return False
        self.out = roomy_list(min(self.last - self.first + 16, LARGEST_BATCH))
        while len(self.out) < LARGEST_BATCH:
            if self.delegate is not None and self.first >= self.settled:
                if self.out and self.first == self.last:
                    break
                if not self.delegate():
                    self.delegate = None
                continue
            if self.first == self.last:
                break
            if self.skipped:
                pass_over(self)
                continue
            # Every event comes this way, so its reference is handed on, never copied.
            event = self.items[self.first]
            prefetch(self.items[min(self.first + AHEAD, self.last - 1)])
            prefetch_attributes(self.items[min(self.first + AHEAD // 2, self.last - 1)])
            self.first += 1
            if self.levels[self.depth].context & HIDDEN and passes_unseen(self, event):
                Py_XDECREF(event)
            elif type(<object>event) is Start:
                start(self, event)
            elif type(<object>event) is End:
                end(self, event)
            elif type(<object>event) is Text:
                text(self, event)
            elif is_muted(self) or (self.table.drops_unread and type(<object>event) is Comment):
                Py_XDECREF(event)
            else:
                move_into(self.out, event)
        return True

    cpdef Start ancestor(self, Py_ssize_t distance):
        if not 0 < distance <= self.depth:
            return None
        return <Start>self.levels[self.depth + 1 - distance].start

    cpdef Start previous_sibling(self, Py_ssize_t distance=0):
        if not 0 <= distance <= self.depth or self.levels[self.depth - distance].children == 0:
            return None
        return <Start>self.levels[self.depth - distance].last_child

    cpdef bint is_within(self, int context) except -1:
        return self.levels[self.depth].context & context != 0

    cpdef int set_context(self, int flag, bint is_on) except -1:
        cdef Py_ssize_t level
        for level in range(self.depth + 1):
            self.levels[level].context = self.levels[level].context & ~flag | flag * is_on
        self.context = self.context & ~flag | flag * is_on
        return 0

    cpdef bint is_spared(self, Start start) except -1:
        if not self.spare:
            return False
        return start._tag.name in self.spare or ("-" in start._tag.name and "*-*" in self.spare)

    cpdef object state(self, kind):
        if self.states is None:
            self.states = {}
        found = self.states.get(kind)
        if found is None:
            found = self.states[kind] = kind()
        return found

    cpdef bint replace(self, list events) except -1:
        if events is None:
            return False
        self.give_back(events)
        self.settled = max(self.settled, self.first + len(events))
        return True

    cpdef bint reread(self, list events, Start again=None) except -1:
        if again is not None:
            if self.resumed is None:
                self.resumed = {}
            self.resumed[<size_t><PyObject*>again] = again, self.rule + 1
        self.give_back(events)
        return True

    cpdef bint unwrap(self) except -1:
        open_level(self, self.current, self.levels[self.depth].context & ~STANDS_APART, NO_EVENTS)
        return True

    cpdef bint skip(self) except -1:
        cdef Level* parent = &self.levels[self.depth]
        Py_INCREF(self.current)
        Py_XDECREF(parent.last_child)
        parent.last_child = <PyObject*>self.current
        parent.children += 1
        self.skipped = 1
        return True

    cpdef int wrap_content(self, Start wrapper) except -1:
        if self.wrappers is None:
            self.wrappers = []
        self.wrappers.append(wrapper)
        return 0

    cpdef int keep_words_apart(self, Start dropped) except -1:
        if self.line_has_text and self.context < FIRST_MUTING:
            self.gap = max(self.gap, BLOCK_GAP if LAYOUTS[dropped._tag.id] == EDGE else WORD_GAP)
        return 0

    cpdef int add_sheet(self, list texts, str media, bint is_sure) except -1:
        return read_sheet(self, texts, media, is_sure)

    def ends_within(self, Py_ssize_t most_text):
        return is_short(self, most_text)

    def text_ahead(self, Py_ssize_t enough, int share):
        return measure_ahead(self, enough, share)

    cpdef int part_words(self) except -1:
        self.gap = max(self.gap, BOX_GAP * self.line_has_text)
        self.context |= STANDS_APART
        return 0

    def forget_sheets(self):
        self.sheets, self.sheets_size = None, 0

    cpdef int warn(self, str message) except -1:
        cdef set told = self.state(set)
        if self.on_warning is not None and message not in told:
            told.add(message)
            self.on_warning(message)
        return 0


cdef inline void prefetch_attributes(PyObject* event) noexcept:
    prefetch((<Start>event)._base if type(<object>event) is Start else <Bytes>event)
    prefetch((<Start>event)._inline)


cdef inline bint is_muted(Rewriter self) noexcept:
    return self.levels[self.depth].context >= FIRST_MUTING


cdef int pass_over(Rewriter self) except -1:
    cdef PyObject* event
    cdef Py_ssize_t last = self.last if self.delegate is None else self.settled
    while self.skipped and self.first < last:
        event = self.items[self.first]
        self.first += 1
        self.skipped += (type(<object>event) is Start) - (type(<object>event) is End)
        Py_XDECREF(event)
    return 0


cdef inline bint passes_unseen(Rewriter self, PyObject* event) except -1:
    """Within what is hidden, only the page's sheets and scripts still matter."""
    cdef Level* level = &self.levels[self.depth]
    if type(<object>event) is Start:
        if REACHES_PAGE[(<Start>event)._tag.id]:
            return False
        level.unopened += 1
    elif type(<object>event) is End:
        if not level.unopened:
            return False
        level.unopened -= 1
    elif type(<object>event) is Text and not level.context & IN_UNRENDERED:
        self.lost += 0 if (<Text>event)._is_spacing else trimmed_size(<Text>event)
    return True


cdef inline int start(Rewriter self, PyObject* event) except -1:
    cdef Level* parent = &self.levels[self.depth]
    cdef int count = 0, tag = (<Start>event)._tag.id, context = parent.context & ~STANDS_APART | CONTEXTS[tag]
    cdef bint is_settled = self.first <= self.settled
    cdef Keys keys
    cdef Search search = Search(
        Element(event, ALL_MARKS, self.depth, parent.children + 1, True), self.levels, 0, NULL
    )
    cdef long long style = (<Start>event)._style
    held = adopt(event)
    keys.count = 0
    if INTERESTS[tag]:
        read_keys(&keys, <Start>event, self.table, self.sheets)
        search.element.marks = keys.marks
    self.marks = search.element.marks
    if self.table.computes_style and INTERESTS[tag] and not (style & COMPUTED or is_settled):
        style |= computed(self, &search, &keys)
        if Py_REFCNT(held) > 1:  # Such as a tree's, which may change.
            held = (<Start>event)._with_style(0)
            event = search.element.start = <PyObject*>held
        (<Start>event)._style = style
    elif self.sheets is not None:
        enter(self.sheets, &search, &keys)
    style |= TOUCHES if self.after == AFTER_PHRASE else 0
    search.wanted, search.above = parent.context | ANYWHERE | folded(style) << 32, NULL
    if tag or not (<Start>event)._tag.flags & FOREIGN:  # A feed's `title` is not HTML's.
        count = find(self.table, &search, &keys, 0 if PLAIN[tag] else keys.count)
    if count or style & self.table.any_style:
        return apply_rules(self, <Start>event, count, context, is_settled)
    open_level(self, <Start>event, context, None)
    return write_start(self, <Start>event, context)


cdef int apply_rules(
    Rewriter self, Start original, int count, int context, bint is_settled
) except -1:
    """Call the rules that were found, in the table's order, until one has dealt with the start."""
    cdef RuleTable table = self.table
    cdef int[MOST_MATCHES + 1] found
    cdef int index, place, number, first = table.first_judge if is_settled else 0
    cdef int* by_selector = found
    cdef int* by_style = table.by_style
    cdef long long style
    count = min(count, MOST_MATCHES)
    for index in range(count):
        number, place = (<Match*>table.matches.items)[index].rule, index
        while place and found[place - 1] > number:
            found[place] = found[place - 1]
            place -= 1
        found[place] = number
    found[count] = len(table.rules)
    if self.resumed:
        first = self.resumed.pop(<size_t><PyObject*>original, (None, first))[1]
    self.current, self.context, self.wrappers = original, context, None
    while True:
        style = self.current._style | (TOUCHES if self.after == AFTER_PHRASE else 0)
        number = by_selector[0]
        if style & table.any_style:
            while by_style[0] < number and not (
                by_style[0] >= first and table.conditions[by_style[0]].style & style
            ):
                by_style += 1
            number = min(number, by_style[0])
        if number == found[count]:
            break
        by_selector += number == by_selector[0]
        if number >= first and applies(self, number, style) and call(self, number, self.current):
            return 0
        first = max(first, number + 1)
    return write_rewritten(self, original)


cdef inline bint applies(Rewriter self, int number, long long style) except -1:
    cdef Condition* condition = &self.table.conditions[number]
    cdef int context = self.levels[self.depth].context
    return (
        (not condition.style or condition.style & style != 0)
        and (not condition.within or condition.within & context != 0)
        and not condition.outside & context
        and not (condition.unless_empty and is_empty(self))
    )


cdef inline bint call(Rewriter self, int number, event) except -1:
    action = self.table.actions[number]
    if action is None:
        action = self.table.actions[number] = self.table.rules[number].load()
    self.rule = number
    return action(event, self)


cdef int write_rewritten(Rewriter self, Start original) except -1:
    cdef Start each, current = self.current
    cdef list closers = None, wrappers = self.wrappers
    if wrappers is not None or current._tag is not original._tag:
        closers = [each._tag.end() for each in [current, *(wrappers or ())][::-1]]
    self.context |= CONTEXTS[current._tag.id]
    # The page's sheets know it by its own name.
    open_level(self, current if current._tag is original._tag else original, self.context, closers)
    write_start(self, current, self.context)
    for each in wrappers or ():
        write_start(self, each, self.context)
    return 0


cdef inline int open_level(Rewriter self, Start start, int context, closers) except -1:
    if self.depth + 1 == self.room:
        grow_levels(self)
    self.depth += 1
    Py_INCREF(start)
    self.levels[self.depth] = Level(<PyObject*>start, NULL, NULL, self.marks, 0, context, 0)
    if closers is not None:
        Py_INCREF(closers)
        self.levels[self.depth].closers = <PyObject*>closers
    return 0


cdef int grow_levels(Rewriter self) except -1:
    cdef void* levels = PyMem_Realloc(self.levels, (2 * self.room + 15) * sizeof(Level))
    if levels == NULL:
        raise MemoryError
    self.levels, self.room = <Level*>levels, 2 * self.room + 15
    return 0


cdef inline int write_start(Rewriter self, Start start, int context) except -1:
    if context >= FIRST_MUTING:
        return 0
    cdef int layout = LAYOUTS[start._tag.id]
    if layout >= LINE_BREAK:
        if start._tag.flags & HEADING:
            self.last_heading = start
        begin_line(self, layout == EDGE, context)
    else:
        self.after = self.after if layout != OTHER else AFTER_OTHER
        self.at_edge &= layout == SLIGHT
    self.out.append(start)
    return 0


cdef inline void begin_line(Rewriter self, bint is_edge, int context) noexcept:
    self.after, self.line_has_text = AFTER_OTHER, False
    self.gap = NO_GAP
    self.at_edge = is_edge and not context & IN_VERBATIM


cdef inline int end(Rewriter self, PyObject* event) except -1:
    if self.depth == 0:  # A part of a stream may begin with ends.
        return move_into(self.out, event)
    cdef Level* level = &self.levels[self.depth]
    cdef Level* parent = level - 1
    cdef PyObject* closers = level.closers
    cdef bint is_written = level.context < FIRST_MUTING
    self.depth -= 1
    self.filled = min(self.filled, self.depth)
    if level.context & STANDS_APART and self.line_has_text:
        self.gap = max(self.gap, BOX_GAP)
    Py_XDECREF(level.last_child)
    Py_XDECREF(parent.last_child)
    parent.last_child = level.start
    parent.children += 1
    if closers != NULL:
        Py_XDECREF(event)
        return close_with(self, adopt(closers), is_written)
    if not is_written:
        Py_XDECREF(event)
        return 0
    note_end(self, <End>event)
    return move_into(self.out, event)


cdef inline void note_end(Rewriter self, End end) noexcept:
    if LAYOUTS[end._tag.id] == EDGE:
        begin_line(self, True, self.levels[self.depth].context)
    else:
        self.after = AFTER_PHRASE if self.after else AFTER_OTHER
        self.at_edge &= end._tag is SPAN


cdef int close_with(Rewriter self, list closers, bint is_written) except -1:
    for event in closers if is_written else NO_EVENTS:
        note_end(self, <End>event)
        self.out.append(event)
    return 0


cdef inline int text(Rewriter self, PyObject* event) except -1:
    if self.at_edge and self.table.drops_unread and (
        (<Text>event)._is_spacing or (<Text>event)._is_blank()  # Only the fast path says so.
    ):
        if not parent_style(&self.levels[self.depth]) & KEEPS_LINES:
            Py_XDECREF(event)  # A quarter of all events are such indentation.
            return 0
    cdef Text text = <Text>adopt(event)
    cdef int context = self.levels[self.depth].context
    cdef long long style
    if self.first > self.settled:
        if self.table.computes_style and not text._style and (style := text_style(self, text)):
            text = styled_text(text, style)
        if text._style & self.table.any_text and apply_text_rules(self, text):
            return 0
    cdef Py_ssize_t size = 0 if text._is_spacing or context & IN_UNRENDERED else trimmed_size(text)
    if context >= FIRST_MUTING:
        self.lost += size
        return 0
    if self.gap:
        bridge(self, text, size)
    if size:
        self.kept += size
        self.kept_in_noscript += size if context & IN_NOSCRIPT else 0
        self.filled = self.depth
        self.line_has_text, self.at_edge = True, False
    self.last_text, self.after = text, AFTER_TEXT if size else AFTER_OTHER
    self.out.append(text)
    return 0


cdef bint apply_text_rules(Rewriter self, Text text) except -1:
    cdef int* number = self.table.by_text
    while number[0] < len(self.table.rules):
        if applies(self, number[0], text._style) and call(self, number[0], text):
            return True
        number += 1
    return False


cdef int bridge(Rewriter self, Text text, Py_ssize_t size) except -1:
    """Keep `text` apart from the text before what was dropped, if nothing else does."""
    if self.gap == WORD_GAP:
        if text.text[:1].isalnum() and words_touch(self.last_text, text):
            self.out.append(SPACE)
    elif self.gap == BOX_GAP:
        if words_touch(self.last_text, text) and are_two_words(self.last_text.text, text.text):
            self.out.append(SPACE)
    elif size:
        self.out.extend(PARTING)
    else:
        return 0
    self.gap = NO_GAP
    return 0


cdef bint are_two_words(str before, str after) except -1:
    """Where only their boxes part them. A drop capital and an animated letter are boxes too."""
    if not before or not after or after[0] in ".,:;!?)]%’”" or before[len(before) - 1] in "([$€£“‘":
        return False
    if after[0].isdigit() and before.rstrip(".,") != before and (len(before) == 1 or before[len(before) - 2].isdigit()):
        return False  # A price's cents.
    if before[len(before) - 1].isalpha() and after[0].isalpha():
        return len(before.lstrip(" \n\"“‘")) > 1 < len(after) or (after[0].isupper() and after[1:2].islower())
    return True
