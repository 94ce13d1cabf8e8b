/* What the assembler's tests share. */
#pragma once

#include "asm/ptx/assembler.h"
#include "tests/unit/unit_test.h"

/* Fails the test if the text has an error. */
struct module *assemble(const char *ptx);
/* The statements become the body of a kernel that has %p, %h, %r, %rd, %f and %fd registers 0 to 7. */
struct module *assemble_body(const char *statements);
/* Fails the test unless the text is refused with a message that contains `expected`. */
void assert_refused(const char *ptx, size_t length, const char *expected);

static inline const struct function *last_function(const struct module *module)
{
    return LIST_LAST(&module->functions);
}

static inline const struct instruction *instruction_at(const struct module *module, uint32_t index)
{
    ck_assert_uint_lt(index, last_function(module)->instructions.count);
    return &last_function(module)->instructions.items[index];
}
