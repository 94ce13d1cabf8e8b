/* Each expected value follows by hand from the rules in docs/memory-rules.md. */
#include "sim/exec/coalescer.h"
#include "tests/unit/unit_test.h"

enum { BASE = 0x10000 };

struct strided_case {
    enum coalescing_rule rule;
    uint32_t mask, bytes, first, stride; /* lane k uses BASE + first + k * stride */
    bool through_l1;
    uint32_t transactions, moved_bytes;
};

static const struct strided_case strided_cases[] = {
    /* cc 1.0: one transaction for a half-warp in order, else 32 bytes for each lane. */
    {COALESCE_STRICT, ALL_LANES, 4, 0, 4, false, 2, 2 * 64},
    {COALESCE_STRICT, ALL_LANES, 8, 0, 8, false, 2, 2 * 128},
    {COALESCE_STRICT, ALL_LANES, 16, 0, 16, false, 4, 4 * 128},
    {COALESCE_STRICT, 0x0000FF0E, 4, 0, 4, false, 1, 64},
    {COALESCE_STRICT, ALL_LANES, 4, 4, 4, false, 32, 32 * 32},
    {COALESCE_STRICT, ALL_LANES, 8, 64, 8, false, 32, 32 * 32},
    {COALESCE_STRICT, ALL_LANES, 4, 0, 0, false, 32, 32 * 32},
    {COALESCE_STRICT, ALL_LANES, 2, 0, 2, false, 32, 32 * 32},
    {COALESCE_STRICT, 0x00000007, 4, 4, 4, false, 3, 3 * 32},
    /* cc 1.2: bytes 4 to 67 need a whole segment; 68 to 127 its upper half, and 128 to 131 a quarter. */
    {COALESCE_SEGMENTS, ALL_LANES, 4, 0, 4, false, 2, 2 * 64},
    {COALESCE_SEGMENTS, ALL_LANES, 4, 4, 4, false, 3, 128 + 64 + 32},
    {COALESCE_SEGMENTS, ALL_LANES, 4, 0, 0, false, 2, 2 * 32},
    {COALESCE_SEGMENTS, ALL_LANES, 1, 0, 4, false, 4, 4 * 32},
    {COALESCE_SEGMENTS, ALL_LANES, 2, 0, 8, false, 4, 4 * 64},
    /* cc 2.x: lines through L1, sectors past it; wide words go by half and quarter warps. */
    {COALESCE_LINES, ALL_LANES, 4, 0, 4, true, 1, 128},
    {COALESCE_LINES, ALL_LANES, 4, 4, 4, true, 2, 2 * 128},
    {COALESCE_LINES, ALL_LANES, 4, 4, 4, false, 2, 5 * 32},
    {COALESCE_LINES, ALL_LANES, 4, 0, 0, true, 1, 128},
    {COALESCE_LINES, ALL_LANES, 8, 0, 0, true, 2, 2 * 128},
    {COALESCE_LINES, ALL_LANES, 16, 0, 0, true, 4, 4 * 128},
    {COALESCE_LINES, ALL_LANES, 4, 0, 128, true, 32, 32 * 128},
    /* cc 6.0 and later: distinct sectors. */
    {COALESCE_SECTORS, ALL_LANES, 4, 0, 4, true, 1, 4 * 32},
    {COALESCE_SECTORS, ALL_LANES, 4, 4, 4, true, 2, 5 * 32},
    {COALESCE_SECTORS, ALL_LANES, 4, 0, 8, true, 2, 8 * 32},
    {COALESCE_SECTORS, ALL_LANES, 4, 0, 32, true, 8, 32 * 32},
    {COALESCE_SECTORS, ALL_LANES, 4, 0, 0, true, 1, 32},
    {COALESCE_SECTORS, 0x80000001, 4, 0, 4, true, 1, 2 * 32},
};

TEST_EACH(a_strided_access_costs_what_its_generation_says, COUNT_OF(strided_cases))
{
    const struct strided_case *c = &strided_cases[_i];
    uint64_t addresses[WARP_SIZE];
    for (uint32_t lane = 0; lane < WARP_SIZE; lane++)
        addresses[lane] = BASE + c->first + lane * c->stride;
    struct transactions result;
    coalesce(c->rule, addresses, c->mask, c->bytes, c->through_l1, &result);
    ck_assert_uint_eq(result.line_count, c->transactions);
    ck_assert_uint_eq(result.sectors, c->moved_bytes / SECTOR_BYTES);
    ck_assert_uint_eq(result.used_bytes, (uint64_t)c->bytes * (c->stride ? count_bits(c->mask) : 1));
}

TEST(only_the_first_generation_minds_the_order_of_lanes)
{
    uint64_t addresses[WARP_SIZE];
    for (uint32_t lane = 0; lane < WARP_SIZE; lane++)
        addresses[lane] = BASE + 4 * (lane ^ 1);
    static const uint32_t sectors[] = {32, 4, 4, 4};
    for (enum coalescing_rule rule = COALESCE_STRICT; rule <= COALESCE_SECTORS; rule++) {
        struct transactions result;
        coalesce(rule, addresses, ALL_LANES, 4, true, &result);
        ck_assert_uint_eq(result.sectors, sectors[rule]);
    }
}

/* The model marks every byte, then looks at each sector. */
TEST_EACH(sectors_agree_with_a_byte_by_byte_model, 20)
{
    enum { SPAN = 4096 };
    for (uint64_t trial = 0; trial < 200; trial++) {
        uint64_t seed = ((uint64_t)_i * 200 + trial) << 8, addresses[WARP_SIZE];
        uint32_t bytes = 1U << split_mix(seed) % 5, mask = (uint32_t)split_mix(seed + 1) | 1;
        uint32_t span = SPAN >> split_mix(seed + 2) % 7;
        uint8_t is_used[SPAN] = {0};
        for (uint32_t lane = 0; lane < WARP_SIZE; lane++) {
            addresses[lane] = split_mix(seed + 3 + lane) % span / bytes * bytes;
            if (mask >> lane & 1)
                memset(is_used + addresses[lane], 1, bytes);
        }
        struct transactions result;
        coalesce(COALESCE_SECTORS, addresses, mask, bytes, true, &result);
        uint8_t touched[SPAN / LINE_BYTES] = {0}, whole[SPAN / LINE_BYTES] = {0};
        for (uint32_t i = 0; i < result.line_count; i++) {
            touched[result.lines[i].number] = result.lines[i].sectors;
            whole[result.lines[i].number] = result.lines[i].whole_sectors;
        }
        uint32_t sectors = 0, used_bytes = 0;
        bool lines_agree = true;
        for (uint32_t sector = 0; sector < SPAN / SECTOR_BYTES; sector++) {
            uint32_t used = 0;
            for (uint32_t byte = 0; byte < SECTOR_BYTES; byte++)
                used += is_used[sector * SECTOR_BYTES + byte];
            sectors += used > 0;
            used_bytes += used;
            lines_agree &= (touched[sector / 4] >> sector % 4 & 1) == (used > 0) &&
                           (whole[sector / 4] >> sector % 4 & 1) == (used == SECTOR_BYTES);
        }
        ck_assert(lines_agree);
        ck_assert_uint_eq(result.sectors, sectors);
        ck_assert_uint_eq(result.used_bytes, used_bytes);
    }
}
