/* Caches, L2 and DRAM on the toy GPU: L2 answers in 50 cycles and DRAM in 100, and a channel moves a sector a
 * cycle. */
#include "sim/timing/l2.h"
#include "tests/unit/unit_test.h"

static struct gpu_config toy_with(const char *assignment)
{
    struct gpu_config config;
    struct diag diag = {0};
    ck_assert(config_load(&config, "toy", &diag) && config_set(&config, assignment, &diag));
    return config;
}

static uint64_t answer(struct l2 *l2, struct request request)
{
    l2_route(l2->config, &request);
    l2_answer(l2, &request);
    return request.cycle;
}

static const struct {
    const char *policy;
    uint64_t victim;
} replacements[] = {{"cache_replacement=lru", 2}, {"cache_replacement=fifo", 1}};

TEST_EACH(a_full_set_loses_the_line_that_its_policy_names, COUNT_OF(replacements))
{
    struct gpu_config config = toy_with(replacements[_i].policy);
    struct cache_line lines[2] = {0}, *next = lines, evicted;
    struct cache cache = cache_make(&next, (uint64_t)2 * LINE_BYTES, 2, &config);
    const uint64_t numbers[] = {1, 2, 1, 3};
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        cache_touch(&cache, numbers[i], numbers[i], &evicted);
    ck_assert_uint_eq(evicted.tag - 1, replacements[_i].victim);
}

TEST(a_load_misses_then_awaits_the_fill_then_hits)
{
    struct gpu_config config = toy_with("memory_slices=2");
    struct l2 l2;
    l2_init(&l2, &config);
    l2_begin_launch(&l2, false, false);
    ck_assert_uint_eq(answer(&l2, (struct request){.cycle = 0, .sectors = 1}), 100);
    ck_assert_uint_eq(answer(&l2, (struct request){.cycle = 10, .sectors = 1}), 100);
    ck_assert_uint_eq(answer(&l2, (struct request){.cycle = 200, .sectors = 1}), 250);
    ck_assert_uint_eq(answer(&l2, (struct request){.cycle = 300, .sectors = 3}), 400);

    uint64_t counters[COUNTER_COUNT] = {0};
    l2_end_launch(&l2, 400, counters);
    ck_assert_uint_eq(counters[COUNTER_L2_HITS], 3);
    ck_assert_uint_eq(counters[COUNTER_DRAM_BYTES_READ], 64);
    l2_begin_launch(&l2, true, false);
    ck_assert_uint_eq(answer(&l2, (struct request){.cycle = 0, .sectors = 3}), 50);
    l2_begin_launch(&l2, false, false);
    ck_assert_uint_eq(answer(&l2, (struct request){.cycle = 0, .sectors = 3}), 100);
    l2_destroy(&l2);
}

TEST(only_a_sector_written_in_part_must_be_fetched)
{
    struct gpu_config config = toy_with("memory_slices=2");
    struct l2 l2;
    l2_init(&l2, &config);
    l2_begin_launch(&l2, false, false);
    answer(&l2, (struct request){.kind = REQUEST_STORE, .sectors = 3, .whole_sectors = 1, .bytes = 36});
    ck_assert_uint_eq(answer(&l2, (struct request){.cycle = 100, .sectors = 1}), 150);
    ck_assert_uint_eq(answer(&l2, (struct request){.cycle = 200, .sectors = 2}), 300);
    l2_destroy(&l2);
}

TEST(the_far_half_costs_extra_until_the_near_one_has_a_copy)
{
    struct gpu_config config = toy_with("l2_halves=2");
    config.l2_far_cycles = 30;
    struct request request = {.sectors = 1};
    l2_route(&config, &request);
    request.half = !(request.slice % 2);
    struct l2 l2;
    l2_init(&l2, &config);
    l2_begin_launch(&l2, false, false);
    ck_assert_uint_eq(answer(&l2, request), 130);
    request.cycle = 200;
    ck_assert_uint_eq(answer(&l2, request), 250);
    l2_destroy(&l2);
}

TEST(float_atomics_of_different_requests_wait_for_each_other_on_one_sector)
{
    struct gpu_config config = toy_with("atomic_float_repeat_cycles=30");
    config.atomic_repeat_cycles = 10 * TICKS_PER_CYCLE;
    struct l2 l2;
    l2_init(&l2, &config);
    l2_begin_launch(&l2, false, false);
    answer(&l2, (struct request){.sectors = ALL_SECTORS});
    struct request add = {.cycle = 1000, .kind = REQUEST_FLOAT_ATOMIC, .sectors = 1, .passes = 1};
    uint64_t first = answer(&l2, add);
    ck_assert_uint_eq(answer(&l2, add), first + 30);
    add.sectors = 2;
    ck_assert_uint_eq(answer(&l2, add), first + 40);
    l2_destroy(&l2);
}

TEST(a_channel_queues_transfers_and_pays_for_opening_a_row)
{
    struct gpu_config config = toy_with("dram_row_cycles=2.5");
    struct dram_channel channel;
    dram_init(&channel, &config);
    ck_assert_uint_eq(dram_read(&channel, 0, 0, ALL_SECTORS), 0);
    ck_assert_uint_eq(dram_read(&channel, 0, 0, 1), 6500);
    ck_assert_uint_eq(dram_read(&channel, 0, 0, 1), 7500);
}

TEST(a_link_holds_back_what_exceeds_its_outstanding_requests)
{
    struct gpu_config config = toy_with("outstanding_requests=2");
    struct link link;
    struct arena arena = {0};
    link_init(&link, &config, 0, &arena);
    for (uint64_t line = 0; line < 3; line++) {
        struct request *request = link_draft(&link);
        *request = (struct request){.line = line, .sectors = ALL_SECTORS};
        link_request(&link, request);
    }
    ck_assert_uint_eq(link.waiting.items[1].cycle, 4);
    link_send(&link, 50);
    ck_assert_uint_eq(link.sent.count, 2);
    ck_assert_uint_eq(link.waiting.items[0].cycle, 50);
    arena_free(&arena);
}
