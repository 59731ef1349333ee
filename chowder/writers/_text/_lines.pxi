# The lines of plain text.

cdef extern from "writers/_runs.h":
    Bytes skip_words "chowder_skip_words" (Bytes p, Bytes end) noexcept

cdef enum:
    LONGEST_RUN = 1000  # Of line breaks or tabs, which are written all at once.
    SHORT_CELL = 500  # In bytes.

# `cell_at`, when it is not the offset of the cell's first character.
cdef enum:
    NO_CELL = -1
    EMPTY_CELL = -2

# The first bytes of control characters: C0, DEL and C1. U+00A0 to U+00BF share C1's.
cdef unsigned char[256] MAY_CONTROL
memset(MAY_CONTROL, True, 0x20)
MAY_CONTROL[0x7F] = MAY_CONTROL[0xC2] = True


cdef inline Py_ssize_t control_size(Bytes p) noexcept:
    if p[0] == 0xC2:
        return 2 if p[1] < 0xA0 else 0
    return MAY_CONTROL[p[0]]


cdef inline Bytes end_of_words(Bytes p, Bytes end) noexcept:
    """Where the words from `p` on, with single spaces between them, end."""
    p = skip_words(p + 1, end)
    return p - ((p - 1)[0] == c" ")


cdef inline Bytes end_of_printable(Bytes p, Bytes end) noexcept:
    p += 1
    while p < end and not MAY_CONTROL[p[0]]:
        p += 1
    return p


cdef inline bint starts_number(Bytes p, Py_ssize_t size) noexcept:
    return is_digit(p[0]) or p[0] in b"+-" or (size >= 3 and memcmp(p, b"\xe2\x88\x92", 3) == 0)


cdef inline int put_run(Buffer buffer, unsigned char byte, Py_ssize_t count) except -1:
    memset(reserve(buffer, count), byte, count)
    buffer.size += count
    return 0


@cython.final
cdef class Lines(Buffer):
    def __init__(self, str separator):
        self.separator = separator
        self.cell_at = NO_CELL

    cpdef int write_words(self, Text text) except -1:
        cdef Slice piece = text._utf8()
        cdef Bytes stop, p = piece.data, end = piece.data + piece.size
        while p < end:
            if is_space(p[0]) or p[0] == c"\v":
                self.space = True
                p = skip_space(p + 1, end)
            elif control_size(p):
                p += control_size(p)
            else:
                stop = end_of_words(p, end)
                put_characters(self, p, stop - p)
                p = stop
        return 0

    cpdef int write_lines(self, Text text, bint verbatim) except -1:
        cdef Slice piece = text._utf8()
        cdef Bytes stop, p = piece.data, end = piece.data + piece.size
        while p < end:
            if p[0] == c"\n":
                self.add_break()
                p += 1
            elif verbatim or p[0] == c"\t" or not control_size(p):
                stop = end_of_printable(p, end)
                put_characters(self, p, stop - p)
                p = stop
            else:
                self.space |= p[0] in b"\v\f\r"
                p += control_size(p)
        return 0

    cpdef void add_space(self) noexcept:
        self.space = True

    cpdef void add_break(self) noexcept:
        if self.cell_at != EMPTY_CELL:
            self.need_breaks(min(self.breaks + 1, LONGEST_RUN))

    cpdef void need_breaks(self, Py_ssize_t count) noexcept:
        if self.cell_at != EMPTY_CELL:
            self.breaks = max(self.breaks, count)
            self.tabs = 0

    cpdef void begin_cell(self, Py_ssize_t tabs) noexcept:
        self.tabs = min(self.tabs + tabs, LONGEST_RUN)
        self.cell_at = EMPTY_CELL
        self.cell_has_lines = False

    cpdef bint end_cell(self) noexcept:
        if self.cell_at == EMPTY_CELL:
            return True
        if self.cell_has_lines:
            if not self.holds_cell():
                self.leave_row()
                return False
            join_lines(self)
        self.breaks = 0
        return True

    cpdef void leave_row(self) noexcept:
        self.cell_at = NO_CELL
        self.cell_has_lines = True
        self.need_breaks(1)

    cpdef bint holds_cell(self) noexcept:
        return self.cell_at >= 0 and self.size - self.cell_at <= SHORT_CELL

    cpdef str take(self):
        if self.cell_at >= 0:
            self.cell_at = NO_CELL
        return Buffer.take(self)


cdef inline int put_characters(Lines lines, Bytes p, Py_ssize_t size) except -1:
    if lines.breaks or lines.tabs or not lines.has_begun:
        put_layout(lines)
    elif lines.space:
        put_byte(lines, c" ")
    elif lines.digit_gap is not None and lines.after_digit and starts_number(p, size):
        lines.write(lines.digit_gap)
    if lines.cell_at == EMPTY_CELL:
        lines.cell_at = lines.size
    lines.space = False
    lines.digit_gap = None
    lines.after_digit = is_digit(p[size - 1])
    return put(lines, p, size)


cdef int put_layout(Lines lines) except -1:
    if lines.separator is not None:
        if lines.has_begun:
            lines.write(lines.separator)
    else:
        if lines.breaks and lines.has_begun:
            put_run(lines, c"\n", lines.breaks)
            lines.cell_has_lines |= lines.cell_at != EMPTY_CELL
        if lines.lead is not None:
            lines.write(lines.lead)
        elif lines.breaks:
            put_run(lines, c" ", lines.indent)
        put_run(lines, c"\t", lines.tabs)
    lines.lead = None
    lines.has_begun = True
    lines.breaks = lines.tabs = 0
    return 0


cdef void join_lines(Lines lines) noexcept:
    """Within the cell, each run of line breaks and the indentation after it becomes a space."""
    cdef unsigned char* out = lines.data + lines.cell_at
    cdef Bytes p = out, end = lines.data + lines.size
    while p < end:
        if p[0] == c"\n":
            out[0] = c" "
            p = skip_space(p, end)
        else:
            out[0] = p[0]
            p += 1
        out += 1
    lines.size = out - lines.data
