/* One decision tree for a tile of rows. A tile has a column of bytes for each feature, so a split is
   a few vector instructions for all of its rows, and no branch depends on the data. */
#include <string.h>
#include "_core/simd.h"

#define CHOWDER_LANES 32

static inline int chowder_lowest_bit(unsigned long long bits)
{
#ifdef __GNUC__
    return __builtin_ctzll(bits);
#else
    return bits & 1 ? 0 : 1 + chowder_lowest_bit(bits >> 1);
#endif
}

/* Split `n` moves the rows at `leaf` that are over `threshold` to leaf `n`. Each byte is there four
   times, as a word is quicker to spread over a vector. */
typedef struct {
    unsigned int column, leaf, threshold;
} chowder_split;

static inline void chowder_find_leaves(
    const unsigned char *tile, const chowder_split *splits, int size, unsigned char *leaves)
{
#ifdef CHOWDER_SSE2
    __m128i at[2] = {_mm_setzero_si128(), _mm_setzero_si128()}, next = _mm_setzero_si128();
    for (int n = 1; n < size; n++) {
        __m128i leaf = _mm_set1_epi32(splits[n].leaf), most = _mm_set1_epi32(splits[n].threshold);
        next = _mm_add_epi8(next, _mm_set1_epi8(1));
        for (int half = 0; half < 2; half++) {
            __m128i values = CHOWDER_LOAD(tile + splits[n].column + 16 * half);
            __m128i stays = _mm_cmpeq_epi8(_mm_min_epu8(values, most), values);
            __m128i moves = _mm_andnot_si128(stays, _mm_cmpeq_epi8(at[half], leaf));
            at[half] = _mm_max_epu8(at[half], _mm_and_si128(moves, next));
        }
    }
    memcpy(leaves, at, CHOWDER_LANES);
#else
    memset(leaves, 0, CHOWDER_LANES);
    for (int n = 1; n < size; n++) {
        unsigned char leaf = splits[n].leaf, most = splits[n].threshold;
        for (int lane = 0; lane < CHOWDER_LANES; lane++)
            leaves[lane] = (leaves[lane] == leaf) & (tile[splits[n].column + lane] > most) ? n : leaves[lane];
    }
#endif
}
