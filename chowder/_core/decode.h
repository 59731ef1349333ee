/* UTF-8 to `str`. CPython starts narrow and widens as it goes; this measures first. */
#include <Python.h>

#include "_core/simd.h"

/* The number of characters, if the bytes are valid, and the largest byte. */
static Py_ssize_t chowder_measure(const unsigned char *p, const unsigned char *end, int *largest)
{
    Py_ssize_t count = end - p;
    unsigned char top = 0;
#ifdef CHOWDER_SSE2
    __m128i zero = _mm_setzero_si128(), tops = zero, trailing = zero;
    unsigned char lanes[16];
    long long halves[2];
    for (; end - p >= 16; p += 16) {
        __m128i block = CHOWDER_LOAD(p);
        __m128i ones = _mm_sub_epi8(zero, _mm_cmplt_epi8(block, _mm_set1_epi8(-64)));
        trailing = _mm_add_epi64(trailing, _mm_sad_epu8(ones, zero));
        tops = _mm_max_epu8(tops, block);
    }
    _mm_storeu_si128((__m128i *)lanes, tops);
    _mm_storeu_si128((__m128i *)halves, trailing);
    count -= halves[0] + halves[1];
    for (int lane = 0; lane < 16; lane++) top = lanes[lane] > top ? lanes[lane] : top;
#endif
    for (; p < end; p++) {
        count -= (*p & 0xC0) == 0x80;
        top = *p > top ? *p : top;
    }
    *largest = top;
    return count;
}

/* Fills `count` characters of `width` bytes. Returns 0 if the bytes are not just that many. */
static inline Py_ALWAYS_INLINE int chowder_widen(
    const unsigned char *p, const unsigned char *end, void *to, Py_ssize_t count, int width)
{
    static const Py_UCS4 least[] = {0, 0, 0x80, 0x800, 0x10000};
    Py_ssize_t at = 0;
    while (p < end && at < count) {
        Py_UCS4 code = *p;
        int size = 1;
        if (code >= 0xC2 && code < 0xE0 && end - p >= 2 && (p[1] & 0xC0) == 0x80) {
            code = (code & 0x1F) << 6 | (p[1] & 0x3F);
            size = 2;
        } else if (code > 0xE0 && code < 0xED && end - p >= 3 && (p[1] & 0xC0) == 0x80
                   && (p[2] & 0xC0) == 0x80) {
            code = (code & 0x0F) << 12 | (p[1] & 0x3F) << 6 | (p[2] & 0x3F);
            size = 3;
        } else if (code >= 0x80) {  /* Those that need their range checked. */
            size = 2 + (code >= 0xE0) + (code >= 0xF0);
            if (code < 0xC2 || code > 0xF4 || end - p < size) return 0;
            code &= 0x7F >> size;
            for (int next = 1; next < size; next++) {
                if ((p[next] & 0xC0) != 0x80) return 0;
                code = code << 6 | (p[next] & 0x3F);
            }
            if (code < least[size] || code > 0x10FFFF || code >> 11 == 0xD800 >> 11) return 0;
        }
#ifdef CHOWDER_SSE2
        else if (count - at >= 16) {  /* So there are 16 bytes too. What is not ASCII is redone. */
            __m128i block = CHOWDER_LOAD(p), zero = _mm_setzero_si128();
            __m128i low = _mm_unpacklo_epi8(block, zero), high = _mm_unpackhi_epi8(block, zero);
            __m128i *out = (__m128i *)((char *)to + at * width);
            int others = _mm_movemask_epi8(block);
            if (width == 1) {
                _mm_storeu_si128(out, block);
            } else if (width == 2) {
                _mm_storeu_si128(out, low);
                _mm_storeu_si128(out + 1, high);
            } else {
                _mm_storeu_si128(out, _mm_unpacklo_epi16(low, zero));
                _mm_storeu_si128(out + 1, _mm_unpackhi_epi16(low, zero));
                _mm_storeu_si128(out + 2, _mm_unpacklo_epi16(high, zero));
                _mm_storeu_si128(out + 3, _mm_unpackhi_epi16(high, zero));
            }
            size = others ? __builtin_ctz(others) : 16;
            p += size;
            at += size;
            continue;
        }
#endif
        PyUnicode_WRITE(width, to, at++, code);
        p += size;
    }
    return p == end && at == count;
}

/* What is not valid is left to CPython, which replaces it. */
static PyObject *chowder_decode(const unsigned char *p, Py_ssize_t size)
{
    int largest, is_valid;
    Py_ssize_t count = size < 256 ? 0 : chowder_measure(p, p + size, &largest);
    if (count > 0 && largest >= 0x80) {
        PyObject *text = PyUnicode_New(
            count, largest < 0xC4 ? 0xFF : largest < 0xF0 ? 0xFFFF : 0x10FFFF);
        if (text == NULL) return NULL;
        void *to = PyUnicode_DATA(text);
        if (largest < 0xC4) is_valid = chowder_widen(p, p + size, to, count, 1);
        else if (largest < 0xF0) is_valid = chowder_widen(p, p + size, to, count, 2);
        else is_valid = chowder_widen(p, p + size, to, count, 4);
        if (is_valid) return text;
        Py_DECREF(text);
    }
    return PyUnicode_DecodeUTF8((const char *)p, size, "replace");
}
