/* Matching the runs of a trail to regions. */
#include "sim/timing/region_match.h"
#include "tests/unit/timed/fixture.h"

/* Run 0 branches, runs 1 and 2 are the sides with one access each, and run 3 has the last access. */
static const struct timed_form *diamond(void)
{
    return form_of("setp.lt.u32 %p1, %t, 7; @%p1 bra other; ld.shared.u32 %r1, [%s]; bra join;"
                   "other: ld.shared.u32 %r1, [%s+64]; join: st.global.u32 [%a], %r1;");
}

/* Run 1 is the loop, with one access, and run 2 follows it. */
static const struct timed_form *loop(void)
{
    return form_of(
        "mov.u32 %r1, 0; loop: st.shared.u32 [%s], %r1; add.s32 %r1, %r1, 1; setp.lt.s32 %p1, %r1, %n;"
        "@%p1 bra loop; st.global.u32 [%a], %r1;");
}

TEST(a_skipped_side_has_no_lanes_and_no_access)
{
    struct region_match match = {0};
    ck_assert(
        region_match(diamond(), (struct trail_run[]){{0, 0x7F}, {2, 0x7F}, {3, 0x7F}}, 3, true, &match));
    ck_assert_uint_eq(match.run_count, 3);
    ck_assert_uint_eq(match.access_count, 2);
    ck_assert_uint_eq(match.steps[1].mask, 0);
    ck_assert_uint_eq(match.steps[2].first_access, 0);
    ck_assert_uint_eq(match.steps[3].first_access, 1);
}

TEST(the_sides_may_come_in_either_order)
{
    struct region_match match = {0};
    ck_assert(region_match(diamond(), (struct trail_run[]){{0, 0xFF}, {2, 0x7F}, {1, 0x80}, {3, 0xFF}}, 4,
                           true, &match));
    ck_assert_uint_eq(match.run_count, 4);
    ck_assert_uint_eq(match.steps[1].mask, 0x80);
    ck_assert_uint_eq(match.steps[1].first_access, 1);
    ck_assert_uint_eq(match.steps[2].first_access, 0);
}

TEST(an_unfinished_region_waits_only_while_the_trail_can_grow)
{
    const struct timed_form *form = diamond();
    const struct trail_run runs[] = {{0, 0xFF}, {1, 0x80}};
    struct region_match match = {0};
    ck_assert(!region_match(form, runs, 2, true, &match));
    ck_assert(region_match(form, runs, 2, false, &match));
    ck_assert_uint_eq(match.run_count, 2);
    ck_assert_uint_eq(match.steps[3].mask, 0);
}

TEST(seven_trips_are_four_and_two_and_one)
{
    const struct timed_form *form = loop();
    const struct trail_run runs[] = {{1, 1}, {1, 1}, {1, 1}, {1, 1}, {1, 1}, {1, 1}, {1, 1}, {2, 1}};
    struct region_match match = {0};
    uint32_t taken = 0;
    for (uint32_t trips = 4; trips; trips /= 2) {
        ck_assert(region_match(form, runs + taken, 8 - taken, true, &match));
        ck_assert_uint_eq(match.run_count, trips);
        ck_assert_uint_eq(match.access_count, trips);
        ck_assert(!match.jumped);
        taken += trips;
    }
}

TEST(going_round_a_loop_is_a_jump)
{
    const struct timed_form *form = loop();
    const struct trail_run runs[] = {{1, 1}, {1, 1}, {1, 1}, {1, 1}};
    struct region_match match = {0};
    ck_assert(region_match(form, runs, 4, true, &match) && region_match(form, runs, 4, true, &match));
    ck_assert(match.jumped);
}

TEST_EACH(any_sequence_of_runs_makes_progress, 2)
{
    const struct timed_form *form = _i ? loop() : diamond();
    for (uint64_t seed = 0; seed < 200; seed++) {
        struct trail_run runs[6];
        for (unsigned i = 0; i < COUNT_OF(runs); i++)
            runs[i] = (struct trail_run){(uint32_t)(split_mix(seed * 8 + i) % form->program->runs.count), 1};
        struct region_match match = {0};
        ck_assert(region_match(form, runs, COUNT_OF(runs), false, &match) && match.run_count >= 1 &&
                  match.run_count <= COUNT_OF(runs));
    }
}
