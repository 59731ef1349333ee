/* The runs of bytes that the HTML and text writers copy as they are. */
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
