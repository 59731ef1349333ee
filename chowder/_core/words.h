#include "_core/simd.h"

#ifdef CHOWDER_SSE2
static inline __m128i chowder_blanks(__m128i block)
{
    return _mm_cmpeq_epi8(_mm_min_epu8(block, _mm_set1_epi8(' ')), block);
}
#endif

/* The first space or control in a slice of a `bytes`, or `end`. */
static inline const unsigned char *chowder_find_blank(
    const unsigned char *p, const unsigned char *end)
{
#ifdef CHOWDER_SSE2
    for (; end - p >= 16; p += 16) {
        int found = _mm_movemask_epi8(chowder_blanks(CHOWDER_LOAD(p)));
        if (found) return p + __builtin_ctz(found);
    }
    return p + __builtin_ctz(
        CHOWDER_MASK_LAST(chowder_blanks(CHOWDER_LOAD_LAST(end)), p, end) | 1 << (end - p));
#else
    while (p < end && *p > ' ') p++;
    return p;
#endif
}
