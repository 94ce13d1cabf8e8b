#include "tools/sweep/sweep.h"

#include <string.h>

#include "tools/common/fingerprint.h"
#include "tools/sweep/formula.h"
#include "tools/sweep/inputs.h"

static bool read_total_threads(const struct sweep *sweep, size_t index, struct point *point, unsigned *used)
{
    static const struct option option = {.name = "--total-threads"};
    const char *shape = formulas_expand(sweep->total_threads, &sweep->axes, index, used);
    if (!shape || !option_shape(point->total_threads, &option, shape))
        return false;
    if (point->settings.grid[0])
        return fail("--total-threads works the grid out, so it cannot be given too");
    /* It stands for the real one, so that a default launch counts it as given. */
    words_add(&point->words, "--grid=1");
    point->settings.grid[0] = 1;
    return true;
}

static bool read_point(const struct sweep *sweep, size_t index, struct point *point, unsigned *used)
{
    *point = (struct point){.settings = SETTINGS_DEFAULTS};
    for (size_t i = 0; i < sweep->words.count; i++) {
        const char *word = formulas_expand(sweep->words.items[i], &sweep->axes, index, used);
        if (!word)
            return false;
        words_add(&point->words, word);
    }
    axes_add_options(&sweep->axes, index, &point->words);
    struct settings *settings = &point->settings;
    if (!options_read(settings_launch_options(), point->words, NULL, settings, &settings->files))
        return false;
    settings->path = options_only_file(settings->files);
    return settings->path && (!sweep->total_threads || read_total_threads(sweep, index, point, used));
}

bool sweep_point(const struct sweep *sweep, size_t index, struct point *point)
{
    unsigned used = 0;
    return read_point(sweep, index, point, &used);
}

static bool check_variables(const struct axes *axes, unsigned used)
{
    for (size_t i = 0; i < axes->count; i++) {
        const char *name = axes->items[i].name;
        if (!axes->items[i].option && !(used >> i & 1))
            return fail(
                "--vary %s changes nothing, since no option has {%s}; a macro is define:%s, an argument "
                "arg:%s and a setting set:%s%s",
                name, name, name, name, name, axis_suggestion(name));
    }
    return true;
}

static bool check_gpus(const struct axes *axes)
{
    const struct axis *axis = axes_find_target(axes, "gpu");
    for (size_t i = 0; axis && i < axis->values.count; i++) {
        struct simt_device *device =
            device_open(&(struct device_choices){.gpu = axis->values.items[i]}, 1, NULL);
        if (!device)
            return false;
        simt_device_free(device);
    }
    return true;
}

/* Either would give a table that looks right, and is not. */
static void warn_of_traps(const struct sweep *sweep, const struct point *first, const struct inputs *inputs)
{
    const struct axes *axes = &sweep->axes;
    if (axes_find_target(axes, "block") && !first->settings.grid[0])
        warning("the grid stays as it is, so larger blocks are more threads; --total-threads N keeps their "
                "number");
    for (const struct axis *axis = axes->items; axis < axes->items + axes->count; axis++)
        if (axis->option && strcmp(axis->option, "-D") == 0 && !inputs_mention(inputs, axis->name) &&
            !strstr(words_join(sweep->words, " "), axis->name))
            warning("the source never mentions the macro %s", axis->name);
}

bool sweep_check(const struct sweep *sweep, struct words *files, uint64_t *fingerprint)
{
    const struct axes *axes = &sweep->axes;
    if (!axes->count)
        return fail("nothing is varied; add an axis, as in --vary block=64,128,256, or --merge the results "
                    "of shards");
    struct inputs inputs = {0};
    struct point point, first = {0};
    unsigned used = 0;
    *fingerprint = 0;
    for (size_t i = 0; i < axes_point_count(axes); i++) {
        if (!read_point(sweep, i, &point, &used) || !inputs_add(&inputs, &point))
            return false;
        first = i ? first : point;
        *fingerprint = fingerprint_words(*fingerprint, point.words);
        *fingerprint = fingerprint_bytes(*fingerprint, point.total_threads, sizeof point.total_threads);
    }
    if (!check_variables(axes, used) || !check_gpus(axes))
        return false;
    warn_of_traps(sweep, &first, &inputs);
    *files = inputs.paths;
    *fingerprint = fingerprint_bytes(*fingerprint, &inputs.fingerprint, sizeof inputs.fingerprint);
    return true;
}
