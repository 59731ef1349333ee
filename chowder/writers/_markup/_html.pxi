# The tags and text of HTML.

cdef extern from "writers/_runs.h":
    Bytes copy_plain_html "chowder_copy_plain_html" (
        unsigned char* to, Bytes p, Bytes end, Bytes readable
    ) noexcept
    Bytes skip_word "chowder_skip_word" (Bytes p, Bytes end) noexcept

cdef enum ScriptState:
    UNESCAPED
    ESCAPED  # After "<!--".
    DOUBLE_ESCAPED  # After "<!--" and "<script": an end tag only leads back to ESCAPED.

cdef enum:
    BLOCK = 16  # A short copy is quickest as one of this many bytes, whatever its size.
    MOST_TAGS = 512

# An element's name, by its tag's id. The size is 0 unless a parser reads nothing special into it.
ctypedef struct PlainName:
    char[BLOCK] text
    int size

cdef int FOREIGN = tags.FOREIGN, RAW_TEXT = tags.RAW_TEXT, VOID = tags.VOID
cdef Tag LISTING = tag_named("listing"), META = tag_named("meta"), PRE = tag_named("pre")
cdef Tag NOSCRIPT = tag_named("noscript"), PLAINTEXT = tag_named("plaintext")
cdef Tag TEXTAREA = tag_named("textarea"), TITLE = tag_named("title")
cdef PlainName[MOST_TAGS] PLAIN_NAMES

# `_runs.h` stops at these too.
IN_TEXT = {"&": "&amp;", "<": "&lt;", ">": "&gt;", "\xa0": "&nbsp;", "\r": "&#13;"}
cdef Escapes TEXT_ESCAPES = Escapes(IN_TEXT), VALUE_ESCAPES = Escapes({**IN_TEXT, '"': "&quot;"})


cdef int list_plain_names() except -1:
    cdef Tag tag
    special = LISTING, META, NOSCRIPT, PLAINTEXT, PRE, TEXTAREA, TITLE
    for namespace, names in tags.ELEMENTS.items():
        for name in names:
            tag = tag_named(name, namespace)
            if len(tag.utf8) <= BLOCK and not tag.flags & RAW_TEXT and tag not in special:
                PLAIN_NAMES[tag.id].size = len(tag.utf8)
                memcpy(PLAIN_NAMES[tag.id].text, <const char*>tag.utf8, len(tag.utf8))
    return 0


list_plain_names()


@cython.final
cdef class HtmlBuffer(Buffer):
    cdef object spell, relabel
    cdef bint scripting
    cdef Py_ssize_t text_depth  # Open elements from one that holds only text, as tags there would be.
    cdef bint in_raw_text
    cdef bint in_plaintext  # Nothing ends it.
    cdef bint drops_newline  # A parser would, if one came next.
    cdef bytes raw_name
    cdef ScriptState script_state
    cdef Py_ssize_t undecided, dashes

    def __init__(self, spell, relabel, bint scripting):
        self.spell, self.relabel, self.scripting = spell, relabel, scripting

    def fill(self, Stage events not None, Py_ssize_t size):
        cdef list batch
        cdef Py_ssize_t index
        while self.size < size:
            batch = events.take(BATCH)
            if not batch:
                self.end_raw_text()
                return False
            for index in range(len(batch)):
                event = take_out(batch, index)
                if type(event) is Text:
                    self.text(<Text>event)
                elif type(event) is Start:
                    self.start(<Start>event)
                elif type(event) is End:
                    self.end((<End>event)._tag)
                else:
                    self.other(event)
        return True

    cpdef str take(self):
        cdef Py_ssize_t kept = self.undecided, ready = self.size - kept
        self.size = ready
        text = Buffer.take(self)
        if kept:
            memmove(self.data, self.data + ready, kept)
        self.size = kept
        return text

    cdef inline int start(self, Start start) except -1:
        cdef PlainName* name = &PLAIN_NAMES[start._tag.id]
        if self.text_depth or not name.size:
            return self.start_special(start)
        cdef unsigned char* out = reserve(self, BLOCK + 1)
        out[0] = c"<"
        memcpy(out + 1, name.text, BLOCK)
        self.size += name.size + 1
        self.drops_newline = False
        if start._count:
            put_attributes(self, start)
        return put_byte(self, c">")

    cdef int start_special(self, Start start) except -1:
        if self.text_depth:
            self.text_depth += 1
            return 0
        cdef Tag tag = read_as(start._tag)
        if tag is META and may_declare(start):
            start = self.relabel(start)
        put_byte(self, c"<")
        put_tag_name(self, start._tag)
        put_attributes(self, start)
        put_byte(self, c">")
        self.drops_newline = tag is PRE or tag is TEXTAREA or tag is LISTING
        self.in_plaintext = tag is PLAINTEXT
        if not self.in_plaintext and (tag.flags & RAW_TEXT or (tag is NOSCRIPT and self.scripting)):
            self.in_raw_text, self.raw_name = True, tag.utf8
            self.script_state, self.dashes = UNESCAPED, 0
        self.text_depth = self.in_plaintext or self.in_raw_text or tag is TEXTAREA or tag is TITLE
        return 0

    cdef inline int end(self, Tag tag) except -1:
        if self.text_depth:
            self.text_depth -= not self.in_plaintext
            if self.text_depth:
                return 0
            self.end_raw_text()
            self.in_raw_text = False
        self.drops_newline = False
        cdef PlainName* name = &PLAIN_NAMES[tag.id]
        if not name.size:
            return 0 if read_as(tag).flags & VOID else put_end_tag(self, tag)
        cdef unsigned char* out = reserve(self, BLOCK + 3)
        memcpy(out, b"</", 2)
        memcpy(out + 2, name.text, BLOCK)
        out[name.size + 2] = c">"
        self.size += 0 if tag.flags & VOID else name.size + 3
        return 0

    cdef inline int text(self, Text text) except -1:
        cdef Slice piece = text._utf8()
        if self.in_raw_text:
            return put_raw_text(self, piece)
        if self.in_plaintext:
            return put(self, piece.data, piece.size)
        if self.drops_newline and piece.size:
            self.drops_newline = False
            if piece.data[0] == c"\n":
                put_byte(self, c"\n")
        return put_html(self, piece, end_of(text._owner), TEXT_ESCAPES)

    cdef int other(self, event) except -1:
        cdef str markup = self.spell(event)
        if type(event) is Raw:
            self.end_raw_text()
        if markup and (not self.text_depth or type(event) is Raw):
            self.drops_newline = False
            self.write(markup)
        return 0

    cdef int end_raw_text(self) except -1:
        """See to it that an end tag written next will count."""
        if self.in_raw_text and self.script_state == DOUBLE_ESCAPED:
            put(self, b"-->", 3)
        self.undecided = 0
        return 0


cdef Tag read_as(Tag tag):
    """The element that an HTML parser will take `tag` for. XML input has other namespaces."""
    if tag.id or (tag.flags & FOREIGN and tag.namespace in ("svg", "math")):
        return tag
    return tag_named(tag.name.lower()) if tag.name.isascii() else tag


cdef inline Bytes end_of(bytes owner) noexcept:
    return <Bytes>PyBytes_AS_STRING(owner) + PyBytes_GET_SIZE(owner)


cdef inline int put_attributes(Buffer buffer, Start start) except -1:
    cdef Py_ssize_t index, count = start._attribute_count()
    cdef Bytes readable = end_of(start._owner) if count else NULL
    cdef Slice name
    cdef unsigned char* out
    for index in range(count):
        name = start._name_at(index)
        if 0 < name.size <= skip_word(name.data, readable) - name.data:
            out = reserve(buffer, BLOCK + 3)
            out[0] = c" "
            memcpy(out + 1, name.data, BLOCK)
            memcpy(out + 1 + name.size, b'="', 2)
            buffer.size += name.size + 3
        else:
            put_attribute_name(buffer, name)
        put_html(buffer, start._value_at(index), readable, VALUE_ESCAPES)
        put_byte(buffer, c'"')
    return 0


cdef inline int put_html(Buffer buffer, Slice text, Bytes readable, Escapes escapes) except -1:
    """`put_escaped`, for a slice whose bytes go on until `readable`."""
    cdef Bytes stop, p = text.data, end = text.data + text.size
    while True:
        stop = copy_plain_html(reserve(buffer, end - p + BLOCK), p, end, readable)
        buffer.size += stop - p
        if stop == end:
            return 0
        if escapes.marked[stop[0]]:
            p = stop + put_marked(buffer, stop, end, escapes)
        else:
            put_byte(buffer, stop[0])
            p = stop + 1


cdef int put_raw_text(HtmlBuffer buffer, Slice text) except -1:
    """Copy it, but for a backslash in what would be read as the element's end tag."""
    cdef Bytes stop, p = text.data, end = text.data + text.size
    while p < end:
        if buffer.script_state == UNESCAPED and not buffer.undecided:
            stop = <Bytes>memchr(p, c"<", end - p)
            put(buffer, p, (end if stop == NULL else stop) - p)
            if stop == NULL:
                break
            p = stop
        put_raw_byte(buffer, p[0])
        p += 1
    return 0


cdef int put_raw_byte(HtmlBuffer buffer, unsigned char c) except -1:
    """Follow the tokenizer's raw text and script states through one more byte.

    The last `undecided` bytes of the buffer are a `<` and what may yet become a tag or `<!--`.
    """
    put_byte(buffer, c)
    if c == c">" and buffer.dashes >= 2:
        buffer.script_state = UNESCAPED
    buffer.dashes = buffer.dashes + 1 if c == c"-" else 0
    if c == c"<":
        buffer.undecided = 1
    elif buffer.undecided:
        buffer.undecided += 1
        if not may_become_markup(buffer):
            buffer.undecided = 0
    return 0


cdef bint may_become_markup(HtmlBuffer buffer) except -1:
    """Judge the undecided bytes, and act on them if they are complete."""
    cdef Bytes seen = buffer.data + buffer.size - buffer.undecided
    cdef Slice name = bytes_slice(buffer.raw_name)
    cdef bint is_script = name.size == 6 and memcmp(name.data, b"script", 6) == 0
    cdef bint is_end = seen[1] == c"/"
    cdef Py_ssize_t letters = buffer.undecided - 1 - is_end
    if seen[1] == c"!":
        if not is_script or memcmp(seen, b"<!--", min(buffer.undecided, 4)) != 0:
            return False
        if buffer.undecided == 4 and buffer.script_state == UNESCAPED:
            buffer.script_state = ESCAPED
        return buffer.undecided < 4
    if letters <= name.size:
        return equals_folded(seen + 1 + is_end, <const char*>name.data, letters)
    if not ends_name(seen[buffer.undecided - 1]):
        return False
    if not is_end:
        if buffer.script_state == ESCAPED:
            buffer.script_state = DOUBLE_ESCAPED
    elif buffer.script_state == DOUBLE_ESCAPED:
        buffer.script_state = ESCAPED
    else:
        # JavaScript, JSON and CSS all read "\/" as "/".
        put_at(buffer, buffer.size - buffer.undecided + 1, b"\\")
    return False
