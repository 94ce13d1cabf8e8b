/* The fields and operands that later stages read. */
#include "tests/unit/ptx/assemble.h"

static void assert_printed(const struct module *module, uint32_t index, const char *expected)
{
    struct text text = {0};
    instruction_print(last_function(module), instruction_at(module, index), &text);
    ck_assert_str_eq(text.data, expected);
    text_free(&text);
}

TEST(modifiers_become_fields_in_any_order)
{
    struct module *module = assemble_body("@!%p1 fma.sat.f32.ftz.rz %f0, %f1, 2.0, %f2;"
                                          "atom.acq_rel.cta.shared::cta.max.s32 _, [%r1+-4], 3;"
                                          "cvt.rmi.s16.f64 %r0, %fd1;");
    const struct instruction *fma = instruction_at(module, 0), *atom = fma + 1, *cvt = fma + 2;
    ck_assert(fma->opcode == OP_FMA && fma->rounding == ROUND_RZ && fma->flags == (FLAG_SAT | FLAG_FTZ));
    ck_assert(fma->guard.kind == OPERAND_REGISTER && fma->guard.negated);
    ck_assert(fma->operand_count == 4 && fma->dest_count == 1 && fma->vector_count == 1);
    ck_assert(atom->order == ORDER_ACQ_REL && atom->scope == SCOPE_CTA && atom->space == SPACE_SHARED);
    ck_assert(atom->combiner == COMBINE_MAX && atom->operands[0].kind == OPERAND_SINK);
    ck_assert(atom->operands[1].is_address && atom->operands[1].type == TYPE_U32 &&
              atom->operands[1].offset == -4);
    ck_assert(cvt->rounding == ROUND_RM && cvt->flags == FLAG_INTEGER_ROUNDING);
    ck_assert(cvt->operands[0].type == TYPE_S16 && cvt->operands[1].type == TYPE_F64);
    module_free(module);
}
END_TEST

TEST(a_word_means_what_its_opcode_makes_of_it)
{
    struct module *module = assemble_body("mul.lo.u32 %r0, %r1, %r2; setp.lo.u32 %p0, %r1, %r2;"
                                          "vote.sync.uni.pred %p0, !%p1, -1; bra.uni L; L:"
                                          "bar.cta.sync 1, 64; barrier.sync 0; membar.gl; fence.sc.sys;");
    const struct instruction *code = instruction_at(module, 0);
    ck_assert(code[0].mode == MODE_LO && code[0].comparison == COMPARE_NONE);
    ck_assert(code[1].mode == MODE_NONE && code[1].comparison == COMPARE_LO);
    ck_assert(code[2].mode == MODE_UNI && code[2].flags == FLAG_SYNC && code[2].operands[1].negated);
    ck_assert(code[3].mode == MODE_NONE && code[3].flags == FLAG_UNI);
    ck_assert(code[4].mode == MODE_SYNC && code[4].flags == FLAG_ALIGNED && code[4].operand_count == 2);
    ck_assert(code[5].opcode == OP_BAR && code[5].flags == 0 && code[5].operand_count == 1);
    ck_assert(code[6].opcode == OP_MEMBAR && code[6].scope == SCOPE_GPU);
    ck_assert(code[7].opcode == OP_MEMBAR && code[7].order == ORDER_SC);
    module_free(module);
}
END_TEST

TEST(operands_are_flat_with_destinations_first)
{
    struct module *module = assemble_body("setp.lt.and.s32 %p0|%p1, %r1, 5, !%p2;"
                                          "ld.global.L2::cache_hint.v2.f32 {%f0, _}, [%rd0], %rd1;"
                                          "mov.b64 {%r0, %r1}, %rd0; mad.wide.s32 %rd0, %r1, %tid.y, -1;"
                                          "bar.red.popc.u32 %r0, 0, %p1;");
    const struct instruction *code = instruction_at(module, 0);
    ck_assert(code[0].dest_count == 2 && code[0].operand_count == 5);
    ck_assert(code[0].operands[1].position == 0 && code[0].operands[4].position == 3);
    ck_assert(code[1].dest_count == 2 && code[1].operand_count == 3 && code[1].vector_count == 2);
    ck_assert(code[2].dest_count == 2 && code[2].operands[1].type == TYPE_B32);
    ck_assert(code[3].operands[0].type == TYPE_S64 && code[3].operands[3].bits == UINT64_MAX);
    ck_assert(code[3].operands[2].kind == OPERAND_SPECIAL && code[3].operands[2].special == SPECIAL_TID_Y);
    ck_assert(code[4].operand_count == 3 && code[4].operands[2].type == TYPE_PRED);
    module_free(module);
}
END_TEST

TEST(texture_sources_have_roles)
{
    static const enum image_role roles[] = {
        IMAGE_ROLE_HANDLE,     IMAGE_ROLE_SAMPLER,       IMAGE_ROLE_LAYER, IMAGE_ROLE_COORDINATE,
        IMAGE_ROLE_COORDINATE, IMAGE_ROLE_PADDING,       IMAGE_ROLE_LEVEL, IMAGE_ROLE_OFFSET,
        IMAGE_ROLE_OFFSET,     IMAGE_ROLE_DEPTH_COMPARE,
    };
    struct module *module = assemble_body("tex.level.a2d.v4.f32.f32 {%f0, %f1, %f2, %f3},"
                                          "[%rd0, %rd1, {%r0, %f4, %f5, %f5}], 0.0, {1, -1}, %f6;");
    const struct instruction *tex = instruction_at(module, 0);
    ck_assert(tex->dest_count == 4 && tex->operand_count == 4 + COUNT_OF(roles));
    for (size_t i = 0; i < COUNT_OF(roles); i++)
        ck_assert_int_eq(tex->operands[4 + i].role, roles[i]);
    ck_assert(tex->operands[6].type == TYPE_U32 && tex->operands[7].type == TYPE_F32);
    module_free(module);
}
END_TEST

TEST(video_operands_keep_their_selectors)
{
    struct module *module = assemble_body("vadd4.u32.u32.u32 %r0.b20, %r1.b7654, %r2, %r3;"
                                          "vmad.s32.s32.s32.shr7 %r0, -%r1.h1, %r2, %r3;");
    const struct operand *simd = instruction_at(module, 0)->operands,
                         *mad = instruction_at(module, 1)->operands;
    ck_assert(simd[0].selector.count == 2 && simd[0].selector.digits == 0x20);
    ck_assert(simd[1].selector.part_bits == 8 && simd[1].selector.digits == 0x7654 &&
              !simd[2].selector.count);
    ck_assert(mad[1].negated && mad[1].selector.part_bits == 16 && mad[1].selector.digits == 1);
    module_free(module);
}
END_TEST

TEST(vector_registers_become_scalars)
{
    struct module *module = assemble_body(".reg .v2 .f32 v; ld.global.v2.f32 v, [%rd0]; neg.f32 v.x, v.g;");
    assert_printed(module, 0, "ld.global.v2.f32 {v_x, v_y}, [%rd0];");
    assert_printed(module, 1, "neg.f32 v_x, v_y;");
    module_free(module);
}
END_TEST

TEST(a_vector_move_reads_everything_before_it_writes)
{
    struct module *module = assemble_body("@%p0 mov.v2.u32 {%r0, %r1}, {%r1, %r0};");
    assert_printed(module, 0, "@%p0 mov.u32 %temporary, %r1;");
    assert_printed(module, 1, "@%p0 mov.u32 %temporary_1, %r0;");
    assert_printed(module, 2, "@%p0 mov.u32 %r0, %temporary;");
    assert_printed(module, 3, "@%p0 mov.u32 %r1, %temporary_1;");
    module_free(module);
}
END_TEST

TEST(an_index_counts_elements)
{
    struct module *module =
        assemble_body(".local .f64 a[8]; ld.local.f64 %fd0, a[3]; st.local.f64 a[%rd1], %fd0;");
    assert_printed(module, 0, "ld.local.f64 %fd0, [a+24];");
    assert_printed(module, 1, "mov.u64 %temporary, a;");
    assert_printed(module, 2, "mad.lo.u64 %temporary, %rd1, 8, %temporary;");
    assert_printed(module, 3, "st.local.f64 [%temporary], %fd0;");
    module_free(module);
}
END_TEST

static const char *const unmodelled[][2] = {
    {"wgmma.wait_group.sync.aligned 0;", "wgmma.wait_group.sync.aligned"},
    {"tcgen05.ld.sync.aligned.32x32b.x1.b32 {%r0}, [%r1];", "tcgen05.ld.sync.aligned.32x32b.x1.b32"},
    {"barrier.cluster.arrive;", "barrier.cluster.arrive"},
    {"cp.async.bulk.commit_group;", "cp.async.bulk.commit_group"},
    {".reg .b128 q; ld.global.b128 q, [%rd0];", "ld.global.b128"},
    {"mov.u32 %r0, %cluster_ctaid.x;", "%cluster_ctaid"},
};

TEST_EACH(what_is_not_modelled_assembles_with_its_name, COUNT_OF(unmodelled))
{
    struct module *module = assemble_body(unmodelled[_i][0]);
    ck_assert_int_eq(instruction_at(module, 0)->opcode, OP_UNSUPPORTED);
    ck_assert_str_eq(instruction_at(module, 0)->unsupported, unmodelled[_i][1]);
    module_free(module);
}
END_TEST

/* From the "Target ISA Notes" of the PTX manual. */
static const struct {
    const char *statement;
    unsigned capability;
} first_capabilities[] = {
    {"add.f32 %f0, %f1, %f2;", 10},
    {"add.f64 %fd0, %fd1, %fd2;", 13},
    {"atom.global.add.u32 %r0, [%rd0], 1;", 11},
    {"atom.shared.add.u32 %r0, [%rd0], 1;", 12},
    {"atom.global.max.u64 %rd0, [%rd0], 1;", 32},
    {"atom.global.add.f64 %fd0, [%rd0], 1.0;", 60},
    {"shfl.sync.up.b32 %r0, %r1, 1, 0, -1;", 30},
    {"redux.sync.add.u32 %r0, %r1, -1;", 80},
};

TEST_EACH(an_instruction_knows_its_first_gpu, COUNT_OF(first_capabilities))
{
    struct module *module = assemble_body(first_capabilities[_i].statement);
    ck_assert_uint_eq(instruction_first_capability(instruction_at(module, 0)),
                      first_capabilities[_i].capability);
    module_free(module);
}
END_TEST
