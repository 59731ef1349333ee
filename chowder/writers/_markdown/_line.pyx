# cython: boundscheck=False
"""The byte loops of the Markdown and Djot writers. `_line.pyi` describes each method.

What must be escaped depends on the rest of the paragraph, so a `Line` gathers it first: the page's
text with its white space collapsed, and markup between two bytes that UTF-8 never uses.
"""

cimport cython
from libc.stdio cimport snprintf
from libc.string cimport memchr, memcmp, memcpy, memmove, memset

from chowder._core.slices cimport (
    PyUnicode_AsUTF8AndSize, Slice, equals_folded, find_any, is_alphanumeric, is_digit, is_letter,
    make_slice, skip_space,
)
from chowder._events cimport SPANS_ABSENT, encode_utf8, new_text
from chowder._core.references cimport CLEAN
from chowder._core.buffer cimport put, put_byte, reserve

cdef extern from "_runs.h" nogil:
    Bytes skip_prose "chowder_skip_prose" (Bytes p, Bytes end) noexcept
    Bytes copy_text "chowder_copy_text" (unsigned char* to, Bytes p) noexcept
    Bytes skip_path "chowder_skip_path" (Bytes p, Bytes end) noexcept

cdef enum:
    LINK_START = 0xFC  # Stands for "[".
    LINK_END = 0xFD  # Stands for "]". Markup with the address follows.
    MARKUP_START = 0xFE
    MARKUP_END = 0xFF
    BREAKABLE_SPACE = 0x1F
    KEY_START = 1  # As in `phrases.py`.
    KEY_END = 2

include "_characters.pxi"
include "_attributes.pxi"
include "_page.pxi"
include "_escaping.pxi"
include "_escape_markdown.pxi"
include "_escape_djot.pxi"


@cython.final
cdef class Line(Buffer):
    cpdef int read(self, Text text) except -1:
        if text._is_spacing:
            self.gap = c" "
            return LEADING_SPACE
        cdef Slice piece = text._slice if is_clean(text) else text._utf8()
        cdef Bytes end = piece.data + piece.size
        cdef Bytes p = piece.data
        if p < end and p[0] <= c" ":
            p = skip_space(p, end)
        cdef int found = 0
        if p != piece.data:
            self.gap = c" "
            found = LEADING_SPACE
        if p < end and KINDS[p[0]] & MAY_BE_BLANK:
            p = read_gap(self, p, end)
            found = LEADING_SPACE if self.gap and p != piece.data else 0
        if p == end:
            return found
        self.source = text
        self.words = p
        self.words_end = end
        return found | WORDS

    cpdef Py_ssize_t write_words(self) except -1:
        cdef Bytes p = self.words
        cdef Bytes end = without_blanks(p, self.words_end)
        self.write_gap()
        self.size = collapse(p, end, reserve(self, end - p), &self.seen) - self.data
        if end < self.words_end:
            read_gap(self, end, self.words_end)
        cdef Py_ssize_t size = end - self.words
        self.words = self.words_end = NULL
        self.source = None
        return size

    cpdef int write_plain(self, str text) except -1:
        cdef Py_ssize_t start = self.size
        self.write(text)
        self.seen |= kinds_in(make_slice(self.data + start, self.size - start))
        return 0

    cpdef int write_gap(self) except -1:
        if self.gap and (self.size or self.is_continued):
            if self.gap == c" ":
                put_byte(self, c" ")
            else:
                self.write(chr(self.gap))
        self.gap = self.indent = 0
        return 0

    cpdef int write_break(self) except -1:
        self.has_lines = True
        put_byte(self, c"\n")
        for _ in range(self.indent):
            put(self, <const char*>b"\xc2\xa0", 2)
        self.gap = self.indent = 0
        return 0

    cpdef int write_markup(self, str markup) except -1:
        if markup:
            put_byte(self, MARKUP_START)
            self.write(markup)
            put_byte(self, MARKUP_END)
        return 0

    cpdef int write_live_markup(self, str markup) except -1:
        cdef Py_ssize_t start = self.size
        if not markup:
            return 0
        self.write_markup(markup)
        self.live |= kinds_in(make_slice(self.data + start, self.size - start))
        self.has_lines |= memchr(self.data + start, c"\n", self.size - start) != NULL
        return 0

    cpdef int begin_code(self) except -1:
        return put_byte(self, MARKUP_START)

    cpdef int end_code(self, Py_ssize_t start, bint is_djot) except -1:
        if not 0 <= start < self.size - 1:
            raise IndexError(start)
        start += 1
        cdef Py_ssize_t size = self.size - start
        cdef Py_ssize_t fence = longest_run(self.data + start, self.data + self.size, c"`") + 1
        reserve(self, 2 * fence + 3)
        cdef unsigned char* code = self.data + start
        cdef bint first = code[0] == c"`", last = code[size - 1] == c"`"
        if not is_djot:  # CommonMark strips a space from both ends or from neither.
            first = last = first or last
        memmove(code + fence + first, code, size)
        memset(code, c"`", fence)
        memset(code + fence, c" ", first)
        memset(code + fence + first + size, c" ", last)
        memset(code + fence + first + size + last, c"`", fence)
        self.size += 2 * fence + first + last
        return put_byte(self, MARKUP_END)

    cpdef int begin_link(self) except -1:
        return put_byte(self, LINK_START)

    cpdef int end_link(self, Text url, str title, bint is_inline) except -1:
        put_byte(self, LINK_END)
        put_byte(self, MARKUP_START)
        write_target(self, url, title, is_inline)
        return put_byte(self, MARKUP_END)

    cpdef bint end_plain_link(self, Py_ssize_t start, Text url) except -1:
        cdef Slice address = url._slice if is_clean(url) else url._utf8()
        if address.size - (self.size - start) in (0, 7):  # Or it with "mailto:" in front.
            return False
        cdef unsigned char* out = reserve(self, address.size + 5)
        memcpy(out, b"\xfd\xfe(", 3)
        memcpy(out + 3, address.data, address.size)
        memcpy(out + 3 + address.size, b")\xff", 2)
        self.size += address.size + 5
        return True

    cpdef int write_image(self, str alt, Text url, str title, bint is_inline) except -1:
        put(self, <const char*>b"\xfe![", 3)
        self.write(alt)
        put_byte(self, c"]")
        write_target(self, url, title, is_inline)
        return put_byte(self, MARKUP_END)

    cpdef int copy(self, Line other, Py_ssize_t start, Py_ssize_t end) except -1:
        if other is self or not 0 <= start <= end <= other.size:
            raise IndexError(start, end)
        self.seen |= other.seen
        self.live |= other.live
        self.has_lines |= other.has_lines
        return put(self, other.data + start, end - start)

    cpdef int cut(self, Py_ssize_t size) except -1:
        if not 0 <= size <= self.size:
            raise IndexError(size)
        self.size = size
        if size == 0:
            self.seen = self.live = self.has_lines = 0
        return 0

    cpdef bint holds(self, Py_ssize_t start, Text text) except -1:
        cdef Slice piece = text._utf8()
        if start < 0 or piece.size != self.size - start:
            return False
        return memcmp(self.data + start, piece.data, piece.size) == 0

    cpdef bint echoes(self, Py_ssize_t start, str title) except -1:
        if len(title) > self.size - start:
            return False
        owner = utf8_owner(title)
        cdef Slice piece = utf8_in(owner)
        cdef Bytes p = piece.data
        cdef Py_ssize_t at, size = piece.size
        if start < 0 or size != self.size - start:
            return False
        for at in range(size):
            if self.data[start + at] != p[at]:
                if not is_letter(p[at]) or self.data[start + at] != p[at] ^ 0x20:
                    return False
        return True

    cpdef bint has_markup(self, Py_ssize_t start) noexcept:
        if not 0 <= start < self.size:
            return False
        return memchr(self.data + start, MARKUP_START, self.size - start) != NULL

    cpdef str text_from(self, Py_ssize_t start):
        if not 0 <= start <= self.size:
            raise IndexError(start)
        cdef Buffer text = Buffer()
        cdef Bytes p = self.data + start
        cdef Bytes end = self.data + self.size
        while p < end:
            if p[0] == MARKUP_START:
                if p == self.data or p[-1] != LINK_END:
                    text.write("\ufffc")
                p = markup_end(p, end)
            elif p[0] < LINK_START:
                put_byte(text, p[0])
            p += 1
        return text.take()

    cpdef int add_shown_text(self, Buffer text) except -1:
        cdef Bytes stop, p = self.data
        cdef Bytes end = p + self.size
        while p < end:
            stop = find_any(p, end, LINK_START, LINK_END, MARKUP_START, MARKUP_START)
            put(text, p, stop - p)
            p = stop + 1
            if stop < end and stop[0] != LINK_START:
                p = markup_end(stop, end) + 1
                if stop[0] == MARKUP_START:
                    put_shown(text, stop + 1, p - 1)
        return put_byte(text, 0)

    cpdef int before(self, Py_ssize_t at) except -1:
        return neighbour_before(self.data, self.data + max(0, min(at, self.size)))

    cpdef int after(self, Py_ssize_t at) except -1:
        return neighbour_after(self.data + max(0, min(at, self.size)), self.data + self.size)

    cpdef Py_ssize_t skip_punctuation(self, Py_ssize_t at, Py_ssize_t limit) except -1:
        if not (0 <= at <= self.size and 0 <= limit <= self.size):
            raise IndexError(at, limit)
        while at < limit and self.data[at] < LINK_START and self.after(at) != LETTER:
            at += character_size(self.data[at])
        while at > limit and self.data[at - 1] < LINK_START and self.before(at) != LETTER:
            at = character_start(self.data, self.data + at - 1) - self.data
        return at

    cpdef Py_ssize_t link_end(self, Py_ssize_t start, Py_ssize_t end) except -2:
        if not 0 <= start < end <= self.size or self.data[start] != LINK_START:
            return -1
        cdef Bytes stop = self.data + end
        cdef Bytes p = find_any(self.data + start, stop, LINK_END, LINK_END, LINK_END, LINK_END)
        return p - self.data if p < stop and markup_end(p, stop) == stop - 1 else -1

    cpdef bint follows_digit(self, Py_ssize_t at) noexcept:
        return 0 < at <= self.size and is_digit(self.data[at - 1])

    cpdef bint is_between_code(self, Py_ssize_t at) noexcept:
        return 2 <= at <= self.size - 2 and memcmp(self.data + at - 2, b"`\xff\xfe`", 4) == 0

    cpdef int move_as_markdown(self, Buffer out, int place) except -1:
        if not copy_if_harmless(self, out, place):
            escape_markdown(self, out, place)
        return self.cut(0)

    cpdef int move_as_djot(self, Buffer out, int place) except -1:
        self.seen = kinds_in(make_slice(self.data, self.size))  # `collapse` knows only Markdown's.
        escape_djot(self, out, place)
        return self.cut(0)


cdef int put_shown(Buffer text, Bytes p, Bytes end) except -1:
    """The text in some markup."""
    cdef Py_ssize_t fence = run_end(p, end) - p if p[0] == c"`" else p[0] == c"<"
    if p[0] == c"!" or p[1] == KEY_START:
        return 0
    if p[0] == c"`" and p[fence] == c" " and end[-1 - fence] == c" ":
        fence += 1
    return put(text, p + fence, max(0, end - p - 2 * fence))


cdef inline bint is_clean(Text text) noexcept:
    """Whether its slice is its UTF-8 already, which spares a call."""
    return text._escapes == CLEAN and text._owner is not None


cdef inline unsigned char* collapse(Bytes p, Bytes end, unsigned char* out, int* seen) noexcept:
    """Copy with one space for each run of blanks, and note what Markdown might misread."""
    cdef Bytes stop
    cdef int kinds = 0
    while p < end:
        stop = skip_prose(p, end)
        while stop < end and stop[0] > c" ":
            kinds |= KINDS[stop[0]]
            stop += 1
        memcpy(out, p, stop - p)
        out += stop - p
        p = stop
        if p < end:
            out[0] = c" "
            out += 1
            while p < end and p[0] <= c" ":
                p += 1
    seen[0] |= kinds
    return out


cdef Bytes read_gap(Line line, Bytes p, Bytes end) noexcept:
    """Note the blanks at `p` as one gap, which is a plain space if any of them is."""
    cdef int code
    while p < end and KINDS[p[0]] & MAY_BE_BLANK:
        code = code_point(p, end)
        if code <= c" ":
            line.gap = c" "
        elif is_wide_space(code):
            line.gap = line.gap or code
            line.indent += 1
        elif not is_zero_width(code):
            break
        p += character_size(p[0])
    return p


cdef inline Bytes without_blanks(Bytes start, Bytes end) noexcept:
    cdef Bytes last
    cdef int code
    while end > start:
        last = end - 1
        if last[0] > c" ":
            if last[0] < 0x80:
                break
            last = character_start(start, last)
            code = code_point(last, end)
            if not (is_wide_space(code) or is_zero_width(code)):
                break
        end = last
    return end


cdef int write_target(Line line, Text url, str title, bint is_inline) except -1:
    put_byte(line, c"(" if is_inline else c"[")
    cdef Slice address = url._utf8()
    put(line, address.data, address.size)
    if title and title[0] == " ":
        line.write(title)
    put_byte(line, c")" if is_inline else c"]")
    if title and title[0] != " ":
        line.write(title)
    return 0
