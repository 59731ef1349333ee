# cython: boundscheck=False, wraparound=False, nonecheck=False
"""The usual forms of URL, told and completed on a tag's bytes. `url_bytes.pyi` has the calls."""

cimport cython
from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize
from cpython.list cimport PyList_GET_ITEM
from cpython.object cimport PyObject
from cpython.mem cimport PyMem_Free, PyMem_Malloc
from libc.string cimport memcmp, memcpy

from chowder._core.slices cimport (
    Bytes, PyUnicode_AsUTF8AndSize, Slice, find_any, is_letter, make_slice, skip_space,
)
from chowder._events cimport SPANS_ABSENT, SPANS_ESCAPED, SPANS_UNIQUE, Span, encode_utf8, new_start
from chowder._core.words cimport flags_of

from chowder._core import urls

cdef enum:
    LONGEST_BASE = 2048  # It is copied into every link.

cdef enum:
    IN_HOST, IN_ROOT, IN_FOLDER, IN_DOCUMENT, COMPLETE, NOTHING, UNUSUAL

USUAL_FORMS = ("//x", "/x", "x", "#x")
ROOT, FOLDER, DOCUMENT = IN_ROOT, IN_FOLDER, IN_DOCUMENT
ABSOLUTE, EMPTY, OTHER = COMPLETE, NOTHING, UNUSUAL


cdef inline bint has_final_scheme(Bytes p, Bytes end) noexcept:
    """One of letters that no base can bear on, as one can on `https:page`, `ftp:`, `ws:`."""
    cdef Bytes first = p
    while p < end and is_letter(p[0]):
        p += 1
    if p == first or p == end or p[0] != c":":
        return False
    return (end - p >= 3 and p[1] == c"/" and p[2] == c"/") or (first[0] | 0x20) not in b"hfw"


cdef inline bint is_clean(Bytes p, Bytes end) noexcept:
    """Not empty, and with nothing that a browser would strip."""
    if p == end or p[0] <= 32 or (end - 1)[0] <= 32:
        return False
    return find_any(p, end, c"\t", c"\n", c"\r", c"\r") == end


cdef bint may_escape_space(Bytes p, Bytes end) noexcept:
    """By a numeric reference, `&Tab;` or `&NewLine;`."""
    p = find_any(p, end, c"&", c"&", c"&", c"&")
    while end - p > 1:
        if p[1] in b"#TN":
            return True
        p = find_any(p + 1, end, c"&", c"&", c"&", c"&")
    return False


cdef inline bint may_be_dots(Bytes p, Bytes end) noexcept:
    """Of a segment that starts with a dot or a percent sign."""
    if p[0] == c"%":
        return end - p > 2 and p[1] == c"2" and (p[2] | 0x20) == c"e"
    return end - p == 1 or p[1] in b"./%"


cdef bint has_plain_path(Bytes p, Bytes end) noexcept:
    """No segment could be a dot or two, and nothing could be a scheme or a template."""
    cdef Bytes stop = find_any(p, end, c"?", c"#", c"\\", c"{")
    if stop < end and (stop[0] == c"\\" or find_any(stop, end, c"{", c"{", c"{", c"{") < end):
        return False
    cdef Bytes at = find_any(p, stop, c".", c"%", c":", c":")
    while at < stop:
        if at[0] == c":":
            if p[0] != c"/":
                return False
        elif (at == p or (at - 1)[0] == c"/") and may_be_dots(at, stop):
            return False
        at = find_any(at + 1, stop, c".", c"%", c":", c":")
    return True


@cython.final
cdef class BaseUrl:
    def __init__(self, url):
        self.url = "".join([url, ""])  # Compiled code refuses a subclass of str.
        self.prefixes = prefixes_of(self.url)
        if self.prefixes is None and url and urls.scheme_of(url) in ("http", "https", ""):
            self.prefixes = [
                encode_utf8(self.resolve_any(form)[: -len(form)]) for form in USUAL_FORMS
            ]

    cpdef str resolve(self, str url):
        cdef Py_ssize_t size
        cdef int form = UNUSUAL
        if url.isascii():
            form = form_of_url(make_slice(<Bytes>PyUnicode_AsUTF8AndSize(url, &size), len(url)))
        if form == COMPLETE or (form < COMPLETE and not self.url):
            return url
        if form < COMPLETE and self.prefixes is not None:
            return (<bytes>self.prefixes[form]).decode() + url
        return self.resolve_any(url)

    cdef str resolve_any(self, str url):
        if self.resolver is None:  # Most pages never need it.
            self.resolver = urls.resolver(self.url)
        return self.resolver(url)

    cpdef BaseUrl after_base(self, str href):
        url = self.resolve(href) if len(href) <= LONGEST_BASE else ""
        return self if not url or urls.scheme_of(url) in ("data", "javascript") else BaseUrl(url)


cpdef int form_of(Start start, Py_ssize_t index) except -1:
    return form_of_url(start._value_at(index))


cdef int form_of_url(Slice value) noexcept:
    cdef Bytes p = value.data
    cdef Bytes end = p + value.size
    if p == end:
        return NOTHING
    if not is_clean(p, end) or p[0] == c"?":
        return UNUSUAL
    if has_final_scheme(p, end):
        return COMPLETE
    if not has_plain_path(p, end):
        return UNUSUAL
    if p[0] == c"/":
        return IN_HOST if value.size > 1 and p[1] == c"/" else IN_ROOT
    return IN_DOCUMENT if p[0] == c"#" else IN_FOLDER


cpdef bint may_be_relative(Start start, TokenSet names, long long single) except -1:
    cdef Py_ssize_t index
    cdef long long flags
    cdef Slice name, value
    cdef Bytes end
    if start._state == SPANS_ABSENT:
        start._clean_spans()
    for index in range(start._count):
        name = start._name_at(index)
        flags = flags_of(names, name.data, name.size) if name.size else 0
        if flags:
            value = start._value_at(index)
            end = value.data + value.size
            if not (flags & single and has_final_scheme(value.data, end)):
                return True
            if not is_clean(value.data, end):
                return True
            if start._state == SPANS_ESCAPED and may_escape_space(value.data, end):
                return True
    return False


cdef list prefixes_of(str url):
    """For each usual form, if the address is plain enough to be cut up as it is."""
    cdef bytes whole = encode_utf8(url)
    cdef Bytes first = whole
    cdef Bytes end = first + len(whole)
    if len(whole) < 9 or not is_clean(first, end):
        return None
    if memcmp(first, b"https://", 8) and memcmp(first, b"http://", 7):
        return None
    cdef Bytes host = first + (8 if first[4] == c"s" else 7)
    cdef Bytes path = find_any(host, end, c"/", c"?", c"#", c"\\")
    if path == host or path == end or path[0] != c"/" or not has_plain_path(path, end):
        return None
    cdef Bytes name = find_any(path, end, c"?", c"#", c"#", c"#")
    while (name - 1)[0] != c"/":
        name -= 1
    cdef Bytes fragment = find_any(name, end, c"#", c"#", c"#", c"#")
    return [
        first[: host - 2 - first], first[: path - first], first[: name - first],
        first[: fragment - first],
    ]


cpdef bint has_absolute_candidates(Start start, Py_ssize_t index) except -1:
    cdef Slice value = start._value_at(index)
    cdef Bytes end = value.data + value.size
    cdef Bytes p = skip_space(value.data, end)
    while p < end:
        if not has_final_scheme(p, end):
            return False
        p = find_any(p, end, c" ", c"\t", c"\n", c"\r")
        if (p - 1)[0] != c",":
            p = find_any(p, end, c",", c",", c",", c",")
        p = skip_space(p + 1, end) if p < end else end
    return find_any(value.data, end, c"\f", c"\f", c"\f", c"\f") == end


cpdef long long name_flags(Start start, Py_ssize_t index, TokenSet names) except -1:
    cdef Slice name = start._name_at(index)
    return flags_of(names, name.data, name.size) if name.size else 0


cpdef Start with_value(Start start, Py_ssize_t index, str text):
    return rewritten(start, index, encode_utf8(text), False)


cpdef Start with_added(Start start, str name, str text):
    cdef Py_ssize_t index, count = start._attribute_count()
    cdef Span* spans = <Span*>PyMem_Malloc((count + 1) * sizeof(Span))
    cdef Py_ssize_t size = 0
    if spans == NULL:
        raise MemoryError
    try:
        for index in range(count):
            spans[index] = start._spans[index]
            size += spans[index].name_size + spans[index].value_size
        added_name, value = encode_utf8(name), encode_utf8(text)
        owner = PyBytes_FromStringAndSize(NULL, size + len(added_name) + len(value))
        out = PyBytes_AS_STRING(owner)
        size = 0
        for index in range(count):
            size = pack(out, size, &spans[index], start._name_at(index), start._value_at(index))
        pack(out, size, &spans[count], slice_of(added_name), slice_of(value))
        copy = new_start(start._tag, owner, <Bytes>out, spans, count + 1, SPANS_UNIQUE)
    finally:
        PyMem_Free(spans)
    return copy._like(start)


cdef inline Slice slice_of(bytes text) noexcept:
    return make_slice(<Bytes>PyBytes_AS_STRING(text), len(text))


cdef Py_ssize_t pack(char* out, Py_ssize_t at, Span* span, Slice name, Slice value) noexcept:
    """Write one attribute at `at`, and return where it ends."""
    span[0] = Span(at, name.size, at + name.size, value.size)
    memcpy(out + at, name.data, name.size)
    memcpy(out + at + name.size, value.data, value.size)
    return at + name.size + value.size


cpdef Start with_prefix(Start start, Py_ssize_t index, bytes prefix):
    return rewritten(start, index, prefix, True)


cdef Start rewritten(Start start, Py_ssize_t index, bytes text, bint as_prefix):
    cdef Py_ssize_t each, at = 0, size = len(text)
    cdef Span old
    for each in range(start._count):
        size += start._spans[each].name_size + start._spans[each].value_size
    cdef bytes owner = PyBytes_FromStringAndSize(NULL, size)
    cdef char* out = PyBytes_AS_STRING(owner)
    cdef Start copy = new_start(
        start._tag, owner, <Bytes>out, start._spans, start._count, SPANS_UNIQUE
    )
    for each in range(start._count):
        old = start._spans[each]
        memcpy(out + at, start._base + old.name, old.name_size)
        copy._spans[each].name = at
        at += old.name_size
        copy._spans[each].value = at
        if each == index:
            memcpy(out + at, <char*>text, len(text))
            at += len(text)
        if each != index or as_prefix:
            memcpy(out + at, start._base + old.value, old.value_size)
            at += old.value_size
        copy._spans[each].value_size = at - copy._spans[each].value
    return copy._like(start)


cpdef bint has_either(list events, Tag first, Tag second) except -1:
    cdef Py_ssize_t index
    cdef bint found = False
    cdef PyObject* event
    cdef PyObject* tag
    for index in range(len(events)):
        event = PyList_GET_ITEM(events, index)
        # With no branch to miss: every kind of event has some pointer where a start has its tag.
        tag = <PyObject*>(<Start>event)._tag
        found |= (tag == <PyObject*>first) | (tag == <PyObject*>second)
    return found
