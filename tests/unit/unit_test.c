#include "tests/unit/unit_test.h"

#include <stdlib.h>
#include <string.h>

enum { TIMEOUT_SECONDS = 120 };

static Suite *suite;

void unit_test_register(const char *file, const TTest *const *test, int repeats)
{
    static TCase *group;
    static const char *group_file;
    if (!suite)
        suite = suite_create("unit");
    if (!group_file || strcmp(file, group_file) != 0) {
        group_file = file;
        group = tcase_create(strrchr(file, '/') + 1);
        tcase_set_timeout(group, TIMEOUT_SECONDS);
        suite_add_tcase(suite, group);
    }
    tcase_add_loop_test(group, *test, 0, repeats);
}

int main(void)
{
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
