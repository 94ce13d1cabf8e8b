/* Each expected value follows by hand from the rules in docs/memory-rules.md. */
#include <string.h>

#include "sim/exec/banks.h"
#include "tests/unit/unit_test.h"

struct strided_case {
    enum banking_rule rule;
    enum access_kind kind;
    uint32_t bytes, stride, lanes_together; /* lane k uses offset k / lanes_together * stride */
    uint32_t passes, conflicts;
};

static const struct strided_case strided_cases[] = {
    /* cc 1.x: 16 banks, a half-warp at a time, and one broadcast word in a pass. */
    {BANKS_HALF_WARP, ACCESS_LOAD, 4, 4, 1, 2, 0},
    {BANKS_HALF_WARP, ACCESS_LOAD, 4, 8, 1, 4, 2},
    {BANKS_HALF_WARP, ACCESS_LOAD, 4, 12, 1, 2, 0},
    {BANKS_HALF_WARP, ACCESS_LOAD, 4, 64, 1, 32, 30},
    {BANKS_HALF_WARP, ACCESS_LOAD, 4, 0, 1, 2, 0},
    {BANKS_HALF_WARP, ACCESS_LOAD, 4, 4, 8, 4, 2},
    {BANKS_HALF_WARP, ACCESS_LOAD, 1, 1, 1, 8, 6},
    {BANKS_HALF_WARP, ACCESS_STORE, 1, 1, 1, 8, 6},
    {BANKS_HALF_WARP, ACCESS_LOAD, 8, 8, 1, 8, 4},
    /* cc 2.x: the whole warp, any number of broadcasts; 128 bits cost one pass more. */
    {BANKS_FERMI, ACCESS_LOAD, 4, 4, 1, 1, 0},
    {BANKS_FERMI, ACCESS_LOAD, 4, 4, 8, 1, 0},
    {BANKS_FERMI, ACCESS_STORE, 1, 1, 1, 1, 0},
    {BANKS_FERMI, ACCESS_LOAD, 4, 32, 1, 8, 7},
    {BANKS_FERMI, ACCESS_LOAD, 8, 8, 1, 2, 0},
    {BANKS_FERMI, ACCESS_LOAD, 8, 0, 1, 2, 0},
    {BANKS_FERMI, ACCESS_LOAD, 16, 16, 1, 8, 4},
    /* cc 7.0 and later: wide loads merge their groups when lanes pair up; stores never do. */
    {BANKS_VOLTA, ACCESS_LOAD, 4, 8, 1, 2, 1},
    {BANKS_VOLTA, ACCESS_LOAD, 4, 128, 1, 32, 31},
    {BANKS_VOLTA, ACCESS_LOAD, 4, 132, 1, 1, 0},
    {BANKS_VOLTA, ACCESS_LOAD, 8, 8, 1, 2, 0},
    {BANKS_VOLTA, ACCESS_LOAD, 8, 16, 1, 4, 2},
    {BANKS_VOLTA, ACCESS_LOAD, 8, 8, 2, 1, 0},
    {BANKS_VOLTA, ACCESS_STORE, 8, 8, 2, 2, 0},
    {BANKS_VOLTA, ACCESS_LOAD, 16, 16, 1, 4, 0},
    {BANKS_VOLTA, ACCESS_LOAD, 16, 0, 1, 2, 0},
    {BANKS_VOLTA, ACCESS_LOAD, 16, 32, 2, 4, 2},
    {BANKS_VOLTA, ACCESS_ATOMIC, 4, 4, 4, 4, 3},
};

TEST_EACH(a_strided_access_takes_the_passes_that_its_generation_says, COUNT_OF(strided_cases))
{
    const struct strided_case *c = &strided_cases[_i];
    uint64_t offsets[WARP_SIZE];
    for (uint64_t lane = 0; lane < WARP_SIZE; lane++)
        offsets[lane] = lane / c->lanes_together * c->stride;
    struct bank_passes result = bank_passes(c->rule, offsets, ALL_LANES, c->bytes, c->kind);
    ck_assert_uint_eq(result.passes, c->passes);
    ck_assert_uint_eq(result.conflicts, c->conflicts);
}

TEST(wide_loads_merge_on_either_pairing_but_not_on_a_mix)
{
    uint64_t offsets[WARP_SIZE];
    for (uint64_t lane = 0; lane < WARP_SIZE; lane++)
        offsets[lane] = 8 * (lane / 4 * 2 + lane % 2);
    ck_assert_uint_eq(bank_passes(BANKS_VOLTA, offsets, ALL_LANES, 8, ACCESS_LOAD).passes, 1);
    offsets[1] = offsets[0];
    offsets[2] = offsets[3];
    ck_assert_uint_eq(bank_passes(BANKS_VOLTA, offsets, ALL_LANES, 8, ACCESS_LOAD).passes, 2);
    ck_assert_uint_eq(bank_passes(BANKS_VOLTA, offsets, 0x55555555, 8, ACCESS_LOAD).passes, 1);
}

TEST(the_constant_cache_serves_one_address_at_a_time)
{
    uint64_t addresses[WARP_SIZE];
    for (uint64_t lane = 0; lane < WARP_SIZE; lane++)
        addresses[lane] = 4 * (lane % 3);
    ck_assert_uint_eq(constant_passes(BANKS_VOLTA, addresses, ALL_LANES), 3);
    ck_assert_uint_eq(constant_passes(BANKS_HALF_WARP, addresses, ALL_LANES), 6);
    ck_assert_uint_eq(constant_passes(BANKS_VOLTA, addresses, 0x9), 1);
}

/* The model marks every word, then counts each bank's. */
TEST_EACH(passes_agree_with_a_word_by_word_model, 20)
{
    enum { WORDS = 1024, BANKS = 32 };
    for (uint64_t trial = 0; trial < 200; trial++) {
        uint64_t seed = ((uint64_t)_i * 200 + trial) << 8, offsets[WARP_SIZE];
        uint32_t bytes = 1U << split_mix(seed) % 5, mask = (uint32_t)split_mix(seed + 1) | 1;
        uint32_t span = 4 * WORDS >> split_mix(seed + 2) % 6, group = WARP_SIZE / MAX(bytes / 4, 1),
                 passes = 0;
        for (uint32_t first = 0; first < WARP_SIZE; first += group) {
            uint8_t is_wanted[WORDS] = {0}, counts[BANKS] = {0}, most = 0;
            for (uint32_t lane = first; lane < first + group; lane++) {
                offsets[lane] = split_mix(seed + 3 + lane) % span / bytes * bytes;
                if (mask >> lane & 1)
                    memset(is_wanted + offsets[lane] / 4, 1, MAX(bytes / 4, 1));
            }
            for (uint32_t word = 0; word < WORDS; word++) {
                counts[word % BANKS] += is_wanted[word];
                most = MAX(most, counts[word % BANKS]);
            }
            passes += most;
        }
        ck_assert_uint_eq(bank_passes(BANKS_VOLTA, offsets, mask, bytes, ACCESS_STORE).passes, passes);
    }
}
