#include "_core/simd.h"

#ifdef CHOWDER_SSE2
/* For each byte of `block`, the one `count` places before it. */
#define CHOWDER_BACK(block, last, count) \
    _mm_or_si128(_mm_slli_si128(block, count), _mm_srli_si128(last, 16 - (count)))
#define CHOWDER_FROM(block, byte) \
    _mm_cmpeq_epi8(_mm_max_epu8(block, _mm_set1_epi8((char)(byte))), block)

/* Whether a byte breaks the Unicode standard's table 3-7, given the block before. */
static inline int chowder_breaks_utf8(__m128i block, __m128i last)
{
    __m128i lead = CHOWDER_BACK(block, last, 1);
    __m128i must_trail = _mm_or_si128(CHOWDER_FROM(lead, 0xC0), _mm_or_si128(
        CHOWDER_FROM(CHOWDER_BACK(block, last, 2), 0xE0),
        CHOWDER_FROM(CHOWDER_BACK(block, last, 3), 0xF0)));
    __m128i from_90 = CHOWDER_FROM(block, 0x90), from_a0 = CHOWDER_FROM(block, 0xA0);
    __m128i wrong = _mm_xor_si128(must_trail, _mm_cmplt_epi8(block, _mm_set1_epi8((char)0xC0)));
    wrong = _mm_or_si128(wrong, CHOWDER_FROM(block, 0xF5));
    wrong = _mm_or_si128(wrong, CHOWDER_IS(_mm_or_si128(block, _mm_set1_epi8(1)), 0xC1));
    wrong = _mm_or_si128(wrong, _mm_andnot_si128(from_a0, CHOWDER_IS(lead, 0xE0)));
    wrong = _mm_or_si128(wrong, _mm_and_si128(from_a0, CHOWDER_IS(lead, 0xED)));
    wrong = _mm_or_si128(wrong, _mm_andnot_si128(from_90, CHOWDER_IS(lead, 0xF0)));
    wrong = _mm_or_si128(wrong, _mm_and_si128(from_90, CHOWDER_IS(lead, 0xF4)));
    return _mm_movemask_epi8(wrong);
}
#endif

/* Skips whole, valid characters. It may stop early: the caller goes on by the character. */
static inline const unsigned char *chowder_skip_utf8(
    const unsigned char *first, const unsigned char *end)
{
    const unsigned char *p = first;
#ifdef CHOWDER_SSE2
    __m128i last = _mm_setzero_si128();
    for (; end - p >= 64; p += 64) {
        __m128i a = CHOWDER_LOAD(p), b = CHOWDER_LOAD(p + 16);
        __m128i c = CHOWDER_LOAD(p + 32), d = CHOWDER_LOAD(p + 48);
        _mm_prefetch((const char *)(end - p > 2048 ? p + 2048 : p), _MM_HINT_T0);
        if (_mm_movemask_epi8(
                _mm_or_si128(_mm_or_si128(_mm_or_si128(a, b), _mm_or_si128(c, d)), last))
            && (chowder_breaks_utf8(a, last) | chowder_breaks_utf8(b, a)
                | chowder_breaks_utf8(c, b) | chowder_breaks_utf8(d, c)))
            break;
        last = d;
    }
    /* The last character may be cut. */
    while (p > first && (*--p & 0xC0) == 0x80) {}
#endif
    return p;
}
