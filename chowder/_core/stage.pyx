# cython: boundscheck=False, wraparound=False, nonecheck=False
"""The one protocol between stages. `stage.pyi` describes it."""

cimport cython
from cpython.mem cimport PyMem_Free, PyMem_Realloc
from cpython.object cimport PyObject
from cpython.ref cimport Py_INCREF, Py_XDECREF

from chowder._core.slices cimport prefetch
from chowder._events cimport Comment, Doctype, End, Instruction, Raw, Start, Tag, Text, tag_named

from chowder._core import tags

cdef extern from "Python.h":
    int Py_EnterRecursiveCall(const char* where) except -1
    void Py_LeaveRecursiveCall()
    Py_ssize_t size_of_list "PyList_GET_SIZE" (PyObject* items)
    PyObject** items_of "PySequence_Fast_ITEMS" (PyObject* items)

cdef enum:
    WHOLE_BATCH = 1536
    AHEAD = 8  # A batch is larger than the nearest cache, so events are prefetched.
    LONGEST_CHAIN = 1000
    MOST_TEXT = 1 << 18  # In one batch from a generator, in bytes or characters.

BATCH = WHOLE_BATCH
cdef bytes IN_A_CHAIN = b" in one chain; join selectors with commas to shorten it"
cdef int UNRENDERED = tags.UNRENDERED
cdef Tag HEAD = tag_named("head")
cdef list NOTHING = []


@cython.trashcan(True)
cdef class Stage:
    def __cinit__(self):
        self.out = []
        self.batch = NOTHING
        self.stride = 1

    def __iter__(self):
        return self

    def __next__(self):
        if self.index == size_of_list(<PyObject*>self.batch) or self.is_running:
            run(self, self.stride)
            if not self.batch:
                raise StopIteration
        cdef PyObject** items = items_of(<PyObject*>self.batch)
        prefetch(items[min(self.index + AHEAD, size_of_list(<PyObject*>self.batch) - 1)])
        self.index += 1
        return <object>items[self.index - 1]

    cpdef int follow(self, events) except -1:
        self.source = stage_of(events)
        self.is_styled = self.source.is_styled
        self.height = self.source.height + 1
        if self.height > LONGEST_CHAIN:  # Even letting go of it could overflow the stack.
            raise RecursionError(f"over {LONGEST_CHAIN:,} filters{IN_A_CHAIN.decode()}")
        return 0

    cpdef bint refill(self, Py_ssize_t most) except -1:
        raise NotImplementedError

    cpdef list take(self, Py_ssize_t most):
        if self.index == len(self.batch) or self.is_running:
            run(self, most)
        cdef list batch = self.batch
        cdef Py_ssize_t index = self.index
        if most < WHOLE_BATCH and index + most < len(batch):
            self.index += most
            return batch[index : index + most]
        self.batch, self.index = NOTHING, 0
        return batch[index:] if index or batch is NOTHING else batch

    cpdef int put_back(self, list events) except -1:
        if self.batch is NOTHING:
            self.batch = []
        self.batch[: self.index] = events
        self.index = 0
        return 0

    cpdef int stop(self) except -1:
        self.has_ended = True
        self.out, self.batch, self.index = [], NOTHING, 0
        return 0


cdef int run(Stage self, Py_ssize_t most) except -1:
    """Make the next batch."""
    if self.is_running:
        raise ValueError("these events are already being read, by another thread or a callback")
    Py_EnterRecursiveCall(IN_A_CHAIN)
    self.is_running = self.has_begun = True
    self.batch, self.index = NOTHING, 0
    try:
        while not self.out and not self.has_ended:
            if not self.refill(most):
                self.has_ended = True
    except StopIteration as stop:  # It would pass for the end of the events.
        self.has_ended = True
        self.failure = RuntimeError("a callback raised StopIteration")
        self.failure.__cause__ = stop
    except Exception as error:
        self.has_ended = True
        self.failure = error
    finally:
        self.is_running = False
        Py_LeaveRecursiveCall()
    if self.out:
        self.batch, self.out = self.out, []
    elif self.failure is not None:
        raise self.failure
    return 0


@cython.final
cdef class Checked(Stage):
    cdef object events, name
    cdef bint is_strict, has_sanitized, has_unsanitized
    cdef Checked earlier
    cdef long long count
    cdef PyObject** opened
    cdef Py_ssize_t depth, capacity

    def __init__(self, events, name, bint is_strict, Checked earlier=None):
        self.events = iter(events)
        self.earlier = earlier
        self.name = name
        self.is_strict = is_strict

    def __dealloc__(self):
        cdef Py_ssize_t index
        for index in range(self.depth):
            Py_XDECREF(self.opened[index])
        PyMem_Free(self.opened)

    cpdef bint refill(self, Py_ssize_t most) except -1:
        cdef Py_ssize_t text = 0
        cdef list out = roomy_list(min(most, WHOLE_BATCH))
        self.out = out
        for event in self.events:
            if type(event) is Start:
                event = self.vouched(<Start>event)
                self.open(event)
            elif type(event) is End:
                self.close(<End>event)
            elif type(event) is Text:
                text += size_of(<Text>event)
                self.has_sanitized |= (<Text>event)._is_sanitized
            elif type(event) is Comment and self.follows_sanitizer():
                event = Comment(event.text)._placed_like(event)
                event._is_sanitized = True
            elif not isinstance(event, (Comment, Doctype, Instruction, Raw)):
                self.refuse(event)
            out.append(event)
            self.count += 1
            if len(out) >= most or text > MOST_TEXT:
                return True
        self.finish()
        return False

    cdef inline bint follows_sanitizer(self) noexcept:
        earlier = self.earlier
        return earlier is not None and earlier.has_sanitized and not earlier.has_unsanitized

    cdef inline Start vouched(self, Start start):
        if not start._is_sanitized and self.follows_sanitizer():
            start = start._with_tag(start._tag)
            start._is_sanitized = True
        self.has_sanitized |= start._is_sanitized
        self.has_unsanitized |= not start._is_sanitized
        return start

    cdef inline int open(self, start) except -1:
        cdef void* room
        if self.depth == self.capacity:
            room = PyMem_Realloc(self.opened, (2 * self.capacity + 32) * sizeof(PyObject*))
            if room == NULL:
                raise MemoryError
            self.opened, self.capacity = <PyObject**>room, 2 * self.capacity + 32
        Py_INCREF(start)
        self.opened[self.depth] = <PyObject*>start
        self.depth += 1
        return 0

    cdef inline int close(self, End end) except -1:
        if self.depth == 0:
            return self.refuse(end) if self.is_strict else 0
        cdef PyObject* start = self.opened[self.depth - 1]
        if (<Start>start)._tag is not end._tag and not end._tag.same_as((<Start>start)._tag):
            self.refuse(end)
        self.depth -= 1
        Py_XDECREF(start)
        return 0

    cdef int finish(self) except -1:
        cdef Py_ssize_t index
        for index in range(self.depth):
            tag = (<Start>self.opened[index])._tag
            if self.is_strict or (tag.flags & UNRENDERED and tag is not HEAD):
                from chowder._core.misuse import left_open

                raise left_open(self.name, <object>self.opened[self.depth - 1])
        return 0

    cdef int refuse(self, event) except -1:
        from chowder._core.misuse import misplaced

        opened = [<object>self.opened[index] for index in range(self.depth)]
        raise misplaced(self.name, self.count + 1, event, opened, self.is_strict)


cdef inline Py_ssize_t size_of(Text text) noexcept:
    return text._slice.size if text._text is None else len(text._text)


cpdef Stage stage_of(events):
    if isinstance(events, Stage):
        return <Stage>events
    if type(events) is not list and not hasattr(events, "send"):
        from chowder._core.misuse import refuse_markup

        refuse_markup(events)
    return Checked(events, None, False)


cpdef Stage read_whole(events):
    cdef Stage stage = stage_of(events)
    stage.stride = WHOLE_BATCH
    return stage
