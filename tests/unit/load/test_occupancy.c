/* Worked by hand from NVIDIA's occupancy formulas (docs/memory-rules.md). */
#include "sim/load/occupancy.h"
#include "tests/unit/unit_test.h"

static const struct {
    const char *gpu;
    struct block_needs needs;
    uint32_t blocks, warps;
    enum occupancy_limit limit;
} cases[] = {
    {"g80", {256, 10, 0, 1}, 3, 24, LIMIT_WARPS},
    {"g80", {256, 11, 0, 1}, 2, 16, LIMIT_REGISTERS},
    {"g80", {96, 4, 0, 1}, 6, 18, LIMIT_WARPS}, /* 3 warps count as 4 */
    {"g80", {64, 4, 4100, 1}, 3, 6, LIMIT_SHARED},
    {"g80", {1024, 4, 0, 1}, 0, 0, LIMIT_WARPS},
    {"gtx480", {192, 20, 0, 1}, 8, 48, LIMIT_WARPS},
    {"gtx480", {192, 21, 0, 1}, 7, 42, LIMIT_REGISTERS}, /* 768 registers a warp, not 704 */
    {"rtx2080", {256, 32, 0, 1}, 4, 32, LIMIT_WARPS},
    {"a100", {128, 32, 48 << 10, 1}, 3, 12, LIMIT_SHARED},
    {"h100", {256, 40, 0, 1}, 6, 48, LIMIT_REGISTERS},
    {"h100", {32, 16, 0, 1}, 32, 32, LIMIT_BLOCKS},
    {"h100", {32, 16, 0, 16}, 4, 4, LIMIT_BARRIERS},
    {"h100", {1024, 65, 0, 1}, 0, 0, LIMIT_REGISTERS},
    {"h100", {256, 16, 227 << 10, 1}, 1, 8, LIMIT_SHARED},
    {"h100", {256, 16, (227 << 10) + 1, 1}, 0, 0, LIMIT_SHARED},
};

TEST_EACH(an_sm_holds_the_blocks_that_its_scarcest_resource_allows, COUNT_OF(cases))
{
    struct gpu_config config;
    struct diag diag = {0};
    ck_assert(config_load(&config, cases[_i].gpu, &diag));
    struct occupancy occupancy = occupancy_of(&config, cases[_i].needs);
    ck_assert_uint_eq(occupancy.blocks, cases[_i].blocks);
    ck_assert_uint_eq(occupancy.warps, cases[_i].warps);
    ck_assert_int_eq(occupancy.limit, cases[_i].limit);
}

TEST(the_register_budget_is_the_most_that_still_fits)
{
    struct gpu_config config;
    struct diag diag = {0};
    ck_assert(config_load(&config, "h100", &diag));
    ck_assert_uint_eq(occupancy_register_budget(&config, 1024, 1), 64);
    ck_assert_uint_eq(occupancy_register_budget(&config, 256, 6), 40);
    ck_assert_uint_eq(occupancy_register_budget(&config, 32, 1), 255);
}
