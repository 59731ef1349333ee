/* Skips, in a slice of a `bytes`, what needs no closer look. Each may stop early: the caller goes
   on byte by byte from where it does, so without SSE2 they skip nothing. */
#include "_core/simd.h"

#ifdef CHOWDER_SSE2
/* The bytes from `low` to `high`, both ASCII. */
#define CHOWDER_WITHIN(block, low, high) _mm_and_si128( \
    _mm_cmpgt_epi8(block, _mm_set1_epi8((low) - 1)), \
    _mm_cmplt_epi8(block, _mm_set1_epi8((high) + 1)))
#define CHOWDER_ANY(a, b, c, d) _mm_or_si128(_mm_or_si128(a, b), _mm_or_si128(c, d))

static inline __m128i chowder_unlike_prose(__m128i block, __m128i next)
{
    return CHOWDER_ANY(
        CHOWDER_WITHIN(block, 0, 0x1F),
        CHOWDER_WITHIN(block, '[', '`'),
        _mm_and_si128(CHOWDER_IS(block, ' '), CHOWDER_WITHIN(next, 0, ' ')),
        _mm_or_si128(CHOWDER_IS(block, '~'), CHOWDER_ANY(
            CHOWDER_IS(block, '$'), CHOWDER_IS(block, '&'),
            CHOWDER_IS(block, '*'), CHOWDER_IS(block, '<'))));
}

static inline __m128i chowder_like_path(__m128i block)
{
    return CHOWDER_ANY(
        CHOWDER_WITHIN(block, '+', ':'), CHOWDER_WITHIN(block, 'a', 'z'),
        CHOWDER_WITHIN(block, 'A', 'Z'), CHOWDER_IS(block, '_'));
}
#endif

/* Words with single spaces between, and nothing that Markdown could misread. */
static inline const unsigned char *chowder_skip_prose(
    const unsigned char *p, const unsigned char *end)
{
#ifdef CHOWDER_SSE2
    for (; end - p > 16; p += 16) {
        int found = _mm_movemask_epi8(chowder_unlike_prose(CHOWDER_LOAD(p), CHOWDER_LOAD(p + 1)));
        if (found) return p + __builtin_ctz(found);
    }
    __m128i last = CHOWDER_LOAD_LAST(end);
    __m128i found = chowder_unlike_prose(last, _mm_srli_si128(last, 1));
    p += __builtin_ctz(CHOWDER_MASK_LAST(found, p, end) | 1 << (end - p));
#endif
    return p;
}

/* Letters, digits and `+,-./:_`. */
static inline const unsigned char *chowder_skip_path(
    const unsigned char *p, const unsigned char *end)
{
#ifdef CHOWDER_SSE2
    for (; end - p >= 16; p += 16) {
        int other = 0xFFFF ^ _mm_movemask_epi8(chowder_like_path(CHOWDER_LOAD(p)));
        if (other) return p + __builtin_ctz(other);
    }
    p += __builtin_ctz(~CHOWDER_MASK_LAST(chowder_like_path(CHOWDER_LOAD_LAST(end)), p, end));
#endif
    return p;
}

/* Unlike those, this goes all the way: it copies up to the first byte that UTF-8 never uses, and
   returns where that is. There must be one, and room to read and write 15 bytes past it. */
static inline const unsigned char *chowder_copy_text(unsigned char *to, const unsigned char *p)
{
#ifdef CHOWDER_SSE2
    for (;; p += 16, to += 16) {
        __m128i block = CHOWDER_LOAD(p);
        int found = _mm_movemask_epi8(CHOWDER_IS(_mm_or_si128(block, _mm_set1_epi8(3)), 0xFF));
        _mm_storeu_si128((__m128i *)to, block);
        if (found) return p + __builtin_ctz(found);
    }
#else
    while (*p < 0xFC) *to++ = *p++;
    return p;
#endif
}
