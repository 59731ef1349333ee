#include "_core/simd.h"

#define CHOWDER_EITHER(block, a, b) _mm_or_si128(CHOWDER_IS(block, a), CHOWDER_IS(block, b))

/* The first byte that may begin or end a block, a string, a comment or an escape. */
static inline const unsigned char *chowder_find_css_mark(
    const unsigned char *p, const unsigned char *end)
{
#ifdef CHOWDER_SSE2
    for (; end - p >= 16; p += 16) {
        __m128i block = CHOWDER_LOAD(p);
        int found = _mm_movemask_epi8(_mm_or_si128(
            _mm_or_si128(CHOWDER_EITHER(block, '{', '}'), CHOWDER_EITHER(block, '"', '\'')),
            CHOWDER_EITHER(block, '*', '\\')));
        if (found) return p + __builtin_ctz(found);
    }
#endif
    while (p < end && *p != '{' && *p != '}' && *p != '"' && *p != '\'' && *p != '*' && *p != '\\')
        p++;
    return p;
}

/* The first byte that may end a selector, or begin brackets, a comment or an escape in it. */
static inline const unsigned char *chowder_find_selector_mark(
    const unsigned char *p, const unsigned char *end)
{
#ifdef CHOWDER_SSE2
    for (; end - p >= 16; p += 16) {
        __m128i block = CHOWDER_LOAD(p);
        int found = _mm_movemask_epi8(_mm_or_si128(
            _mm_or_si128(CHOWDER_EITHER(block, '{', '}'), CHOWDER_EITHER(block, '(', '[')),
            _mm_or_si128(CHOWDER_EITHER(block, '/', '\\'), CHOWDER_IS(block, ','))));
        if (found) return p + __builtin_ctz(found);
    }
#endif
    while (p < end && *p != '{' && *p != '}' && *p != '(' && *p != '[' && *p != '/' && *p != '\\'
           && *p != ',')
        p++;
    return p;
}

/* Past letters, digits, hyphens, underscores and all that is not ASCII. */
static inline const unsigned char *chowder_skip_css_name(
    const unsigned char *p, const unsigned char *end)
{
#ifdef CHOWDER_SSE2
    for (; end - p >= 16; p += 16) {
        __m128i block = CHOWDER_LOAD(p);
        int other = 0xFFFF ^ _mm_movemask_epi8(_mm_or_si128(
            _mm_or_si128(CHOWDER_WITHIN(_mm_or_si128(block, _mm_set1_epi8(0x20)), 'a', 26),
                         CHOWDER_WITHIN(block, '0', 10)),
            _mm_or_si128(CHOWDER_EITHER(block, '-', '_'), block)));
        if (other) return p + __builtin_ctz(other);
    }
#endif
    while (p < end && ((unsigned)((*p | 0x20) - 'a') < 26 || (unsigned)(*p - '0') < 10
                       || *p == '-' || *p == '_' || *p >= 0x80))
        p++;
    return p;
}
