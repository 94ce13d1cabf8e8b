/* Literals and constant expressions, by the rules of the PTX manual. */
#include "tests/unit/ptx/assemble.h"

static const struct {
    const char *statement;
    uint64_t bits;
} constants[] = {
    {"mov.u32 %r0, 017;", 15},
    {"mov.u32 %r0, 0b101U;", 5},
    {"mov.u32 %r0, 0x1e+2;", 32},
    {"mov.u16 %h0, -1;", 0xFFFF},
    {"mov.u32 %r0, 0x1ffffffff;", 0xFFFFFFFF},
    {"mov.u32 %r0, WARP_SZ * 2 - 1;", 63},
    {"mov.u32 %r0, 1 + 2 * 3 << 1 | 1;", 15},
    {"mov.u32 %r0, 10 - 3 - 2;", 5},
    {"mov.u32 %r0, -1 < 0 ? 7 % 4 : 9;", 3},
    {"mov.u32 %r0, -1 < 0U;", 0},
    {"mov.u32 %r0, !0 && (2 != 2 || 1.5 >= 1.0);", 1},
    {"mov.s64 %rd0, -8 >> 1;", (uint64_t)-4},
    {"mov.s64 %rd0, (.u64)-8 >> 60;", 15},
    {"mov.s64 %rd0, -7 / 2;", (uint64_t)-3},
    {"mov.s64 %rd0, (.s64)0x8000000000000000 / -1;", 0x8000000000000000},
    {"mov.pred %p0, -1;", 1},
    {"mov.f32 %f0, 0.1;", 0x3DCCCCCD},
    {"mov.f32 %f0, -.5e1;", 0xC0A00000},
    {"mov.f32 %f0, 1.0 / 4.0;", 0x3E800000},
    {"mov.f32 %f0, 0d3FF8000000000000;", 0x3FC00000},
    {"mov.f32 %f0, 0f7F800001;", 0x7F800001},
    {"mov.b32 %r0, 0F3f800000;", 0x3F800000},
    {"mov.f64 %fd0, 0.1;", 0x3FB999999999999A},
    {"mov.f64 %fd0, -0.0;", 0x8000000000000000},
    {"mov.f64 %fd0, 0f3F800000;", 0x3F800000}, /* read from the machine code that ptxas 13.0 makes */
};

TEST_EACH(a_constant_is_converted_to_the_instructions_type, COUNT_OF(constants))
{
    struct module *module = assemble_body(constants[_i].statement);
    const struct operand *source = &instruction_at(module, 0)->operands[1];
    ck_assert_int_eq(source->kind, OPERAND_IMMEDIATE);
    ck_assert_uint_eq(source->bits, constants[_i].bits);
    module_free(module);
}
END_TEST
