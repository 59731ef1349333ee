# cython: boundscheck=False, wraparound=False, nonecheck=False, cdivision=True
"""A page's blocks, their features, and the model that weighs them. `model.pyi` describes it."""

cimport cython
from cpython.mem cimport PyMem_Calloc, PyMem_Free, PyMem_Realloc
from cpython.object cimport PyObject
from libc.math cimport expf
from libc.stdint cimport uint64_t
from libc.string cimport memchr, memcmp, memcpy, memset

from chowder._core.slices cimport (
    Bytes, Slice, equals_folded, is_alphanumeric, is_digit, is_letter, make_slice, prefetch,
    skip_ascii, to_lower,
)
from chowder._core.stage cimport Stage
from chowder._core.style cimport style_of
from chowder._core.words cimport TokenSet, flags_of, peek_value
from chowder._events cimport SPANS_ABSENT, End, Event, Tag, Text

from chowder._core import style_flags as css
from chowder._core import tags
from chowder._core.stage import BATCH
from chowder._events import tag_named, tag_table
from chowder.filters import _boilerplate as hint
from chowder.filters._main_content import cues
from chowder.limits import limit_error

cdef extern from "_core/words.h":
    Bytes find_blank "chowder_find_blank" (Bytes p, Bytes end) noexcept

cdef enum:
    # What a tag is to this pass.
    INLINE = 0, LINK, IMAGE, FIELD, UNREAD, SOURCE, ROOT, BOX, LIST, TABLE, ITEM, VERBATIM
    MOST_TAGS = 512
    # A text counts as prose by degrees, from a label's size to a sentence's.
    LABEL = 15, SENTENCE = 70
    LARGEST_CELL = 300
    HINTS = 45, LINE_CUES = 11, SUBJECT_CUES = 13
    WIDTH = 136
    PAGE_WIDTH = WIDTH + SUBJECT_CUES + 10

WIDTHS = WIDTH, PAGE_WIDTH

cdef TokenSet NAMES = hint.NAMES, ROLES = hint.ROLES, PROPERTIES = hint.PROPERTIES
cdef TokenSet LINES = cues.LINES, SUBJECTS = cues.SUBJECTS
cdef long long ARTICLE = hint.ARTICLE, BODY = hint.BODY, CONTENT = hint.CONTENT, CODE = hint.CODE
cdef long long CANCELS = hint.CANCELS, SURE = hint.SURE, ANCHORED = hint.ANCHORED
cdef long long HIDDEN = hint.HIDDEN, CONCEALED = hint.CONCEALED, HEADING_TEXT = hint.HEADING_TEXT
cdef long long OF_ENTRIES = hint.AUTHOR | hint.DATE | hint.PRICE, PROTECTED = hint.PROTECTED
cdef long long UNLIKE_TITLE = hint.NAVIGATION | hint.FOOTER | hint.DIALOG | HIDDEN | CONCEALED
cdef long long CONTROL = hint.CONTROL, MAIN = hint.MAIN, BOILERPLATE = hint.BOILERPLATE
cdef long long OF_OPINIONS = hint.AUTHOR | hint.DATE | hint.SCORE
cdef int P = tag_named("p").id, LEGAL_LINE = cues.LEGAL_LINE, STOCK_LINE = cues.STOCK_LINE
cdef long long HIDING = css.HIDING, OFF_SCREEN = css.OFF_SCREEN, KEPT = css.KEPT
cdef Tag HEAD = tag_named("head")
cdef long long[MOST_TAGS] TAGS
cdef unsigned char[MOST_TAGS] LAYOUTS, LEVELS


cdef int fill_tables() except -1:
    layouts = {
        tags.BLOCKS: BOX,
        "ul ol dl": LIST,
        "table": TABLE,
        "li dt dd td th": ITEM,
        tags.PREFORMATTED_ELEMENTS | tags.HEADINGS: VERBATIM,
        tags.UNRENDERED_ELEMENTS: UNREAD,
        "script style": SOURCE,
        "html body": ROOT,
        "a": LINK,
        "img": IMAGE,
        "input select textarea": FIELD,
    }
    levels = tag_table({f"h{level}": level for level in range(1, 7)}, 0)
    for index, layout in enumerate(tag_table(layouts, INLINE)):
        LAYOUTS[index], LEVELS[index], TAGS[index] = layout, levels[index], hint.TAGS[index]
    LAYOUTS[tag_named("svg", "svg").id] = UNREAD
    return 0


fill_tables()

include "text.pxi"
include "blocks.pxi"
include "forest.pxi"
include "context.pxi"
include "features.pxi"


@cython.final
cdef class Model:
    cdef Forest passages
    cdef list kinds

    def __init__(self, forests):
        self.passages = Forest(forests["passages"], WIDTH)
        self.kinds = [Forest(trees, PAGE_WIDTH) for trees in forests["kinds"]]

    def judge(self, BlockTree tree not None):
        cdef Features features = Features(tree)
        cdef float score, total = 0
        features.weigh(self.passages)
        odds = []
        for forest in self.kinds:
            (<Forest>forest).score(features.page, &score, 1)
            odds.append(expf(score))
            total += expf(score)
        return [each / total for each in odds]
