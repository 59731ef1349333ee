cimport cython

from chowder._core.stage cimport Stage, stage_of
from chowder._core.words cimport words_touch
from chowder._events cimport Comment, Doctype, End, Event, Instruction, Raw, Start, Tag, Text
from chowder.filters._sanitize._spans cimport (
    Ancestors, Rule, with_allowed_attributes,
)

cdef int FOREIGN, VOID
cdef int KEEP, UNWRAP, DROP, ESCAPE
cdef int SEPARATES, SKELETON, CONDITIONAL, LINK, SHEET, HOLLOW, NEVER, RENAMED
cdef Tag HEAD, META
cdef Text NEWLINE
cdef int HTML_INTEGRATION_POINT, MATH_TEXT, TABLE_PART


cdef class Sanitizer(Stage):
    cdef object rules
    cdef list[Rule] by_id
    cdef object values
    cdef object report
    cdef object limits
    cdef object on_warning
    cdef bint keeps_comments
    cdef Ancestors open
    cdef Py_ssize_t foreign_depth
    cdef Py_ssize_t skipped_depth
    cdef Start holder
    cdef list held
    cdef Py_ssize_t held_size
    cdef Text last_text
    cdef bint needs_gap
    cdef bint marks, marks_text, trusts_marks

    cpdef bint refill(self, Py_ssize_t most) except -1
    cdef inline int enter(self, Start start, Rule rule) except -1
    cdef inline Event judge(self, object event)
    cdef inline Rule rule_for(self, Tag tag)
    cdef inline bint allows(self, Start start, Rule rule) except -1
    cdef inline Event start(self, Start start)
    cdef inline Start keep(self, Start start, Rule rule)
    cdef Event refuse(self, Start start, Rule rule)
    cdef inline Event end(self, End end)
    cdef inline Event text(self, Text text)
    cdef Event other(self, object event)
    cdef Event skip(self, object event)
    cdef int hold(self, Text text) except -1
    cdef int release(self) except -1
    cdef void lose_edge(self) noexcept


cdef bint fits(Tag tag, Ancestors ancestors) except -1
