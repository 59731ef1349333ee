/* Searches through runs of bytes: 16 at a time where SSE2 is part of the target (all of x86-64),
   else one at a time. None reads at or past `end`, which each returns when it finds nothing. */
#ifndef CHOWDER_SIMD_H
#define CHOWDER_SIMD_H

#if (defined(__SSE2__) || defined(_M_X64)) && !defined(CHOWDER_PORTABLE)
#define CHOWDER_SSE2 1
#if defined(_MSC_VER) && !defined(__clang__)
#include <intrin.h>
static inline int chowder_trailing_zeros(unsigned long bits)
{
    unsigned long count;
    _BitScanForward(&count, bits);
    return (int)count;
}
#define __builtin_ctz chowder_trailing_zeros
#else
#include <emmintrin.h>
#endif
#define CHOWDER_LOAD(p) _mm_loadu_si128((const __m128i *)(p))
/* For the last bytes, under 16, of a slice of a `bytes`: a block that ends where they do, which
   at worst begins in the object's header, and from a test of it a mask whose bit 0 is for `p`. */
#define CHOWDER_LOAD_LAST(end) CHOWDER_LOAD((end) - 16)
#define CHOWDER_MASK_LAST(test, p, end) (_mm_movemask_epi8(test) >> (16 - ((end) - (p))))
#define CHOWDER_IS(block, byte) _mm_cmpeq_epi8(block, _mm_set1_epi8((char)(byte)))
#define CHOWDER_WITHIN(block, first, count) \
    _mm_cmplt_epi8(_mm_add_epi8(block, _mm_set1_epi8(128 - (first))), _mm_set1_epi8((count) - 128))
#endif

/* Asks for the two cache lines in which most of an event lies. */
static inline void chowder_prefetch(const void *event)
{
#ifdef CHOWDER_SSE2
    _mm_prefetch((const char *)event, _MM_HINT_T0);
    _mm_prefetch((const char *)event + 64, _MM_HINT_T0);
#endif
}

/* The first of four bytes. Repeat one to look for fewer. */
static inline const unsigned char *chowder_find_any(
    const unsigned char *p, const unsigned char *end,
    unsigned char a, unsigned char b, unsigned char c, unsigned char d)
{
#ifdef CHOWDER_SSE2
    for (; end - p >= 16; p += 16) {
        __m128i block = CHOWDER_LOAD(p);
        int found = _mm_movemask_epi8(_mm_or_si128(
            _mm_or_si128(CHOWDER_IS(block, a), CHOWDER_IS(block, b)),
            _mm_or_si128(CHOWDER_IS(block, c), CHOWDER_IS(block, d))));
        if (found) return p + __builtin_ctz(found);
    }
#endif
    while (p < end && *p != a && *p != b && *p != c && *p != d) p++;
    return p;
}

/* The first byte that is not ASCII. */
static inline const unsigned char *chowder_skip_ascii(
    const unsigned char *p, const unsigned char *end)
{
#ifdef CHOWDER_SSE2
    for (; end - p >= 64; p += 64) {
        if (_mm_movemask_epi8(_mm_or_si128(
                _mm_or_si128(CHOWDER_LOAD(p), CHOWDER_LOAD(p + 16)),
                _mm_or_si128(CHOWDER_LOAD(p + 32), CHOWDER_LOAD(p + 48)))))
            break;
    }
    for (; end - p >= 16; p += 16) {
        int found = _mm_movemask_epi8(CHOWDER_LOAD(p));
        if (found) return p + __builtin_ctz(found);
    }
#endif
    while (p < end && *p < 0x80) p++;
    return p;
}

/* HTML's white space: tab, line feed, form feed, carriage return and space. */
static inline int chowder_is_space(unsigned char c)
{
    return c <= ' ' && ((0x100003600ULL >> c) & 1);
}

/* The first byte that is not white space. */
static inline const unsigned char *chowder_skip_space(
    const unsigned char *p, const unsigned char *end)
{
#ifdef CHOWDER_SSE2
    for (; end - p >= 16; p += 16) {
        __m128i block = CHOWDER_LOAD(p);
        int other = 0xFFFF ^ _mm_movemask_epi8(_mm_or_si128(
            _mm_or_si128(CHOWDER_IS(block, ' '), CHOWDER_IS(block, '\n')),
            CHOWDER_IS(block, '\t')));
        if (other) {
            p += __builtin_ctz(other);
            break;
        }
    }
#endif
    while (p < end && chowder_is_space(*p)) p++;
    return p;
}

/* Like it, but it may stop at a form feed. It sets `has_return` if it may have passed a CR. */
static inline const unsigned char *chowder_skip_spacing(
    const unsigned char *p, const unsigned char *end, int *has_return)
{
#ifdef CHOWDER_SSE2
    for (; end - p >= 16; p += 16) {
        __m128i block = CHOWDER_LOAD(p), returns = CHOWDER_IS(block, '\r');
        int other = 0xFFFF ^ _mm_movemask_epi8(_mm_or_si128(
            _mm_or_si128(CHOWDER_IS(block, ' '), CHOWDER_IS(block, '\n')),
            _mm_or_si128(CHOWDER_IS(block, '\t'), returns)));
        *has_return |= _mm_movemask_epi8(returns);
        if (other) return p + __builtin_ctz(other);
    }
#endif
    for (; p < end && chowder_is_space(*p); p++) *has_return |= *p == '\r';
    return p;
}

/* Skips up to 16 small letters and hyphens. It may stop early: the caller goes on by the byte. */
static inline const unsigned char *chowder_skip_word(
    const unsigned char *p, const unsigned char *end)
{
#ifdef CHOWDER_SSE2
    if (end - p >= 16) {
        __m128i block = CHOWDER_LOAD(p);
        __m128i letters = CHOWDER_WITHIN(block, 'a', 26);
        return p + __builtin_ctz(~_mm_movemask_epi8(_mm_or_si128(letters, CHOWDER_IS(block, '-'))));
    }
#endif
    return p;
}

#endif
