cimport cython

from chowder._core.style cimport is_tracking_pixel
from chowder._core.words cimport SubstringSet, TokenSet, value_contains
from chowder._events cimport Start, Tag
from chowder._rewriter.rewriter cimport Rewriter

cdef long long UNDISPLAYED, INVISIBLE_STYLE
cdef int HIDDEN, INVISIBLE, IN_BUTTON, IN_TITLE, IN_NOSCRIPT, IN_FIGURE, IN_MENU, IN_UNRENDERED
cdef SubstringSet TRACKERS
cdef TokenSet ACCORDIONS, CHECKBOX
cdef Tag LI


cdef bint is_at_item_start(Rewriter preset) except -1
cpdef bint drop(Start start, Rewriter preset) except -1
cpdef bint hide(Start start, Rewriter preset) except -1
cpdef bint judge_image(Start start, Rewriter preset) except -1
cpdef bint judge_button(Start start, Rewriter preset) except -1
cpdef bint judge_field(Start start, Rewriter preset) except -1
