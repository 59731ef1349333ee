/* Skips, 16 bytes at a time, what needs no closer look. Each may stop early: the caller goes on
   byte by byte from where it does, so without SSE2 they skip nothing. */
#include "_simd.h"

#ifdef CHOWDER_SSE2
/* The bytes from `low` to `high`, both ASCII. */
#define CHOWDER_WITHIN(block, low, high) _mm_and_si128( \
    _mm_cmpgt_epi8(block, _mm_set1_epi8((low) - 1)), \
    _mm_cmplt_epi8(block, _mm_set1_epi8((high) + 1)))
#define CHOWDER_ANY(a, b, c, d) _mm_or_si128(_mm_or_si128(a, b), _mm_or_si128(c, d))
#endif

/* Words with single spaces between, and nothing that Markdown could misread. */
static inline const unsigned char *chowder_skip_prose(
    const unsigned char *p, const unsigned char *end)
{
#ifdef CHOWDER_SSE2
    for (; end - p > 16; p += 16) {
        __m128i block = CHOWDER_LOAD(p), next = CHOWDER_LOAD(p + 1);
        int found = _mm_movemask_epi8(CHOWDER_ANY(
            CHOWDER_WITHIN(block, 0, 0x1F),
            CHOWDER_WITHIN(block, '[', '`'),
            _mm_and_si128(CHOWDER_IS(block, ' '), CHOWDER_WITHIN(next, 0, ' ')),
            _mm_or_si128(CHOWDER_IS(block, '~'), CHOWDER_ANY(
                CHOWDER_IS(block, '$'), CHOWDER_IS(block, '&'),
                CHOWDER_IS(block, '*'), CHOWDER_IS(block, '<')))));
        if (found) return p + __builtin_ctz(found);
    }
#endif
    return p;
}

/* Letters, digits and `+,-./:_`. */
static inline const unsigned char *chowder_skip_path(
    const unsigned char *p, const unsigned char *end)
{
#ifdef CHOWDER_SSE2
    for (; end - p >= 16; p += 16) {
        __m128i block = CHOWDER_LOAD(p);
        int other = 0xFFFF ^ _mm_movemask_epi8(CHOWDER_ANY(
            CHOWDER_WITHIN(block, '+', ':'), CHOWDER_WITHIN(block, 'a', 'z'),
            CHOWDER_WITHIN(block, 'A', 'Z'), CHOWDER_IS(block, '_')));
        if (other) return p + __builtin_ctz(other);
    }
#endif
    return p;
}

/* Unlike those, this goes all the way: it copies up to the first byte that UTF-8 never uses, and
   returns where that is. It may write up to 15 bytes past what it copies. */
static inline const unsigned char *chowder_copy_text(
    unsigned char *to, const unsigned char *p, const unsigned char *end)
{
#ifdef CHOWDER_SSE2
    for (; end - p >= 16; p += 16, to += 16) {
        __m128i block = CHOWDER_LOAD(p);
        int found = _mm_movemask_epi8(CHOWDER_IS(_mm_or_si128(block, _mm_set1_epi8(3)), 0xFF));
        _mm_storeu_si128((__m128i *)to, block);
        if (found) return p + __builtin_ctz(found);
    }
#endif
    while (p < end && *p < 0xFC) *to++ = *p++;
    return p;
}
