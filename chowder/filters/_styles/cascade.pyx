# cython: boundscheck=False, wraparound=False, nonecheck=False
"""Each element's computed style, from the page's own sheets and its attributes."""

cimport cython
from cpython.mem cimport PyMem_Free
from cpython.object cimport PyObject
from cpython.ref cimport Py_INCREF, Py_REFCNT, Py_XDECREF
from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memchr, memcmp

from chowder._core.slices cimport Bytes, Slice, equals_folded, find_any, make_slice, skip_css_blank
from chowder._core.style cimport Declared, own_declarations, read_declarations, settled
from chowder._core.words cimport SubstringSet, opens_with, value_contains
from chowder._events cimport End, Start, Tag, Text, new_text, tag_named
from chowder._rewriter.rewriter cimport Rewriter
from chowder._rewriter.selector_index cimport (
    MAYBE, NEVER, NO, YES, Answer, Array, Match, SelectorIndex, extend, find_css,
)

from chowder._core import style_flags as css
from chowder._core import tags
from chowder._events import tag_table
from chowder._rewriter import context

cdef extern from "_core/css.h":
    Bytes find_css_mark "chowder_find_css_mark" (Bytes p, Bytes end) noexcept

cdef enum:
    PER_CLASS = 1 << 8
    SHEETS_PER_WINDOW = 4  # The sheets may be this many times `window_bytes`.

cdef long long COMPUTED = css.COMPUTED, FROM_SHEETS = css.FROM_SHEETS
cdef long long DISPLAY = css.DISPLAY, DISPLAYED = css.DISPLAYED, UNDISPLAYED = css.UNDISPLAYED
cdef long long VISIBLE = css.VISIBLE, INVISIBLE = css.INVISIBLE
cdef long long FLEX = css.FLEX, FLEX_ITEM = css.FLEX_ITEM, COLUMN = css.COLUMN
cdef long long BLOCKED = css.BLOCKED, MONOSPACE = css.MONOSPACE, IN_MONOSPACE = css.IN_MONOSPACE
cdef long long KEEPS_LINES = css.KEEPS_LINES, SYMBOLS = css.SYMBOL | css.WINGDINGS
cdef long long TYPESET = css.TYPESET, DOLLARS = css.DOLLARS, UNREAD_SHEETS = css.UNREAD_SHEETS
cdef long long UNEMPHATIC = css.NOT_BOLD | css.NOT_ITALIC
cdef int IN_LITERAL = context.IN_LITERAL, IN_NOSCRIPT = context.IN_NOSCRIPT
cdef int IN_FOREIGN = context.IN_FOREIGN, IN_UNRENDERED = context.IN_UNRENDERED
cdef Tag STYLE = tag_named("style"), TEMPLATE = tag_named("template")
# Their white space is only indentation.
cdef bytes TEXTLESS = bytes(tag_table({"ul ol menu dl table thead tbody tfoot tr colgroup": 1}, 0))
cdef SubstringSet TYPESETTERS = SubstringSet(["mathjax", "/auto-render."])
# How the settings of MathJax and of KaTeX turn on single dollar signs.
SINGLE_DOLLARS = r"""\[\s*['"]\$['"]\s*,\s*['"]\$['"]\s*\]|left['"]?\s*:\s*['"]\$['"]"""
# How the style sheet of a document exported from Google Docs can begin.
cdef tuple DOCS_SHEETS = (
    "lst-kix_", "ol{margin:0;padding:0}table td", "themes.googleusercontent.com/fonts"
)
TOO_MUCH = (
    "styles: the page's style sheets are too large or too slow to apply, so what they hide is "
    "kept; raise window_bytes"
)

# What a sheet can change for each tag, as `folded` flags. It spares most rules a match.
ANY = css.HIDING | css.VISIBLE | css.FLEX | css.KEEPS_LINES | css.STRUCK | css.FAR_LEFT | css.FAR_UP
ANY |= css.CLIPPED | css.SYMBOL | css.WINGDINGS | css.MONOSPACE
ANY |= css.AS_TABLE | css.AS_ROW | css.AS_CELL
cdef uint32_t[512] INTERESTS
for number, flags in enumerate(
    tag_table(
        {
            tags.BLOCKS: ANY,
            "div": ANY | css.INLINED,
            "p": ANY | css.INLINED | css.BOLD | css.ITALIC,
            "ol ul li": ANY | css.NO_MARKER | css.LETTERS | css.ROMAN,
            "img br source input": css.HIDING | css.VISIBLE,
            "meta link base": 0,
        },
        ANY | css.BLOCKED | css.INLINE_BOX | css.EMPHASES | css.MARGIN_BEFORE | css.MARGIN_AFTER,
    )
):
    INTERESTS[number] = folded(flags)
INTERESTS[tag_named("svg", "svg").id] = folded(css.HIDING)

include "sheets.pxi"


@cython.final
cdef class Cascade(Rewriter):
    cdef Sheets sheets
    cdef long long facts, allowance
    cdef list sheet  # The text of the one being read.
    cdef bint is_sure, has_given_up
    cdef Py_ssize_t sheets_size

    def __init__(self, events, table, limits, on_warning):
        Rewriter.__init__(self, events, table, limits, on_warning)
        self.is_styled = self.prepares = True
        self.allowance = FIRST_STEPS

    cdef int prepare(self, PyObject** event) except -1:
        cdef long long style
        if type(<object>event[0]) is Start:
            if not (<Start>event[0])._style & COMPUTED:
                style = computed(self, <Start>event[0])
                if Py_REFCNT(<object>event[0]) > 1:  # Such as a tree's, which may change.
                    swap(event, (<Start>event[0])._with_style(0))
                (<Start>event[0])._style = style
        elif self.sheet is not None:
            gather(self, <object>event[0])
        elif type(<object>event[0]) is Text:
            style = text_style(self, <Text>event[0])
            if style:
                swap(event, styled_text(<Text>event[0], style))
        return 0


cdef inline void swap(PyObject** place, event) noexcept:
    Py_INCREF(event)
    Py_XDECREF(place[0])
    place[0] = <PyObject*>event


cdef inline long long parent_style(Cascade self) noexcept:
    return (<Start>self.levels[self.depth].start)._style if self.depth else 0


cdef inline long long computed(Cascade self, Start start) except -1:
    cdef bint is_marked_hidden = False
    cdef Declared own = Declared(0, 0, 0)
    cdef long long parent = parent_style(self)
    if start._count:
        own = own_declarations(start, &is_marked_hidden)
    if self.sheets is not None and not self.levels[self.depth].context & (IN_FOREIGN | IN_UNRENDERED):
        # A sheet that is not at hand may well say that `hidden` beats all.
        if not (is_marked_hidden and self.facts & UNREAD_SHEETS):
            add_sheets(self, start, &own, is_marked_hidden)
    cdef long long flags = own.flags | parent & (KEEPS_LINES | SYMBOLS) & ~own.decided
    if parent & MONOSPACE or parent & IN_MONOSPACE:
        flags |= IN_MONOSPACE
    if parent & FLEX:
        flags |= FLEX_ITEM
    return settled(start, flags, is_marked_hidden) | self.facts | COMPUTED


cdef inline int add_sheets(Cascade self, Start start, Declared* own, bint is_hidden) except -1:
    """First find what any rule would set, and only then the rules that might undo it."""
    cdef Sheets sheets = self.sheets
    cdef uint64_t wanted = INTERESTS[start._tag.id]
    cdef uint64_t contested = folded(UNDISPLAYED) if is_hidden or own.flags & UNDISPLAYED else 0
    cdef int index
    self.allowance += STEPS_PER_ELEMENT
    if sheets.steps > self.allowance:
        return give_up(self)
    for index in range(sheets.find(start, self.levels, self.depth, wanted, False)):
        contested |= sheets.needs_of((<Match*>sheets.matches.items)[index].rule) & wanted
    if not contested:
        return 0
    sheets.find(start, self.levels, self.depth, (contested | folded(QUALIFIERS)) << 32, False)
    cdef Declared found = cascaded(sheets)
    cdef long long won = found.decided & (~own.decided | found.important & ~own.important)
    own.flags = own.flags & ~won | found.flags & won
    own.decided |= won
    return 0


# These mean something only beside another flag.
cdef long long QUALIFIERS = css.COLUMN | css.FLOATS | css.OUT_OF_FLOW


cdef int give_up(Cascade self) except -1:
    """A later rule may show what an earlier one hid, so a part of the sheets is of no use."""
    self.sheets = self.sheet = None
    self.has_given_up = True
    return self.warn(TOO_MUCH)


cdef inline Slice source_of(Text text) except *:
    return text._slice if text._owner is not None else text._utf8()


cdef inline long long text_style(Cascade self, Text text) except -1:
    cdef long long parent = parent_style(self), style = 0
    cdef Slice source
    if not (parent & KEEPS_LINES or self.facts & TYPESET):
        return 0
    if self.levels[self.depth].context & IN_LITERAL:
        return 0
    source = text._utf8()
    cdef Bytes end = source.data + source.size
    if parent & KEEPS_LINES and not TEXTLESS[(<Start>self.levels[self.depth].start)._tag.id]:
        style |= KEEPS_LINES if memchr(source.data, c"\n", source.size) != NULL else 0
    if self.facts & TYPESET and find_any(source.data, end, c"$", c"\\", c"$", c"\\") < end:
        style |= self.facts & (TYPESET | DOLLARS)
    return style


cdef Text styled_text(Text text, long long style):
    cdef Slice source = text._utf8()
    cdef Text copy = new_text(text._owner, source.data, source.size, text._escapes)
    copy._style = text._style | style
    return <Text>copy._placed_like(text)


def read_sheet(Start start, Cascade cascade):
    cdef Answer answer = YES
    cdef Py_ssize_t level
    if start._tag is not STYLE or cascade.has_given_up:
        return False
    if cascade.levels[cascade.depth].context & IN_UNRENDERED:
        for level in range(1, cascade.depth + 1):
            if (<Start>cascade.levels[level].start)._tag is TEMPLATE:
                return False
    if start._count:
        if start.get("type", "").lower() not in ("", "text/css"):
            return False
        answer = media_answer(start.get("media", "").encode("utf-8", "replace"))
    first = cascade.peek(0)
    if answer == NO or type(first) is not Text:
        return False
    for opening in DOCS_SHEETS:
        if opens_with(<Text>first, opening, 32):
            cascade.facts |= css.FROM_GOOGLE_DOCS
    if not cascade.facts & css.FROM_GOOGLE_DOCS:
        return False
    cascade.sheet = []
    cascade.is_sure = answer == YES and not cascade.is_within(IN_NOSCRIPT)
    return False


cdef int gather(Cascade self, event) except -1:
    cdef Slice source
    cdef Text text
    if type(event) is Text:
        self.sheet.append(event)
        self.sheets_size += source_of(<Text>event).size
        return give_up(self) if self.sheets_size > SHEETS_PER_WINDOW * self.window_bytes else 0
    texts, self.sheet = self.sheet, None
    if self.sheets is None:
        self.sheets = Sheets()
    if len(texts) == 1:
        text = texts[0]
        source = source_of(text)
        owner = text._owner
    else:
        owner = b"".join([source_of(text).data[: source_of(text).size] for text in texts])
        source = make_slice(<bytes>owner, len(<bytes>owner))
    self.sheets.owners.append(owner)
    read_rules(self.sheets, source.data, source.data + source.size, UNLAYERED, self.is_sure, 0)
    return self.sheets.revisit(self.levels, self.depth - 1)


def note_link(Start start, Cascade cascade):
    if not cascade.facts & UNREAD_SHEETS and value_contains(start, "rel", "stylesheet"):
        cascade.facts |= UNREAD_SHEETS
    return False


def note_script(Start start, Cascade cascade):
    cascade.facts |= typesetting(cascade, start, 0)
    return False


cdef long long typesetting(Cascade self, Start script, Py_ssize_t distance) except -1:
    """What the script that starts just before `distance` says about TeX in the text."""
    code = self.peek(distance)
    if not TYPESETTERS.in_value(script, "src") and not (
        type(code) is Text
        and (
            opens_with(<Text>code, "MathJax", 48)
            or (self.facts & TYPESET and opens_with(<Text>code, "renderMathInElement", 512))
        )
    ):
        return 0
    import re

    settings = script.get("onload", "") + (code.text if type(code) is Text else "")
    return TYPESET | DOLLARS if re.search(SINGLE_DOLLARS, settings) else TYPESET
