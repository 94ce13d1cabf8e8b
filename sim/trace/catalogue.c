#include "sim/trace/catalogue.h"

#include <stdio.h>
#include <sys/stat.h>

#include "isa/encoding.h"

enum { LARGEST_SOURCE_BYTES = 4 << 20 };

/* PTX can name any file, and its text may end up in a report that is passed on. */
static bool is_source_name(const char *path)
{
    static const char *const endings[] = {".cu", ".cuh", ".cl", ".c", ".cc", ".cpp", ".h", ".hpp", ".inl"};
    const char *ending = strrchr(path, '.');
    for (size_t i = 0; ending && i < COUNT_OF(endings); i++)
        if (strcmp(ending, endings[i]) == 0)
            return true;
    return false;
}

static const char *read_source(struct arena *arena, const char *path)
{
    struct stat status;
    if (!is_source_name(path) || stat(path, &status) != 0 || !S_ISREG(status.st_mode) ||
        status.st_size > LARGEST_SOURCE_BYTES)
        return NULL;
    FILE *stream = fopen(path, "rb");
    if (!stream)
        return NULL;
    char *bytes = alloc_zeroed((size_t)status.st_size + 1, 1);
    size_t length = fread(bytes, 1, (size_t)status.st_size, stream);
    fclose(stream);
    struct text text = {0};
    const char *kept =
        encoding_decode(bytes, length, &text) ? arena_string(arena, text_string(&text), text.length) : NULL;
    text_free(&text);
    free(bytes);
    return kept;
}

static uint32_t file_index(struct recording *recording, const char *name, const struct module *module,
                           const struct source_file *source)
{
    for (uint32_t i = 0; i < recording->files.count; i++)
        if (strcmp(recording->files.items[i].name, name) == 0)
            return i;
    struct arena *arena = &recording->arena;
    const struct source_file *known = name == module->source.name       ? &module->source
                                      : strcmp(name, source->name) == 0 ? source
                                                                        : NULL;
    ARENA_PUSH(arena, &recording->files,
               (struct recorded_file){arena_string(arena, name, strlen(name)),
                                      known ? arena_string(arena, known->text, known->length)
                                            : read_source(arena, name)});
    return recording->files.count - 1;
}

/* Code that the compiler made up, or took from its library, counts as the nearest line before it, or else as
 * the first after it. */
static void find_places(const struct program *program, struct source_place *places)
{
    uint32_t placed = 0;
    for (uint32_t i = 0; i < program->ops.count; i++) {
        places[i] = instruction_place(program->image->module, program->ops.items[i].instruction);
        if (places[i].is_in_library && placed)
            places[i] = places[i - 1];
        while (!places[i].is_in_library && placed <= i)
            places[placed++] = places[i];
    }
}

/* A compiler loads a parameter where it is first used, but gives that the line of the kernel's head. */
static void move_parameter_loads(const struct program *program, struct source_place *places)
{
    uint32_t head_end = 0, count = program->kernel->instructions.count;
    while (head_end < count && places[head_end].line == places[0].line)
        head_end++;
    for (uint32_t i = count; i-- > head_end + 1;) {
        const struct op *op = &program->ops.items[i - 1];
        if (places[i - 1].line == places[0].line &&
            (op->flags & OP_READS_LAUNCH || op->instruction->opcode == OP_CVTA))
            places[i - 1] = places[i];
    }
}

struct line_key {
    uint32_t file, number, instruction;
};

static int compare_keys(const void *left, const void *right)
{
    const struct line_key *a = left, *b = right;
    if (a->file != b->file)
        return a->file < b->file ? -1 : 1;
    return (a->number > b->number) - (a->number < b->number);
}

static void add_line_texts(struct recording *recording)
{
    const char *cursor = NULL;
    uint32_t file = NOT_RECORDED, number = 0;
    LIST_FOR_EACH (line, &recording->lines) {
        if (line->file != file) {
            file = line->file;
            cursor = recording->files.items[file].text;
            number = 1;
        }
        for (; cursor && number < line->number; number++) {
            cursor = strchr(cursor, '\n');
            cursor = cursor ? cursor + 1 : NULL;
        }
        const char *start = cursor ? cursor + strspn(cursor, " \t") : "";
        line->text = arena_string(&recording->arena, start, strcspn(start, "\n"));
    }
}

static void add_lines(struct recording *recording, const struct program *program,
                      const struct source_file *source)
{
    const struct module *module = program->image->module;
    uint32_t count = program->ops.count;
    struct source_place *places = alloc_zeroed(count + 1, sizeof *places);
    struct line_key *keys = alloc_zeroed(count + 1, sizeof *keys);
    find_places(program, places);
    move_parameter_loads(program, places);
    recording->is_ptx = !count || places[0].file == module->source.name;
    for (uint32_t i = 0; i < count; i++)
        keys[i] = (struct line_key){file_index(recording, places[i].file, module, source), places[i].line, i};
    qsort(keys, count, sizeof *keys, compare_keys);
    for (uint32_t i = 0; i < count; i++) {
        if (!i || compare_keys(&keys[i - 1], &keys[i]))
            ARENA_PUSH(&recording->arena, &recording->lines,
                       (struct recorded_line){.file = keys[i].file, .number = keys[i].number});
        recording->instructions.items[keys[i].instruction].line = recording->lines.count - 1;
    }
    free(keys);
    free(places);
    add_line_texts(recording);
}

/* Other compilers do not say which selects were branches, so the text of the line has to. */
static void guess_selects(struct recording *recording, const struct program *program)
{
    for (uint32_t i = 0; !recording->is_ptx && i < program->ops.count; i++) {
        const struct op *op = &program->ops.items[i];
        const char *text = recording_line_of(recording, i)->text;
        if (op->instruction->opcode == OP_SELP && !op->routine->function->annotations.count)
            recording->instructions.items[i].is_select =
                strchr(text, '?') || strstr(text, "if (") || strstr(text, "if(");
    }
}

static void mark_selects(struct recording *recording, const struct routine *routine)
{
    LIST_FOR_EACH (annotation, &routine->function->annotations)
        if (strcmp(annotation->kind, "select") == 0 &&
            annotation->instruction < routine->function->instructions.count)
            recording->instructions.items[routine->first_op + annotation->instruction].is_select = true;
}

static void add_labels(struct recording *recording, const struct routine *routine)
{
    LIST_FOR_EACH (label, &routine->function->labels)
        if (label->instruction < routine->function->instructions.count)
            recording->instructions.items[routine->first_op + label->instruction].label =
                arena_format(&recording->arena, "%s", label->name);
}

/* As rooflines count them: two for a multiply-add, and none for moves, comparisons and conversions. */
static uint8_t flops_of(const struct instruction *instruction)
{
    enum ptx_type type = instruction->types[0];
    uint8_t values = !type_is_float(type) ? 0 : type == TYPE_F16X2 || type == TYPE_BF16X2 ? 2 : 1;
    switch (instruction->opcode) {
    case OP_FMA:
    case OP_MAD:
        return 2 * values;
    case OP_ADD:
    case OP_SUB:
    case OP_MUL:
    case OP_DIV:
    case OP_RCP:
    case OP_SQRT:
        return values;
    default:
        return 0;
    }
}

void catalogue_program(struct recording *recording, const struct program *program,
                       const struct source_file *source)
{
    struct arena *arena = &recording->arena;
    struct text text = {0};
    ARENA_RESERVE(arena, &recording->instructions, program->ops.count);
    LIST_FOR_EACH (op, &program->ops) {
        text_clear(&text);
        if (recording->request.parts)
            instruction_print(op->routine->function, op->instruction, &text);
        ARENA_PUSH(arena, &recording->instructions,
                   (struct recorded_instruction){.text = arena_string(arena, text_string(&text), text.length),
                                                 .ptx_line = op->instruction->loc.line,
                                                 .flops = flops_of(op->instruction),
                                                 .is_double = op->instruction->types[0] == TYPE_F64});
    }
    text_free(&text);
    LIST_FOR_EACH (routine, &program->routines) {
        mark_selects(recording, *routine);
        add_labels(recording, *routine);
    }
    add_lines(recording, program, source);
    guess_selects(recording, program);
    recording->kernel = arena_format(arena, "%s", program->kernel->source_name);
}
