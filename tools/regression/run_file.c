#include "tools/regression/run_file.h"

#include <inttypes.h>
#include <string.h>

#include "tools/common/paths.h"
#include "tools/launch/arguments.h"
#include "tools/regression/expect.h"
#include "tools/regression/statement.h"

enum { FORMAT = 1 };
/* Every case copies what the cases share, so these keep the product small. */
enum {
    MOST_LAUNCHES = 5000,
    MOST_BUFFERS = 256,
    MOST_GPUS = 32,
    MOST_OPTION_BYTES = 2048,
    MOST_POINTS = 1000000
};

struct parser {
    struct run_file *file;
    const struct option *launch_options;
    unsigned line;
    struct run_case shared;
    struct run_case *current; /* `shared` until the first case */
    struct launch_step *launch;
    struct expect **expects_end;
    struct expect_scope scope;
    size_t launch_count;
};

struct words run_case_gpus(const struct run_case *run_case)
{
    struct words gpus = run_case->gpus;
    const char *chosen = run_case->launches->settings.device.gpu;
    if (!gpus.count)
        words_add(&gpus, chosen ? chosen : "h100");
    return gpus;
}

static bool read_source(struct parser *parser, struct words words)
{
    if (words.count != 1)
        return fail("'source' takes one file, in quotes if it has spaces; -D and -I go on an 'options' line");
    parser->current->source = path_beside(parser->file->path, words.items[0]);
    return true;
}

/* Adds options that may replace the arguments given so far. */
static bool read_overrides(const struct parser *parser, struct words words, struct settings *settings)
{
    for (struct binding *binding = settings->bindings; binding; binding = binding->next)
        binding->is_default = true;
    return options_read(parser->launch_options, words, NULL, settings, &settings->files);
}

/* The options that the cases share, and then the case's own. */
static bool read_case_options(const struct parser *parser, struct settings *settings)
{
    struct words shared = parser->shared.options;
    *settings = (struct settings)SETTINGS_DEFAULTS;
    return read_overrides(parser, shared, settings) &&
           read_overrides(parser, words_from(parser->current->options, shared.count), settings);
}

static bool read_options(struct parser *parser, struct words words)
{
    words_append(&parser->current->options, words);
    if (strlen(words_join(parser->current->options, " ")) > MOST_OPTION_BYTES)
        return fail("the options of a case are longer than the limit of %d bytes", MOST_OPTION_BYTES);
    struct settings tried;
    return read_case_options(parser, &tried) &&
           (!tried.files.count || fail("'%s' is not an option", tried.files.items[0]));
}

static bool read_gpus(struct parser *parser, struct words words)
{
    struct words gpus = parser->current->gpus = split_list(words);
    if (!gpus.count || gpus.count > MOST_GPUS)
        return fail("'gpus' takes from 1 to %d names, as in: gpus a100 h100", MOST_GPUS);
    for (size_t i = 0; i < gpus.count; i++)
        if (words_find(gpus, gpus.items[i]) != i)
            return fail("'%s' is given twice", gpus.items[i]);
    return true;
}

static bool read_points(struct parser *parser, struct words words)
{
    static const struct option points = {"'points'", .most = MOST_POINTS};
    return option_number(&parser->current->points, &points, words_join(words, " "));
}

static bool read_keep_caches(struct parser *parser, struct words words)
{
    parser->current->keeps_caches = true;
    return !words.count || fail("nothing follows 'keep-caches'");
}

static bool add_buffer(struct parser *parser, struct binding binding)
{
    struct binding **end = &parser->current->buffers;
    for (; *end; end = &(*end)->next)
        if (strcmp((*end)->name, binding.name) == 0)
            return fail("line %u already has a buffer named '%s'", (*end)->line, binding.name);
    if (parser->scope.buffers.count >= MOST_BUFFERS)
        return fail("a case has at most %d buffers", MOST_BUFFERS);
    binding.next = NULL;
    *end = lasting_alloc(1, sizeof **end);
    **end = binding;
    words_add(&parser->scope.buffers, binding.name);
    return true;
}

/* buffer: NAME '=' TYPE:COUNT[:INIT] */
static bool read_buffer(struct parser *parser, struct words words)
{
    const char *text = words_join(words, " "), *equals = text + strcspn(text, " =:@[+");
    struct binding binding = {BINDS_BUFFER, lasting_format("%.*s", (int)(equals - text), text),
                              .file = parser->file->path, .line = parser->line};
    equals += strspn(equals, " ");
    if (!*binding.name || *equals != '=')
        return fail("'buffer' takes NAME = TYPE:COUNT[:INIT], as in: buffer x = f32:1000:iota");
    binding.value = equals + 1 + strspn(equals + 1, " ");
    binding.context = lasting_format("buffer %s", binding.name);
    struct array array = {0};
    const char *contents;
    return array_parse(&array, binding.value, &contents, binding.context) && add_buffer(parser, binding);
}

/* At the end of the case, since a `buffer` line may follow a launch that uses it. */
static bool check_arguments(const struct parser *parser)
{
    for (const struct launch_step *launch = parser->current->launches; launch; launch = launch->next) {
        statement_set_place(parser->file->path, launch->line);
        if (!arguments_check_spelling(launch->settings.bindings, parser->scope.buffers))
            return false;
    }
    statement_set_place(parser->file->path, parser->line);
    return true;
}

static bool end_case(const struct parser *parser)
{
    if (parser->current->launches)
        return check_arguments(parser);
    statement_set_place(parser->file->path, parser->current->line);
    return fail("this %s has no launch", parser->current == &parser->shared ? "file" : "case");
}

static bool begin_case(struct parser *parser, const char *name)
{
    struct run_case **end = &parser->file->cases;
    for (; *end; end = &(*end)->next)
        if (strcmp((*end)->name, name) == 0)
            return fail("line %u already has a case of this name", (*end)->line);
    struct run_case *run_case = parser->current = *end = lasting_alloc(1, sizeof *run_case);
    const struct run_case *shared = &parser->shared;
    *run_case = (struct run_case){name,
                                  parser->line,
                                  shared->source,
                                  .gpus = shared->gpus,
                                  .points = shared->points,
                                  .keeps_caches = shared->keeps_caches};
    words_append(&run_case->options, shared->options);
    parser->launch = NULL;
    parser->scope = (struct expect_scope){0};
    for (const struct binding *buffer = shared->buffers; buffer; buffer = buffer->next)
        add_buffer(parser, *buffer);
    return true;
}

static bool read_case(struct parser *parser, struct words words)
{
    const char *name = words_join(words, " ");
    if (!*name)
        return fail("a case needs a name");
    if (parser->file->cases && !*parser->file->cases->name)
        return fail("the launch on line %u is in no case; only what the cases share stands before the first",
                    parser->file->cases->line);
    return (!parser->file->cases || end_case(parser)) && begin_case(parser, name);
}

static bool chooses_device(const struct device_choices *device)
{
    const struct checking *checking = &device->checking;
    return device->gpu || device->settings.count || checking->check || checking->accepted.count ||
           checking->shuffle || checking->schedules;
}

static bool read_settings(const struct parser *parser, struct words words, struct settings *settings)
{
    struct settings own = SETTINGS_DEFAULTS;
    if (!read_overrides(parser, words, &own))
        return false;
    if (parser->launch && chooses_device(&own.device))
        return fail(
            "the launches of a case share one GPU and its checkers; choose them on an 'options' line");
    return read_case_options(parser, settings) && read_overrides(parser, words, settings);
}

static void resolve_paths(const struct parser *parser, struct settings *settings)
{
    const char *file = parser->file->path;
    settings->path = settings->files.count ? path_beside(file, settings->files.items[0]) : NULL;
    struct words *folders = &settings->compile.include_folders;
    for (size_t i = 0; i < folders->count; i++)
        folders->items[i] = path_beside(file, folders->items[i]);
    for (struct binding *binding = settings->bindings; binding; binding = binding->next) {
        binding->is_default = false;
        binding->file = file;
    }
}

static bool check_launch(const struct parser *parser, const struct settings *settings)
{
    if (settings->files.count > 1)
        return options_only_file(settings->files);
    if (!settings->files.count && !parser->current->source)
        return fail("this launch names no kernel file, and there is no 'source' line before it");
    if (settings->device.gpu && parser->current->gpus.count)
        return fail("--gpu and 'gpus' both choose the GPU; write 'gpus %s' in this case instead",
                    settings->device.gpu);
    if (settings_check_shape(settings))
        return true;
    note("a run file never uses the default launch at the head of a kernel file");
    return false;
}

static void widen_scope(struct parser *parser, const struct settings *settings)
{
    struct expect_scope *scope = &parser->scope;
    scope->gpus = run_case_gpus(parser->current);
    scope->is_functional = settings->functional;
    scope->is_any_functional |= settings->functional;
    for (const struct binding *binding = settings->bindings; binding; binding = binding->next)
        if (strchr(binding->value, ':'))
            words_add(&scope->buffers, binding->name);
}

static bool read_launch(struct parser *parser, struct words words)
{
    if (++parser->launch_count > MOST_LAUNCHES)
        return fail("a run file has at most %d launches", MOST_LAUNCHES);
    if (!parser->file->cases)
        begin_case(parser, "");
    struct launch_step *launch = lasting_alloc(1, sizeof *launch);
    launch->line = parser->line;
    if (!read_settings(parser, words, &launch->settings) || !check_launch(parser, &launch->settings))
        return false;
    resolve_paths(parser, &launch->settings);
    words_append(&launch->words, parser->current->options);
    words_append(&launch->words, words);
    *(parser->launch ? &parser->launch->next : &parser->current->launches) = launch;
    parser->launch = launch;
    parser->expects_end = &launch->expects;
    widen_scope(parser, &launch->settings);
    return true;
}

static bool read_expect(struct parser *parser, struct words words)
{
    if (!parser->launch)
        return fail("'expect' follows the launch that it checks");
    struct expect *expect = *parser->expects_end = lasting_alloc(1, sizeof *expect);
    parser->expects_end = &expect->next;
    expect->line = parser->line;
    return expect_parse(expect, words, &parser->scope);
}

static const struct {
    const char *keyword;
    bool (*read)(struct parser *parser, struct words words);
    bool precedes_launches;
} statements[] = {
    {"case", read_case, false},     {"buffer", read_buffer, false}, {"launch", read_launch, false},
    {"expect", read_expect, false}, {"source", read_source, true},  {"options", read_options, true},
    {"gpus", read_gpus, true},      {"points", read_points, false}, {"keep-caches", read_keep_caches, true},
};

static bool read_statement(struct parser *parser, struct words words)
{
    const char *keyword = words.items[0];
    struct words keywords = {0};
    struct number number;
    if (number_parse(words_split(keyword, ',').items[0], &number))
        return fail("this line starts with a value; to go on from the line before, end that with a \\");
    for (size_t i = 0; i < COUNT_OF(statements); i++) {
        if (strcmp(keyword, statements[i].keyword) != 0)
            continue;
        if (statements[i].precedes_launches && parser->launch)
            return fail("'%s' holds for a whole case, so it comes before the case's first launch", keyword);
        return statements[i].read(parser, words_from(words, 1));
    }
    for (size_t i = 0; i < COUNT_OF(statements); i++)
        words_add(&keywords, statements[i].keyword);
    const char *hint = suggestion(keyword, keywords.items, keywords.count);
    return fail("unknown statement '%s'%s", keyword,
                *hint ? hint : lasting_format("; a line starts with one of: %s", words_join(keywords, ", ")));
}

static bool read_format(struct words words)
{
    uint64_t format;
    if (words.count != 2 || strcmp(words.items[0], "format") != 0 || !parse_count(words.items[1], &format) ||
        !format)
        return fail("a run file starts with the line 'format %d'", FORMAT);
    return format <= FORMAT || fail("this file has format %" PRIu64 ", and simt %s reads only format %d",
                                    format, simt_version(), FORMAT);
}

static bool read_statements(struct parser *parser, const char *text)
{
    struct statement_reader reader = {.path = parser->file->path, .next = text};
    struct statement statement;
    statement_set_place(reader.path, 1);
    if (!statement_read(&reader, &statement) || !read_format(statement.words))
        return false;
    while (statement_read(&reader, &statement)) {
        if (!statement.words.count)
            return end_case(parser);
        parser->line = statement.line;
        if (!read_statement(parser, statement.words))
            break;
    }
    return false;
}

const struct run_file *run_file_parse(const char *path, const char *text)
{
    struct parser parser = {
        .file = lasting_alloc(1, sizeof *parser.file),
        .launch_options = settings_launch_options(),
        .shared = {.line = 1, .points = 1},
        .current = &parser.shared,
    };
    parser.file->path = path;
    bool is_read = read_statements(&parser, text);
    tool_set_place(NULL);
    return is_read ? parser.file : NULL;
}
