from chowder._events cimport End, Event, Start, Text
from chowder.filters._idioms.images cimport lazy_url
from chowder.filters._idioms.reader cimport Reader
from chowder._core.visibility cimport is_hidden, is_speck

cdef tuple WIDGETS

cpdef list[Event] take_embed(Start start, Reader reader, bint in_link)
cdef str _address(Start start, list[Event] held)
