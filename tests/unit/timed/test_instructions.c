/* Folding, fusing and expanding. The expected instructions are those that ptxas 13.0 makes of such code. */
#include "tests/unit/timed/fixture.h"

static const struct {
    const char *statements; /* read %r1 to %r3, %f1 to %f3 and %rd1, and leave %r0 */
    unsigned instructions;
    enum machine_opcode last;
} patterns[] = {
    {"mov.b32 %r4, %r1; mov.b32 %r5, %r4; add.s32 %r0, %r5, %r2;", 1, M_IADD},
    {"add.s32 %r4, %r1, 3; sub.s32 %r5, %r4, 5; add.s32 %r0, %r5, 7;", 1, M_IADD},
    {"add.s32 %r4, %r1, %r2; sub.s32 %r0, %r4, %r3;", 1, M_IADD},
    {"mul.lo.s32 %r4, %r1, %r2; add.s32 %r0, %r3, %r4;", 1, M_IMAD},
    {"shl.b32 %r4, %r1, 3; add.s32 %r0, %r4, %r2;", 1, M_LEA},
    {"not.b32 %r4, %r1; and.b32 %r5, %r4, %r2; xor.b32 %r0, %r5, %r3;", 1, M_LOP},
    {"min.s32 %r4, %r1, %r2; min.s32 %r0, %r4, %r3;", 1, M_IMNMX},
    {"mul.lo.s32 %r4, %r1, %r2; mul.lo.s32 %r5, %r1, %r2; mad.lo.s32 %r0, %r4, %r5, %r3;", 2, M_IMAD},
    {"mul.f32 %f4, %f1, %f2; xor.b32 %r0, %r1, %r2;", 1, M_LOP},
    {"mul.f32 %f4, %f1, %f2; add.f32 %r0, %f4, %f3;", 1, M_FFMA},
    {"mul.rn.f32 %f4, %f1, %f2; add.rn.f32 %r0, %f4, %f3;", 2, M_FADD},
    {"neg.f32 %f4, %f1; abs.f32 %f5, %f2; mul.f32 %r0, %f4, %f5;", 1, M_FMUL},
    {"setp.lt.s32 %p1, %r1, %r2; setp.lt.s32 %p2, %r2, %r3; or.pred %p3, %p1, %p2; selp.b32 %r0, %r1, %r3, "
     "%p3;",
     3, M_SEL},
    {"mul.lo.s64 %rd2, %rd1, %rd1; cvt.u32.u64 %r0, %rd2;", 1, M_IMUL},
    {"shr.u64 %rd2, %rd1, 32; cvt.u32.u64 %r4, %rd2; add.s32 %r0, %r4, %r1;", 1, M_IADD},
    {"div.u32 %r0, %r1, %r2;", 18, M_LOP},
    {"cos.approx.f32 %r0, %f1;", 2, M_MUFU},
    {"ex2.approx.ftz.f32 %r0, %f1;", 1, M_MUFU},
    {"ex2.approx.f32 %r0, %f1;", 4, M_FMUL},
};

TEST_EACH(a_pattern_takes_the_instructions_that_ptxas_gives_it, COUNT_OF(patterns))
{
    const char *loads =
        "ld.global.v4.b32 {%r1, %r2, %r3, %r9}, [%a]; ld.global.v4.f32 {%f1, %f2, %f3, %f9}, [%a+16];"
        "ld.global.b64 %rd1, [%a+32];";
    const struct timed_form *form =
        form_of(repeated(loads, patterns[_i].statements, 1, "st.global.b32 [%a], %r0;"));
    const struct operation *store = find_operation(form, M_STORE, 0);
    unsigned instructions = 0;
    LIST_FOR_EACH (operation, &form->operations) {
        enum opcode origin = form->program->ops.items[operation->op].instruction->opcode;
        instructions += operation->op > find_operation(form, M_LOAD, 0)->op && operation->op < store->op &&
                        origin != OP_LD;
    }
    ck_assert_uint_eq(instructions, patterns[_i].instructions);
    ck_assert_int_eq(store[-1].opcode, patterns[_i].last);
}

TEST(an_empty_kernel_sets_the_stack_pointer_and_exits)
{
    const struct timed_form *form = form_of("");
    ck_assert_uint_eq(form->operations.count, 2);
    ck_assert_int_eq(form->operations.items[1].opcode, M_EXIT);
}

TEST(an_indexed_address_is_one_wide_multiply_add_and_an_offset)
{
    const struct timed_form *form =
        form_of("cvta.to.global.u64 %rd1, %b; mul.wide.s32 %rd2, %t, 8; add.s64 %rd3, %rd1, %rd2;"
                "add.s64 %rd4, %rd3, 64; st.global.u32 [%rd4+4], %t;");
    ck_assert_uint_eq(count_of(form, M_IMAD_WIDE), 1);
    ck_assert_uint_eq(count_of(form, M_IMUL_WIDE) + count_of(form, M_IADD_CARRY) + count_of(form, M_MOV), 0);
}

TEST(a_parameter_is_an_operand_until_hopper)
{
    const char *statements = "add.s32 %r1, %t, %n; st.shared.u32 [%s], %r1;";
    ck_assert_uint_eq(count_of(form_with(statements, (struct fixture_options){.gpu = "gtx480"}), M_ULDC), 0);
    ck_assert_uint_eq(count_of(form_of(statements), M_ULDC), 1);
}

TEST(work_that_the_whole_warp_shares_goes_to_the_uniform_datapath)
{
    const char *statements = "shr.u32 %r1, %n, 3; mul.lo.s32 %r2, %r1, %t; st.global.u32 [%a], %r2;";
    ck_assert_int_eq(find_operation(form_of(statements), M_SHR, 0)->class, OPERATION_UNIFORM);
    ck_assert_int_eq(
        find_operation(form_with(statements, (struct fixture_options){.gpu = "gtx480"}), M_SHR, 0)->class,
        OPERATION_INTEGER);
}

TEST(a_quotient_and_a_remainder_share_their_reciprocal)
{
    const struct timed_form *form =
        form_of("div.u32 %r1, %t, %n; rem.u32 %r2, %t, %n; st.global.v2.u32 [%a], {%r1, %r2};");
    ck_assert_uint_eq(count_of(form, M_MUFU), 1);
}

static const struct {
    const char *statements;
    unsigned loads, flags;
} neighbours[] = {
    {"ld.shared.f32 %f0, [%s]; ld.shared.f32 %f1, [%s+4]; ld.shared.f32 %f2, [%s+8]; ld.shared.f32 %f3, "
     "[%s+12];",
     1, OPERATION_MERGED_4},
    {"ld.shared.f32 %f0, [%s]; ld.shared.f32 %f1, [%s+4]; ld.shared.f32 %f2, [%s+24]; ld.shared.f32 %f3, "
     "[%s+28];",
     2, OPERATION_MERGED_2},
    {"mad.lo.u32 %s, %n, 4, %s;"
     "ld.shared.f32 %f0, [%s]; ld.shared.f32 %f1, [%s+4]; ld.shared.f32 %f2, [%s+8]; ld.shared.f32 %f3, "
     "[%s+12];",
     4, 0},
    {"ld.shared.f32 %f0, [%s]; ld.shared.f32 %f1, [%s+16]; bar.sync 0; ld.shared.f32 %f2, [%s+4]; "
     "ld.shared.f32 %f3, [%s+20];",
     4, 0},
    {"ld.global.f32 %f0, [%a]; ld.global.f32 %f1, [%a+4]; ld.global.f32 %f2, [%a+8]; ld.global.f32 %f3, "
     "[%a+12];",
     4, 0},
};

TEST_EACH(only_shared_loads_that_are_known_to_be_aligned_neighbours_merge, COUNT_OF(neighbours))
{
    const struct timed_form *form =
        form_of(repeated("", neighbours[_i].statements, 1, "st.global.v4.f32 [%a], {%f0, %f1, %f2, %f3};"));
    ck_assert_uint_eq(count_of(form, M_LOAD), neighbours[_i].loads);
    ck_assert_uint_eq(find_operation(form, M_LOAD, 0)->flags, OPERATION_ACCESSES | neighbours[_i].flags);
}

static const struct {
    const char *gpu, *statement;
    unsigned flags;
} atomics[] = {
    {"h100", "red.global.add.u32 [%a], %t;", 0},
    {"h100", "red.global.add.u32 [%b], %t;", OPERATION_AGGREGATED},
    {"h100", "red.global.add.f32 [%b], 1.0;", 0},
    {"h100", "red.shared.add.u32 [%s], %t;", 0},
    {"h100", "red.shared.add.f32 [%s], 1.0;", OPERATION_RETRIES},
    {"gtx480", "red.shared.add.u32 [%s], %t;", OPERATION_RETRIES},
};

TEST_EACH(an_atomic_is_native_or_aggregated_or_a_loop, COUNT_OF(atomics))
{
    const struct timed_form *form =
        form_with(atomics[_i].statement, (struct fixture_options){.gpu = atomics[_i].gpu});
    ck_assert_uint_eq(count_of(form, M_ATOM), 1);
    ck_assert_uint_eq(find_operation(form, M_ATOM, 0)->flags,
                      OPERATION_EXECUTES | OPERATION_ACCESSES | atomics[_i].flags);
}

TEST(as_written_an_instruction_is_an_operation_with_the_registers_that_it_names)
{
    const struct timed_form *form = form_with("add.s32 %r0, %r1, %r12; sub.s32 %r3, %r0, 5;",
                                              (struct fixture_options){.as_written = true});
    ck_assert_uint_eq(form->operations.count, form->program->ops.count);
    const struct operation *add = find_operation(form, M_IADD, 0), *sub = find_operation(form, M_IADD, 1);
    ck_assert_uint_eq(add->bank_read_count, 2);
    ck_assert_uint_eq(add->bank_reads[0], 1);
    ck_assert_uint_eq(add->bank_reads[1], 12);
    ck_assert_uint_eq(sub->read_count, 1);
    ck_assert_uint_eq(sub->reads[0], add->writes[0]);
}
