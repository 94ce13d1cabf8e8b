/* Check tests that register themselves, so that a new test is written once. */
#pragma once

#include <check.h>

/* Runs the test with `_i` from 0 to `repeats` - 1. */
void unit_test_register(const char *file, const TTest *const *test, int repeats);

#define TEST_EACH(name, repeats)                                   \
    static const TTest *name;                                      \
    __attribute__((constructor)) static void register_##name(void) \
    {                                                              \
        unit_test_register(__FILE__, &(name), (int)(repeats));     \
    }                                                              \
    START_TEST(name)

#define TEST(name) TEST_EACH(name, 1)
