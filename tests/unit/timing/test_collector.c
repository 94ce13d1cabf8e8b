/* The lectures' operand collector: four banks, register r of warp w in bank (r + w) % 4. */
#include "sim/timing/collector.h"
#include "tests/unit/unit_test.h"

static const struct gpu_config config = {
    .register_banks = 4, .collector_units = 2, .issue_cycles = 1, .operand_read_cycles = 1};

/* Returns the cycle at which an operation with two sources is dispatched. */
static uint64_t dispatch(struct collector *collector, uint64_t cycle, unsigned warp, unsigned a, unsigned b)
{
    bank_counts reads =
        collector_swizzle(collector_bank_of(&config, a) + collector_bank_of(&config, b), warp);
    return cycle + 1 + (collector_queue(collector, reads, cycle) ? 0 : collector_take_unit(collector, reads));
}

TEST(operands_in_different_banks_are_read_at_once)
{
    struct collector collector = collector_make(&config);
    ck_assert_uint_eq(dispatch(&collector, 0, 0, 1, 2), 1); /* add r0, r1, r2: banks 1 and 2 in cycle 0 */
    ck_assert_uint_eq(dispatch(&collector, 1, 1, 4, 5), 2); /* sub r3, r4, r5: banks 1 and 2 in cycle 1 */
    ck_assert_uint_eq(collector.conflict_cycles, 0);
}

TEST(a_bank_conflict_delays_the_next_reader_of_the_bank_too)
{
    struct collector collector = collector_make(&config);
    ck_assert_uint_eq(dispatch(&collector, 0, 0, 1, 5), 2); /* add r0, r1, r5: bank 1 in cycles 0 and 1 */
    ck_assert_uint_eq(dispatch(&collector, 1, 1, 4, 5),
                      3); /* sub r3, r4, r5: bank 2 in cycle 1, bank 1 in 2 */
    ck_assert_uint_eq(collector.conflict_cycles, 2);
}

TEST(a_reader_of_other_banks_is_not_delayed)
{
    struct collector collector = collector_make(&config);
    ck_assert_uint_eq(dispatch(&collector, 0, 0, 1, 5), 2);
    ck_assert_uint_eq(dispatch(&collector, 1, 2, 4, 5), 2); /* warp 2 has them in banks 2 and 3 */
}

TEST(conflicts_use_up_the_units)
{
    struct collector collector = collector_make(&config);
    ck_assert_uint_eq(dispatch(&collector, 0, 0, 1, 5), 2);
    ck_assert_uint_eq(dispatch(&collector, 1, 0, 1, 5), 4);
    ck_assert_uint_eq(dispatch(&collector, 2, 0, 1, 5), 6);
    ck_assert_uint_eq(collector_free_cycle(&collector), 4);
    ck_assert_uint_eq(dispatch(&collector, 1000, 0, 1, 2), 1001);
}
