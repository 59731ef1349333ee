# A stage that can read ahead of its place, within the window, and put back what it read.

cdef enum:
    # What turns out not to be an idiom is read again, and may hold another such. This many
    # readings of an event are allowed on average, which keeps the time linear.
    MOST_READINGS = 4
    MOST_BLANKS = 32
    LARGEST_EMPTY = 64  # In events.


cdef class Lookahead(Stage):
    """`items[first:last]` wait. Those before `fresh` were read already, or `settled` by a rule."""

    def __dealloc__(self):
        cdef Py_ssize_t index
        for index in range(self.first, self.last):
            Py_XDECREF(self.items[index])
        PyMem_Free(self.items)

    cdef bint fetch(self) except -1:
        """Add a batch behind what waits. False at the end of the source."""
        cdef list batch = self.source.take(self.most)
        cdef Py_ssize_t count = len(batch)
        if count == 0:
            return False
        if self.first == self.last:
            self.first = self.last = self.fresh = min(self.capacity, 8)
            self.settled = 0
        if self.last + count > self.capacity:
            make_room(self, 8, count)
        memcpy(self.items + self.last, PySequence_Fast_ITEMS(batch), count * sizeof(PyObject*))
        disown_items(batch)
        self.last += count
        self.credit += MOST_READINGS * count
        return True

    cpdef Event peek(self, Py_ssize_t distance=0):
        while self.first + distance >= self.last:
            if not self.fetch():
                return None
        return <Event>self.items[self.first + distance]

    cpdef Event read(self):
        if self.first == self.last and not self.fetch():
            return None
        self.first += 1
        return <Event>adopt(self.items[self.first - 1])

    cpdef int unread(self, Event event) except -1:
        if self.first == 0:
            make_room(self, self.last + 8, 0)
        Py_INCREF(event)
        self.first -= 1
        self.items[self.first] = <PyObject*>event
        return 0

    cpdef int give_back(self, list events) except -1:
        cdef Py_ssize_t index
        for index in range(len(events) - 1, -1, -1):
            self.unread(<Event?>events[index])
        return 0

    cpdef str peek_text(self):
        cdef list parts = []
        cdef Py_ssize_t weight = 0
        while len(parts) < self.window and weight < self.window_bytes:
            event = self.peek(len(parts))
            if type(event) is not Text:
                break
            parts.append((<Text>event).text)
            weight += event._weight()
        return "".join(parts)

    cpdef list take_blanks(self):
        cdef list taken = []
        while len(taken) < MOST_BLANKS and is_blank(self.peek(0)):
            taken.append(self.read())
        return taken

    cpdef Start next_start(self):
        cdef Py_ssize_t distance = 0
        while distance < MOST_BLANKS and is_blank(self.peek(distance)):
            distance += 1
        event = self.peek(distance)
        return <Start>event if type(event) is Start else None

    cpdef list take_element(self, Start start, Py_ssize_t most_text=-1):
        cdef list held = [start]
        if self.take_rest(held, most_text):
            if (<End>held[len(held) - 1])._tag is not start._tag:  # A rule has renamed it.
                held[len(held) - 1] = start._tag.end()
            return held
        self.give_back(held[1:])
        return None

    cpdef bint take_rest(self, list held, Py_ssize_t most_text) except -1:
        cdef Py_ssize_t depth = 1, weight = 0, text = 0
        cdef Event event
        while len(held) < self.window and weight <= self.window_bytes and not 0 <= most_text < text:
            if self.first < self.fresh:
                # What has arrived but is not yet read earns nothing, so that chunks cannot matter.
                if self.credit <= MOST_READINGS * (self.last - self.fresh):
                    return False
                self.credit -= 1
            event = self.read()
            if event is None:
                return False
            self.fresh = max(self.fresh, self.first)
            held.append(event)
            weight += event._weight()
            if type(event) is Start:
                depth += 1
            elif type(event) is Text:
                text += trimmed_size(<Text>event) if most_text >= 0 else 0
            elif type(event) is End:
                depth -= 1
                if depth == 0:
                    return True
        return False


cdef inline bint is_blank(Event event) except -1:
    return type(event) is Comment or (type(event) is Text and (<Text>event)._is_blank())


cdef bint is_empty(Lookahead self) except -1:
    """Whether the element just started is soon over, with no words and no image."""
    cdef Py_ssize_t distance, depth = 1, unrendered_from = 0
    for distance in range(LARGEST_EMPTY):
        event = self.peek(distance)
        if type(event) is Start:
            depth += 1
            if (<Start>event)._tag is IMG:
                break
            if (<Start>event)._tag.flags & UNRENDERED:
                unrendered_from = unrendered_from or depth
        elif type(event) is End:
            unrendered_from *= unrendered_from != depth
            depth -= 1
            if depth == 0:
                return True
        elif not unrendered_from and not is_blank(event):
            break
    return False


cdef bint is_short(Lookahead self, Py_ssize_t most_text) except -1:
    """Whether the element just started ends within the window and that much text."""
    cdef Py_ssize_t distance, depth = 1, weight = 0
    cdef PyObject* event
    for distance in range(self.window - 1):
        if self.first + distance == self.last and not self.fetch():
            break
        event = self.items[self.first + distance]
        weight += (<Event>event)._weight()
        depth += (type(<object>event) is Start) - (type(<object>event) is End)
        if depth == 0:
            return True
        if type(<object>event) is Text and not (<Text>event)._is_spacing:
            most_text -= trimmed_size(<Text>event)
        if weight > self.window_bytes or most_text < 0:
            break
    return False


cdef int make_room(Lookahead self, Py_ssize_t before, Py_ssize_t after) except -1:
    cdef Py_ssize_t size = self.last - self.first, capacity = before + 2 * size + after + 8
    cdef PyObject** items = <PyObject**>PyMem_Malloc(capacity * sizeof(PyObject*))
    if items == NULL:
        raise MemoryError
    if size:
        memcpy(items + before, self.items + self.first, size * sizeof(PyObject*))
    PyMem_Free(self.items)
    self.fresh = max(self.fresh - self.first, 0) + before
    self.settled = self.settled - self.first + before if self.settled > self.first else 0
    self.items, self.capacity, self.first, self.last = items, capacity, before, before + size
    return 0


cpdef Py_ssize_t end_of(list events, Py_ssize_t index) except -1:
    cdef Py_ssize_t depth = 0
    while index < len(events):
        event = events[index]
        index += 1
        depth += (type(event) is Start) - (type(event) is End)
        if depth <= 0:
            break
    return index


cpdef str text_of(list events):
    cdef list parts = []
    cdef Py_ssize_t index = 0
    while index < len(events):
        event = events[index]
        if type(event) is Start and (<Start>event)._tag.flags & UNRENDERED:
            index = end_of(events, index)
            continue
        if type(event) is Text:
            parts.append((<Text>event).text)
        index += 1
    return "".join(parts)


def children_of(list element):
    cdef list children = []
    cdef Py_ssize_t stop, index = 1
    while index < len(element) - 1:
        stop = end_of(element, index)
        if type(element[index]) is Start:
            children.append(element[index:stop])
        index = stop
    return children


def starts_in(list events, *names):
    return [event for event in events if type(event) is Start and (<Start>event)._tag.name in names]
