/* Input that is huge, deep or cut short gets an error, never a crash. */
#include "tests/unit/ptx/assemble.h"

static const struct {
    const char *start, *repeated, *message;
} repetitions[] = {
    {".entry k() ", "{", "nested more than"},
    {".global .u32 a = ", "(", "nested more than"},
    {".global .u32 a = ", "-", "nested more than"},
    {".global .u32 a = ", "1?1:", "nested more than"},
    {".global .u32 a", "[1]", "dimensions"},
    {".entry k() { add", ".s32", "too long"},
    {".entry k() { ", "x;", "further errors are not shown"},
    {"", "\x01", "control character"},
};

TEST_EACH(endless_repetition_is_refused, COUNT_OF(repetitions))
{
    struct text ptx = {0};
    text_add(&ptx, repetitions[_i].start);
    for (int i = 0; i < 100000; i++)
        text_add(&ptx, repetitions[_i].repeated);
    assert_refused(ptx.data, ptx.length, repetitions[_i].message);
    text_free(&ptx);
}
END_TEST

static const char *const explosions[][2] = {
    {".global .u32 a<2000000000>;", "expands to more"},
    {".entry k() { T: .branchtargets L<2000000000>; }", "expands to more"},
    {".global .u64 a[0x100000000][0x100000000];", "larger than any GPU"},
    {".global .u64 a[-1];", "larger than any GPU"},
    {".entry k() { .reg .b32 r<99999999999>; }", "from 0 to 4294967295"},
};

TEST_EACH(short_text_cannot_take_all_memory, COUNT_OF(explosions))
{
    assert_refused(explosions[_i][0], strlen(explosions[_i][0]), explosions[_i][1]);
}
END_TEST

TEST(only_what_is_used_takes_room)
{
    struct module *module = assemble(".global .u32 a[1000000000] = {1};"
                                     ".entry k() { .reg .b32 %r<2000000000>; mov.b32 %r1999999999, %r0; }");
    ck_assert_uint_eq(last_function(module)->registers.count, 2);
    ck_assert_uint_eq(module->variables.items[0]->initial_bytes, 4);
    module_free(module);
}
END_TEST

TEST(a_kernel_cut_short_anywhere_is_an_error)
{
    static const char ptx[] =
        ".entry k(.param .u64 p) { /* c */ .reg .v2 .b64 v; .pragma \"a\\\"\"; //@ x \"y\n"
        "L: ld.param.u64 v.x, [p+(1<<3)]; T: .branchtargets L; brx.idx 0, T; }";
    for (size_t length = 1; length < strlen(ptx); length++)
        if (length < strlen(".entry k") || length > strlen(".entry k(.param .u64 p) "))
            assert_refused(ptx, length, "error:");
    module_free(assemble(ptx));
}
END_TEST
