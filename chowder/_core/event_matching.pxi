# What makes `case Start("a", {"href": href})` cheap. Python tries it on every event, and fetches
# `attrs` from every start before it looks at the name.

from cpython.object cimport PyObject_RichCompare
from libc.string cimport strcmp

cdef extern from "Python.h":
    """
    static inline void chowder_set_metaclass(PyObject *cls, PyObject *meta, getattrfunc lookup) {
    #ifndef PYPY_VERSION
        ((PyTypeObject *)meta)->tp_getattr = lookup;
        Py_SET_TYPE(cls, (PyTypeObject *)Py_NewRef(meta));
    #endif
    }
    """
    ctypedef object (*Lookup "getattrfunc")(object, char*)
    void set_metaclass "chowder_set_metaclass" (cls, meta, Lookup lookup)
    bint PyUnicode_IS_ASCII(text)

cdef tuple start_fields


@cython.final
@cython.no_gc
@cython.freelist(8)
@cython.collection_type("mapping")
cdef class Attributes:
    """A start's attributes, as a `mappingproxy` that is filled only when all of it is wanted."""

    cdef Start start

    def __init__(self):
        raise TypeError("attributes come from an event")

    cdef object whole(self):
        return PyDictProxy_New(self.start._dict())

    cpdef object get(self, name, default=None):
        if type(name) is str and PyUnicode_IS_ASCII(name):
            return self.start.get(name, default)
        return self.start._dict().get(name, default)

    def __getitem__(self, name):
        value = self.get(name)
        if value is None:
            raise KeyError(name)
        return value

    def __contains__(self, name):
        return self.get(name) is not None

    def __len__(self):
        return self.start._attribute_count()

    def __iter__(self):
        return iter(self.start._dict())

    def __reversed__(self):
        return reversed(self.start._dict())

    def keys(self):
        return self.start._dict().keys()

    def values(self):
        return self.start._dict().values()

    def items(self):
        return self.start._dict().items()

    def copy(self):
        return self.start._dict().copy()

    def __richcmp__(self, other, int operation):
        return PyObject_RichCompare(self.copy(), other, operation)

    def __or__(self, other):
        return self.copy() | other

    def __ror__(self, other):
        return other | self.copy()

    def __repr__(self):
        return repr(self.whole())

    def __str__(self):
        return str(self.whole())


cdef Attributes attributes_of(Start start):
    cdef Attributes attributes = Attributes.__new__(Attributes)
    attributes.start = start
    return attributes


def is_start(event, /):
    return type(event) is Start if isinstance(event, Event) else event.__class__ is Start


cdef class StartType(type):
    """The class of `Start`, which answers a pattern's two questions without searching."""

    __instancecheck__ = staticmethod(is_start)


cdef object look_up(cls, char* name):
    """Python before 3.13 asks by a C string, which it would decode, hash and not find cached."""
    if cls is Start and strcmp(name, "__match_args__") == 0:
        return start_fields
    return getattr(cls, name.decode())


cdef int quicken_patterns() except -1:
    global start_fields
    start_fields = Start.__match_args__
    Mapping.register(Attributes)
    set_metaclass(Start, StartType, look_up)
    return 0
