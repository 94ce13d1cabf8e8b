/* The few steps over 32 lanes that compilers do not vectorise well: mostly to and from a mask of lanes. Each
 * has a plain form, which says what it means. */
#pragma once

#include "isa/util.h"
#include "sim/core/config.h"

#if defined(__AVX2__)
#include <immintrin.h>
#elif defined(__SSE2__)
#include <emmintrin.h>
#endif

#define FOR_EACH_LANE(lane) for (unsigned lane = 0; lane < WARP_SIZE; lane++)

/* A table, because loops over it vectorise on processors without per-lane shifts. */
static const uint32_t lane_bits[WARP_SIZE] = {
    1U << 0,  1U << 1,  1U << 2,  1U << 3,  1U << 4,  1U << 5,  1U << 6,  1U << 7,
    1U << 8,  1U << 9,  1U << 10, 1U << 11, 1U << 12, 1U << 13, 1U << 14, 1U << 15,
    1U << 16, 1U << 17, 1U << 18, 1U << 19, 1U << 20, 1U << 21, 1U << 22, 1U << 23,
    1U << 24, 1U << 25, 1U << 26, 1U << 27, 1U << 28, 1U << 29, 1U << 30, 1U << 31,
};

/* The mask of the lanes that are -1. The others must be 0. */
ALWAYS_INLINE uint32_t mask_of_truths(const int32_t *truths)
{
    uint32_t mask = 0;
#if defined(__AVX512DQ__)
    for (unsigned lane = 0; lane < WARP_SIZE; lane += 16)
        mask |= (uint32_t)_mm512_movepi32_mask(_mm512_loadu_si512(truths + lane)) << lane;
#elif defined(__AVX2__)
    for (unsigned lane = 0; lane < WARP_SIZE; lane += 8)
        mask |= (uint32_t)_mm256_movemask_ps(_mm256_loadu_ps((const float *)truths + lane)) << lane;
#elif defined(__SSE2__)
    for (unsigned lane = 0; lane < WARP_SIZE; lane += 4)
        mask |= (uint32_t)_mm_movemask_ps(_mm_loadu_ps((const float *)truths + lane)) << lane;
#else
    FOR_EACH_LANE (lane)
        mask |= lane_bits[lane] & (uint32_t)truths[lane];
#endif
    return mask;
}

/* Sets `bits` to the mask of the lanes in which `condition` holds. */
#define LANES_WHERE(bits, condition)                 \
    _Alignas(64) int32_t bits##_truths[WARP_SIZE];   \
    FOR_EACH_LANE (lane)                             \
        bits##_truths[lane] = -(int32_t)(condition); \
    uint32_t bits = mask_of_truths(bits##_truths)

/* Copies the lanes of `mask`. */
ALWAYS_INLINE void merge_lanes32(uint32_t *restrict lanes, const uint32_t *restrict values, uint32_t mask)
{
#if defined(__AVX512DQ__)
    for (unsigned lane = 0; lane < WARP_SIZE; lane += 16)
        _mm512_storeu_si512(lanes + lane,
                            _mm512_mask_mov_epi32(_mm512_loadu_si512(lanes + lane), (__mmask16)(mask >> lane),
                                                  _mm512_loadu_si512(values + lane)));
#else
    FOR_EACH_LANE (lane) {
        uint32_t keep = -(uint32_t)((mask & lane_bits[lane]) == 0);
        lanes[lane] = (lanes[lane] & keep) | (values[lane] & ~keep);
    }
#endif
}

ALWAYS_INLINE void merge_lanes64(uint64_t *restrict lanes, const uint64_t *restrict values, uint32_t mask)
{
#if defined(__AVX512DQ__)
    for (unsigned lane = 0; lane < WARP_SIZE; lane += 8)
        _mm512_storeu_si512(lanes + lane,
                            _mm512_mask_mov_epi64(_mm512_loadu_si512(lanes + lane), (__mmask8)(mask >> lane),
                                                  _mm512_loadu_si512(values + lane)));
#else
    FOR_EACH_LANE (lane) {
        uint64_t keep = (uint64_t) - (int64_t)((mask & lane_bits[lane]) == 0);
        lanes[lane] = (lanes[lane] & keep) | (values[lane] & ~keep);
    }
#endif
}

/* Compilers turn a loop over eight words at an unknown address into eight loads; this type makes it one. */
typedef uint32_t octet __attribute__((vector_size(8 * sizeof(uint32_t)), aligned(sizeof(uint32_t))));

/* These two write 16 lanes. The next op reads whole vectors, and would stall on one that was stored in
 * halves.
 */
ALWAYS_INLINE void copy_two_octets(uint32_t *lanes, const void *low, const void *high)
{
#if defined(__AVX512DQ__)
    _mm512_storeu_si512(lanes, _mm512_inserti32x8(_mm512_castsi256_si512(_mm256_loadu_si256(low)),
                                                  _mm256_loadu_si256(high), 1));
#else
    ((octet *)lanes)[0] = *(const octet *)low;
    ((octet *)lanes)[1] = *(const octet *)high;
#endif
}

ALWAYS_INLINE void fill_two_octets(uint32_t *lanes, uint32_t low, uint32_t high)
{
    octet lows = (octet){0} + low, highs = (octet){0} + high;
    copy_two_octets(lanes, &lows, &highs);
}

/* Whether each address of `mask` is `first` plus its delta. */
ALWAYS_INLINE bool has_deltas32(const uint32_t *addresses, uint32_t first, const int32_t *deltas,
                                uint32_t mask)
{
#if defined(__AVX512DQ__)
    __m512i firsts = _mm512_set1_epi32((int32_t)first);
    __m512i low = _mm512_add_epi32(firsts, _mm512_loadu_si512(deltas));
    __m512i high = _mm512_add_epi32(firsts, _mm512_loadu_si512(deltas + 16));
    uint32_t same = _mm512_kunpackw(_mm512_cmpeq_epi32_mask(high, _mm512_loadu_si512(addresses + 16)),
                                    _mm512_cmpeq_epi32_mask(low, _mm512_loadu_si512(addresses)));
#else
    LANES_WHERE(same, addresses[lane] - first == (uint32_t)deltas[lane]);
#endif
    return !(mask & ~same);
}

ALWAYS_INLINE bool has_deltas64(const uint64_t *addresses, uint64_t first, const int32_t *deltas,
                                uint32_t mask)
{
    uint32_t same = 0;
#if defined(__AVX512DQ__)
    __mmask8 equal[WARP_SIZE / 8];
    for (unsigned lane = 0; lane < WARP_SIZE; lane += 8) {
        __m512i wide = _mm512_cvtepi32_epi64(_mm256_loadu_si256((const __m256i *)(deltas + lane)));
        __m512i expected = _mm512_add_epi64(wide, _mm512_set1_epi64((int64_t)first));
        equal[lane / 8] = _mm512_cmpeq_epi64_mask(expected, _mm512_loadu_si512(addresses + lane));
    }
    same = _mm512_kunpackw(_mm512_kunpackb(equal[3], equal[2]), _mm512_kunpackb(equal[1], equal[0]));
#elif defined(__AVX2__)
    for (unsigned lane = 0; lane < WARP_SIZE; lane += 4) {
        __m256i wide = _mm256_cvtepi32_epi64(_mm_loadu_si128((const __m128i *)(deltas + lane)));
        __m256i expected = _mm256_add_epi64(wide, _mm256_set1_epi64x((int64_t)first));
        __m256i equal = _mm256_cmpeq_epi64(expected, _mm256_loadu_si256((const __m256i *)(addresses + lane)));
        same |= (uint32_t)_mm256_movemask_pd(_mm256_castsi256_pd(equal)) << lane;
    }
#else
    uint64_t differences = 0;
    FOR_EACH_LANE (lane)
        differences |= ((addresses[lane] - first) ^ (uint64_t)deltas[lane]) &
                       (uint64_t) - (int32_t)((mask & lane_bits[lane]) != 0);
    same = differences ? 0 : mask;
#endif
    return !(mask & ~same);
}
