#include "sim/load/source_view.h"

/* The fields of a `variable` annotation. */
enum { FIELD_KIND = 2, FIELD_ELEMENT_BYTES = 3, FIELD_FIRST_DIMENSION = 4 };

static const char *annotated_field(const struct variable *variable, uint32_t field)
{
    const struct annotation *annotation = variable ? variable->annotation : NULL;
    if (!annotation || strcmp(annotation->kind, "variable") != 0 || field >= annotation->fields.count)
        return "";
    return annotation->fields.items[field];
}

static uint64_t annotated_number(const struct variable *variable, uint32_t field)
{
    return MIN(strtoull(annotated_field(variable, field), NULL, 10), INT32_MAX);
}

const char *variable_element_kind(const struct variable *variable)
{
    return annotated_field(variable, FIELD_KIND);
}

uint32_t variable_dimension(const struct variable *variable, uint32_t dimension)
{
    return (uint32_t)annotated_number(variable, FIELD_FIRST_DIMENSION + dimension);
}

static uint32_t dimension_count(const struct variable *variable)
{
    uint32_t count = 0;
    while (variable_dimension(variable, count))
        count++;
    return count;
}

uint32_t variable_element_bytes(const struct variable *variable)
{
    uint32_t annotated = (uint32_t)annotated_number(variable, FIELD_ELEMENT_BYTES);
    /* Compilers declare every array as bytes. */
    return annotated || variable->type == TYPE_B8 ? annotated : type_bytes(variable->type);
}

static int64_t divide_down(int64_t value, int64_t unit)
{
    return value / unit - (value % unit < 0);
}

/* Appends the subscripts of a flat index over the first `count` dimensions. */
static void add_subscripts(struct text *text, const struct variable *variable, uint32_t count, int64_t index)
{
    if (count > 1) {
        int64_t length = (int64_t)annotated_number(variable, FIELD_FIRST_DIMENSION + count - 1);
        int64_t row = divide_down(index, length);
        add_subscripts(text, variable, count - 1, row);
        index -= row * length;
    }
    text_format(text, "[%lld]", (long long)index);
}

void describe_element(struct text *text, const char *name, const struct variable *variable, int64_t offset,
                      uint32_t element_bytes)
{
    if (!element_bytes) {
        text_format(text, "byte %lld of `%s`", (long long)offset, name);
        return;
    }
    text_format(text, "`%s", name);
    add_subscripts(text, variable, MIN(dimension_count(variable), 8), divide_down(offset, element_bytes));
    text_add(text, "`");
}

void describe_overrun(struct text *text, const char *name, const struct variable *variable, int64_t offset,
                      uint64_t bytes, uint32_t element_bytes)
{
    describe_element(text, name, variable, offset, element_bytes);
    text_format(text, ", but `%s` has ", name);
    uint32_t dimensions = dimension_count(variable);
    if (dimensions > 1) {
        for (uint32_t i = 0; i < dimensions; i++)
            text_format(text, "%s%llu", i ? " x " : "",
                        (unsigned long long)annotated_number(variable, FIELD_FIRST_DIMENSION + i));
        text_add(text, " elements");
        return;
    }
    uint64_t count = bytes / MAX(element_bytes, 1);
    text_format(text, "%llu %s%s", (unsigned long long)count, element_bytes ? "element" : "byte",
                count == 1 ? "" : "s");
}

static bool is_library_file(const char *name)
{
    return name[0] == '<' || (strstr(name, "/include/") && (strstr(name, "cuda") || strstr(name, "/usr/")));
}

struct source_place instruction_place(const struct module *module, const struct instruction *instruction)
{
    for (const struct origin *origin = &instruction->origin; origin; origin = origin->inlined_at) {
        const char *file = origin->line ? module_file_name(module, origin->file) : NULL;
        if (file && !is_library_file(file))
            return (struct source_place){file, origin->line, false};
    }
    return (struct source_place){module->source.name, instruction->loc.line, module->files.count > 0};
}

enum ptx_type type_of_kind(const char *kind)
{
    for (enum ptx_type type = TYPE_B8; type < TYPE_COUNT; type++) {
        const char *spelling = type_infos[type].spelling;
        if (kind[0] == (spelling[0] == 's' ? 'i' : spelling[0]) && strcmp(kind + 1, spelling + 1) == 0)
            return type;
    }
    return strcmp(kind, "bool") == 0 ? TYPE_U8 : TYPE_NONE;
}
