/* The order of operations, and what they wait for. */
#include "tests/unit/timed/fixture.h"

#define ZERO "cvt.rn.f32.u32 %f900, %t;"
#define STORE "st.global.f32 [%a], %f900;"

static unsigned loads_before(const struct timed_form *form, const struct operation *end)
{
    return count_in_region(
        form, &(struct region){.operation_count = (uint32_t)(end - form->operations.items)}, M_LOAD);
}

static const char *sum_of_loads(unsigned count)
{
    return repeated(ZERO, "ld.global.f32 %f#, [%a+4*#]; add.f32 %f900, %f900, %f#;", count, STORE);
}

TEST(independent_loads_go_ahead_of_their_uses)
{
    const struct timed_form *form = form_of(sum_of_loads(8));
    ck_assert_uint_eq(loads_before(form, find_operation(form, M_FADD, 0)), 8);
}

TEST(loads_go_ahead_only_as_far_as_the_registers_of_a_full_sm_allow)
{
    const struct timed_form *form = form_of(sum_of_loads(64));
    ck_assert_uint_eq(form->registers, 32);
    ck_assert_uint_eq(form->spilled_bytes, 0);
    unsigned ahead = loads_before(form, find_operation(form, M_FADD, 0));
    ck_assert(ahead >= 16 && ahead < 30);
}

static const struct {
    const char *between, *second_load;
    bool overtakes;
} obstacles[] = {
    {"st.global.f32 [%b], %f1;", "ld.global.f32 %f2, [%a+4];", false},
    {"st.global.f32 [%a+4], %f1;", "ld.global.f32 %f2, [%a+4];", false},
    {"st.global.f32 [%a+8], %f1;", "ld.global.f32 %f2, [%a+4];", true},
    {"st.global.f32 [%b], %f1;", "ld.global.nc.f32 %f2, [%a+4];", true},
    {"st.shared.f32 [%s], %f1;", "ld.global.f32 %f2, [%a+4];", true},
    {"st.f32 [%b], %f1;", "ld.shared.f32 %f2, [%s];", false},
    {"st.shared.f32 [%s], %f1; bar.sync 0;", "ld.global.f32 %f2, [%a+4];", false},
};

TEST_EACH(a_load_overtakes_a_store_only_if_they_cannot_meet, COUNT_OF(obstacles))
{
    const char *start =
        repeated("ld.global.f32 %f1, [%a];", obstacles[_i].between, 1, obstacles[_i].second_load);
    const struct timed_form *form = form_of(repeated(start, "", 0, "st.global.f32 [%a], %f2;"));
    ck_assert_uint_eq(loads_before(form, find_operation(form, M_STORE, 0)), 1 + obstacles[_i].overtakes);
}

TEST(nothing_moves_across_a_clock_read)
{
    const struct timed_form *form =
        form_of(repeated(ZERO "mov.u32 %r1, %clock;", "mul.f32 %f900, %f900, %f900;", 5,
                         "mov.u32 %r2, %clock; st.global.v2.u32 [%a+8], {%r1, %r2};" STORE));
    ck_assert(find_operation(form, M_CS2R, 0) < find_operation(form, M_FMUL, 0));
    ck_assert(find_operation(form, M_FMUL, 4) < find_operation(form, M_CS2R, 1));
}

/* As in ptxas's code for a dot product: the first loads get a counter each, and the rest share the last. */
TEST(loads_beyond_the_wait_counters_share_one)
{
    const struct timed_form *form = form_of(sum_of_loads(8));
    for (unsigned i = 1; i < 8; i++) {
        bool shares =
            find_operation(form, M_LOAD, i)->writes[0] == find_operation(form, M_LOAD, i - 1)->writes[0];
        ck_assert_int_eq(shares, i >= 4);
    }
    const struct operation *fourth_add = find_operation(form, M_FADD, 3);
    ck_assert_ptr_nonnull(
        memchr(fourth_add->reads, find_operation(form, M_LOAD, 7)->writes[0], fourth_add->read_count));
}

TEST(a_value_that_is_loaded_a_trip_ahead_is_not_awaited_by_this_trip)
{
    const struct timed_form *form = form_of(
        ZERO
        "ld.global.f32 %f1, [%a]; loop: ld.global.f32 %f2, [%a+4]; add.s64 %a, %a, 4;"
        "add.f32 %f900, %f900, %f1; mov.f32 %f1, %f2; setp.lt.f32 %p1, %f900, 9.0; @%p1 bra loop;" STORE);
    const struct operation *load = find_operation(form, M_LOAD, 1), *add = find_operation(form, M_FADD, 0);
    ck_assert(add < load || !memchr(add->reads, load->writes[0], add->read_count));
}
