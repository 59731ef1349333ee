#include "_simd.h"

/* The first space or control, or `end`. */
static inline const unsigned char *chowder_find_blank(
    const unsigned char *p, const unsigned char *end)
{
#ifdef CHOWDER_SSE2
    for (; end - p >= 16; p += 16) {
        __m128i block = CHOWDER_LOAD(p);
        int found = _mm_movemask_epi8(
            _mm_cmpeq_epi8(_mm_min_epu8(block, _mm_set1_epi8(' ')), block));
        if (found) return p + __builtin_ctz(found);
    }
#endif
    while (p < end && *p > ' ') p++;
    return p;
}
