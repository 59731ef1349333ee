# Making `Start` and `Text` for the scanner. A freed one is kept whole, as if newly made, so the
# next costs a few stores. Both classes are final and unknown to the cycle collector.

from cpython.object cimport PyObject

cdef extern from "Python.h":
    """
    static inline PyObject *chowder_revive(PyObject *item) {
    #if defined(Py_GIL_DISABLED) || defined(Py_REF_DEBUG) || defined(PYPY_VERSION)
        return PyObject_Init(item, Py_TYPE(item));
    #else
        item->ob_refcnt = 1;
        return item;
    #endif
    }
    """
    ctypedef void (*Destructor "destructor")(PyObject*) noexcept
    ctypedef struct TypeSlots "PyTypeObject":
        Destructor tp_dealloc
    Start revive_start "(void*)chowder_revive" (PyObject* item)
    Text revive_text "(void*)chowder_revive" (PyObject* item)

cdef enum:
    MOST_RECYCLED = 2048

ctypedef struct FreeList:
    int count
    Destructor destroy  # Cython's own.
    PyObject* items[MOST_RECYCLED]

cdef FreeList free_starts, free_texts


cdef inline PyObject* take(FreeList* free) noexcept:
    free.count -= 1
    prefetch(free.items[max(free.count - 4, 0)])
    return free.items[free.count]


cdef inline void give(FreeList* free, PyObject* item) noexcept:
    if free.count == MOST_RECYCLED:
        free.destroy(item)
    else:
        free.items[free.count] = item
        free.count += 1


@cython.nonecheck(False)
cdef Start new_start(
    Tag tag, bytes owner, Bytes base, Span* spans, Py_ssize_t count, SpanState state
):
    cdef Start start
    if free_starts.count:
        start = revive_start(take(&free_starts))
    else:
        start = Start.__new__(Start)
    start._tag = tag
    start._state = state if count or state == SPANS_ABSENT else SPANS_UNIQUE
    if count:
        start._owner = owner
        start._base = base
        if count <= INLINE_SPANS:
            start._spans = start._inline
            start._count = count
            start._inline[0] = spans[0]  # With no loop, whose branch would often miss.
            start._inline[1] = spans[count > 1]
            start._inline[2] = spans[2 * (count > 2)]
            start._inline[3] = spans[count - 1]
        else:
            start._set_spans(spans, count)
    return start


@cython.nonecheck(False)
cdef void give_start(PyObject* item) noexcept:
    if (<Start>item)._spans != (<Start>item)._inline and (<Start>item)._spans != NULL:
        PyMem_Free((<Start>item)._spans)
    (<Start>item)._spans = NULL
    (<Start>item)._line = (<Start>item)._column = (<Start>item)._count = 0
    (<Start>item)._self_closing = (<Start>item)._is_sanitized = False
    (<Start>item)._style = 0
    (<Start>item)._tag = None
    (<Start>item)._owner = None
    if (<Start>item)._attrs is not None:
        (<Start>item)._attrs = None
    give(&free_starts, item)


@cython.nonecheck(False)
cdef Text new_text(bytes owner, Bytes data, Py_ssize_t size, int escapes):
    cdef Text text
    if free_texts.count:
        text = revive_text(take(&free_texts))
    else:
        text = Text.__new__(Text)
    text._owner = owner
    text._slice.data = data
    text._slice.size = size
    text._escapes = escapes
    return text


@cython.nonecheck(False)
cdef void give_text(PyObject* item) noexcept:
    (<Text>item)._line = (<Text>item)._column = (<Text>item)._style = 0
    (<Text>item)._has_nul = (<Text>item)._is_spacing = (<Text>item)._is_sanitized = False
    (<Text>item)._owner = None
    if (<Text>item)._text is not None:
        (<Text>item)._text = None
    give(&free_texts, item)


cdef void recycle(FreeList* free, cls, Destructor keep) noexcept:
    free.destroy = (<TypeSlots*><PyObject*>cls).tp_dealloc
    (<TypeSlots*><PyObject*>cls).tp_dealloc = keep
