# What every byte loop shares.

ctypedef const unsigned char* Bytes

ctypedef struct Slice:
    Bytes data
    Py_ssize_t size

cdef extern from "_core/simd.h" nogil:
    Bytes find_any "chowder_find_any" (
        Bytes p, Bytes end, unsigned char a, unsigned char b, unsigned char c, unsigned char d
    ) noexcept
    Bytes skip_ascii "chowder_skip_ascii" (Bytes p, Bytes end) noexcept
    Bytes skip_space "chowder_skip_space" (Bytes p, Bytes end) noexcept
    void prefetch "chowder_prefetch" (const void* event) noexcept
    bint is_space "chowder_is_space" (unsigned char c) noexcept

cdef extern from "_core/css.h" nogil:
    Bytes find_css_mark "chowder_find_css_mark" (Bytes p, Bytes end) noexcept
    Bytes find_selector_mark "chowder_find_selector_mark" (Bytes p, Bytes end) noexcept
    Bytes skip_css_name "chowder_skip_css_name" (Bytes p, Bytes end) noexcept

cdef extern from "Python.h":
    const char* PyUnicode_AsUTF8AndSize(object text, Py_ssize_t* size) except NULL
    str PyUnicode_DecodeUTF8(const char* data, Py_ssize_t size, const char* errors)


cdef inline bint is_letter(unsigned char c) noexcept nogil:
    return <unsigned char>((c | 0x20) - 0x61) < 26


cdef inline bint is_digit(unsigned char c) noexcept nogil:
    return <unsigned char>(c - 0x30) < 10


cdef inline bint is_alphanumeric(unsigned char c) noexcept nogil:
    return is_letter(c) or is_digit(c)


cdef inline unsigned char to_lower(unsigned char c) noexcept nogil:
    return c | 0x20 if <unsigned char>(c - 0x41) < 26 else c


cdef inline Slice make_slice(Bytes data, Py_ssize_t size) noexcept nogil:
    cdef Slice made
    made.data = data
    made.size = size
    return made


cdef inline str slice_text(Slice piece):
    return PyUnicode_DecodeUTF8(<const char*>piece.data, piece.size, "replace")


cdef inline bint equals_folded(Bytes p, const char* lower, Py_ssize_t size) noexcept nogil:
    """Whether `size` bytes at `p` spell `lower`, in any ASCII case."""
    cdef Py_ssize_t i
    for i in range(size):
        if to_lower(p[i]) != <unsigned char>lower[i]:
            return False
    return True


cdef inline Bytes skip_css_blank(Bytes p, Bytes end) noexcept:
    """Past white space and comments."""
    while p < end:
        if is_space(p[0]):
            p += 1
        elif p[0] == c"/" and p + 1 < end and p[1] == c"*":
            p += 2
            while p < end:
                p = find_any(p, end, c"*", c"*", c"*", c"*") + 1
                if p < end and p[0] == c"/":
                    break
            p += 1
        else:
            return p
    return end
