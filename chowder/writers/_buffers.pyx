# cython: boundscheck=False, wraparound=False, nonecheck=False
"""The byte loops of the markup and plain text writers. `_buffers.pyi` describes them."""

cimport cython
from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_GET_SIZE
from libc.string cimport memchr, memcmp, memcpy, memmove, memset

from chowder._core.buffer cimport put, put_byte, reserve
from chowder._core.slices cimport (
    Bytes, Slice, equals_folded, find_any, is_alphanumeric, is_digit, is_letter, is_space,
    make_slice, skip_space, slice_text,
)
from chowder._core.stage cimport Stage, take_out
from chowder._events cimport Comment, Doctype, End, Event, Instruction, Raw, encode_utf8, tag_named

from chowder._core import tags
from chowder._core.stage import BATCH

include "_markup/_escaping.pxi"
include "_markup/_head.pxi"
include "_markup/_html.pxi"
include "_markup/_pyx.pxi"
include "_text/_lines.pxi"
