# Put a tag's attributes as TagSoup does, without making a `str` of any.
#
# Declared ones come first, with their defaults. Names are repaired and lowered, the last of a
# repeated name wins, and `xmlns` declarations go.

cdef enum:
    FEW = 32  # This many attributes fit on the C stack, and are searched one by one.
    DECLARATION_SIZE = 23  # Of ` xmlns:="urn:x-prefix:"`.

cdef unsigned char[256] IN_PLAIN_NAMES
IN_PLAIN_NAMES[:] = [byte in b"abcdefghijklmnopqrstuvwxyz0123456789_-" for byte in range(256)]

ctypedef struct Slot:
    Slice name
    Slice value  # Its data is NULL while a declared attribute is absent.


@cython.final
cdef class AttributeRules:
    def __init__(self, declared, schema):
        declared = {name.lower(): attribute for name, attribute in declared.items()}
        self.unique = frozenset(["name", *[k for k, v in declared.items() if v.type == "ID"]])
        if not schema.default_attributes:
            declared = {}
        self.types = {name: attribute.type for name, attribute in declared.items()}
        self.names = [encode_utf8(name) for name in declared]
        self.defaults = [
            None if each.default is None else encode_utf8(each.default) for each in declared.values()
        ]
        self.collapses = bytes([each.type != "CDATA" for each in declared.values()])
        self.has_defaults = any([default is not None for default in self.defaults])
        self.translate_colons = schema.translate_colons

    cpdef Start fit(self, Start token, Tag tag):
        cdef Slot[FEW] few_slots
        cdef Span[FEW] few_spans
        cdef Py_ssize_t most = len(self.names) + (0 if token is None else token._count)
        if most == len(self.names) and not self.has_defaults:
            if token is not None and token._tag is tag:
                return token
            return new_start(tag, None, NULL, NULL, 0, SPANS_UNIQUE)
        if most <= FEW:
            return fit_in(self, token, tag, few_slots, few_spans, None)
        cdef Slot* slots = <Slot*>PyMem_Malloc(most * (sizeof(Slot) + sizeof(Span)))
        if slots == NULL:
            raise MemoryError
        try:
            places = {name: index for index, name in enumerate(self.names)}
            return fit_in(self, token, tag, slots, <Span*>(slots + most), places)
        finally:
            PyMem_Free(slots)

    cpdef Start restarted(self, Start start):
        if not start._has_attributes():
            return start._with_tag(start._tag)
        kept = {name: value for name, value in start._dict().items() if name not in self.unique}
        return Start(start._tag.name, kept, start._tag.namespace)


cdef inline Slice slice_of(bytes data) noexcept:
    return make_slice(<Bytes>PyBytes_AS_STRING(data), PyBytes_GET_SIZE(data))


cdef Start fit_in(AttributeRules rules, Start token, Tag tag, Slot* slots, Span* spans, dict places):
    cdef Py_ssize_t index, place, count = len(rules.names)
    cdef Slot slot
    cdef list repaired = None  # Keeps alive what the slots point into.
    for index in range(count):
        default = rules.defaults[index]
        slots[index].name = slice_of(<bytes>rules.names[index])
        slots[index].value = make_slice(NULL, 0) if default is None else slice_of(<bytes>default)
    if token is None:
        return pack(rules, tag, slots, count, spans)
    token._clean_spans()
    for index in range(token._count):
        slot = Slot(token._name_at(index), token._value_at(index))
        if not is_plain(slot.name):
            name = repaired_name(slice_text(slot.name), rules.translate_colons).lower()
            repaired = repaired or []
            repaired.append(encode_utf8(name))
            # The scanner gives an attribute without a value its own name.
            if slot.value.data == slot.name.data and slot.value.size == slot.name.size:
                slot.value = slice_of(<bytes>repaired[len(repaired) - 1])
            slot.name = slice_of(<bytes>repaired[len(repaired) - 1])
        if not is_declaration(slot.name):
            place = place_of(slot.name, slots, count, places)
            slots[place] = slot
            count += place == count
    if repaired is None and not rules.has_defaults and are_collapsed(rules, slots):
        return rearrange(token, tag, slots, count, spans)
    return pack(rules, tag, slots, count, spans)


cdef inline bint are_collapsed(AttributeRules rules, Slot* slots) noexcept:
    cdef Slice value, collapses = slice_of(rules.collapses)
    cdef Py_ssize_t index
    for index in range(collapses.size):
        value = slots[index].value
        if collapses.data[index] and value.size and not is_collapsed(value):
            return False
    return True


cdef inline bint is_collapsed(Slice value) noexcept:
    cdef Bytes p = value.data, last = value.data + value.size - 1
    if p[0] <= c" " or last[0] <= c" ":
        return False
    while True:
        p = <Bytes>memchr(p + 1, c" ", last - p)
        if p == NULL or p[1] == c" ":
            return p == NULL


cdef inline Start rearrange(Start token, Tag tag, Slot* slots, Py_ssize_t count, Span* spans):
    """Nothing is new, so the token need only point at its attributes in another order."""
    cdef Py_ssize_t index, kept = 0
    cdef Slot slot
    for index in range(count):
        slot = slots[index]
        if slot.value.data != NULL:
            spans[kept] = Span(
                slot.name.data - token._base,
                slot.name.size,
                slot.value.data - token._base,
                slot.value.size,
            )
            kept += 1
    token._set_spans(spans, kept)
    token._tag, token._attrs, token._state = tag, None, SPANS_UNIQUE
    return token


cdef inline bint is_plain(Slice name) noexcept:
    cdef Py_ssize_t index
    for index in range(name.size):
        if not IN_PLAIN_NAMES[name.data[index]]:
            return False
    return name.size > 0 and name.data[0] > c"9"


cdef inline bint is_declaration(Slice name) noexcept:
    if name.size < 5 or memcmp(name.data, b"xmlns", 5) != 0:
        return False
    return name.size == 5 or name.data[5] == c":"


cdef inline Py_ssize_t place_of(Slice name, Slot* slots, Py_ssize_t count, dict places) except -1:
    cdef Py_ssize_t index
    if places is not None:
        return places.setdefault(name.data[: name.size], count)
    for index in range(count):
        if slots[index].name.size == name.size and slots[index].name.data[0] == name.data[0]:
            if memcmp(slots[index].name.data, name.data, name.size) == 0:
                return index
    return count


cdef Start pack(AttributeRules rules, Tag tag, Slot* slots, Py_ssize_t count, Span* spans):
    """Copy the attributes that are present into a buffer of their own."""
    cdef Py_ssize_t index, size = 0, kept = 0
    cdef Slice collapses = slice_of(rules.collapses)
    cdef Slot slot
    for index in range(count):
        if slots[index].value.data != NULL:
            size += slots[index].name.size + slots[index].value.size
    cdef bytes owner = PyBytes_FromStringAndSize(NULL, size)
    cdef unsigned char* out = <unsigned char*>PyBytes_AS_STRING(owner)
    size = 0
    for index in range(count):
        slot = slots[index]
        if slot.value.data == NULL:
            continue
        memcpy(out + size, slot.name.data, slot.name.size)
        spans[kept] = Span(size, slot.name.size, size + slot.name.size, slot.value.size)
        size += slot.name.size
        if index < collapses.size and collapses.data[index]:
            spans[kept].value_size = copy_collapsed(slot.value, out + size)
        else:
            memcpy(out + size, slot.value.data, slot.value.size)
        size += slot.value.size
        kept += 1
    return new_start(tag, owner, out, spans, kept, SPANS_UNIQUE)


cdef Py_ssize_t copy_collapsed(Slice value, unsigned char* out) noexcept:
    """Copy without white space at the ends, and with one space for each run of them."""
    cdef Py_ssize_t index, first = 0, stop = value.size, size = 0
    while first < stop and value.data[first] <= c" ":
        first += 1
    while first < stop and value.data[stop - 1] <= c" ":
        stop -= 1
    for index in range(first, stop):
        if value.data[index] != c" " or value.data[index - 1] != c" ":
            out[size] = value.data[index]
            size += 1
    return size


cpdef bint declares_namespaces(Start start) except -1:
    cdef Py_ssize_t index
    start._clean_spans()
    for index in range(start._count):
        if is_declaration(start._name_at(index)):
            return True
    return False


cpdef Py_ssize_t written_size(Start start) except -1:
    cdef Py_ssize_t index, at, size = 0
    cdef Slice name, value
    for index in range(start._attribute_count()):
        name, value = start._name_at(index), start._value_at(index)
        size += name.size + value.size + 4
        if memchr(name.data, c":", name.size) != NULL:
            size += 2 * name.size + DECLARATION_SIZE
        for at in range(value.size):
            if value.data[at] >= 0x80 or value.data[at] in b'"&<>\t\n\r':
                size += 5
    return size
