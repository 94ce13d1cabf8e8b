/* Printing a module and assembling it again gives the same module, field by field. */
#include "tests/unit/ptx/assemble.h"

static const char *const modules[] = {
    ".const .f32 a[4] = {0.1, -2.0}; .global .u64 b[] = {generic(a)+4, a}; .global .s8 c[] = {-3, 0xFF00(b)};"
    ".extern .shared .align 16 .b8 d[]; .global .attribute(.managed) .v2 .u16 e;",

    ".global .b32 x; .func (.reg .b32 out) f(.reg .b32 in, .param .b64 x) { add.s32 out, in, -7; ret; }"
    ".entry k(.param .u64 .ptr .global f) .reqntid 32 { .reg .b32 r; .reg .b64 a;"
    "{ .param .b64 x; .reg .b32 r; P: .callprototype (.reg .b32 _) _ (.reg .b32 _, .param .b64 _);"
    "  call (r), a, (5, x), P; call (r), a, (r, x), P; }"
    "{ .param .b64 x; } ld.global.b32 r, [x+-4]; }",

    ".entry k() { .reg .pred p, q; .reg .b32 r<3>; .reg .f32 f; .reg .b64 a;"
    "T: .branchtargets A, B; .loc 1 9 1\n .loc 1 5 2, function_name n, inlined_at 1 9 1\n"
    "A: @!p brx.idx r0, T; B: setp.gtu.or.f32 p|q, f, 1.5, !q; .loc 1 7 0\n"
    "st.global.L2::cache_hint.v2.b32 [a], {f, 1.0}, 77; vmax2.s32.s32.s32 r0.h0, r1.h03, r2, r2;"
    "tex.grad.2d.v4.u32.f32 {r0, r1, r2, _}|p, [a, {f, f}], {f, 0.0}, {0.0, f};"
    "{ .reg .b32 r0; movmatrix.sync.aligned.m8n8.trans.b16 r0, r1; } mov.u32 r0, %nctaid.z; }",
};

static void assert_same_variable(const struct variable *a, const struct variable *b)
{
    ck_assert_str_eq(a->name, b->name);
    ck_assert(a->id == b->id && a->space == b->space && a->linkage == b->linkage && a->type == b->type);
    ck_assert(a->bytes == b->bytes && a->alignment == b->alignment && a->is_managed == b->is_managed);
    ck_assert(a->pointer_space == b->pointer_space && a->initial_bytes == b->initial_bytes);
    for (uint64_t i = 0; i < a->initial_bytes; i++)
        ck_assert_uint_eq(a->initial[i], b->initial[i]);
    ck_assert_uint_eq(a->relocations.count, b->relocations.count);
    for (uint32_t i = 0; i < a->relocations.count; i++) {
        const struct relocation *x = &a->relocations.items[i], *y = &b->relocations.items[i];
        ck_assert(x->offset == y->offset && x->shift_bytes == y->shift_bytes &&
                  x->is_generic == y->is_generic);
        ck_assert(x->target.variable->id == y->target.variable->id && x->target.offset == y->target.offset);
    }
}

static void assert_same_operand(const struct operand *a, const struct operand *b)
{
    ck_assert(a->kind == b->kind && a->type == b->type && a->position == b->position && a->role == b->role);
    ck_assert(a->negated == b->negated && a->is_address == b->is_address && a->offset == b->offset);
    ck_assert_mem_eq(&a->selector, &b->selector, sizeof a->selector);
    if (a->kind == OPERAND_VARIABLE)
        assert_same_variable(a->variable, b->variable);
    else if (a->kind == OPERAND_FUNCTION)
        ck_assert_uint_eq(a->function->index, b->function->index);
    else if (a->kind == OPERAND_IMMEDIATE)
        ck_assert_uint_eq(a->bits, b->bits);
    else
        ck_assert_uint_eq(a->reg, b->reg);
}

static void assert_same_instruction(const struct instruction *a, const struct instruction *b)
{
    /* The opcode and every modifier stand before the guard. */
    ck_assert_mem_eq(a, b, offsetof(struct instruction, vector_count) + sizeof a->vector_count);
    ck_assert_str_eq(a->mnemonic, b->mnemonic);
    ck_assert(a->operand_count == b->operand_count && a->dest_count == b->dest_count);
    assert_same_operand(&a->guard, &b->guard);
    for (uint32_t i = 0; i < a->operand_count; i++)
        assert_same_operand(&a->operands[i], &b->operands[i]);
    const struct origin *x = &a->origin, *y = &b->origin;
    for (; x && y; x = x->inlined_at, y = y->inlined_at)
        ck_assert(x->file == y->file && x->line == y->line && x->column == y->column);
    ck_assert(!x && !y);
}

static void assert_same_function(const struct function *a, const struct function *b)
{
    ck_assert_str_eq(a->source_name, b->source_name);
    ck_assert_mem_eq(a->required_threads, b->required_threads, sizeof a->required_threads);
    ck_assert(a->parameters.count == b->parameters.count && a->registers.count == b->registers.count);
    ck_assert(a->labels.count == b->labels.count && a->instructions.count == b->instructions.count);
    for (uint32_t i = 0; i < a->parameters.count; i++)
        assert_same_operand(&a->parameters.items[i], &b->parameters.items[i]);
    for (uint32_t i = 0; i < a->registers.count; i++) {
        ck_assert_str_eq(a->registers.items[i].name, b->registers.items[i].name);
        ck_assert_int_eq(a->registers.items[i].type, b->registers.items[i].type);
    }
    for (uint32_t i = 0; i < a->labels.count; i++)
        ck_assert_uint_eq(a->labels.items[i].instruction, b->labels.items[i].instruction);
    for (uint32_t i = 0; i < a->instructions.count; i++)
        assert_same_instruction(&a->instructions.items[i], &b->instructions.items[i]);
}

TEST_EACH(a_printed_module_assembles_to_itself, COUNT_OF(modules))
{
    struct text printed = {0};
    struct module *first = assemble(modules[_i]);
    module_print(first, &printed);
    struct module *second = assemble(printed.data);
    ck_assert(first->variables.count == second->variables.count &&
              first->functions.count == second->functions.count);
    for (uint32_t i = 0; i < first->variables.count; i++)
        assert_same_variable(first->variables.items[i], second->variables.items[i]);
    for (uint32_t i = 0; i < first->functions.count; i++)
        assert_same_function(first->functions.items[i], second->functions.items[i]);
    module_free(first);
    module_free(second);
    text_free(&printed);
}
END_TEST
