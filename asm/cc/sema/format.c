/* Checks the arguments of printf against its format, and spells out OpenCL's vector conversions. */
#include "asm/cc/sema/sema.h"

/* %[flags][width][.precision][vN][length]letter */
struct specification {
    const char *start, *vector, *length, *letter;
    unsigned lanes, stars;
};

static struct specification read_specification(const char *percent)
{
    struct specification spec = {.start = percent,
                                 .vector = percent + 1 + strspn(percent + 1, "-+ #0123456789.*")};
    for (const char *at = percent; at < spec.vector; at++)
        spec.stars += *at == '*';
    char *after = (char *)spec.vector;
    if (*spec.vector == 'v')
        spec.lanes = (unsigned)MIN(strtoul(spec.vector + 1, &after, 10), 16);
    spec.length = after;
    spec.letter = spec.length + strspn(spec.length, "hlzjtL");
    return spec;
}

static bool fits(const struct specification *spec, const struct type *type)
{
    if (type->kind == TYPE_VECTOR)
        return type->count == spec->lanes &&
               fits(&(struct specification){.length = spec->length, .letter = spec->letter}, type->base);
    if (spec->lanes)
        return false;
    if (strchr("sp", *spec->letter))
        return type->kind == TYPE_POINTER || type->kind == TYPE_ARRAY || type->kind == TYPE_NULLPTR ||
               type->kind == TYPE_VOID;
    if (strchr("aAeEfFgG", *spec->letter))
        return type_is_floating(type);
    return type_is_integer(type_underlying(type)) &&
           (type_size(type) == 8) == (strchr("lzjt", *spec->length) != NULL);
}

/* `%v2hlf` becomes `%f,%f`. */
static void add_specification(struct text *text, const struct specification *spec)
{
    const char *length = strncmp(spec->length, "hl", 2) == 0 ? spec->letter : spec->length;
    for (unsigned lane = 0; lane < MAX(spec->lanes, 1); lane++)
        text_format(text, "%s%.*s%.*s", lane ? "," : "", (int)(spec->vector - spec->start), spec->start,
                    (int)(spec->letter - length) + 1, length);
}

void check_format(struct front *f, const struct function *function, const expr_list *arguments)
{
    if (!function->is_builtin || !name_is(function->name, "printf") || !expr_is_string(arguments->items[0]))
        return;
    struct expr *format = arguments->items[0];
    uint32_t next = 1;
    const char *at = (const char *)format->variable->initial->bytes;
    struct text plain = {0};
    for (const char *percent; (percent = strchr(at, '%'));) {
        struct specification spec = read_specification(percent);
        if (!*spec.letter)
            break;
        text_add_bytes(&plain, at, (size_t)(percent - at));
        add_specification(&plain, &spec);
        at = spec.letter + 1;
        if (*spec.letter == '%')
            continue;
        next += spec.stars;
        const struct expr *argument = next < arguments->count ? arguments->items[next] : NULL;
        next++;
        if (!argument)
            report_warning(f, format->loc, "'%.*s' has no argument", (int)(at - percent), percent);
        else if (!fits(&spec, argument->type))
            report_warning(f, argument->loc, "'%.*s' does not match an argument of type '%s'",
                           (int)(at - percent), percent, type_name(f, argument->type));
    }
    text_add(&plain, at);
    if (f->is_opencl)
        arguments->items[0] = expr_string(f, plain.data, plain.length, format->loc);
    text_free(&plain);
}
