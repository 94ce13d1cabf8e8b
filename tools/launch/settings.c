#include "tools/launch/settings.h"

#include <string.h>

bool option_shape(void *field, const struct option *option, const char *value)
{
    uint32_t *shape = field;
    struct words sizes = words_split(value, ',');
    for (size_t i = 0; i < 3; i++) {
        uint64_t size = 1;
        if (sizes.count > 3 || (i < sizes.count && !parse_count(sizes.items[i], &size)) || !size ||
            size > UINT32_MAX)
            return fail("%s takes X[,Y[,Z]], each a whole number from 1 to %u, not '%s'", option->name,
                        UINT32_MAX, value);
        shape[i] = (uint32_t)size;
    }
    return true;
}

static bool option_decimal(void *field, const struct option *option, const char *value)
{
    bool is_comma = strcmp(value, "comma") == 0;
    *(enum decimal_mark *)field = is_comma ? DECIMAL_COMMA : DECIMAL_POINT;
    return is_comma || strcmp(value, "point") == 0 ||
           fail("%s takes 'point' or 'comma', not '%s'", option->name, value);
}

size_t bindings_count(const struct binding *bindings, enum binding_kind kind)
{
    size_t count = 0;
    for (; bindings; bindings = bindings->next)
        count += bindings->kind == kind;
    return count;
}

struct binding *bindings_find(struct binding *bindings, enum binding_kind kind, const char *name)
{
    while (bindings && (bindings->kind != kind || strcmp(bindings->name, name) != 0))
        bindings = bindings->next;
    return bindings;
}

static bool add_binding(struct binding **list, enum binding_kind kind, const struct option *option,
                        const char *text)
{
    enum { SHOWN_BYTES = 60 };
    size_t name_length = strcspn(text, "=:");
    if (!name_length || text[name_length] != '=' || !text[name_length + 1])
        return fail("%s takes %s, not '%s'", option->name, option->value_name, text);
    const char *name = lasting_format("%.*s", (int)name_length, text);
    struct binding *binding = bindings_find(*list, kind, name);
    if (binding && !binding->is_default)
        return fail("%s %s is given twice", option->name, name);
    if (!binding) {
        while (*list)
            list = &(*list)->next;
        binding = *list = lasting_alloc(1, sizeof *binding);
    }
    const char *context =
        lasting_format("%s %.*s%s", option->name, SHOWN_BYTES, text, strlen(text) > SHOWN_BYTES ? "..." : "");
    *binding = (struct binding){kind, name, text + name_length + 1, context, .next = binding->next};
    return true;
}

static bool option_argument(void *field, const struct option *option, const char *value)
{
    return add_binding(field, BINDS_ARGUMENT, option, value);
}

static bool option_symbol(void *field, const struct option *option, const char *value)
{
    return add_binding(field, BINDS_SYMBOL, option, value);
}

static bool option_buffer(void *field, const struct option *option, const char *value)
{
    return add_binding(field, BINDS_BUFFER, option, value);
}

/* The options before it hold for this run too, except those that name a file for one run to write. */
static bool option_versus(void *field, const struct option *option, const char *value)
{
    if (value)
        return fail("%s takes no value; the options of the other run follow it", option->name);
    struct settings *settings = field;
    for (struct binding *binding = settings->bindings; binding; binding = binding->next)
        binding->is_default = true;
    settings->json = NULL;
    settings->saves = settings->tracing.files = (struct words){0};
    return true;
}

#define FIELD(member) .offset = offsetof(struct settings, member)
/* A file that somebody else wrote may describe its launch, but not choose what we write. */
#define IN_FILE .in_file = true

// clang-format off
static const struct option option_table[] = {
    {.help = "The launch"},
    {"--kernel", "NAME", "Which kernel, if the file has several", option_string, FIELD(kernel), IN_FILE},
    {"--grid", "X[,Y[,Z]]", "Blocks in the grid", option_shape, FIELD(grid), IN_FILE},
    {"--block", "X[,Y[,Z]]", "Threads in a block", option_shape, FIELD(block), IN_FILE},
    {"--shared", "BYTES", "Dynamic shared memory for each block",
     option_number, FIELD(shared_bytes), .most = UINT32_MAX, IN_FILE},
    {"--arg", "NAME=VALUE", "A kernel argument, matched by name or else in order",
     option_argument, FIELD(bindings), IN_FILE},
    {"--symbol", "NAME=BUFFER", "Contents of a __constant__ or __device__ variable",
     option_symbol, FIELD(bindings), IN_FILE},
    {"--buffer", "NAME=BUFFER", "A further buffer, for arguments to point into",
     option_buffer, FIELD(bindings), IN_FILE},
    {"--decimal", "point|comma", "The decimal mark of data files that leave it open",
     option_decimal, FIELD(decimal), IN_FILE},
    {"--cooperative", NULL, "Keep all blocks resident, for a grid-wide barrier",
     option_flag, FIELD(cooperative), IN_FILE},
    COMPILE_OPTIONS(struct settings),

    {.help = "The GPU"},
    GPU_OPTIONS(struct settings),
    {"--functional", NULL, "Results and access counters only, no timing", option_flag, FIELD(functional)},
    {"--as-written", NULL, "Time the PTX as it stands, not as ptxas would compile it",
     option_flag, FIELD(as_written), IN_FILE},
    {"--registers", "N", "Registers for each thread, instead of the estimate",
     option_number, FIELD(registers), .least = 1, .most = UINT16_MAX, IN_FILE},
    {"--max-registers", "N", "Cap the estimate, and spill the rest",
     option_number, FIELD(max_registers), .least = 1, .most = UINT16_MAX, IN_FILE},
    {"--warm-caches", NULL, "Time a second launch, after one that fills the caches",
     option_flag, FIELD(warm_caches), IN_FILE},

    {.help = "The results"},
    {"--print", "NAME", "Print a buffer, or the part NAME[FIRST:END]", option_words, FIELD(prints), IN_FILE},
    {"--save", "NAME=PATH", "Write a buffer as .bin, .npy, .csv, .tsv, .txt, .pgm, .ppm or .pnm", option_words, FIELD(saves)},
    {"--json", "PATH", "Write the statistics; - is standard output", option_string, FIELD(json)},
    {"--expect", "KEY=VALUE", "Fail unless a figure has this value; also <= and >=",
     option_words, FIELD(expectations)},
    {"--quiet", NULL, "No summary and no progress line", option_flag, FIELD(quiet)},

    {.help = "Looking inside"},
    {"--step", NULL, "Stop at a debugger's prompt; implies --functional and -O0", option_flag, FIELD(step)},
    TRACING_OPTIONS(struct settings),
    {"--report", "PATH", "Write an HTML page with diagrams of the run", option_string, FIELD(report_path)},
    {"--versus", NULL, "Compare with another run, changed by the options that follow", option_versus, .offset = 0},
    {"--occupancy", NULL, "No launch: how many such blocks fit an SM; FILE is optional", option_flag, FIELD(occupancy)},

    {.help = "The checkers"},
    CHECKING_OPTIONS(struct settings),

    {.help = "A whole program: a .cu file with main, and no launch given"},
    PROGRAM_OPTIONS(struct settings),

    {.help = "The simulator"},
    {"--max-instructions", "N", "Stop after about N warp instructions",
     option_number, FIELD(max_instructions), .least = 1, .most = INT64_MAX},
    {"--threads", "N", "Host threads; no result depends on it",
     option_number, FIELD(threads), .least = 1, .most = 1024},
    {"--vector-build", "NAME", "portable, avx2 or avx512; no result depends on it",
     option_string, FIELD(vector_build)},
    {"--list-kernels", NULL, "List the file's kernels and their parameters", option_flag, FIELD(list_kernels)},
    {"--list-settings", NULL, "List the GPU's settings", option_flag, FIELD(list_settings)},
    {"--list-figures", NULL, "List the keys for --expect", option_flag, FIELD(list_figures)},
    QUESTION_OPTIONS(struct settings),
    {0},
};
// clang-format on

bool settings_read(struct settings *settings, struct words words, const char *file, struct words *operands)
{
    return options_read(option_table, words, file, settings, operands);
}

const struct option *settings_options(void)
{
    return option_table;
}

bool option_describes_launch(const struct option *option)
{
    return option->offset >= offsetof(struct settings, kernel) &&
           option->offset < offsetof(struct settings, prints);
}

static bool option_refused(void *field, const struct option *option, const char *value)
{
    (void)field, (void)value;
    return fail("%s does not describe a launch, so it cannot be used here", option->name);
}

const struct option *settings_launch_options(void)
{
    static struct option table[COUNT_OF(option_table)];
    struct option *end = table;
    for (const struct option *option = option_table; option->help; option++) {
        if (option->name) {
            *end = *option;
            end++->read = option_describes_launch(option) ? option->read : option_refused;
        }
    }
    return table;
}

bool settings_check_shape(const struct settings *settings)
{
    return (settings->grid[0] && settings->block[0]) ||
           fail("%s is missing; a launch needs its shape, as in --grid 4 --block 256",
                settings->grid[0] ? "--block" : "--grid");
}
