/* The runs of bytes that the HTML and text writers copy as they are. */
#pragma once
#include "_core/simd.h"

/* Copies up to the first of `&<>"`, CR and the first byte of U+00A0, and returns where it stopped.
   It may read on until `readable`, and write 16 bytes too many. */
static inline const unsigned char *chowder_copy_plain_html(
    unsigned char *to, const unsigned char *p, const unsigned char *end,
    const unsigned char *readable)
{
#ifdef CHOWDER_SSE2
    for (; readable - p >= 16; p += 16, to += 16) {
        __m128i block = CHOWDER_LOAD(p);
        int found = _mm_movemask_epi8(_mm_or_si128(
            _mm_or_si128(CHOWDER_IS(_mm_or_si128(block, _mm_set1_epi8('<' ^ '>')), '>'),
                         CHOWDER_IS(_mm_or_si128(block, _mm_set1_epi8('"' ^ '&')), '&')),
            _mm_or_si128(CHOWDER_IS(block, '\r'), CHOWDER_IS(block, 0xC2))));
        _mm_storeu_si128((__m128i *)to, block);
        if (end - p <= 16) return p + __builtin_ctz(found | 1 << (end - p));
        if (found) return p + __builtin_ctz(found);
    }
#endif
    while (p < end && *p != '&' && *p != '<' && *p != '>' && *p != '"' && *p != '\r' && *p != 0xC2)
        *to++ = *p++;
    return p;
}

#ifdef CHOWDER_SSE2
static inline __m128i chowder_unlike_words(__m128i block, __m128i before)
{
    __m128i controls = _mm_cmpeq_epi8(_mm_min_epu8(block, _mm_set1_epi8(0x1F)), block);
    return _mm_or_si128(
        _mm_or_si128(controls, CHOWDER_IS(block, 0x7F)),
        _mm_or_si128(CHOWDER_IS(block, 0xC2),
                     _mm_and_si128(CHOWDER_IS(block, ' '), CHOWDER_IS(before, ' '))));
}
#endif

/* In a slice of a `bytes`, past its first byte: the first that may begin a control character, or
   the first space after a space. */
static inline const unsigned char *chowder_skip_words(
    const unsigned char *p, const unsigned char *end)
{
#ifdef CHOWDER_SSE2
    for (; end - p >= 16; p += 16) {
        int found = _mm_movemask_epi8(chowder_unlike_words(CHOWDER_LOAD(p), CHOWDER_LOAD(p - 1)));
        if (found) return p + __builtin_ctz(found);
    }
    __m128i last = CHOWDER_LOAD_LAST(end);
    __m128i found = chowder_unlike_words(last, _mm_slli_si128(last, 1));
    return p + __builtin_ctz(CHOWDER_MASK_LAST(found, p, end) | 1 << (end - p));
#else
    while (p < end && *p >= 0x20 && *p != 0x7F && *p != 0xC2 && (*p != ' ' || p[-1] != ' ')) p++;
    return p;
#endif
}
