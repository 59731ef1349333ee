# cython: boundscheck=False, wraparound=False, nonecheck=False
"""The tokenizer of the HTML standard, over UTF-8 that arrives in chunks cut anywhere.

Tokens are events that point into the input. The tokens, and the pieces that a long text comes in,
never depend on the chunks. A NUL always follows the input, as in any `bytes`, so that short loops
need no bound. This file holds the input and the choice of token; the included files
scan each kind.
"""

cimport cython
from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize
from cpython.mem cimport PyMem_Free, PyMem_Realloc
from cpython.object cimport PyObject
from libc.stdint cimport uint64_t
from libc.string cimport memchr, memcmp, memcpy

from chowder._core.slices cimport (
    equals_folded, find_any, is_alphanumeric, is_letter, is_space, skip_ascii, skip_space,
)
from chowder._events cimport (
    SPANS_CLEAN, SPANS_ESCAPED, SPANS_UNIQUE, Doctype, End, SpanState, Start, encode_utf8,
    new_comment, new_end, new_start, new_text, tag_named,
)
from chowder._core.references cimport CLEAN, NEWLINES, NULS_REPLACED, REFERENCES, unescaped

from chowder.limits import limit_error

cdef extern from "_core/simd.h" nogil:
    Bytes skip_spacing "chowder_skip_spacing" (Bytes p, Bytes end, bint* has_return) noexcept
    Bytes skip_word "chowder_skip_word" (Bytes p, Bytes end) noexcept

cdef enum:
    PIECE = 65536  # The longest text token, in bytes of source.

# How text is read: the standard's data, RCDATA, RAWTEXT, script data, PLAINTEXT and CDATA section
# states.
cpdef enum:
    DATA
    RCDATA
    RAWTEXT
    SCRIPT
    PLAINTEXT
    CDATA

include "_parser/scan/tables.pxi"
include "_parser/scan/tags.pxi"
include "_parser/scan/text.pxi"
include "_parser/scan/fast_path.pxi"
include "_parser/scan/declarations.pxi"
include "_parser/scan/dialects.pxi"
include "_parser/scan/utf8.pxi"


@cython.final
cdef class Scanner:
    def __init__(self, limits, positions=False, on_error=None, on_limit=None, dialect=None):
        self.limits = limits
        self.size_limit = limits.size
        self.attribute_limit = limits.attributes
        self.on_limit = on_limit
        self.positions = positions
        self.dialect = dialect
        self.xml = dialect is not None and dialect.xml
        if on_error is not None:
            from chowder._parser.token_errors import TokenChecker

            self.checker = TokenChecker(on_error)
        self.counts_lines = positions or on_error is not None
        self.is_plain = dialect is None and not self.counts_lines
        self.line = self.column = self.next_line = self.next_column = 1
        adopt(self, b"", 0)
        grow_spans(self)

    def __dealloc__(self):
        PyMem_Free(self.spans)

    cpdef int feed(self, bytes data) except -1:
        if self.dialect is not None:
            data = self.dialect.clean(data)
        cdef Py_ssize_t size = len(data), kept = self.end - self.token, spare
        cdef bytes joined
        if self.closed:
            raise ValueError("the input has been closed")
        if size == 0:
            return 0
        if self.counts_lines:
            count_lines(self)
        if kept == 0:
            adopt(self, data, size)
        elif size <= self.spare:
            memcpy(<unsigned char*>self.end, PyBytes_AS_STRING(data), size + 1)
            self.end += size
            self.spare -= size
        else:
            # Doubling keeps a huge token linear in time, however small its chunks.
            spare = kept if kept > size else 0
            joined = PyBytes_FromStringAndSize(NULL, kept + size + spare)
            memcpy(PyBytes_AS_STRING(joined), self.token, kept)
            memcpy(PyBytes_AS_STRING(joined) + kept, PyBytes_AS_STRING(data), size + 1)
            adopt(self, joined, kept + size)
        self.fed += size
        return 0

    cpdef int close(self) except -1:
        self.closed = True
        return 0

    cpdef int read_text(self, int kind, Tag tag) except -1:
        self.content = kind
        self.closer = tag
        self.script_state = SCRIPT_PLAIN
        return 0

    cpdef Event next_token(self):
        cdef Bytes after, p = self.token
        cdef PyObject* tag
        cdef int escapes
        cdef bint is_spacing, is_self_closing
        cdef Event token
        if self.is_plain and self.content == DATA and not self.scanned and (
            self.end - p >= FAST_PATH_MARGIN
        ):
            if p[0] != c"<":
                after = fast_text(self, p, &escapes, &is_spacing)
                if after != NULL:
                    token = new_text(self.buffer, p, after - p, escapes)
                    (<Text>token)._is_spacing = is_spacing
                    advance(self, after)
                    return token
            elif is_letter(p[1 + (p[1] == c"/")]):
                after = fast_tag(self, p + 1 + (p[1] == c"/"), &tag, &is_self_closing)
                if after != NULL and p[1] == c"/":
                    advance(self, after)
                    return (<Tag>tag).shared_end
                if after != NULL:
                    token = new_start(
                        <Tag>tag, self.buffer, p, self.spans, self.span_count, state_of_spans(self)
                    )
                    (<Start>token)._self_closing = is_self_closing
                    advance(self, after)
                    return token
        token = next_of_any_kind(self)
        self.offset = self.fed - (self.end - self.token)
        return token


cdef inline void advance(Scanner self, Bytes after) noexcept:
    self.offset += after - self.token
    self.token = after
    self.escaped = False


cdef Event next_of_any_kind(Scanner self):
    cdef Bytes before
    cdef int content
    cdef Event token
    while self.token < self.end:
        before, content = self.token, self.content
        if self.counts_lines:
            locate(self)
        token = scan(self)
        if token is not None:
            return place(self, token) if self.positions else token
        if self.token == before and self.content == content:
            return None
    if self.closed and not self.finished:
        finish(self)
    return None


cdef inline Event scan(Scanner self):
    cdef Bytes p = self.token
    if self.content != DATA:
        return scan_cdata(self) if self.content == CDATA else scan_raw_text(self)
    if self.dialect is not None:
        return scan_dialect(self)
    if p[0] != c"<" or opens_markup(self, p) != YES:
        return scan_data(self)
    if is_letter(p[1]):
        return scan_tag(self, False)
    if p[1] == c"/" and is_letter(p[2]):
        return scan_tag(self, True)
    return scan_declaration(self)


cdef int adopt(Scanner self, bytes buffer, Py_ssize_t size) except -1:
    self.buffer = buffer
    self.token = self.counted = <Bytes>PyBytes_AS_STRING(buffer)
    self.end = self.token + size
    self.spare = len(buffer) - size
    return 0


cdef inline Bytes find_byte(Bytes p, Bytes end, unsigned char byte) noexcept:
    cdef Bytes found = <Bytes>memchr(p, byte, end - p)
    return end if found == NULL else found


cdef inline int check_size(Scanner self, Bytes after, str what) except -1:
    if after - self.token > self.size_limit:
        return refuse(self, what)
    return 0


cdef int refuse(Scanner self, str what) except -1:
    raise limit_error(what, "size", self.limits)


cdef int wait(Scanner self, Bytes scanned, str what) except -1:
    check_size(self, scanned, what)
    self.scanned = scanned - self.token
    return 0


cdef inline int consume(Scanner self, Bytes after, str kind) except -1:
    """Finish a token, which the checker knows as `kind`."""
    cdef Bytes token = self.token
    self.token = after
    self.scanned = 0
    self.escaped = self.has_nul = False
    return 0 if self.checker is None else check_token(self, token, kind)


cdef int check_token(Scanner self, Bytes token, str kind) except -1:
    self.checker.check(kind, token[: self.token - token], self.line, self.column)
    return 0


cdef int finish(Scanner self) except -1:
    self.finished = True
    if self.counts_lines:
        locate(self)
    if self.checker is not None:
        if self.content == CDATA:
            self.checker.report("eof-in-cdata", self.line, self.column)
        elif self.script_state != SCRIPT_PLAIN:
            self.checker.report("eof-in-script-html-comment-like-text", self.line, self.column)
    return 0


cdef int count_lines(Scanner self) except -1:
    cdef unsigned char byte
    while self.counted < self.token:
        byte = self.counted[0]
        if byte == c"\r" or (byte == c"\n" and not self.after_return):
            self.next_line += 1
            self.next_column = 1
        elif byte != c"\n" and byte & 0xC0 != 0x80:
            self.next_column += 1
        self.after_return = byte == c"\r"
        self.counted += 1
    return 0


cdef int locate(Scanner self) except -1:
    count_lines(self)
    self.line = self.next_line
    self.column = self.next_column
    return 0


cdef Event place(Scanner self, Event token):
    if type(token) is End:
        token = new_end((<End>token)._tag)
    token._line = self.line
    token._column = self.column
    return token
