#include "sim/timing/dispatcher.h"
#include "tests/unit/unit_test.h"

static void expect_start(struct dispatcher *dispatcher, uint64_t block, uint64_t cycle, uint32_t sm)
{
    struct block_start start = dispatcher_take(dispatcher);
    ck_assert_uint_eq(start.block, block);
    ck_assert_uint_eq(start.cycle, cycle);
    ck_assert_uint_eq(start.sm, sm);
}

TEST(blocks_go_round_the_sms_and_then_wait_for_places)
{
    struct gpu_config config = {.block_dispatch_cycles = 1500};
    struct launch launch = {.config = &config, .block_count = 6, .occupancy = {.blocks = 2}};
    struct dispatcher dispatcher;
    dispatcher_init(&dispatcher, &launch, 2);
    expect_start(&dispatcher, 0, 0, 0);
    expect_start(&dispatcher, 1, 1, 1);
    expect_start(&dispatcher, 2, 3, 0);
    expect_start(&dispatcher, 3, 4, 1);
    ck_assert_uint_eq(dispatcher_next_cycle(&dispatcher), NEVER_CYCLE);

    dispatcher_add_vacancy(&dispatcher, (struct vacancy){300, 0});
    dispatcher_add_vacancy(&dispatcher, (struct vacancy){100, 1});
    dispatcher_add_vacancy(&dispatcher, (struct vacancy){200, 1});
    expect_start(&dispatcher, 4, 100, 1);
    expect_start(&dispatcher, 5, 200, 1);
    ck_assert_uint_eq(dispatcher_next_cycle(&dispatcher), NEVER_CYCLE);
    dispatcher_destroy(&dispatcher);
}

TEST(the_fill_policy_uses_up_one_sm_first)
{
    struct gpu_config config = {0};
    struct diag diag = {0};
    ck_assert(config_set(&config, "block_placement=fill", &diag));
    struct launch launch = {.config = &config, .block_count = 3, .occupancy = {.blocks = 2}};
    struct dispatcher dispatcher;
    dispatcher_init(&dispatcher, &launch, 2);
    expect_start(&dispatcher, 0, 0, 0);
    expect_start(&dispatcher, 1, 0, 0);
    expect_start(&dispatcher, 2, 0, 1);
    dispatcher_destroy(&dispatcher);
}
