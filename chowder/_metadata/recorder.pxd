cimport cython

from chowder._core.words cimport TokenSet, trimmed_size, value_contains
from chowder._events cimport End, Start, Tag, Text
from chowder._metadata._keeping cimport Transcript, marks_if_annotated, marks_of
from chowder._core.url_bytes cimport BaseUrl
from chowder.selectors._spans cimport detached

cdef Py_ssize_t _FREE_ALLOWANCE, _ALLOWANCE_FACTOR
cdef int CONTENT, ID, ITEMPROP, ITEMSCOPE, KNOWN_RELATION, PROPERTY, RELATION, RESOURCE, VOCAB
cdef int UNRENDERED, VOID, _ANNOTATIONS
cdef int _LINK, _IMAGE, _HEADING, _META, _HEAD_LINK, _SCRIPT, _TITLE, _BASE, _TEMPLATE, _ROOT
cdef bytes _ROLES, _GAPS
cdef Tag _HTML, _BODY, _TIME
cdef Start _PLAIN
cdef TokenSet _WANTED_RELATIONS, _BYLINE_WORDS
cdef int _MOST_BYLINES, _LONGEST_LABEL


@cython.final
cdef class Element:
    cdef readonly Start start
    cdef readonly Py_ssize_t depth
    cdef readonly int marks
    cdef public Py_ssize_t begin, end, order
    cdef public str label, href, title, rel
    cdef public list anchors


cdef Element new_element(Start start, Py_ssize_t depth, int marks)


@cython.final
cdef class Collected:
    cdef readonly str url
    cdef public str base_href, title
    cdef readonly dict root_attrs
    cdef readonly list prefixes, json_ld_texts
    cdef readonly list[Start] metas, head_links, images
    cdef readonly list[Element] links, headings, bylines, openings, annotated
    cdef readonly Transcript transcript
    cdef public Py_ssize_t markup_size
    cdef public int marks
    cdef public bint finished
    cdef public object kind, confidence
    cdef BaseUrl final_resolver

    cdef Py_ssize_t size(self) except -1
    cdef Py_ssize_t allowance(self) except -1
    cpdef BaseUrl resolver(self)
    cpdef str text(self, Element element, bint lines)


@cython.final
cdef class Recorder:
    cdef Collected page
    cdef object limits, warn
    cdef bint brief, skims, full
    cdef Py_ssize_t most, text_used, depth, listening, order, opening_room
    cdef Py_ssize_t annotated_depth, linking_depth, template_depth, unrendered_depth
    cdef list[Start] open
    cdef list[Element] items, listeners
    cdef Element heading, opening, quoted
    cdef Text earlier_label, label
    cdef list[str] quotation

    cpdef int see_all(self, list batch) except -1
    cdef inline int see(self, event) except -1
    cdef int enter(self, Start start) except -1
    cdef int leave(self, End end) except -1
    cdef int add_late_attributes(self, End end) except -1
    cdef int hear(self, Text text) except -1
    cdef int keep(self, Start start, int role, int marks) except -1
    cdef int keep_link(self, Start start, int marks) except -1
    cdef int keep_image(self, Start start) except -1
    cdef int keep_heading(self, Start start) except -1
    cdef int begin_opening(self, Element heading) except -1
    cdef int extend_opening(self, Element opening, Text text) except -1
    cdef int note_byline(self, Start start) except -1
    cdef int add_anchor(self, Element anchor) except -1
    cdef int annotate(self, Start start, int marks) except -1
    cdef int add_ancestor(self, Start start, Py_ssize_t depth) except -1
    cdef int listen(self, Element element) except -1
    cdef inline Element listener(self)
    cdef inline int part_text(self, Tag tag) except -1
    cdef int end_text(self, Element element) except -1
    cdef int end_quotation(self, Element quoted) except -1
    cdef Element element(self, Start start)
    cdef Start copy(self, Start start)
    cdef int count(self, Py_ssize_t size) except -1


cdef bint is_declaration(Start start) except -1
cdef bint is_wanted_link(Start link) except -1
cdef bint is_shadow_root(Start start) except -1
cdef bint needs_text(Tag tag, int marks) except -1
cdef bint opens_links(Start start, int marks) except -1
