/* Variables, functions, scopes and debug information. */
#include "tests/unit/ptx/assemble.h"

TEST(initialisers_give_bytes_and_relocations)
{
    struct module *module = assemble(".const .s16 a[][2] = {{1, -1}, {0x1234}}; .func f() { ret; }"
                                     ".global .u64 b[4] = {generic(a) + 2, 7, f};"
                                     ".global .u8 c[] = {9, 0xFF00(b), 0xFF00(0x1234)};");
    const struct variable *a = module->variables.items[0], *b = module->variables.items[1],
                          *c = module->variables.items[2];
    ck_assert(a->bytes == 8 && a->initial_bytes == 6 && a->alignment == 2);
    ck_assert_mem_eq(a->initial, "\x01\x00\xFF\xFF\x34\x12", 6);
    const struct relocation *relocations = b->relocations.items;
    ck_assert(b->bytes == 32 && b->initial[8] == 7 && b->relocations.count == 2);
    ck_assert(relocations[0].is_generic && relocations[0].target.variable == a &&
              relocations[0].target.offset == 2);
    ck_assert(relocations[1].offset == 16 && relocations[1].target.function == module->functions.items[0]);
    relocations = c->relocations.items;
    ck_assert(relocations[0].offset == 1 && relocations[0].bytes == 1 && relocations[0].shift_bytes == 1);
    ck_assert_mem_eq(c->initial, "\x09\x00\x12", 3);
    module_free(module);
}
END_TEST

TEST(a_declaration_and_its_definition_are_one)
{
    struct module *module =
        assemble(".extern .global .b32 x[]; .func f(.param .b32 a); .func g(.param .b32 a);"
                 ".visible .global .b32 x[3]; .func f(.param .b32 b) { call g, (1); }"
                 ".alias g, f;");
    ck_assert(module->variables.count == 1 && module->variables.items[0]->bytes == 12);
    const struct function *f = module->functions.items[0];
    ck_assert(module->functions.count == 2 && f->is_defined && f->index == 0);
    ck_assert_ptr_eq(f->parameters.items[0].variable->owner, f);
    ck_assert_ptr_eq(f->instructions.items[0].operands[0].function, f);
    module_free(module);
}
END_TEST

TEST(inner_names_hide_outer_ones)
{
    struct module *module = assemble_body("mov.b32 %r1, 0; { .reg .b32 %r1; L: mov.b32 %r1, %r2; bra L; }"
                                          "{ bra L; } mov.b32 %r1, %r2; L:");
    const struct function *kernel = last_function(module);
    const struct instruction *code = kernel->instructions.items;
    ck_assert_uint_eq(kernel->registers.count, 3);
    ck_assert(code[0].operands[0].reg != code[1].operands[0].reg);
    ck_assert(code[0].operands[0].reg == code[4].operands[0].reg);
    ck_assert_uint_eq(kernel->labels.items[code[2].operands[0].label].instruction, 1);
    ck_assert_uint_eq(kernel->labels.items[code[3].operands[0].label].instruction, 5);
    ck_assert_str_ne(kernel->labels.items[0].name, kernel->labels.items[1].name);
    module_free(module);
}
END_TEST

TEST(a_head_keeps_bounds_and_pointer_spaces)
{
    struct module *module =
        assemble(".visible .entry _Z4sortILi8EEvPf(.param .u64 .ptr.shared.align 16 p,"
                 ".param .align 8 .b8 s[24]) .maxntid 16, 4 .minnctapersm 2 .maxnreg 40 {}");
    const struct function *kernel = last_function(module);
    const struct variable *pointer = kernel->parameters.items[0].variable,
                          *by_value = kernel->parameters.items[1].variable;
    ck_assert_str_eq(kernel->source_name, "sort<8>");
    ck_assert_mem_eq(kernel->max_threads, ((uint32_t[]){16, 4, 1}), sizeof kernel->max_threads);
    ck_assert(kernel->min_blocks_per_sm == 2 && kernel->max_registers == 40);
    ck_assert(pointer->space == SPACE_PARAM && pointer->pointer_space == SPACE_SHARED &&
              pointer->alignment == 8);
    ck_assert(by_value->bytes == 24 && by_value->alignment == 8 && by_value->id != pointer->id);
    module_free(module);
}
END_TEST

TEST(inlined_calls_form_a_chain)
{
    struct module *module =
        assemble(".entry k() { .loc 1 30 5\n"
                 ".loc 1 20 3, function_name $a, inlined_at 1 30 5\n"
                 ".loc 2 10 1, function_name $b + 4, inlined_at 1 20 3\n ret; }"
                 ".file 2 \"dir\\\\b.h\", 0, 0 .section .debug_str { $a: .b8 1 // }\n $b: }");
    const struct origin *origin = &instruction_at(module, 0)->origin;
    ck_assert(origin->line == 10 && origin->inlined_at->line == 20 &&
              origin->inlined_at->inlined_at->line == 30);
    ck_assert_ptr_null(origin->inlined_at->inlined_at->inlined_at);
    ck_assert_str_eq(module_file_name(module, origin->file), "dir\\b.h");
    ck_assert_ptr_null(module_file_name(module, 1));
    module_free(module);
}
END_TEST

TEST(annotations_name_things)
{
    struct module *module =
        assemble(".entry k(.param .u32 p0) {\n"
                 "//@ function \"sum<float, 2>\"\n //@ param p0 \"n\" \"unsigned int\" u32\n"
                 ".shared .b8 s[64]; //@ variable s \"a \\\"b\\\"\" f32 4 16\n"
                 "//@%p1 bra old;\n exit;\n //@ select\n ret; }");
    const struct function *kernel = last_function(module);
    ck_assert_str_eq(kernel->source_name, "sum<float, 2>");
    ck_assert_str_eq(kernel->parameters.items[0].variable->annotation->fields.items[2], "unsigned int");
    ck_assert_str_eq(kernel->variables.items[0]->source_name, "a \"b\"");
    ck_assert(kernel->annotations.count == 4 && LIST_LAST(&kernel->annotations).instruction == 1);
    module_free(module);
}
END_TEST

static const struct {
    const char *ptx;
    uint32_t bits;
} address_sizes[] = {
    {".entry k() { .reg .b32 a; ld.shared.b32 a, [a]; }", 64},
    {".entry k() { .reg .b32 a; ld.global.b32 a, [a]; }", 32},
    {".address_size 32 .entry k() {}", 32},
    {"\xEF\xBB\xBF.version 1.4\r\n.target sm_10\r\n.entry k { .reg .f32 a; mad.f32 a, a, a, a; }\r\n", 64},
};

TEST_EACH(a_missing_address_size_is_inferred, COUNT_OF(address_sizes))
{
    struct module *module = assemble(address_sizes[_i].ptx);
    ck_assert_uint_eq(module->address_bits, address_sizes[_i].bits);
    module_free(module);
}
END_TEST
