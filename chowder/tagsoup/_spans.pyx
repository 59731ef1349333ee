# cython: boundscheck=False, wraparound=False
"""The byte loops of parsing by a schema. `_spans.pyi` describes them."""

cimport cython
from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize, PyBytes_GET_SIZE
from cpython.mem cimport PyMem_Free, PyMem_Malloc
from libc.string cimport memchr, memcmp, memcpy

from chowder._core.buffer cimport Buffer, put, put_byte, reserve
from chowder._core.references cimport put_code_point
from chowder._core.slices cimport (
    Bytes, Slice, find_any, is_alphanumeric, is_digit, make_slice, slice_text,
)
from chowder._events cimport SPANS_UNIQUE, Span, encode_utf8, new_start

from chowder.tagsoup._names import repaired_name

include "_attributes.pxi"
include "_characters.pxi"
