/* What the assembler's tests share. */
#include "tests/unit/ptx/assemble.h"

struct module *assemble(const char *ptx)
{
    struct diag diag = {0};
    struct module *module = ptx_assemble(&(struct source_file){"test.ptx", ptx, strlen(ptx)}, &diag);
    ck_assert_msg(module, "%.1000s", text_string(&diag.text));
    diag_free(&diag);
    return module;
}

struct module *assemble_body(const char *statements)
{
    struct text ptx = {0};
    text_format(&ptx,
                ".entry k() { .reg .pred %%p<8>; .reg .b16 %%h<8>; .reg .b32 %%r<8>; .reg .b64 %%rd<8>;"
                ".reg .f32 %%f<8>; .reg .f64 %%fd<8>;\n%s\n}",
                statements);
    struct module *module = assemble(ptx.data);
    text_free(&ptx);
    return module;
}

void assert_refused(const char *ptx, size_t length, const char *expected)
{
    struct diag diag = {0};
    ck_assert_ptr_null(ptx_assemble(&(struct source_file){"test.ptx", ptx, length}, &diag));
    ck_assert_msg(strstr(text_string(&diag.text), expected), "%.1000s", text_string(&diag.text));
    diag_free(&diag);
}
