#include "isa/diag.h"
#include "tests/unit/unit_test.h"

TEST(an_error_shows_its_place_line_and_caret)
{
    const char text[] = "first\r\n\tadd é, b\r\n";
    struct source_file file = {"a.ptx", text, sizeof text - 1};
    struct diag diag = {0};
    ck_assert(!diag_error(&diag, (struct source_loc){&file, 2, 10}, "no '%s'", "b"));
    ck_assert_str_eq(text_string(&diag.text), "a.ptx:2:10: error: no 'b'\n\tadd é, b\n\t       ^\n");
    diag_free(&diag);
}

TEST(a_misspelt_word_finds_its_nearest_candidate)
{
    struct spelling spelling = {.word = "thraedIdx"};
    spelling_consider(&spelling, "blockIdx");
    ck_assert_ptr_null(spelling.best);
    spelling_consider(&spelling, "threadIdx");
    ck_assert_str_eq(spelling.best, "threadIdx");
}
