# The buffers of whole blocks.

cdef enum:
    PAGE_ROOM = 56_000  # A piece of output and one more block.
    SHORT_CELL = 24  # A decoder would take longer to set up than to read it.


@cython.final
cdef class Frames(Buffer):
    cpdef int push(self, unsigned char role) except -1:
        return put_byte(self, role)

    cpdef int pop(self) except -1:
        if self.size == 0:
            raise IndexError
        self.size -= 1
        return self.data[self.size]

    cpdef int top(self) noexcept:
        return self.data[self.size - 1] if self.size else -1


@cython.final
cdef class Page(Buffer):
    def __cinit__(self):
        self.prefix = Buffer.__new__(Buffer)
        self.grow(PAGE_ROOM)

    cpdef Py_ssize_t write_marker(self, Py_ssize_t width, int number, int mark) except -1:
        cdef unsigned char* out = reserve(self, 16)
        cdef Py_ssize_t digits = 0
        if number >= 0:
            digits = snprintf(<char*>out, 16, "%d", number)
        out[digits] = mark
        out[digits + 1] = c" "
        self.size += digits + 2
        self.indent(width, digits + 2)
        if mark == c">":
            self.prefix.data[width] = mark
        return self.prefix.size

    cpdef Py_ssize_t indent(self, Py_ssize_t width, Py_ssize_t more) except -1:
        cdef Buffer prefix = self.prefix
        if not 0 <= width <= prefix.size or not 0 <= more <= 16:
            raise IndexError(width, more)
        prefix.size = width
        memset(reserve(prefix, 16), c" ", 16)
        prefix.size += more
        return prefix.size

    cpdef int end_line(self, Py_ssize_t width, bint leaves_blank) except -1:
        if not 0 <= width <= self.prefix.size:
            raise IndexError(width)
        put_byte(self, c"\n")
        if leaves_blank:
            if width:
                put(self, self.prefix.data, width)
                drop_last_spaces(self)
            put_byte(self, c"\n")
        return put(self, self.prefix.data, width) if width else 0

    cpdef int move_lines(self, Buffer lines, Py_ssize_t width) except -1:
        cdef Bytes p = lines.data
        cdef Bytes end = p + lines.size
        cdef Bytes stop
        while width and p < end:
            stop = <Bytes>memchr(p, c"\n", end - p)
            if stop == NULL:
                break
            put(self, p, stop - p)
            self.end_line(width, False)
            p = stop + 1
            if p < end and p[0] == c"\n":
                drop_last_spaces(self)
        put(self, p, end - p)
        lines.size = 0
        return 0


cdef inline void drop_last_spaces(Page page) noexcept:
    cdef Py_ssize_t size = page.size
    while size and page.data[size - 1] == c" ":
        size -= 1
    # cmark-gfm ends a note at a line with only a quote's mark, unless the indent follows that.
    if not (page.is_in_note and size and page.data[size - 1] == c">"):
        page.size = size


cpdef str code_text(Buffer buffer):
    cdef Py_ssize_t at
    for at in range(buffer.size):
        if buffer.data[at] < c" " and buffer.data[at] not in b"\t\n\r":
            buffer.data[at] = c" "
    text = buffer.take()
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


cpdef bint ends_line(Buffer buffer) noexcept:
    return buffer.size > 0 and buffer.data[buffer.size - 1] == c"\n"


cpdef Py_ssize_t longest_run_of(str text, str character) except -1:
    cdef Py_ssize_t size
    cdef Bytes data = <Bytes>PyUnicode_AsUTF8AndSize(text, &size)
    return longest_run(data, data + size, ord(character))


cpdef Py_ssize_t count_lines(Buffer buffer) noexcept:
    cdef Py_ssize_t at, count = 1
    for at in range(buffer.size):
        count += buffer.data[at] == c"\n"
    return count


cpdef str cell_text(Buffer buffer):
    cdef Py_ssize_t at, size = buffer.size
    cdef bint is_plain = size < SHORT_CELL
    for at in range(size if is_plain else 0):
        is_plain &= (buffer.data[at] < 0x80) & (buffer.data[at] != c"|")
    if not is_plain:
        return buffer.take().replace("|", "\\|")
    text = PyUnicode_New(size, 0x7F)
    memcpy(<void*>PyUnicode_DATA(text), buffer.data, size)
    buffer.size = 0
    return text


cpdef int write_row(Buffer out, list cells, Py_ssize_t columns) except -1:
    cdef Py_ssize_t size
    cdef const char* data
    put_byte(out, c"|")
    for cell in cells:
        data = PyUnicode_AsUTF8AndSize(cell, &size)
        if size:
            put_byte(out, c" ")
            put(out, data, size)
        put(out, <const char*>b" |", 2)
    for _ in range(columns - len(cells)):
        put(out, <const char*>b" |", 2)
    return 0


cpdef int write_padded_row(Buffer out, list cells, list widths, list aligns) except -1:
    cdef Py_ssize_t index, size, room, left
    cdef const char* data
    put_byte(out, c"|")
    for index in range(min(len(widths), len(aligns))):
        cell = cells[index] if index < len(cells) else ""
        data = PyUnicode_AsUTF8AndSize(cell, &size)
        room = max(0, <Py_ssize_t>widths[index] - display_width(cell))
        left = room * min(max(<int>aligns[index] - 1, 0), 2) // 2
        memset(reserve(out, size + room + 3), c" ", size + room + 2)
        memcpy(out.data + out.size + left + 1, data, size)
        out.size += size + room + 2
        put_byte(out, c"|")
    return 0


@cython.final
cdef class Strings(Buffer):
    cpdef int add_value(self, Start start, bint is_name) except -1:
        cdef Py_ssize_t index = start._find("name", 4) if is_name else start._find("id", 2)
        if index >= 0:
            value = start._value_at(index)
            if memchr(value.data, 0, value.size) == NULL:
                put(self, value.data, value.size)
        return put_byte(self, 0)

    cpdef str at(self, Py_ssize_t start):
        if not 0 <= start < self.size:
            raise IndexError(start)
        return (<char*>self.data + start).decode("utf-8", "replace")

    cpdef list since(self, Py_ssize_t start):
        if not 0 <= start < self.size:
            return []
        return (<char*>self.data)[start : self.size - 1].decode("utf-8", "replace").split("\0")


@cython.final
cdef class KeyedText(Buffer):
    def __cinit__(self):
        self.ready = Buffer.__new__(Buffer)

    cpdef int add(self, Buffer more) except -1:
        if 2 * self.done > self.size:
            self.size -= self.done
            memmove(self.data, self.data + self.done, self.size)
            self.done = 0
        put(self, more.data, more.size)
        more.size = 0
        return 0

    cpdef str next_key(self):
        if self.done == self.size:
            return None
        cdef Bytes p = self.data + self.done
        cdef Bytes end = self.data + self.size
        cdef Bytes key = <Bytes>memchr(p, KEY_START, end - p)
        cdef Bytes stop = NULL if key == NULL else <Bytes>memchr(key, KEY_END, end - key)
        key = end if stop == NULL else key
        put(self.ready, p, key - p)
        self.done = key - self.data
        if stop == NULL:
            return None
        self.after_key = stop + 1 - self.data
        return (<char*>key)[1 : stop - key].decode("utf-8", "replace")

    cpdef int spell(self, str text) except -1:
        self.done = max(self.done, min(self.after_key, self.size))
        return self.ready.write(text)

    cpdef int spell_reference(self, str text, bint is_djot) except -1:
        cdef Buffer ready = self.ready
        cdef bint may_define = is_djot or ready.size < 2 or ready.data[ready.size - 2] in b" \n"
        self.after_key += 1
        self.spell(text)
        cdef unsigned char following = self.data[self.done] if self.done < self.size else 0
        if following == c"(" or (following == c":" and may_define):
            put_byte(ready, c"\\")
        return 0
