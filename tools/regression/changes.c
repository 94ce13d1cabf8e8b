#include "tools/regression/changes.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tools/launch/expectation.h"

enum {
    SHOWN_SETTINGS = 4,
    SHOWN_FIGURES = 5,
    SHOWN_LINES = 4,
    SHOWN_COSTLY_LINES = 2,
    SHOWN_TEXT_BYTES = 90
};

/* Any change shifts the stalls of most lines a little. Those below this share of the largest are left out. */
#define NOISE 0.02

/* The rows of one heading, of which only the first few are shown. */
static void print_rows(const char *heading, struct words rows, size_t most)
{
    for (size_t i = 0; i < rows.count && i < most; i++)
        fprintf(stderr, "  %-9s%s\n", i ? "" : heading, rows.items[i]);
    if (rows.count > most)
        fprintf(stderr, "  %-9sand %zu more\n", "", rows.count - most);
}

/* ---- Causes ---- */

/* A setting that only one of them has comes from another version. */
static struct words changed_settings(const struct record *before, const struct record *now)
{
    struct words old = words_split(before->settings, ' '), new = words_split(now->settings, ' '), rows = {0};
    for (size_t i = 0; i < new.count; i++) {
        size_t length = strcspn(new.items[i], "=");
        for (size_t k = 0; k < old.count; k++)
            if (strncmp(old.items[k], new.items[i], length + 1) == 0 &&
                strcmp(old.items[k], new.items[i]) != 0)
                words_add(&rows, lasting_format("a setting changed: %.*s %s -> %s", (int)length, new.items[i],
                                                old.items[k] + length + 1, new.items[i] + length + 1));
    }
    return rows;
}

static struct words changed_inputs(const struct record *before, const struct record *now)
{
    bool differs[INPUT_COUNT];
    for (size_t i = 0; i < INPUT_COUNT; i++)
        differs[i] = before->inputs[i] != now->inputs[i];
    struct words rows = {0};
    if (differs[INPUT_PTX] && differs[INPUT_SOURCE])
        words_add(&rows, "the kernel's file changed");
    else if (differs[INPUT_PTX] && !differs[INPUT_OPTIONS])
        words_add(&rows, "the same file gives other PTX: a header changed, or the compiler did");
    if (differs[INPUT_OPTIONS])
        words_add(&rows, "the launch's options changed");
    else if (differs[INPUT_DATA])
        words_add(&rows, "the data in the buffers changed");
    if (strcmp(before->version, now->version) != 0)
        words_add(&rows,
                  lasting_format("the simulator changed: version %s -> %s", before->version, now->version));
    return rows;
}

static void print_causes(const struct record *before, const struct record *now, bool has_moved)
{
    struct words causes = changed_inputs(before, now);
    size_t most = causes.count + SHOWN_SETTINGS;
    words_append(&causes, changed_settings(before, now));
    if (!has_moved)
        causes = words_split("every figure is as it was, so only the expectation changed", '\n');
    else if (!causes.count)
        words_add(&causes,
                  lasting_format("the simulator changed: the inputs are the same, so this is another build "
                                 "of %s",
                                 now->version));
    print_rows("Cause", causes, most);
}

/* ---- Figures ---- */

static const char *movement(const char *name, uint64_t before, uint64_t now)
{
    return lasting_format("%s %" PRIu64 " -> %" PRIu64, name, before, now);
}

/* From 0 to 1. */
static double relative_change(const struct record *before, const struct record *now, size_t figure)
{
    double old = (double)before->figures[figure], new = (double)now->figures[figure];
    return old == new || before->figures[figure] == FIGURE_UNKNOWN ? 0 : fabs(new - old) / fmax(old, new);
}

/* The cycles, and then the others, by how much they have moved. */
static struct words moved_figures(const struct record *before, const struct record *now)
{
    struct words keys = figure_keys(), rows = {0};
    double *changes = lasting_alloc(keys.count, sizeof *changes);
    for (size_t i = 0; i < keys.count; i++)
        changes[i] = relative_change(before, now, i);
    for (size_t next = words_find(keys, "cycles"), turn = 0; turn < keys.count; turn++) {
        uint64_t old = before->figures[next], new = now->figures[next];
        if (changes[next] > 0)
            words_add(&rows, lasting_format("%s (%s)", movement(keys.items[next], old, new),
                                            figure_change(old, new)));
        changes[next] = 0;
        for (size_t i = 0; i < keys.count; i++)
            next = changes[i] > changes[next] ? i : next;
    }
    return rows;
}

/* ---- Lines ---- */

/* Either may be NULL. */
struct line_pair {
    const struct line_record *before, *now;
};

static uint64_t figure_of(const struct line_record *line, size_t figure)
{
    return line ? line->figures[figure] : 0;
}

/* Where the work changed is the cause, and where the waiting did is often only an effect. */
static double weight_of(const struct line_pair *pair, bool of_stalls)
{
    double weight = 0;
    for (size_t i = 0; i < LINE_FIGURE_COUNT; i++) {
        uint64_t before = figure_of(pair->before, i), now = figure_of(pair->now, i);
        if ((i == LINE_STALLS) == of_stalls)
            weight += (double)(now > before ? now - before : before - now);
    }
    return weight;
}

static int heavier_first(const struct line_pair *a, const struct line_pair *b, bool of_stalls)
{
    return (weight_of(a, of_stalls) < weight_of(b, of_stalls)) -
           (weight_of(a, of_stalls) > weight_of(b, of_stalls));
}

static int by_stalls(const void *left, const void *right)
{
    const struct line_pair *a = left, *b = right;
    int order = heavier_first(a, b, true);
    uint32_t first = (a->now ? a->now : a->before)->number, second = (b->now ? b->now : b->before)->number;
    return order ? order : (first > second) - (first < second);
}

static int by_work(const void *left, const void *right)
{
    int order = heavier_first(left, right, false);
    return order ? order : by_stalls(left, right);
}

/* By their text, so that lines inserted above do not matter. A line whose text is new was edited, and takes
 * the place of the one that followed its predecessor. Returns the number of pairs. */
static size_t pair_lines(const struct record *before, const struct record *now, struct line_pair *pairs)
{
    bool *is_paired = lasting_alloc(before->line_count, sizeof *is_paired);
    for (size_t i = 0, start = 0; i < now->line_count; i++) {
        pairs[i].now = &now->lines[i];
        for (size_t tried = 0; tried < before->line_count && !pairs[i].before; tried++) {
            size_t old = (start + tried) % before->line_count;
            if (!is_paired[old] && before->lines[old].text_mark == now->lines[i].text_mark) {
                pairs[i].before = &before->lines[old];
                is_paired[old] = true;
                start = old + 1;
            }
        }
    }
    for (size_t i = 0, old = 0; i < now->line_count; i++) {
        if (!pairs[i].before && old < before->line_count && !is_paired[old]) {
            pairs[i].before = &before->lines[old];
            is_paired[old] = true;
        }
        old = pairs[i].before ? (size_t)(pairs[i].before - before->lines) + 1 : old;
    }
    size_t count = now->line_count;
    for (size_t old = 0; old < before->line_count; old++)
        if (!is_paired[old])
            pairs[count++].before = &before->lines[old];
    return count;
}

static const char *line_row(const struct line_pair *pair, bool is_change)
{
    static const char *const names[] = {[LINE_INSTRUCTIONS] = "instructions",
                                        [LINE_STALLS] = "stall cycles",
                                        [LINE_SECTORS] = "sectors",
                                        [LINE_CONFLICTS] = "bank conflicts",
                                        [LINE_DIVERGENCE] = "divergent branches"};
    struct words parts = {0};
    for (size_t i = 0; i < LINE_FIGURE_COUNT; i++) {
        uint64_t before = figure_of(pair->before, i), now = figure_of(pair->now, i);
        if (before != now)
            words_add(&parts, is_change ? movement(names[i], before, now)
                                        : lasting_format("%s %" PRIu64, names[i], now));
    }
    const struct line_record *line = pair->now;
    if (!line)
        return lasting_format("the former line %" PRIu32 ": %s", pair->before->number,
                              words_join(parts, ", "));
    return lasting_format("%s:%" PRIu32 ": %s%s%.*s", line->file, line->number, words_join(parts, ", "),
                          *line->text ? "\n               " : "", SHOWN_TEXT_BYTES, line->text);
}

static struct words line_rows(const struct record *before, const struct record *now, bool is_change)
{
    struct line_pair *pairs = lasting_alloc(before->line_count + now->line_count, sizeof *pairs);
    size_t count = pair_lines(before, now, pairs);
    qsort(pairs, count, sizeof *pairs, is_change ? by_work : by_stalls);
    double most_work = 0, most_stalls = 0;
    for (size_t i = 0; i < count; i++) {
        most_work = fmax(most_work, weight_of(&pairs[i], false));
        most_stalls = fmax(most_stalls, weight_of(&pairs[i], true));
    }
    struct words rows = {0};
    for (size_t i = 0; i < count; i++)
        if (weight_of(&pairs[i], false) > NOISE * most_work ||
            weight_of(&pairs[i], true) > NOISE * most_stalls)
            words_add(&rows, line_row(&pairs[i], is_change));
    return rows;
}

bool changes_are_none(const struct record *before, const struct record *now)
{
    return before && !moved_figures(before, now).count;
}

void changes_explain(const struct record *before, const struct record *now, const char *kernel)
{
    if (!before) {
        struct words rows = line_rows(&(struct record){0}, now, false);
        rows.count = rows.count < SHOWN_COSTLY_LINES ? rows.count : SHOWN_COSTLY_LINES;
        fprintf(stderr, "Where %s waits most:\n", kernel);
        print_rows("Lines", rows, SHOWN_COSTLY_LINES);
        return;
    }
    struct words figures = moved_figures(before, now);
    fprintf(stderr, "Since the baseline of %s:\n", kernel);
    print_causes(before, now, figures.count);
    print_rows("Figures", figures, SHOWN_FIGURES);
    print_rows("Lines", line_rows(before, now, true), SHOWN_LINES);
}
