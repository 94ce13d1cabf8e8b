/* The register count, its limits, spills, and banks. */
#include "tests/unit/timed/fixture.h"

/* 60 values are live across the barrier. */
static const struct timed_form *crowded_form(struct fixture_options options)
{
    const char *loads = repeated("", "ld.global.f32 %f#, [%a+4*#];", 60, "bar.sync 0;");
    return form_with(repeated(loads, "st.shared.f32 [%s+32*#], %f#;", 60, ""), options);
}

TEST(the_count_covers_the_values_that_are_live_at_once)
{
    const struct timed_form *form = crowded_form((struct fixture_options){0});
    ck_assert(form->registers > 60 && form->registers <= 72);
    ck_assert_uint_eq(form->spilled_bytes, 0);
}

static const struct {
    struct fixture_options options;
    uint32_t registers;
} limits[] = {
    {{.request = {.max_registers = 40}}, 40},
    {{.request = {.registers = 24}}, 24},
    {{.directives = ".maxnreg 48"}, 48},
    {{.directives = ".maxntid 1024 .minnctapersm 2"}, 32}, /* 65536 / 2048 */
    {{.gpu = "gtx480", .request = {.threads = 1024}}, 32}, /* 32768 / 1024 */
    {{.gpu = "g80", .request = {.threads = 512}}, 16},     /* 8192 / 512 */
    {{.request = {.registers = 1}}, 1},
};

TEST_EACH(what_does_not_fit_a_limit_is_spilled, COUNT_OF(limits))
{
    const struct timed_form *form = crowded_form(limits[_i].options);
    ck_assert_uint_eq(form->registers, limits[_i].registers);
    ck_assert_uint_ge(form->spilled_bytes / 4, 60 - limits[_i].registers);
    unsigned stores = 0, loads = 0;
    LIST_FOR_EACH (operation, &form->operations) {
        if (operation->flags & OPERATION_SPILL) {
            ck_assert_uint_lt(operation->access, form->spilled_bytes / 4);
            ++*(operation->class == OPERATION_STORE ? &stores : &loads);
        }
    }
    ck_assert_uint_eq(stores, form->spilled_bytes / 4);
    ck_assert_uint_ge(loads, 60 - limits[_i].registers);
}

TEST(a_count_that_the_user_sets_is_kept_though_fewer_would_do)
{
    ck_assert_uint_eq(form_with("", (struct fixture_options){.request = {.registers = 100}})->registers, 100);
}

TEST(cheap_values_are_computed_again_rather_than_spilled)
{
    const char *start = repeated("", "xor.b32 %r#, %t, 1#;", 40, "mov.u32 %r900, 0; loop:");
    const struct timed_form *form =
        form_with(repeated(start, "st.shared.u32 [%s+32*#], %r#;", 40,
                           "add.s32 %r900, %r900, %t; setp.lt.s32 %p1, %r900, %n; @%p1 bra loop;"),
                  (struct fixture_options){.request = {.max_registers = 24}});
    ck_assert_uint_eq(form->spilled_bytes, 0);
    ck_assert_uint_ge(count_in_region(form, loop_region(form), M_LOP), 40 - 24);
}

TEST(three_operands_do_not_all_share_a_bank)
{
    const struct timed_form *form =
        form_of("ld.global.f32 %f1, [%a]; ld.global.f32 %f4, [%a+4]; ld.global.f32 %f2, [%a+8];"
                "ld.global.f32 %f5, [%a+12]; ld.global.f32 %f3, [%a+16];"
                "fma.rn.f32 %f0, %f1, %f2, %f3; st.global.v4.f32 [%a], {%f0, %f4, %f5, %f0};");
    const struct operation *fma = find_operation(form, M_FFMA, 0);
    ck_assert_uint_eq(fma->bank_read_count, 3);
    unsigned odd = fma->bank_reads[0] % 2 + fma->bank_reads[1] % 2 + fma->bank_reads[2] % 2;
    ck_assert(odd == 1 || odd == 2);
}

TEST(an_operand_that_the_operation_before_read_is_reused)
{
    const char *statements = "ld.global.v2.f32 {%f1, %f2}, [%a]; mul.f32 %f2, %f1, %f2; mul.f32 %f2, %f1, "
                             "%f2; st.global.f32 [%a], %f2;";
    ck_assert_uint_eq(find_operation(form_of(statements), M_FMUL, 1)->bank_read_count, 1);
    ck_assert_uint_eq(
        find_operation(form_with(statements, (struct fixture_options){.gpu = "gtx480"}), M_FMUL, 1)
            ->bank_read_count,
        2);
}
