#include "_core/simd.h"

/* The first byte that may begin or end a block, a string, a comment or an escape. */
static inline const unsigned char *chowder_find_css_mark(
    const unsigned char *p, const unsigned char *end)
{
#ifdef CHOWDER_SSE2
    for (; end - p >= 16; p += 16) {
        __m128i block = CHOWDER_LOAD(p);
        int found = _mm_movemask_epi8(_mm_or_si128(
            _mm_or_si128(_mm_or_si128(CHOWDER_IS(block, '{'), CHOWDER_IS(block, '}')),
                         _mm_or_si128(CHOWDER_IS(block, '"'), CHOWDER_IS(block, '\''))),
            _mm_or_si128(CHOWDER_IS(block, '*'), CHOWDER_IS(block, '\\'))));
        if (found) return p + __builtin_ctz(found);
    }
#endif
    while (p < end && *p != '{' && *p != '}' && *p != '"' && *p != '\'' && *p != '*' && *p != '\\')
        p++;
    return p;
}
