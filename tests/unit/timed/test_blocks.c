/* Predication, unrolling and reconvergence. The limits are those found by giving ptxas 13.0 such code. */
#include "tests/unit/timed/fixture.h"

#define FMA "fma.rn.f32 %f0, %f0, %f0, %f0;"
#define START "cvt.rn.f32.u32 %f0, %t;"
#define IF_THREAD "setp.lt.u32 %p1, %t, 7; @%p1 bra join;"
#define STORE "st.global.f32 [%a], %f0;"

static const struct {
    const char *before;
    unsigned length;
    const char *after;
    unsigned branches, barriers; /* BRA, and BSSY */
} conditionals[] = {
    {START IF_THREAD, 8, "join:" STORE, 0, 0},
    {START IF_THREAD, 10, "join:" STORE, 1, 1},
    {START "setp.lt.u32 %p1, %n, 7; @%p1 bra join;", 10, "join:" STORE, 1, 0},
    {START IF_THREAD, 1, "red.global.add.f32 [%a], %f0; join:" STORE, 1, 1},
    {START IF_THREAD, 1, STORE "join:", 0, 0},
    {START IF_THREAD "setp.gt.u32 %p2, %t, 70; @%p2 bra join;", 30, "join:" STORE, 1, 1},
    {"setp.lt.u32 %p1, %t, 7; @%p1 bra other;" START, 3, "bra join; other: mov.f32 %f0, 1.0; join:" STORE, 0,
     0},
    {START IF_THREAD "ld.global.f32 %f0, [%a+64];", 1, "join:" STORE, 1, 1},
    {"ld.global.f32 %f0, [%a];" IF_THREAD "ld.global.f32 %f0, [%a+64];", 14, "join:" STORE, 0, 0},
};

TEST_EACH(a_short_branch_becomes_a_predicate, COUNT_OF(conditionals))
{
    const struct timed_form *form =
        form_of(repeated(conditionals[_i].before, FMA, conditionals[_i].length, conditionals[_i].after));
    ck_assert_uint_eq(count_of(form, M_BRA), conditionals[_i].branches);
    ck_assert_uint_eq(count_of(form, M_BSSY), conditionals[_i].barriers);
    ck_assert_uint_eq(count_of(form, M_BSYNC), conditionals[_i].barriers);
}

TEST(predicated_operations_wait_for_their_guard)
{
    const struct timed_form *form = form_of(START IF_THREAD FMA "join:" STORE);
    const struct operation *fma = find_operation(form, M_FFMA, 0);
    ck_assert_uint_eq(fma->guard, find_operation(form, M_ISETP, 0)->writes[0]);
    ck_assert(form->steps.items[form->regions.items[0].first_step + fma->step].is_optional);
}

#define LOOP START "mov.u32 %r1, 0; loop:"
#define LOAD "ld.global.f32 %f1, [%a]; add.s64 %a, %a, 4; add.f32 %f0, %f0, %f1;"
#define UNTIL(step, bound) "add.s32 %r1, %r1, " step "; setp.lt.s32 %p1, %r1, " bound "; @%p1 bra loop;" STORE

static const struct {
    const char *before;
    unsigned length;
    const char *after;
    unsigned trips;
} loops[] = {
    {LOOP, 16, UNTIL("1", "%n"), 4},
    {LOOP, 20, UNTIL("1", "%n"), 1},
    {LOOP LOAD, 40, UNTIL("1", "%n"), 4},
    {LOOP LOAD, 56, UNTIL("1", "%n"), 1},
    {LOOP ".pragma \"nounroll\";", 2, UNTIL("1", "%n"), 1},
    {LOOP, 2, UNTIL("%t", "%n"), 1},
    {LOOP, 4, UNTIL("1", "12"), 12},
    {LOOP, 64, UNTIL("1", "256"), 4},
    {LOOP, 100, UNTIL("1", "256"), 1},
};

TEST_EACH(a_short_counted_loop_is_unrolled, COUNT_OF(loops))
{
    const struct timed_form *form =
        form_of(repeated(loops[_i].before, FMA, loops[_i].length, loops[_i].after));
    const struct region *region = loop_region(form);
    ck_assert_uint_eq(region->trips, loops[_i].trips);
    ck_assert_uint_eq(count_in_region(form, region, M_FFMA), (uint64_t)loops[_i].trips * loops[_i].length);
    ck_assert_uint_eq(count_in_region(form, region, M_ISETP), 1);
    ck_assert_uint_eq(count_in_region(form, region, M_BRA), 1);
}

TEST(unrolled_trips_share_one_step_of_their_pointer)
{
    const struct timed_form *form = form_of(LOOP LOAD UNTIL("1", "%n"));
    ck_assert_uint_eq(count_in_region(form, loop_region(form), M_LOAD), 4);
    ck_assert_uint_eq(count_in_region(form, loop_region(form), M_IADD_X), 1);
}

TEST(the_reciprocal_of_a_fixed_divisor_leaves_the_loop)
{
    const struct timed_form *form =
        form_of(LOOP "rem.u32 %r2, %r1, %n; st.shared.u32 [%s], %r2;" UNTIL("%t", "%n"));
    ck_assert_uint_eq(count_of(form, M_MUFU), 1);
    ck_assert_uint_eq(count_in_region(form, loop_region(form), M_MUFU), 0);
}

TEST(a_long_chain_of_predicated_runs_is_cut_into_regions_that_fit)
{
    const struct timed_form *form =
        form_of(repeated(START, "setp.lt.u32 %p1, %t, #; @%p1 bra join#;" FMA "join#:", 200, STORE));
    ck_assert_uint_eq(count_of(form, M_FFMA), 200);
    ck_assert_uint_ge(form->regions.count, 400 / MAX_REGION_STEPS);
}
