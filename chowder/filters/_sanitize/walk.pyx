# cython: boundscheck=False, wraparound=False, nonecheck=False
"""The sanitizer's walk through the events.

It trusts no context. Once it is done, every `<` that came from the page is in text or in a value,
where writers escape it; none is in raw text or a comment. So a parser that nests the output in
some other way, or with scripting on, still finds only the tags that were kept.
"""

cimport cython
from cpython.mem cimport PyMem_Calloc, PyMem_Free, PyMem_Malloc, PyMem_Realloc
from cpython.object cimport PyObject
from cpython.ref cimport Py_INCREF, Py_REFCNT, Py_XDECREF, Py_XINCREF
from libc.stdint cimport uint64_t
from libc.string cimport memchr, memcmp, memcpy

from chowder._core.slices cimport (
    Bytes, Slice, equals_folded, find_any, make_slice, skip_space, slice_text,
)
from chowder._core.stage cimport Stage, roomy_list, take_out
from chowder._core.words cimport words_touch
from chowder._events cimport (
    SPANS_ABSENT, SPANS_ESCAPED, SPANS_UNIQUE, Comment, Doctype, End, Instruction, Raw, Span, Start,
    Tag, Text, new_start, tag_named,
)

from chowder._core import tags
from chowder.limits import limit_error

# `walk.pyi` says what these mean.
cpdef enum:
    KEEP, UNWRAP, DROP, ESCAPE

cpdef enum:
    SEPARATES = 1, SKELETON = 2, CONDITIONAL = 4, LINK = 8
    SHEET = 16, HOLLOW = 32, NEVER = 64, RENAMED = 128

cpdef enum:
    REFUSED, ANY_VALUE, WEB_URL, WEB_URLS, NO_FUNCTION, ASK

cdef int FOREIGN = tags.FOREIGN, TABLE_PART = tags.TABLE_PART, VOID = tags.VOID
cdef int TAKES_HTML = tags.HTML_INTEGRATION_POINT | tags.MATH_TEXT
cdef Tag HEAD = tag_named("head"), META = tag_named("meta")
cdef Text NEWLINE = Text("\n")

# Their tags reach past the SVG or MathML around them, or change how what follows is parsed.
NEVER_INSIDE = frozenset("body frame frameset head html style template title".split())
TABLE_PARENTS = {"td": ("tr",), "th": ("tr",), "tr": ("tbody", "thead", "tfoot"), "col": ("colgroup",)}

include "_attributes.pxi"

# An open element of the input, whether kept or refused.
ctypedef struct Level:
    PyObject* rule
    PyObject* written  # The tag that went out, or NULL.
    PyObject* kept  # The innermost that was kept, as a parser will read it. Its rule owns it.


@cython.final
cdef class Sanitizer(Stage):
    cdef object rules, values, report, limits, on_warning
    cdef list by_id
    cdef bint marks, marks_text, trusts_marks
    cdef Level* levels
    cdef Py_ssize_t depth, capacity, foreign_depth
    # Inside a dropped element, or inside `holder`, a kept one whose text is being collected.
    cdef Py_ssize_t skipped_depth, held_size
    cdef Start holder
    cdef list held
    # Taking out a block must not join the words on either side of it.
    cdef Text last_text
    cdef bint needs_gap

    def __init__(self, events, rules, values, limits, on_warning, marks=False, trusts_marks=False):
        self.follow(events)
        self.rules, self.by_id = rules, rules.by_id
        self.values, self.report = values, values.report
        self.limits, self.on_warning = limits, on_warning
        self.marks = self.marks_text = marks
        self.trusts_marks = trusts_marks
        self.held = []

    def __dealloc__(self):
        while self.depth:
            self.pop()
        PyMem_Free(self.levels)

    cpdef bint refill(self, Py_ssize_t most) except -1:
        cdef list batch = self.source.take(most)
        cdef Py_ssize_t index, count = len(batch)
        self.out = roomy_list(count)
        for index in range(count):
            event = take_out(batch, index)
            if self.skipped_depth:
                self.skip(event)
            elif type(event) is Text:
                self.text(<Text>event)
            elif type(event) is Start:
                self.start(<Start>event)
            elif type(event) is End:
                self.end(<End>event)
            else:
                self.other(event)
        return count > 0

    cdef inline int push(self, Rule rule, PyObject* written) except -1:
        cdef void* room
        if self.depth == self.capacity:
            room = PyMem_Realloc(self.levels, (2 * self.capacity + 16) * sizeof(Level))
            if room == NULL:
                raise MemoryError
            self.levels, self.capacity = <Level*>room, 2 * self.capacity + 16
        cdef PyObject* kept = self.innermost_kept() if written == NULL else <PyObject*>rule.tag
        Py_INCREF(rule)
        Py_XINCREF(written)
        self.levels[self.depth] = Level(<PyObject*>rule, written, kept)
        self.depth += 1
        return 0

    cdef inline void pop(self) noexcept:
        self.depth -= 1
        Py_XDECREF(self.levels[self.depth].rule)
        Py_XDECREF(self.levels[self.depth].written)

    cdef inline PyObject* innermost_kept(self) noexcept:
        return self.levels[self.depth - 1].kept if self.depth else <PyObject*>None

    cdef inline Rule rule_for(self, Tag tag):
        rule = self.by_id[tag.id]
        return <Rule>rule if rule is not None else self.rules.rule_for(tag)

    cdef inline bint allows(self, Start start, Rule rule) except -1:
        if rule.action != KEEP:
            return False
        if rule.traits & CONDITIONAL and not self.rules.meets_conditions(start):
            return False
        return self.fits(rule.tag) if self.foreign_depth or rule.tag.flags & FOREIGN else True

    cdef bint fits(self, Tag tag) except -1:
        """Whether an element in or around SVG and MathML will be parsed back into its namespace.

        HTML has no syntax for namespaces: a parser infers each from the parent. Taking a parent
        away, or writing a nesting that a parser repairs, can therefore move what follows into
        another namespace, where the same name means something else. Such an element is refused.
        """
        cdef Tag parent = <Tag>self.innermost_kept()
        cdef Py_ssize_t index
        if parent is not None and parent.flags & FOREIGN and not parent.flags & TAKES_HTML:
            if parent.name == "annotation-xml":  # An attribute decides how it reads other children.
                return tag.namespace == tag.name == "svg"
            return tag.namespace == parent.namespace
        if tag.flags & FOREIGN:
            return tag.name == tag.namespace
        if tag.flags & TABLE_PART:
            return parent is not None and parent.name in TABLE_PARENTS.get(tag.name, ("table",))
        if tag.name in ("a", "table"):
            # A stray `</a>` would close SVG's `a`, and `<table>` can close the table around it.
            for index in range(self.depth):
                level = &self.levels[index]
                if level.written != NULL and (<Tag>level.kept).name == tag.name:
                    return False
        return tag.name not in NEVER_INSIDE

    cdef inline int start(self, Start start) except -1:
        cdef Rule rule = self.rule_for(start._tag)
        if start._is_sanitized and self.trusts_marks:
            self.enter(start, rule)
            self.out.append(start)
            return 0
        return self.keep(start, rule) if self.allows(start, rule) else self.refuse(start, rule)

    cdef inline int enter(self, Start start, Rule rule) except -1:
        self.push(rule, <PyObject*>start._tag)
        self.foreign_depth += rule.tag.flags & FOREIGN != 0
        if rule.traits & SEPARATES:
            self.last_text = None
        elif self.needs_gap:
            self.out.append(NEWLINE)
            self.last_text = None
        self.needs_gap = False
        return 0

    cdef inline int keep(self, Start start, Rule rule) except -1:
        self.enter(start, rule)
        if rule.traits & (SHEET | HOLLOW):
            self.holder = start
            self.skipped_depth = 1
        cdef Start kept = with_allowed_attributes(start, rule, self.values, self.report is not None)
        if rule.traits & LINK and kept._count:
            kept = self.values.with_rel(kept)
        if self.marks:
            kept = kept._with_tag(kept._tag)
            kept._is_sanitized = True
            self.marks_text = False
        self.out.append(kept)
        return 0

    cdef int refuse(self, Start start, Rule rule) except -1:
        cdef Start stand_in
        cdef int action = rule.refusal
        # The writers add this one, so clean output must not count as unclean.
        if rule.tag is META and start._has("charset"):
            if start._attribute_count() == 1 and start.get("charset") == "utf-8":
                self.skipped_depth = 1
                return 0
        if self.report is not None and (not rule.traits & SKELETON or start._count):
            self.report("element", start.name, start)
        if rule.traits & NEVER and self.on_warning is not None:
            self.on_warning(
                f"sanitize: no policy can keep <{start.name.lower()}> safely, so it was removed; "
                "--unsafe or sanitize=False keeps everything"
            )
            self.on_warning = None
        if action == UNWRAP:
            if self.depth and (<Rule>self.levels[self.depth - 1].rule).tag is HEAD:
                action = DROP
            elif rule.traits & RENAMED:
                stand_in = self.rules.stand_in(start)
                new_rule = self.rule_for(stand_in._tag)
                if self.allows(stand_in, new_rule):
                    return self.keep(stand_in, new_rule)
        if rule.traits & SEPARATES and action != ESCAPE:
            self.lose_edge()
        if action == DROP:
            self.skipped_depth = 1
            return 0
        self.push(rule, NULL)
        return self.text(as_text(start)) if action == ESCAPE else 0

    cdef inline int end(self, End end) except -1:
        if not self.depth:
            return 0
        cdef Level* level = &self.levels[self.depth - 1]
        if level.written == NULL:
            return self.end_refused(end, <Rule>level.rule)
        self.foreign_depth -= (<Tag>level.kept).flags & FOREIGN != 0
        if (<Rule>level.rule).traits & SEPARATES:
            self.last_text = None
            self.needs_gap = False
        if level.written == <PyObject*>end._tag and end._attrs is None:
            self.out.append(end)
        else:
            for name in end.attrs if self.report is not None else ():
                self.report("attribute", name, end)
            self.out.append((<Tag>level.written).end()._placed_like(end))
        self.pop()
        return 0

    cdef int end_refused(self, End end, Rule rule) except -1:
        if rule.refusal != ESCAPE:
            if rule.traits & SEPARATES:
                self.lose_edge()
        elif not rule.tag.flags & VOID:
            self.text(Text(f"</{end.name}>"))
        self.pop()
        return 0

    cdef inline int text(self, Text text) except -1:
        if self.needs_gap:
            self.needs_gap = False
            if self.last_text is not None and words_touch(self.last_text, text):
                self.out.append(NEWLINE)
        # A policy may keep no element, by which a pipeline could know it.
        self.last_text = marked(text) if self.marks_text else text
        self.out.append(self.last_text)
        return 0

    cdef int lose_edge(self) except -1:
        if self.last_text is not None:
            self.needs_gap = words_touch(self.last_text, None)
        return 0

    cdef int other(self, event) except -1:
        if type(event) is Comment:
            if (<Comment>event)._is_sanitized and self.trusts_marks:
                self.out.append(event)
            elif self.rules.policy.keep_comments and "<" not in event.text and ">" not in event.text:
                comment = Comment(event.text)._placed_like(event)
                (<Comment>comment)._is_sanitized = True
                self.out.append(comment)
            elif self.report is not None:
                self.report("comment", event.text, event)
        elif type(event) is Raw:
            self.out.append(event)
        elif type(event) is Doctype:
            # Its identifiers could send an XML parser to fetch a DTD.
            if "html" in self.rules.policy.tags:
                self.out.append(Doctype()._placed_like(event))
        elif type(event) is not Instruction:
            raise TypeError(f"sanitize takes events, not {type(event).__name__}")
        elif self.report is not None:
            self.report("instruction", event.target, event)
        return 0

    cdef inline int skip(self, event) except -1:
        self.skipped_depth += (type(event) is Start) - (type(event) is End)
        if self.holder is None:
            return 0
        if not self.skipped_depth:
            self.release()
            return self.end(<End>event)
        return self.hold(<Text>event) if type(event) is Text else 0

    cdef inline bint holds_sheet(self) noexcept:
        return (<Rule>self.levels[self.depth - 1].rule).traits & SHEET != 0

    cdef int hold(self, Text text) except -1:
        if self.holds_sheet():
            self.held_size += text._weight()
            if self.held_size > self.limits.size:
                raise limit_error("a style sheet", "size", self.limits)
            self.held.append(text.text)
        elif not self.held and not text._is_blank():
            self.held.append(text.text)  # Enough for a report.
        return 0

    cdef int release(self) except -1:
        text = "".join(self.held)
        if self.holds_sheet():
            text = self.values.css(self.holder).sheet(text)
            if text:
                self.out.append(Text(text))
        elif text:
            self.values.refuse("content", text, self.holder)
        self.holder, self.held, self.held_size = None, [], 0
        return 0


cdef Text marked(Text text):
    cdef Text copy = <Text>Text(text.text)._placed_like(text)
    copy._is_sanitized = True
    return copy


cdef Text as_text(Start start):
    attributes = "".join([f' {name}="{value}"' for name, value in start.attrs.items()])
    return Text(f"<{start.name}{attributes}>")
